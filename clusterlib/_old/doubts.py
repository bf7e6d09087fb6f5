"""Warn of a frame that holds only numbers, but seems to be misread all the same."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterlib._old.arrays import Data
from clusterlib._old.cells import (
    column_keys,
    column_names,
    is_number_type,
    reads_as_number,
)
from clusterlib._old.misreads import SPARE_CELLS, has_spare_cells
from clusterlib._old.warn import warn

ENOUGH_ROWS = 10  # in fewer, a pattern may well be chance
ID_NAME = r"(?i:(.*[\W_]|customer|user)?id|index|row|.*[编序学]号)|.*[a-z]I[Dd]"


def warn_if_misread(X: Data, cells: NDArray[Any], name: str) -> None:
    """Warn of signs that a frame is misread, though a sound table could show them."""
    names = column_names(X)
    is_square = len(cells) == cells.shape[1]  # as distances are, under any headings
    if not names or len(cells) < ENOUGH_ROWS or is_square:
        return
    if has_spare_cells(X):
        warn(
            f"{name} has {X.index.nlevels} columns without names in its index, before "
            f"{names[0]!r}, as when a file has more cells in a row than headings. "
            f"{SPARE_CELLS} If the index is meant, name its levels."
        )
    elif _has_data_for_headings(X, cells):
        warn(
            f"The headings of {name}, such as {names[0]!r}, look like a row of data. "
            "If its file has no headings, read it with header=None; if they are "
            f"headings, pass {name}.to_numpy()."
        )
    spans = _numbers(cells[-1]) - _numbers(cells[0])
    for j, column in enumerate(names if len(names) > 1 else []):
        if _is_id(column, cells[:, j], spans[j]):
            warn(
                f"Column {column!r} of {name} looks like row or ID numbers, and would "
                "count as a feature. Drop it, or read the file with index_col. If it "
                f"is a feature, pass {name}.to_numpy()."
            )
    # The first column often holds the word "Total", and the next ones the sums.
    if totals := [
        c for c, x in zip(names[:3], cells.T, strict=False) if _ends_in_a_total(x)
    ]:
        warn(
            f"In column {totals[0]!r} of {name}, the last row is the sum of the rows "
            f"above it. If it holds totals, drop it with {name}.iloc[:-1]."
        )


def _has_data_for_headings(X: Data, cells: NDArray[Any]) -> bool:
    numeric = [j for j, cell in enumerate(cells[0]) if is_number_type(type(cell))]
    keys = column_keys(X)
    # pandas tells repeated headings apart by adding ".1".
    texts = [re.sub(r"(?<=\.\d)(\d*)\.\d+$", r"\1", str(keys[j])) for j in numeric]
    texts = [text.replace(",", ".") for text in texts]
    if not (numeric and isinstance(keys[0], str) and all(map(reads_as_number, texts))):
        return False
    values = np.array(texts, dtype=float)
    steps = np.diff(values)
    if len(steps) and (steps == 1).all():  # 0, 1, 2 or 2020, 2021, 2022
        return False
    return all(
        _fits_in(x, _numbers(cells[:, j])) for x, j in zip(values, numeric, strict=True)
    )


def _fits_in(value: float, column: NDArray[Any]) -> bool:
    low, high = np.fmin.reduce(column), np.fmax.reduce(column)
    return bool(abs(2 * value - low - high) <= 2 * (high - low))


def _is_id(heading: str, column: NDArray[Any], span: float) -> bool:
    if len(heading) < 60 and re.fullmatch(ID_NAME, heading.strip()):
        whole = isinstance(column[0], str) or (_numbers(column) % 1 == 0).all()
        return bool(whole) and len(set(column)) > 0.95 * len(column)
    return span == len(column) - 1 and bool(np.all(np.diff(_numbers(column)) == 1))


def _ends_in_a_total(column: NDArray[Any]) -> bool:
    last, first = _numbers(column[-1:])[0], _numbers(column[: ENOUGH_ROWS - 1])
    # A look at the first rows spares most tables the whole sum.
    if not last > 0.999 * abs(first).sum() > abs(first).max():
        return False
    return bool(abs(np.nansum(_numbers(column[:-1])) - last) < 1e-4 * last)


def _numbers(column: NDArray[Any]) -> NDArray[np.float64]:
    """Return a column's finite numbers as floats, and NaN for any other cell."""
    if column.dtype.kind not in "biuf":
        column = np.array(
            [x if is_number_type(type(x)) else np.nan for x in column], float
        )
    return np.where(abs(column.astype(float)) < 1e300, column, np.nan)
