"""Name the likely cause when a data frame was read from its file in the wrong way."""

import re
from typing import Any

import numpy as np

from clusterlib.core.arrays import Data, Matrix

# A number with a decimal point or comma, whose thousands may be grouped.
NUMBER = r"\s*[-+]?(\d+(,\d\d|[.,]\d{3})*([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?\s*"
ID_NAME = r"(?i:(.*[\W_]|customer|user)?id|index|row|.*[编序学]号)|.*[a-z]I[Dd]"
# What a text cell looks like, and what to do about it. The first match counts.
REMEDIES = {
    NUMBER: (
        "Read the file with its own marks, such as decimal=',' or thousands=',', or "
        "convert the column with .astype(float)."
    ),
    r"[-+\d.,; \t]*\d[; \t][-+\d.,; \t]+": (
        "If that is several cells, read the file with another `sep`; if a space groups "
        "thousands, with thousands=' '."
    ),
    r"(?i)\W*|\s*(n\.? ?/?[ad]\.?|null|none|missing|unknown|nan|无|缺失|#\S+)\s*": (
        "If it marks a missing value, read the file with na_values=[{cell!r}]."
    ),
    r"\D{0,4}\d.*": "If it is a date, or has a unit or a mark, convert the column.",
    r"(?s).*": (
        "If that row is a heading or a note, read the file with header, skiprows or "
        "skipfooter. If the column holds names, drop it; for categories, see "
        "clusterlib.metrics.gower_distances."
    ),
}


def looks_like_number(cell: Any) -> bool:
    """Tell whether a cell is text that could be a number."""
    return isinstance(cell, str) and re.fullmatch(NUMBER, cell, re.ASCII) is not None


def remedy_for_text(cell: str) -> str:
    """Say what a text cell may be, and how to make it a number."""
    pattern = next(p for p in REMEDIES if re.fullmatch(p, cell[:60]))
    return REMEDIES[pattern].format(cell=cell)


def check_headings(names: list[str], first_cell: Any, name: str) -> None:
    """Refuse the headings that a misread file leaves, even if its cells are numbers."""
    marks = [m for m in ";\t|," if m in names[0] and (m != "," or m in str(first_cell))]
    if len(names) == 1 and marks:
        raise ValueError(
            f"{name} has one column, named {names[0]!r}. Read its file with "
            f"sep={marks[0]!r}, or pass over a title with skiprows."
        )
    for column in filter(re.compile(r"Unnamed: \d+").fullmatch, names):
        raise ValueError(
            f"Column {column!r} of {name} had no heading in its file. If it holds row "
            "numbers, read the file with index_col=0; if a title stands above the "
            "headings, with skiprows. If it is empty, drop it; if a feature, name it."
        )


def suspicions(X: Data, names: list[Any], data: Matrix) -> list[str]:
    """List the signs that a frame of numbers is misread; a sound one can show them."""
    signs, levels = [], getattr(getattr(X, "index", None), "names", [])
    if len(levels) > 1 and not any(levels) and X.index[0][-1] != 0:  # unlike concat's
        signs.append(f"has spare cells before {names[0]!r}. Check `sep` and `decimal`.")
    elif _are_data(names, data):
        signs.append(f"has headings like data, such as {names[0]!r}. Use header=None.")
    for column, x in zip(map(str, names), data.T, strict=True):
        is_count = x[-1] - x[0] == len(x) - 1 and (np.diff(x) == 1).all()
        is_id = re.fullmatch(ID_NAME, column.strip()[:60]) and (x % 1 == 0).all()
        if len(names) > 1 and (is_count or (is_id and len(set(x)) > 0.95 * len(x))):
            signs.append(f"has row or ID numbers in column {column!r}. Drop it.")
        if x[-1] > abs(x[:9]).max() and np.isclose(x[-1], np.nansum(x[:-1]), 1e-4, 0):
            signs.append(f"ends in a total, in column {column!r}. Drop its last row.")
    return signs


def _are_data(names: list[Any], data: Matrix) -> bool:
    # pandas tells repeated headings apart by adding ".1".
    pattern = r"\s*([-+]?\d*[.,]?\d+([eE][-+]?\d+)?)(\.\d+)?\s*"
    found = [re.fullmatch(pattern, name) for name in names if isinstance(name, str)]
    values = np.array([float(match[1].replace(",", ".")) for match in found if match])
    is_series = len(values) > 1 and (np.diff(values) == 1).all()  # 2020, 2021, 2022
    if len(values) < len(names) or is_series:
        return False
    low, high = np.fmin.reduce(data), np.fmax.reduce(data)
    return bool(np.all(abs(2 * values - low - high) <= 2 * (high - low)))
