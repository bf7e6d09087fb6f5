"""Choose k by how well the clusters survive a change of sample."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels
from clusterlib.core.validation import Seed, as_generator, check_data, count_distinct
from clusterlib.metrics.contingency import cross_tabulate
from clusterlib.metrics.external import pairs
from clusterlib.selection import choice
from clusterlib.selection.choice import Choice, make_fit, metric_of, progress


def agreement(first: Labels, second: Labels) -> float:
    """Return the share of pairs together in both labelings among either's, eq. (4.6).

    Two labelings that put no pair together agree fully.
    """
    N = cross_tabulate(first, second)
    both = pairs(N.cells)
    either = pairs(N.row_sums) + pairs(N.column_sums) - both
    return both / either if either else 1.0


def stability(
    X: Data,
    k_values: Iterable[int] | None = None,
    *,
    n_resamples: int = 20,
    fraction: float = 0.8,
    estimator: Any = None,
    random_state: Seed = None,
) -> Choice:
    """Choose the k whose clusters change least when some points are left out.

    Each random subsample is clustered afresh, and compared with the clustering of
    all of X on the points that they share, eq. (4.6).

    Parameters
    ----------
    X, k_values, estimator, random_state
        As for `choose_k`.
    n_resamples : int, default 20
        The number of subsamples. The same ones serve every k.
    fraction : float, default 0.8
        The share of the points in a subsample, between 0 and 1.

    Returns
    -------
    Choice
        The mean agreement as `scores`, and its standard deviation over the
        subsamples as `errors`. A tie goes to the largest k, since merging stable
        clusters often gives stable clusters too.

    Examples
    --------
    >>> from clusterlib.selection import stability
    >>> from clusterlib.datasets import fourteen_points
    >>> stability(fourteen_points(), range(2, 5), random_state=0).best_k
    3
    """
    X, rng = check_data(X), as_generator(random_state)
    n_resamples = validation.check_integer(n_resamples, "n_resamples", minimum=2)
    size = round(validation.check_real(fraction, "fraction") * len(X))
    if not 2 < size < len(X):
        raise ValueError(
            f"fraction={fraction} of {len(X)} points is {size}, but a subsample needs "
            "at least 3 points and must leave some out."
        )
    samples = [rng.choice(len(X), size, replace=False) for _ in range(n_resamples)]
    ks = choice.check_k_values(k_values, X, least=2)
    distinct = min(count_distinct(X[rows], up_to=ks[-1]) for rows in samples)
    if k_values is None:
        ks = [k for k in ks if k <= max(distinct, 2)]
    if ks[-1] > distinct:
        raise ValueError(
            f"k_values goes up to {ks[-1]}, but a subsample has only {distinct} "
            "distinct point(s). Lower k_values or raise fraction."
        )
    fit = make_fit(estimator, rng)
    is_square = metric_of(estimator)["metric"] == "precomputed"
    models, results = {k: fit(X, k) for k in progress(ks, "stability: data")}, []
    for rows in progress(samples, "stability: subsamples"):
        sample = X[np.ix_(rows, rows)] if is_square else X[rows]
        both = [(models[k].labels_[rows], fit(sample, k).labels_) for k in ks]
        results.append([agreement(first, second) for first, second in both])
    scores, errors = np.mean(results, axis=0), np.std(results, axis=0)
    best = ks[np.flatnonzero(scores == scores.max())[-1]]
    return Choice("agreement", ks, scores, best, models, errors)
