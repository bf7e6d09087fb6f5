"""Draw a map from distances: classical multidimensional scaling (chapter 5)."""

from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import eigh

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.distances import Distances, Metric
from clusterlib.core.validation import check_data, check_integer, is_small
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.eigen import largest_eigenpairs

__all__ = ["classical_mds"]


def double_center(D2: Matrix) -> Matrix:
    """Turn (n, n) squared distances into inner products about the mean, eq. (5.4)."""
    row_means = D2.mean(axis=1)
    return -0.5 * (D2 - row_means[:, None] - row_means + row_means.mean())


def gram_coordinates(G: Matrix, q: int, solve: Any = eigh) -> Matrix:
    """Return the (n, q) points that G's q largest eigenvalues give, eq. (5.6).

    A negative eigenvalue belongs to no real direction, and gives a column of zeros.
    `solve` returns at least those q eigenvalues, rising, and their vectors.
    """
    eigenvalues, U = solve(G)
    Y = U * np.sqrt(np.maximum(eigenvalues, 0))
    return np.fliplr(Y)[:, :q]  # the largest first


def project(X: Matrix, q: int) -> Matrix:
    """Return the map of Euclidean distances from a d × d matrix alone, eq. (5.8)."""
    centered = X - X.mean(axis=0)
    _, W = eigh(centered.T @ centered)
    return centered @ np.fliplr(W)[:, :q]


def classical_mds(
    X: Data, n_components: int = 2, metric: Metric = "euclidean", **keywords: Any
) -> Matrix:
    """Place the points in a few dimensions, keeping their distances as far as possible.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points, or with ``metric="precomputed"`` their (n, n) distances.
    n_components : int, default 2
        The number of dimensions of the map, q; at most n.
    metric : str or callable, default "euclidean"
        As for `clusterlib.metrics.pairwise_distances`. Any metric but "euclidean"
        needs an n × n matrix, and so at most 20,000 points.
    **keywords
        Passed to the metric.

    Returns
    -------
    ndarray, shape (n, q)
        The coordinates, widest axis first. Each axis points towards the point that
        is farthest along it. Axes that the distances do not need are zero.

    Examples
    --------
    >>> from clusterlib.embedding import classical_mds
    >>> D = [[0, 1, 5], [1, 0, 4], [5, 4, 0]]
    >>> classical_mds(D, 1, metric="precomputed").round(6).tolist()
    [[-2.0], [-1.0], [3.0]]
    """
    X = check_data(X)
    n, d = X.shape
    q = check_integer(n_components, "n_components")
    if q > n:
        raise ValueError(f"n_components={q}, but X has only {n} point(s).")
    if metric in ("euclidean", "l2") and not keywords and d <= n:
        Y = project(X - X[0], q)  # so that the mean loses no digits to a far origin
    else:
        instead = "Take a sample, or use metric='euclidean', which needs no matrix."
        validation.check_matrix_size(
            n, n, f"classical_mds with metric={metric!r}", instead
        )
        kind = Distances if is_small(X) else LargeDistances
        D = kind(X, metric, **keywords).matrix()
        D /= (unit := D.max() or 1)  # so that no square overflows or vanishes
        solve = eigh if is_small(D) or q > 10 else partial(largest_eigenpairs, q=q)
        Y = unit * gram_coordinates(double_center(np.square(D, out=D)), q, solve)
    for axis in Y.T:
        axis *= np.sign(axis[abs(axis).argmax()])
    return np.pad(Y, [(0, 0), (0, q - Y.shape[1])])
