"""Graphs whose edges say how alike two points are."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array, issparse
from scipy.sparse.csgraph import connected_components

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.distances import Distances
from clusterlib.core.validation import check_data, check_integer, check_real, is_small
from clusterlib.fast.distances import LargeDistances


def link_neighbors(near: Labels) -> csr_array:
    """Return W of eq. (19.1). Row i of `near` lists the points nearest to point i."""
    n, m = near.shape
    i, other = np.repeat(np.arange(n), m), near.ravel()
    A = csr_array((i != other, (i, other)), shape=(n, n), dtype=float)
    return (A + A.T) / 2


def neighbor_graph(X: Data, n_neighbors: int = 10) -> csr_array:
    """Join each point to its nearest points, eq. (19.1).

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points.
    n_neighbors : int, default 10
        The size of a neighbourhood, which counts the point itself; at least 2.

    Returns
    -------
    sparse array, shape (n, n)
        1 where two points list each other, and 1/2 where only one lists the other.

    Examples
    --------
    >>> from clusterlib.spectral import neighbor_graph
    >>> neighbor_graph([[0], [1], [5]], 2).toarray()
    array([[0. , 1. , 0. ],
           [1. , 0. , 0.5],
           [0. , 0.5, 0. ]])
    """
    X, m = check_data(X), check_integer(n_neighbors, "n_neighbors", 2)
    if m > len(X):
        raise ValueError(f"n_neighbors={m}, but the graph has only {len(X)} vertices.")
    kind = Distances if is_small(X) else LargeDistances
    return link_neighbors(kind(X, "sqeuclidean").neighbors(m)[0])


def gaussian_graph(X: Data, gamma: float | None = None) -> Matrix:
    """Join every two points, by a weight that falls with their distance, eq. (19.2).

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points; at most 20,000 of them.
    gamma : float, optional
        The weight is exp(−gamma × distance²). By default, 1 over the median squared
        distance from a point to its tenth nearest, itself included.

    Returns
    -------
    ndarray, shape (n, n)
        Symmetric, with zeros on the diagonal.

    Examples
    --------
    >>> from clusterlib.spectral import gaussian_graph
    >>> gaussian_graph([[0], [2]], gamma=0.25).round(3)
    array([[0.   , 0.368],
           [0.368, 0.   ]])
    """
    X = check_data(X)
    instead = "Use affinity='nearest_neighbors', which needs no such matrix."
    validation.check_matrix_size(len(X), len(X), "A Gaussian graph", instead)
    distances = (Distances if is_small(X) else LargeDistances)(X, "sqeuclidean")
    if gamma is None:
        reaches = distances.neighbors(min(10, len(X)))[1][:, -1]
        gamma = 1 / (np.median(reaches) or reaches.max() or 1)
    W = distances.matrix()
    W *= -check_real(gamma, "gamma")  # in place, since the matrix can take gigabytes
    np.exp(W.clip(min=-200, out=W), out=W)  # lower terms add nothing, but take long
    np.fill_diagonal(W, 0)
    return W


def check_affinities(W: Data) -> Any:
    """Return a copy of a dense or sparse graph, if it is symmetric and not negative."""
    if issparse(W):
        W = csr_array(W, dtype=float, copy=True)
        if not np.isfinite(W.data).all():
            raise ValueError("The affinities hold NaN or infinity.")
    else:
        W = validation.check_numbers(W).copy()
    validation.check_symmetric(W, "A graph needs a matrix of affinities")
    return W


def tidy_graph(W: Any) -> Any:
    """Return a graph without its loops and negligible edges, with 1 as top weight."""
    W = W - (diags_array if issparse(W) else np.diag)(W.diagonal())
    weights = W.data if issparse(W) else W
    weights /= weights.max(initial=0) or 1
    weights[weights < 1e-30] = 0
    if issparse(W):
        W.eliminate_zeros()
    return W


def components(W: Any) -> Labels:
    """Label the connected components of a dense or sparse graph."""
    # SciPy needs a sparse copy, which we can spare if all are two steps from vertex 0.
    if not issparse(W) and (W @ W[0]).all():
        return np.zeros(len(W), dtype=np.intp)
    # Given a dense matrix, SciPy would take a small weight for no edge.
    return connected_components(csr_array(W != 0), directed=False)[1]
