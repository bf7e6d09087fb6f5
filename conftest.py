import os

import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

# Importing pyplot has built the font cache, so that no notebook reports doing so.
plt.switch_backend("agg")
# On a slow machine a progress bar would appear in a notebook's output.
os.environ["TQDM_DISABLE"] = "1"

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None)
settings.load_profile("quick")


def pytest_collectstart(collector):
    # Tables and steppers are compared by their text, which is all a notebook stores.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.fixture(autouse=True)
def _no_open_figures():
    yield
    plt.close("all")
