"""Three more indices that judge a partition by the data alone (chapter 3)."""

from typing import Any

import numpy as np

from clusterlib.core.arrays import Data, Labels, Matrix, Vector, cluster_means, divide
from clusterlib.core.distances import Distances, Metric
from clusterlib.core.validation import check_data, is_small
from clusterlib.fast.distances import LargeDistances
from clusterlib.metrics.index import better, check_partition


def squared_errors(X: Matrix, labels: Labels, means: Matrix) -> Vector:
    """Return each point's squared distance to the mean of its own cluster."""
    errors = means.take(labels, axis=0) - X
    return np.einsum("ij,ij->i", errors, errors)  # the sum of squares in each row


def calinski_harabasz(X: Matrix, labels: Labels) -> float:
    """Divide the scatter between clusters by that within, eq. (3.7)."""
    means, sizes = cluster_means(X, labels), np.bincount(labels)
    within = squared_errors(X, labels, means).sum()
    n, k = len(X), len(means)
    overall_mean = sizes @ means / n
    between = sizes @ ((means - overall_mean) ** 2).sum(axis=1)
    return _ratio(between / (k - 1), within / (n - k))


def worst_overlap(c: int, means: Matrix, radii: Vector) -> float:
    """Return cluster c's term of eq. (3.8): its overlap with its worst rival."""
    apart = np.linalg.norm(means - means[c], axis=1)
    overlaps = divide(radii[c] + radii, apart, by_zero=np.inf)
    return float(np.delete(overlaps, c).max())  # a cluster is not its own rival


def davies_bouldin(X: Matrix, labels: Labels) -> float:
    """Average the clusters' worst overlaps, eq. (3.8)."""
    means, sizes = cluster_means(X, labels), np.bincount(labels)
    to_own_mean = np.sqrt(squared_errors(X, labels, means))
    radii = np.bincount(labels, weights=to_own_mean) / sizes  # averaged by cluster
    return float(np.mean([worst_overlap(c, means, radii) for c in range(len(means))]))


def extremes(D: Matrix, together: Any) -> tuple[float, float]:
    """Return the top and the bottom of eq. (3.9), given which pairs share a cluster."""
    return np.where(together, np.inf, D).min(), np.max(D * together)


@better("higher")
def calinski_harabasz_score(X: Data, labels: Data) -> float:
    """Compare the scatter between clusters with that within, eq. (3.7).

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points.
    labels : sequence, shape (n,)
        Each point's cluster; from 2 to n − 1 clusters.

    Returns
    -------
    float
        From 0 up; higher is better. Infinite if every point sits on its centre,
        unless all the points are the same.

    Examples
    --------
    >>> from clusterlib.metrics import calinski_harabasz_score
    >>> calinski_harabasz_score([[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1])
    150.0
    """
    X = check_data(X)
    # Measured from one of the points, the means lose no digits to a far origin.
    return calinski_harabasz(X - X[0], check_partition(labels, len(X)))


@better("lower")
def davies_bouldin_score(X: Data, labels: Data) -> float:
    """Average each cluster's overlap with its worst rival, eq. (3.8).

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points.
    labels : sequence, shape (n,)
        Each point's cluster; from 2 to n − 1 clusters.

    Returns
    -------
    float
        From 0 up; lower is better. Infinite if two clusters have the same mean.

    Examples
    --------
    >>> from clusterlib.metrics import davies_bouldin_score
    >>> davies_bouldin_score([[0], [2], [10], [12]], [0, 0, 1, 1])
    0.2
    """
    X = check_data(X)
    return davies_bouldin(X - X[0], check_partition(labels, len(X)))


@better("higher")
def dunn_index(
    X: Data, labels: Data, *, metric: Metric = "euclidean", **keywords: Any
) -> float:
    """Divide the least distance between clusters by the greatest within, eq. (3.9).

    Time grows as n² and memory as n.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    X, labels, metric, **keywords
        As for `silhouette_samples`.

    Returns
    -------
    float
        From 0 up; higher is better. 0 if two clusters share a point; otherwise
        infinite if no cluster has any width.

    Examples
    --------
    >>> from clusterlib.metrics import dunn_index
    >>> dunn_index([[0], [1], [2], [10], [11], [12]], [0, 0, 0, 1, 1, 1])
    4.0
    """
    X = check_data(X)
    labels = check_partition(labels, len(X))
    if is_small(X):
        D = Distances(X, metric, **keywords).matrix()
        return _ratio(*extremes(D, labels[:, None] == labels))

    def search(rows: slice, tiles: Any) -> list[tuple[float, float]]:
        return [extremes(D, labels[rows, None] == labels[some]) for some, D in tiles]

    found = np.vstack([*LargeDistances(X, metric, **keywords).map_tiles(search)])
    return _ratio(found[:, 0].min(), found[:, 1].max())


def _ratio(apart: float, within: float) -> float:
    """Divide, where clusters that are not apart at all score 0, however tight."""
    return float(divide(apart, within, by_zero=np.inf)) if apart else 0.0
