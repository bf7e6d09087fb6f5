"""Gower's distance, for tables with numbers, categories and gaps (chapter 16)."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from clusterlib._old.arrays import Data, Matrix, Vector
from clusterlib._old.cells import column_keys
from clusterlib._old.checks import check_numbers
from clusterlib._old.limits import check_matrix_size
from clusterlib._old.mixed import read_mixed
from clusterlib._old.parallel import map_blocks


def gower(A: Matrix, B: Matrix, weights: Vector) -> Matrix:
    """Average the differences in the features that both rows have, eq. (16.7).

    Numbers are already divided by their range, a category is a whole number, and a gap
    is NaN. Two rows with no feature in common get NaN.
    """
    totals = np.zeros((len(A), len(B)))
    for a, b, weight in zip(A.T, B.T, weights, strict=True):
        differences = abs(a[:, None] - b).clip(max=1)  # eq. (16.6)
        totals += weight * np.fmax(differences, 0)  # fmax turns NaN into 0
    counts = (~np.isnan(A) * weights) @ ~np.isnan(B).T
    with np.errstate(invalid="ignore"):
        return totals / counts


def gower_distances(
    X: Data, *, categorical: Iterable[Any] = (), weights: Data = None
) -> Matrix:
    """Return Gower's distance between every two rows, from 0 to 1, eq. (16.7).

    A column of numbers is compared by its difference over its range, and a pandas
    ordered category likewise by its rank. Text, booleans and other categories are equal
    or not. A missing cell (NaN or None) leaves that feature out of that row's
    distances.

    Parameters
    ----------
    X : data frame, array or list of rows, shape (n, d)
        The points; at most 20,000. Drop any column of names or ID numbers first.
    categorical : iterable, optional
        Further columns to treat as categories, such as postcodes: their names in a data
        frame, or else their positions.
    weights : sequence of float, or dict, optional
        How much each column counts, in order or by name. The default is 1.

    Returns
    -------
    ndarray, shape (n, n)
        For any method or index that takes ``metric="precomputed"``.

    Examples
    --------
    >>> from clusterlib.metrics import gower_distances
    >>> gower_distances([[20, "bus"], [30, "bus"], [60, "car"], [None, "car"]])[0]
    array([0.   , 0.125, 1.   , 1.   ])
    """
    cells = np.asfortranarray(read_mixed(X, categorical))
    n, d = cells.shape
    check_matrix_size(n, n, "gower_distances", "Take a sample of the rows.")
    weights = np.ones(d) if weights is None else weights
    if hasattr(weights, "keys"):
        weights = _by_name(dict(weights), column_keys(X) or list(range(d)))
    weights = check_numbers(weights, "weights", allow_1d=True)
    if weights.shape != (d,) or weights.min() < 0 or weights.max() == 0:
        raise ValueError(f"weights must be {d} numbers, none negative and not all 0.")
    D = np.empty((n, n))

    def fill(rows: slice) -> None:
        later = slice(rows.start, n)
        tile = gower(cells[rows], cells[later], weights / weights.max())
        D[rows, later], D[later, rows] = tile, tile.T

    map_blocks(fill, n, 4 * n)
    if np.isnan(D.max()):
        i, other = np.argwhere(np.isnan(D))[0]
        if (blank := np.isnan(D.diagonal())).any():
            raise ValueError(f"Row {blank.argmax()} of X has no values. Drop that row.")
        raise ValueError(
            f"Rows {i} and {other} of X have no feature in common, and so no distance. "
            "Drop the row with more gaps, or fill some of them in."
        )
    return D


def _by_name(weights: dict[Any, float], names: list[Any]) -> list[float]:
    if unknown := [name for name in weights if name not in names]:
        raise ValueError(f"weights names {unknown[0]!r}, but X has only {names}.")
    return [weights.get(name, 1) for name in names]
