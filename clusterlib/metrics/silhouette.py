"""The silhouette (chapter 3)."""

from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from scipy.sparse import vstack

from clusterlib.core import arrays, validation
from clusterlib.core.arrays import Counts, Data, Labels, Matrix, Vector, divide
from clusterlib.core.distances import ALL, Distances, Metric
from clusterlib.core.validation import Seed, check_data, check_integer, is_small
from clusterlib.fast.distances import LargeDistances
from clusterlib.metrics.index import better, check_partition


def total_distances(D: Matrix, labels: Labels) -> Matrix:
    """Return T, the total distance from each point to each cluster, eq. (3.1)."""
    H = labels[:, None] == np.arange(labels.max() + 1)  # is point l in cluster c?
    return D @ H


def cohesion(T: Matrix, labels: Labels, sizes: Counts) -> Vector:
    """Return a, each point's mean distance to the rest of its cluster, eq. (3.2)."""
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


def silhouettes(
    X: Matrix, labelings: list[Labels], metric: Metric, **keywords: Any
) -> Matrix:
    """Return one row of s for each labeling, from one pass over the distances."""
    if not is_small(X):
        return tiled_silhouettes(LargeDistances(X, metric, **keywords), labelings)
    D = Distances(X, metric, **keywords).matrix()
    s = [silhouette(total_distances(D, c), c, np.bincount(c)) for c in labelings]
    return np.array(s)


def tiled_silhouettes(distances: LargeDistances, labelings: list[Labels]) -> Matrix:
    """Find the same silhouettes in memory linear in n, however many the clusters."""
    sizes = [np.bincount(labels) for labels in labelings]
    ks = [len(counts) for counts in sizes]
    H = vstack(
        list(map(arrays.indicator, labelings, ks)), format="csr"
    ).T  # side by side

    def finish(totals: Matrix, rows: slice) -> list[Vector]:
        each = zip(np.hsplit(totals, np.cumsum(ks)[:-1]), labelings, sizes, strict=True)
        return [silhouette(T, labels[rows], counts) for T, labels, counts in each]

    if sum(ks) > 128:  # T could be as large as D, so finish a few rows at a time
        return np.array(distances.by_rows(lambda D, rows: finish(D @ H, rows)))
    H = H.toarray(order="C")

    def share_of_totals(rows: slice, tiles: Any) -> Matrix:
        T = np.zeros_like(H)
        for columns, D in tiles:
            T[rows] += D @ H[columns]
            if rows != columns:  # the tile stands for its mirror image too
                T[columns] = D.T @ H[rows]
        return T

    return np.array(finish(reduce(iadd, distances.map_tiles(share_of_totals)), ALL))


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
    return silhouettes(X, [check_partition(labels, len(X))], metric, **keywords)[0]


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
        X, size = check_data(X), check_integer(sample_size, "sample_size", minimum=3)
        rows = np.sort(validation.as_generator(random_state).permutation(len(X))[:size])
        name = f"The sample of sample_size={size}"
        labels = check_partition(check_partition(labels, len(X))[rows], len(rows), name)
        X = Distances(X, metric).among(rows).X if metric == "precomputed" else X[rows]
    return float(silhouette_samples(X, labels, metric=metric, **keywords).mean())
