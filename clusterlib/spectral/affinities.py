"""Graphs whose edges say how alike two points are."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from clusterlib._old.arrays import Data, Matrix
from clusterlib._old.checks import check_data, check_numbers
from clusterlib._old.distances import Distances
from clusterlib._old.limits import check_matrix_size
from clusterlib._old.neighbors import neighborhoods
from clusterlib._old.parameters import check_integer, check_real
from clusterlib._old.square import check_symmetric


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
    near = neighborhoods(Distances(X, "sqeuclidean"), m, "n_neighbors").points
    i, other = np.repeat(np.arange(len(X)), m), near.ravel()
    i, other = i[i != other], other[i != other]
    lists = csr_array((np.ones(len(i)), (i, other)), shape=(len(X), len(X)))
    return (lists + lists.T) / 2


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
    check_matrix_size(len(X), len(X), "A Gaussian graph", instead)
    distances = Distances(X, "sqeuclidean")
    if gamma is None:
        reaches = neighborhoods(distances, min(10, len(X))).distances[:, -1]
        gamma = 1 / (np.median(reaches) or reaches.max() or 1)
    W = distances.matrix()
    with np.errstate(over="ignore"):
        W *= -check_real(gamma, "gamma")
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
        W = check_numbers(W).copy()
    check_symmetric(W, "A graph needs a matrix of affinities")
    return W
