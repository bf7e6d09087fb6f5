import os
import subprocess
import sys

import pytest

SWEEPS = """
from clusterlib import datasets, selection
selection.choice.PATIENCE = {}
for sweep in (selection.choose_k, selection.gap_statistic, selection.stability):
    sweep(datasets.fourteen_points(), [2])
"""


@pytest.mark.parametrize(("patience", "shown"), [(0, True), (1000, False)])
def test_only_a_long_sweep_shows_progress(patience, shown):
    env = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    command = [sys.executable, "-c", SWEEPS.format(patience)]
    errors = subprocess.run(command, env=env, capture_output=True, check=True).stderr
    for name in (b"choose_k", b"gap_statistic", b"stability"):
        assert (name in errors) == shown
