"""Read a table whose columns may hold numbers, categories and gaps."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from clusterlib._old.arrays import Data, Matrix, Vector
from clusterlib._old.cells import (
    column_keys,
    is_missing,
    is_number_type,
    looks_like_number,
)
from clusterlib._old.checks import check_layout
from clusterlib._old.doubts import warn_if_misread
from clusterlib._old.misreads import describe_fault


def read_mixed(X: Data, categorical: Iterable[Any]) -> Matrix:
    """Return numbers scaled to 0 … 1, categories as whole numbers, and gaps as NaN."""
    cells = check_layout(X)
    names = column_keys(X) or list(range(cells.shape[1]))
    named = [categorical] if np.isscalar(categorical) else list(categorical)
    if any(isinstance(name, bool | np.bool_) for name in named):
        raise TypeError("categorical lists names or positions, not True and False.")
    if unknown := [name for name in named if name not in names]:
        raise ValueError(f"categorical names {unknown[0]!r}, but X has only {names}.")
    kinds = list(getattr(X, "dtypes", [None] * len(names)))
    table = np.full(cells.shape, np.nan)
    for j, (column, name, kind) in enumerate(zip(cells.T, names, kinds, strict=True)):
        known = {i: cell for i, cell in enumerate(column) if not is_missing(cell)}
        values = list(known.values())
        is_category = name in named or hasattr(kind, "categories")
        if getattr(kind, "ordered", False) and name not in named:
            table[list(known), j] = _scaled(kind.categories.get_indexer(values))
        elif is_category or not _holds_numbers(X, cells, j, known):
            codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
            table[list(known), j] = [codes[value] for value in values]
        else:
            table[list(known), j] = _scaled(values)
    warn_if_misread(X, cells, "X")
    return table


def _holds_numbers(X: Data, cells: Data, j: int, known: dict[int, Any]) -> bool:
    """Tell numbers from text, and refuse a column that looks like misread numbers."""
    odd = [
        i for i, x in known.items() if not (is_number_type(type(x)) and abs(x) < np.inf)
    ]
    if not odd:
        return True
    text = [i for i in odd if isinstance(known[i], str)]
    words = [i for i in text if not looks_like_number(known[i])]
    if text == odd and 2 * len(words) > len(known):
        return False
    i = (sorted(set(odd) - set(text)) or words or text)[0]
    raise ValueError(
        f"X has {describe_fault(X, cells, i, j)} If the column holds "
        "categories, name it in `categorical`."
    )


def _scaled(values: Data) -> Vector:
    halves = np.array(values, dtype=float) / 2  # whose range cannot overflow
    halves -= halves.min(initial=np.inf)
    return halves / (halves.max(initial=0) or 1)
