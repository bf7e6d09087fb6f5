"""The one input check: an array, list or data frame in, a float64 matrix out."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse

from clusterlib._old.arrays import Data, Matrix
from clusterlib._old.cells import (
    is_number_type,
    looks_like_number,
    place,
    reads_as_number,
)
from clusterlib._old.doubts import warn_if_misread
from clusterlib._old.limits import LARGEST_NUMBER, LARGEST_VALUE, SMALLEST_SPREAD
from clusterlib._old.misreads import check_header, describe_fault

Order: TypeAlias = Literal["C", "K"]  # row by row in memory, or as it comes


def check_data(X: Data, name: str = "X", *, whole: bool = True) -> Matrix:
    """Return a table as a float64 matrix whose distances can be squared safely.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        One row per point. It is never changed.
    name : str
        What to call the table in an error message.
    whole : bool
        Whether these are all the points. New rows, or a block, may vary by very little.

    Returns
    -------
    ndarray, shape (n, d)
        The numbers, in C order.

    Raises
    ------
    TypeError, ValueError
        With the cause, the row and column, and what to do.
    """
    data, largest = _read(X, check_layout(X, name), name)
    remedy = "Change the unit, or use clusterlib.preprocessing.standardize."
    if largest > LARGEST_VALUE:
        i, j = np.argwhere(abs(data) > LARGEST_VALUE)[0]
        raise ValueError(
            f"{name} has {data[i, j]:g} in {place(X, i, j)}. Beyond {LARGEST_VALUE:g}, "
            f"sums of squares can overflow. {remedy}"
        )
    # Two rows that differ enough settle the matter without a pass over the rest.
    if whole and abs(data[0] - data[-1]).max() < SMALLEST_SPREAD:
        spread = np.ptp(data, axis=0).max()
        if 0 < spread < SMALLEST_SPREAD:
            raise ValueError(
                f"No column of {name} varies by more than {spread:g}. Below "
                f"{SMALLEST_SPREAD:g}, squared distances can round to zero. {remedy}"
            )
    return data


def check_numbers(
    X: Data, name: str = "X", *, allow_1d: bool = False, order: Order = "C"
) -> Matrix:
    """Do the part of `check_data` that holds for numbers of nearly any magnitude."""
    if allow_1d and (cells := _cells(X, name)).ndim == 1 and cells.size:
        return check_numbers(cells[:, None], name)[:, 0]
    data, largest = _read(X, check_layout(X, name), name, order)
    if largest > LARGEST_NUMBER:
        i, j = np.argwhere(abs(data) > LARGEST_NUMBER)[0]
        raise ValueError(
            f"{name} has {data[i, j]:g} in {place(X, i, j)}. So large a number is "
            "usually a code for a missing value. Drop that row or fill the cell in."
        )
    return data


def check_layout(X: Data, name: str = "X") -> NDArray[Any]:
    """Return a table's cells as they are, if its shape and its header are sound."""
    cells = _cells(X, name)
    _check_shape(cells.shape, name)
    check_header(X, cells, name)
    return cells


def _read(
    X: Data, cells: NDArray[Any], name: str, order: Order = "C"
) -> tuple[Matrix, float]:
    """Return the table's finite numbers, and the largest magnitude among them."""
    if cells.dtype.kind not in "biuf":
        _check_cell_types(X, cells, name)
    data = np.asarray(cells, dtype=float, order=order)
    largest = max(data.max(), -data.min())  # NaN, if any cell is
    if not np.isfinite(largest):
        i, j = np.argwhere(~np.isfinite(data))[0]
        raise ValueError(f"{name} has {describe_fault(X, cells, i, j)}")
    warn_if_misread(X, data, name)
    return data, largest


def _cells(X: Data, name: str) -> NDArray[Any]:
    if issparse(X):
        remedy = f"Pass {name}.toarray()."
        if X.shape[0] == X.shape[-1]:
            remedy = (
                "If it holds distances, the cells left out are not zeros: pass the "
                "points instead, or every distance. Points must be a dense array."
            )
        raise TypeError(f"{name} is a sparse matrix. {remedy}")
    if hasattr(X, "__dask_graph__"):
        raise TypeError(
            f"{name} is a Dask collection, which would have to be gathered here. Use "
            f"clusterlib.distributed, or pass {name}.compute() if it fits in memory."
        )
    # polars and Arrow force one type on all columns, and so turn dates into numbers.
    kind = type(X)
    if each := getattr(kind, "iter_columns", getattr(kind, "itercolumns", None)):
        columns = [np.asarray(column) for column in each(X)]
        if any(column.dtype.kind not in "biuf" for column in columns):
            return np.column_stack([np.fromiter(column, object) for column in columns])
    if np.ma.is_masked(X):
        X = X.tolist()  # a masked cell becomes None
    try:
        cells = np.asarray(X)
    except ValueError as error:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in X]
        i = next((i for i, length in enumerate(lengths) if length != lengths[0]), None)
        if i is None:
            raise ValueError(f"Each cell of {name} must be one number.") from error
        raise ValueError(
            f"Row {i} of {name} has length {lengths[i]} but row 0 has length "
            f"{lengths[0]}. Give every row one number per feature."
        ) from None
    if cells.ndim == 0:
        raise TypeError(
            f"{name} must be an array, a list of rows or a data frame, not "
            f"{type(X).__name__}. (To use a file, read it with pandas.read_csv. "
            "To use a bundled data set, pass its .data.)"
        )
    # One word in a list makes NumPy turn all its numbers into text.
    return np.asarray(X, dtype=object) if cells.dtype.kind in "US" else cells


def _check_shape(shape: tuple[int, ...], name: str) -> None:
    if 0 in shape:
        raise ValueError(f"{name} is empty: its shape is {shape}.")
    if len(shape) == 1:
        raise ValueError(
            f"{name} is 1-D, but needs one row per point and one column per feature. "
            f"Use np.reshape({name}, (-1, 1)) if it is one feature, or "
            f"np.reshape({name}, (1, -1)) if it is one point."
        )
    if len(shape) > 2:
        raise ValueError(
            f"{name} has shape {shape}, but must be 2-D. To make each item one row, "
            f"use np.reshape({name}, ({shape[0]}, -1))."
        )


def _check_cell_types(X: Data, cells: NDArray[Any], name: str) -> None:
    if all(map(is_number_type, set(map(type, cells.flat)))):
        return
    j, column = next(
        (j, column)
        for j, column in enumerate(cells.T)
        if not all(is_number_type(type(cell)) for cell in column)
    )
    bad = [i for i, cell in enumerate(column) if not is_number_type(type(cell))]
    # One stray word makes pandas read a whole column as text: point at that word.
    i = min(
        bad, key=lambda i: (looks_like_number(column[i]), reads_as_number(column[i]))
    )
    raise ValueError(f"{name} has {describe_fault(X, cells, i, j)}")
