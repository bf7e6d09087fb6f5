"""Draw a map from distances: classical multidimensional scaling (chapter 5)."""

from typing import Any

import numpy as np
from scipy.sparse.linalg import aslinearoperator, eigsh

from clusterlib._old.arrays import Data, Matrix, Vector
from clusterlib._old.checks import check_data
from clusterlib._old.distances import Distances
from clusterlib._old.limits import check_matrix_size
from clusterlib._old.means import overall_mean
from clusterlib._old.metric import Metric, standard_name
from clusterlib._old.parameters import check_integer

__all__ = ["classical_mds"]


def double_center(D2: Matrix) -> Matrix:
    """Turn (n, n) squared distances into inner products about the mean, eq. (5.4)."""
    row_means = D2.mean(axis=1)
    return -0.5 * (D2 - row_means[:, None] - row_means + row_means.mean())


def gram_coordinates(G: Matrix, q: int) -> Matrix:
    """Return the (n, q) points that G's q largest eigenvalues give, eq. (5.6).

    A negative eigenvalue belongs to no real direction, and gives a column of zeros.
    """
    eigenvalues, U = largest_eigenpairs(G, q)
    return U * np.sqrt(np.maximum(eigenvalues, 0))


def project(X: Matrix, q: int) -> Matrix:
    """Return the map of Euclidean distances from a d × d matrix alone, eq. (5.8)."""
    centered = X - overall_mean(X)
    _, W = largest_eigenpairs(centered.T @ centered, q)
    return centered @ W


def largest_eigenpairs(A: Matrix, q: int) -> tuple[Vector, Matrix]:
    """Return a symmetric matrix's q largest eigenvalues, falling, and their vectors."""
    n = len(A)
    if n > 500 and q <= 10 and A.any():  # Lanczos takes about n² steps, not n³
        unit = A.diagonal().max()  # ARPACK's test for convergence has an absolute floor
        start = np.random.default_rng(0).standard_normal(n)
        values, vectors = eigsh(aslinearoperator(A) / unit, q, which="LA", v0=start)
        values *= unit
    else:
        values, vectors = np.linalg.eigh(A)
    return values[::-1][:q], vectors[:, ::-1][:, :q]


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
    if standard_name(metric) == "euclidean" and not keywords and d <= n:
        Y = project(X, q)
    else:
        instead = "Take a sample, or use metric='euclidean', which needs no matrix."
        check_matrix_size(n, n, f"classical_mds with metric={metric!r}", instead)
        D = Distances(X, metric, **keywords).matrix()
        D /= (unit := D.max() or 1)  # so that no square overflows or vanishes
        Y = unit * gram_coordinates(double_center(np.square(D, out=D)), q)
    for axis in Y.T:
        axis *= np.sign(axis[abs(axis).argmax()])
    return np.pad(Y, [(0, 0), (0, q - Y.shape[1])])
