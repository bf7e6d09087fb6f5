"""Gower's distance, for tables with numbers, categories and gaps (chapter 16)."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix, Vector
from clusterlib.core.misreads import looks_like_number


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
    cells = validation.check_layout(X)
    n, d = cells.shape
    validation.check_matrix_size(n, n, "gower_distances", "Take a sample of the rows.")
    names = validation.column_keys(X) or list(range(d))
    table = _read_columns(X, cells, names, categorical)
    weights, D = _check_weights(weights, names), np.empty((n, n))
    for i in range(0, n, 16):  # a few rows at a time, from the diagonal onwards
        strip = gower(table[i : i + 16], table[i:], weights)
        D[i : i + 16, i:], D[i:, i : i + 16] = strip, strip.T
    if (blank := np.isnan(D.diagonal())).any():
        raise ValueError(f"Row {blank.argmax()} of X has no values. Drop that row.")
    if np.isnan(D.max()):
        i, other = np.argwhere(np.isnan(D))[0]
        raise ValueError(f"Rows {i} and {other} have no feature in common. Drop one.")
    return D


def _read_columns(X: Data, cells: Data, names: list[Any], categorical: Any) -> Matrix:
    """Return numbers over their range, categories as whole numbers, and gaps as NaN."""
    named = [categorical] if np.isscalar(categorical) else list(categorical)
    _check_names(named, names, "categorical")
    table, ranges = np.full(cells.shape, np.nan, order="F"), np.ones(len(names))
    for j, kind in enumerate(getattr(X, "dtypes", [None] * len(names))):
        rows = [i for i, x in enumerate(cells[:, j]) if not validation.is_missing(x)]
        values, is_named = cells[rows, j], names[j] in named
        if getattr(kind, "ordered", False) and not is_named:
            table[rows, j] = kind.categories.get_indexer(values)
        elif is_named or hasattr(kind, "categories") or _is_text(X, cells, rows, j):
            table[rows, j] = validation.encode_labels(values)[0]
            continue
        else:
            table[rows, j] = values
        ranges[j] = (np.ptp(table[rows, j]) if rows else 0) or 1
    validation.warn_if_misread(X, table)
    return (table - np.fmin.reduce(table)) / ranges


def _is_text(X: Data, cells: Data, rows: list[int], j: int) -> bool:
    """Tell text from numbers, and refuse a column that looks like misread numbers."""
    x = cells[:, j]
    odd = [i for i in rows if not (validation.is_number(x[i]) and abs(x[i]) < np.inf)]
    other = [i for i in odd if not isinstance(x[i], str)]
    words = [i for i in odd if not looks_like_number(x[i])]
    if other or (odd and 2 * len(words) <= len(rows)):
        fault = validation.describe_cell(X, cells, (other or words or odd)[0], j)
        raise ValueError(f"{fault} If it holds categories, name it in `categorical`.")
    return bool(odd)


def _check_weights(weights: Data, names: list[Any]) -> Vector:
    weights, d = {} if weights is None else weights, len(names)
    if hasattr(weights, "keys"):
        _check_names(weights.keys(), names, "weights")
        weights = [dict(weights).get(name, 1) for name in names]
    weights = validation.check_numbers(weights, "weights", allow_1d=True)
    if weights.shape != (d,) or weights.min() < 0 or weights.max() == 0:
        raise ValueError(f"weights must be {d} numbers, none negative and not all 0.")
    return weights / weights.max()


def _check_names(given: Iterable[Any], names: list[Any], parameter: str) -> None:
    for name in given:
        if isinstance(name, bool | np.bool_) or name not in names:  # True equals 1
            raise ValueError(f"{parameter} names {name!r}, but X has only {names}.")
