"""The silhouette (chapter 3)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import vstack

from clusterlib._old.arrays import Counts, Data, Labels, Matrix, Vector, divide
from clusterlib._old.checks import check_data
from clusterlib._old.distances import Distances
from clusterlib._old.means import indicator
from clusterlib._old.metric import Metric
from clusterlib._old.parameters import check_integer
from clusterlib._old.seeding import Seed, as_generator
from clusterlib._old.square import check_precomputed
from clusterlib.metrics.index import better, check_partition


def cohesion(T: Matrix, labels: Labels, sizes: Counts) -> Vector:
    """Return a, each point's mean distance to the rest of its cluster, eq. (3.2).

    T holds the (n, k) total distances from each point to each cluster, eq. (3.1).
    """
    own = T[np.arange(len(T)), labels]
    return divide(own, sizes[labels] - 1, by_zero=0)


def separation(T: Matrix, labels: Labels, sizes: Counts) -> Vector:
    """Return b, each point's least mean distance to another cluster, eq. (3.3)."""
    means = T / sizes
    means[np.arange(len(T)), labels] = np.inf  # its own cluster is no candidate
    return means.min(axis=1)


def silhouette(T: Matrix, labels: Labels, sizes: Counts) -> Vector:
    """Return s for each point, eq. (3.4); a point alone in its cluster scores 0."""
    a, b = cohesion(T, labels, sizes), separation(T, labels, sizes)
    s = divide(b - a, np.maximum(a, b), by_zero=0)
    return np.where(sizes[labels] > 1, s, 0.0)


def silhouettes(distances: Distances, labelings: Sequence[Labels]) -> Matrix:
    """Return one row of s for each labeling, from one pass over the distances."""
    sizes = [np.bincount(labels) for labels in labelings]
    ks = [len(counts) for counts in sizes]
    H = vstack(list(map(indicator, labelings, ks)), format="csr")
    s = np.empty((len(labelings), distances.n))
    for rows, totals in distances.totals(H):
        for m, T in enumerate(np.hsplit(totals, np.cumsum(ks)[:-1])):
            s[m, rows] = silhouette(T, labelings[m][rows], sizes[m])
    return s


def silhouette_samples(
    X: Data, labels: Data, *, metric: Metric = "euclidean", **keywords: Any
) -> Vector:
    """Return the silhouette of every point, eq. (3.4).

    Time grows as n² and memory as n.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points, or with ``metric="precomputed"`` their (n, n) distances.
    labels : sequence, shape (n,)
        Each point's cluster, as a number or a name; from 2 to n − 1 clusters.
    metric : str or callable, default "euclidean"
        As for `pairwise_distances`.
    **keywords
        Passed to the metric.

    Returns
    -------
    ndarray, shape (n,)
        From −1 (closer to another cluster) to 1 (much closer to its own).

    Examples
    --------
    >>> from clusterlib.metrics import silhouette_samples
    >>> silhouette_samples([[0], [1], [5]], ["a", "a", "b"]).tolist()
    [0.8, 0.75, 0.0]
    """
    X = check_data(X)
    labels = check_partition(labels, len(X))
    return silhouettes(Distances(X, metric, **keywords), [labels])[0]


@better("higher")
def silhouette_score(
    X: Data,
    labels: Data,
    *,
    metric: Metric = "euclidean",
    sample_size: int | None = None,
    random_state: Seed = None,
    **keywords: Any,
) -> float:
    """Return the mean silhouette, eq. (3.5). Higher is better.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    X, labels, metric, **keywords
        As for `silhouette_samples`.
    sample_size : int, optional
        Estimate the score from this many random points, as if they were all of X.
    random_state : int, Generator or RandomState, optional
        A seed makes that sample repeatable.

    Returns
    -------
    float
        From −1 to 1.

    Examples
    --------
    >>> from clusterlib.metrics import silhouette_score
    >>> X = [[0], [1], [2], [10], [11], [12]]
    >>> round(silhouette_score(X, [0, 0, 0, 1, 1, 1]), 6)
    0.865657
    """
    if sample_size is not None:
        size = check_integer(sample_size, "sample_size", minimum=3)
        X, labels = _sample(X, labels, metric, size, random_state)
    return float(silhouette_samples(X, labels, metric=metric, **keywords).mean())


def _sample(
    X: Data, labels: Data, metric: Metric, size: int, random_state: Seed
) -> tuple[Matrix, Labels]:
    X = check_data(X)
    labels = check_partition(labels, len(X))
    rows = np.sort(as_generator(random_state).permutation(len(X))[:size])
    name = f"The sample of sample_size={size}"
    labels = check_partition(labels[rows], len(rows), name)
    if metric == "precomputed":
        check_precomputed(X)
        return X[np.ix_(rows, rows)], labels
    return X[rows], labels
