"""The matrix of distances (chapter 1)."""

from typing import Any

from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.distances import Distances, Metric
from clusterlib.core.validation import check_data, check_matrix_size, is_small
from clusterlib.fast.distances import LargeDistances


def pairwise_distances(
    X: Data, *, metric: Metric = "euclidean", **keywords: Any
) -> Matrix:
    """Return the distance between every two rows of X.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points; at most 20,000 of them.
    metric : str or callable, default "euclidean"
        The name of a metric of ``scipy.spatial.distance.cdist``; one of the aliases
        "manhattan", "l1" and "l2"; "haversine", for latitude and longitude in radians;
        a symmetric function of two rows; or "precomputed", if X already holds the
        distances.
    **keywords
        Passed to the metric, such as ``p=3`` for "minkowski".

    Returns
    -------
    ndarray, shape (n, n)
        Symmetric, with zeros on the diagonal.

    Examples
    --------
    >>> from clusterlib.metrics import pairwise_distances
    >>> pairwise_distances([[0, 0], [3, 4]], metric="manhattan")
    array([[0., 7.],
           [7., 0.]])
    """
    X = check_data(X)
    instead = "Take a sample, or use silhouette_score or KMeans, which need no matrix."
    check_matrix_size(len(X), len(X), "pairwise_distances", instead)
    kind = Distances if is_small(X) else LargeDistances
    return kind(X, metric, **keywords).matrix()
