"""The experiment of chapter 15, and the command that stores its Semeion results."""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from clusterlib.core.arrays import Data, Matrix
from clusterlib.datasets import fetch_semeion
from clusterlib.metrics import normalized_mutual_info_score, rand_score
from clusterlib.partitional.kmeans import KMeans
from clusterlib.preprocessing import minmax_scale
from clusterlib.subspace.estimators import ASC, EWKM, FSC, FWKM, SCFO

METHODS: dict[str, Callable[..., Any]] = {
    "k-means": KMeans,
    "FSC": partial(FSC, tau=2.1, epsilon=1e-4),
    "EWKM": partial(EWKM, gamma=0.5),
    "FWKM": partial(FWKM, beta=1.5),
    "ASC": ASC,
    "SCFO": SCFO,
}
MEASURES = ["RI", "NMI", "seconds", "iterations"]
SEMEION_RESULTS = Path(__file__).with_name("semeion_results.csv")


def twenty_runs(method: Callable[..., Any], X: Data, classes: Data) -> Matrix:
    """Scale X, and return a row of `MEASURES` for each of 20 single random starts."""
    X, k, rows = minmax_scale(X), len(np.unique(classes)), []
    for seed in range(20):
        model = method(k, init="random", n_init=1, tol=0, random_state=seed)
        start = time.perf_counter()
        labels = model.fit_predict(X)
        seconds = time.perf_counter() - start
        nmi = normalized_mutual_info_score(classes, labels, average_method="geometric")
        rows.append([rand_score(classes, labels), nmi, seconds, model.n_iter_])
    return np.array(rows)


def compare(X: Data, classes: Data) -> Matrix:
    """Return the results of all `METHODS`, indexed by method, run and measure."""
    methods = tqdm(METHODS.values(), "methods", delay=2, leave=False)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "FSC has failed")  # its score will show that
        return np.array([twenty_runs(method, X, classes) for method in methods])


def stored_semeion_results() -> Matrix:
    """Return what `compare` gave on Semeion, whose data is not bundled."""
    cells = np.loadtxt(SEMEION_RESULTS, delimiter=",", skiprows=1, usecols=range(2, 6))
    return cells.reshape(len(METHODS), -1, len(MEASURES))


def main() -> None:
    """Run the experiment on Semeion, and write the results as CSV."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("output", type=Path, help="the file to write")
    parser.add_argument("--data-home", help="a folder that holds semeion.data")
    arguments = parser.parse_args()
    try:
        X, classes = fetch_semeion(data_home=arguments.data_home, return_X_y=True)
    except OSError as error:
        parser.exit(1, f"{error}\n")
    lines = [",".join(["method", "seed", *MEASURES])]
    for name, runs in zip(METHODS, compare(X, classes), strict=True):
        for seed, row in enumerate(runs):
            lines.append(",".join([name, str(seed), *(f"{x:.6g}" for x in row)]))
    arguments.output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
