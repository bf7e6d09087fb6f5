"""The cells and columns of a user's table: what they are called, and what they hold."""

import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from clusterlib._old.arrays import Data

NUMBER = r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*"


def column_keys(X: Data) -> list[Any]:
    """Return a data frame's column names as they are. Any other table has none."""
    # Arrow's `columns` are the contents. Ask the type: a pandas column has any name.
    is_arrow = hasattr(type(X), "column_names")
    return list(X.column_names if is_arrow else getattr(X, "columns", []))


def column_names(X: Data) -> list[str] | None:
    """Return a data frame's column names as text, or None for any other table."""
    return [str(key) for key in column_keys(X)] or None


def name_features(X: Data, given: Sequence[str] | None = None) -> list[str]:
    """Name the columns: as given, else as in the data frame, else by number."""
    d = np.shape(X)[1]
    if given is None:
        return column_names(X) or [f"feature {j}" for j in range(d)]
    if len(given) != d:
        raise ValueError(f"feature_names has {len(given)} names for {d} columns.")
    return [str(name) for name in given]


def place(X: Data, i: int, j: int) -> str:
    """Say where cell (i, j) is, in the user's own names if there are any."""
    names = column_names(X)
    where = f"column {names[j]!r}, row {i}" if names else f"column {j}, row {i}"
    if names and hasattr(X, "index") and str(X.index[i]) != str(i):
        where += f" (index {X.index[i]})"
    return where


def is_missing(value: Any) -> bool:
    """Tell whether a value is None, NaN, NaT or pandas' NA."""
    if type(value).__name__ == "NAType":
        return True
    return value is None or (np.ndim(value) == 0 and bool(value != value))


def is_number_type(kind: type) -> bool:
    """Tell whether values of this type are real numbers."""
    return kind is not np.timedelta64 and issubclass(kind, Real | Decimal | np.bool_)


def reads_as_number(cell: Any) -> bool:
    """Tell whether a cell is text that spells a number."""
    return isinstance(cell, str) and re.fullmatch(NUMBER, cell, re.ASCII) is not None


def looks_like_number(cell: Any) -> bool:
    """Tell whether a cell is text that could be a number, with commas or points."""
    digits = r"\s*[-+]?[.,]*\d[\d.,]*([eE][-+]?\d+)?\s*"
    return isinstance(cell, str) and re.fullmatch(digits, cell, re.ASCII) is not None
