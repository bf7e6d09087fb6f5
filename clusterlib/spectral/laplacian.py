"""The smoothest vectors on a graph: the relaxed normalised cut."""

from typing import Any

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix, Vector
from clusterlib._old.eigen import least_eigenpairs
from clusterlib._old.graphs import graph_pieces, tidy_graph
from clusterlib._old.parameters import check_integer
from clusterlib.spectral.affinities import check_affinities


def smoothest_vectors(W: Any, q: int) -> tuple[Vector, Matrix]:
    """Solve eq. (19.8) on a connected graph, by way of eq. (19.7): the q least λ."""
    scales = 1 / np.sqrt(W.sum(axis=1))
    N = W * scales * scales[:, None]
    eigenvalues, Z = least_eigenpairs(N, q)  # those of I − N
    return eigenvalues, scales[:, None] * Z


def spectrum_by_piece(W: Any, piece_of: Labels, q: int) -> tuple[Vector, Matrix]:
    """Solve each piece of a graph by itself, and keep the q least λ of them all."""
    sizes, found = np.bincount(piece_of), []
    wanted = max(q - len(sizes), 0) + 1  # every piece has a λ of 0
    for piece in np.argsort(-sizes, kind="stable")[:q]:
        rows = np.flatnonzero(piece_of == piece)
        if len(rows) == 1:
            values, Y = np.zeros(1), np.ones((1, 1))
        else:
            part = W if len(sizes) == 1 else W[np.ix_(rows, rows)]
            values, Y = smoothest_vectors(part, min(wanted, len(rows)))
            values[0] = 0
        found += [(value, rows, y) for value, y in zip(values, Y.T, strict=True)]
    found = sorted(found, key=lambda entry: entry[0])[:q]
    Y = np.zeros((len(piece_of), q))
    for column, (_, rows, y) in zip(Y.T, found, strict=True):
        column[rows] = y * np.sign(y[abs(y).argmax()])
    return np.array([value for value, _, _ in found]), Y


def laplacian_spectrum(W: Data, q: int = 10) -> tuple[Vector, Matrix]:
    """Return the q least eigenvalues of a graph, eq. (19.8), and their vectors.

    Parameters
    ----------
    W : array or sparse matrix, shape (n, n)
        The affinities: symmetric, and none negative. The diagonal is ignored.
    q : int, default 10
        How many; at most n are returned.

    Returns
    -------
    eigenvalues : ndarray, shape (q,)
        Rising, from 0 to at most 2. Each piece of the graph gives one zero.
    Y : ndarray, shape (n, q)
        One column for each.

    Examples
    --------
    >>> from clusterlib.spectral import laplacian_spectrum
    >>> laplacian_spectrum([[0, 1, 0], [1, 0, 1], [0, 1, 0]])[0].round(6)
    array([0., 1., 2.])
    """
    W = tidy_graph(check_affinities(W))
    return spectrum_by_piece(W, graph_pieces(W), min(check_integer(q, "q"), W.shape[0]))
