"""Choose k by comparing the data with data that has no clusters."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import Generator

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix, Vector, cluster_means
from clusterlib.core.validation import Seed, as_generator, check_data, check_integer
from clusterlib.metrics.internal import squared_errors
from clusterlib.selection import choice
from clusterlib.selection.choice import Choice, make_fit, metric_of, progress


def reference_sample(X: Matrix, rng: Generator) -> Matrix:
    """Draw n points evenly from the box around X that is aligned with its spread."""
    mean = X.mean(axis=0)
    axes = np.linalg.svd(X - mean, full_matrices=False).Vh
    turned = (X - mean) @ axes.T
    box = rng.uniform(turned.min(axis=0), turned.max(axis=0), turned.shape)
    return box @ axes + mean


def gap(J: Vector, J_reference: Matrix) -> tuple[Vector, Vector]:
    """Return the gap for each k, eq. (4.2), and its uncertainty, eq. (4.3).

    J holds the data's SSE for each k; J_reference has one such row per reference.
    """
    logs, R = np.log(J_reference), len(J_reference)
    return logs.mean(axis=0) - np.log(J), logs.std(axis=0) * np.sqrt(1 + 1 / R)


def first_plateau(
    ks: list[int], gaps: Vector, errors: Vector, look_ahead: bool = False
) -> int:
    """Return the first k whose gap the next does not clearly beat, eq. (4.4)."""
    for i in range(len(ks) - 1):
        if look_ahead and (gaps[i] < gaps[i + 1 :] - 3 * errors[i + 1 :]).any():
            continue  # our option, not part of the published rule
        if gaps[i] >= gaps[i + 1] - errors[i + 1]:
            return ks[i]
    return ks[-1]


def gap_statistic(
    X: Data,
    k_values: Iterable[int] | None = None,
    *,
    n_references: int = 20,
    look_ahead: bool = False,
    estimator: Any = None,
    random_state: Seed = None,
) -> Choice:
    """Choose k by the gap statistic of Tibshirani, Walther and Hastie (2001).

    It compares the SSE with that of evenly spread points, and can answer "one".

    Parameters
    ----------
    X, estimator, random_state
        As for `choose_k`.
    k_values : iterable of int, optional
        The candidates, which may include 1. By default 1 to 10, as far as X allows.
    n_references : int, default 20
        The number of samples without clusters, R. Each is clustered for every k.
    look_ahead : bool, default False
        The published rule compares each k with the next only, so it can stop at 1 when
        there are many well-separated groups. True, our addition, passes over any k
        whose gap a later one exceeds by three standard errors. That finds such groups,
        but also splits skewed data that has none.

    Returns
    -------
    Choice
        The gaps as `scores`, and their uncertainties as `errors`. If looking ahead
        would change the answer, its display says so, and `later_k` holds that answer.

    Examples
    --------
    >>> from clusterlib.selection import gap_statistic
    >>> from clusterlib.datasets import make_blobs
    >>> X, _ = make_blobs(100, centers=1, random_state=0)
    >>> gap_statistic(X, range(1, 4), random_state=0).best_k
    1
    """
    X, rng = check_data(X), as_generator(random_state)
    if metric_of(estimator)["metric"] == "precomputed":
        raise ValueError("gap_statistic needs the points, to draw others like them.")
    ks = choice.check_k_values(k_values, X, least=1)
    R = check_integer(n_references, "n_references", minimum=2)
    fit = make_fit(estimator, rng)
    models = {k: fit(X, k) for k in progress(ks, "gap_statistic: data")}
    J = np.array([_sse(X, models[k].labels_) for k in ks])
    J_reference = np.empty((R, len(ks)))
    for r in progress(range(R), "gap_statistic: references"):
        reference = reference_sample(X, rng)
        J_reference[r] = [_sse(reference, fit(reference, k).labels_) for k in ks]
    gaps, errors = gap(J, J_reference)
    best = first_plateau(ks, gaps, errors, look_ahead)
    later = first_plateau(ks, gaps, errors, look_ahead=True)
    later_k = later if later > best else None
    return Choice("gap", ks, gaps, best, models, errors, later_k)


def _sse(X: Matrix, labels: Data) -> float:
    """Return the SSE of any method's partition, whatever its own objective is."""
    X, codes = X - X[0], validation.encode_labels(labels)[0]  # near the origin
    return float(squared_errors(X, codes, cluster_means(X, codes)).sum())
