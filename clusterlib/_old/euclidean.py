"""Squared Euclidean distances, as a matrix product that is checked for cancellation."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from clusterlib._old.arrays import (
    Labels,
    Matrix,
    Vector,
    blocks,
    favour_first,
    few_rows,
)
from clusterlib._old.parallel import in_parallel, join_blocks, map_blocks

CACHE_CELLS = 2**16  # float64 cells that stay in a core's cache together
DOUBTFUL = 2e-6  # a result below this share of ‖x‖² has lost six of its 16 digits


def squared_distances(X: Matrix, Y: Matrix) -> Matrix:
    """Return the (n, m) squared distances from the rows of X to the rows of Y.

    Each is right to about ten digits, however far the points are from the origin.
    """
    if X.shape[1] <= 4 or min(len(X), len(Y)) <= 6:  # too thin for a product to pay
        return cdist(X, Y, "sqeuclidean")
    origin = middle(Y)
    right = right_factor(left_factor(Y, origin))
    D2 = np.empty((len(X), len(Y)))
    for rows in blocks(len(X), max(CACHE_CELLS // max(Y.shape), 64)):
        D2[rows] = checked_product(X[rows], Y, left_factor(X[rows], origin), right)
    return D2


def distances_from(X: Matrix) -> Callable[[Matrix], Matrix]:
    """Return a function from k centres to their (n, k) squared distances from X.

    The work that depends on X alone is done once. Each result lies in memory centre by
    centre, where NumPy is far quicker at the sum or the minimum of every row.
    """

    def directly(C: Matrix) -> Matrix:
        return cdist(C, X, "sqeuclidean").T

    if X.size <= 4000:  # too small for a product to pay
        return directly
    origin = middle(X)
    left = left_factor(X, origin)
    right = right_factor(left, out=left)

    def measure(C: Matrix) -> Matrix:
        if X.size * len(C) <= 60_000:  # nor does it for so few centres
            return directly(C)
        return checked_product(C, X, left_factor(C, origin), right).T

    return measure


def map_distances(work: Callable[[Matrix], Vector], X: Matrix, Y: Matrix) -> Vector:
    """Return ``work(squared_distances(X, Y))``, made a few rows of X at a time."""
    measure = distances_from(Y)
    parts = blocks(len(X), 2 * CACHE_CELLS // len(Y))
    each: Any = in_parallel if len(X) * len(Y) > 4 * CACHE_CELLS else map
    return np.concatenate(list(each(lambda rows: work(measure(X[rows]).T), parts)))


def nearest_centers(X: Matrix, centers: Matrix) -> tuple[Labels, Vector]:
    """Return each row's first nearest centre and its squared distance, by blocks."""
    k = len(centers)
    # The greatest of these among the nearest centres is found faster than an argmin.
    ranks = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]

    def search(rows: slice) -> tuple[Labels, Vector]:
        D2 = distances_from(X[rows])(centers).T
        least = D2.min(axis=0)
        D2 *= favour_first(k)[:, None]
        nearest = np.equal(D2, D2.min(axis=0))
        return k - (nearest * ranks).max(axis=0).astype(np.intp), least

    return join_blocks(map_blocks(search, len(X), (k + X.shape[1]) // 2))


def middle(X: Matrix) -> Matrix:
    """Return a point amid the rows, to measure them from.

    It is made of the data's own values, so whole numbers keep their exact ties.
    """
    sample = np.sort(few_rows(X), axis=0)
    return sample[len(sample) // 2]


def left_factor(X: Matrix, origin: Matrix, out: Any = None) -> Matrix:
    """Return the rows (x, ‖x‖², 1), with x measured from the origin."""
    factor = np.empty((len(X), X.shape[1] + 2)) if out is None else out
    # NumPy is slow along short rows, so go down the columns of a narrow table.
    order: Any = "F" if X.shape[1] <= 6 else "K"
    centered = np.subtract(X, origin, out=factor[:, :-2], order=order)
    np.einsum("ij,ij->i", centered, centered, out=factor[:, -2], order=order)
    factor[:, -1] = 1
    return factor


def right_factor(left: Matrix, out: Matrix | None = None) -> Matrix:
    """Turn the rows (y, ‖y‖², 1) of a left factor into (−2y, 1, ‖y‖²)."""
    norms = left[:, -2].copy()
    factor = np.multiply(left, -2, out=out)
    factor[:, -2], factor[:, -1] = 1, norms
    return factor


def checked_product(X: Matrix, Y: Matrix, left: Matrix, right: Matrix) -> Matrix:
    """Compute ‖x‖² − 2x·y + ‖y‖², then redo by differences whatever has cancelled."""
    D2 = left @ right.T
    # Terms cancel only if x is close to y, and then ‖x‖² can stand for both norms.
    floors = DOUBTFUL * left[:, -2]
    doubtful = np.flatnonzero(np.less(D2, floors.max()))  # a quick first sieve
    if len(doubtful) == 0:
        return D2
    doubtful = doubtful[D2.take(doubtful) < floors[doubtful // len(Y)]]
    if len(doubtful) > D2.size // 8:
        return cdist(X, Y, "sqeuclidean")
    for part in blocks(len(doubtful), CACHE_CELLS // X.shape[1]):
        i, j = np.divmod(doubtful[part], len(Y))
        differences = X.take(i, axis=0) - Y.take(j, axis=0)
        D2[i, j] = np.einsum("ij,ij->i", differences, differences)
    return D2
