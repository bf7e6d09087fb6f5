"""Name the likely cause when a table was read from its file in the wrong way."""

import re
from typing import Any

from numpy.typing import NDArray

from clusterlib._old.arrays import Data
from clusterlib._old.cells import (
    NUMBER,
    column_names,
    is_missing,
    is_number_type,
    looks_like_number,
    place,
)

SPARE_CELLS = (
    "Check `sep` and `decimal`, and pass over any title above the headings with "
    "skiprows."
)
# What a text cell looks like, and what to do about it. The first match counts.
REMEDIES = {
    r"\s*[-+]?\d{1,3}(\.\d{3})+,\d+\s*|\s*[-+]?\d{1,3}(\.\d{3}){2,}\s*": (
        "If the points group thousands, read the file with thousands='.' and "
        "decimal=','."
    ),
    NUMBER: (
        "If that column holds measurements, check the `decimal` and `thousands` that "
        "the file was read with, or convert it with .astype(float)."
    ),
    r"\s*[-+]?[\d.]*(,[\d.]+)+\s*": (
        "If the comma is a decimal mark, read the file with decimal=','; "
        "if it groups thousands, with thousands=','."
    ),
    r"(?i)\W*|\s*(n\.? ?/?[ad]\.?|null|none|missing|unknown|nan|无|缺失|#\w+\S*)\s*": (
        "If it marks a missing value, read the file with na_values=[{cell!r}]."
    ),
    r"\s*\d{1,4}([-/.:年月]\d{1,4}){2}([ T日].*)?|\s*\d{1,2}:\d\d\s*": (
        "If it is a date or a time, turn the column into a number, such as the days "
        "since a start, or drop it."
    ),
    r"\s*[-+]?\d{1,3}( \d{3})+([.,]\d+)?\s*": (
        "If the space groups thousands, read the file with thousands=' '."
    ),
    r"\s*[−–(][\d.,]+\)?\s*": (
        "If that is a negative number, write it with a plain minus sign, '-'."
    ),
    r".*\d.*\t.*": "If tabs divide the cells, read the file with sep='\\t'.",
    r"[-+\d., ]+;.*|.*;[-+\d., ]+(;.*)?": (
        "If semicolons divide the cells, pass sep=';'."
    ),
    r"(\s*[-+.\d]+\s)+\s*[-+.\d]+\s*": (
        "If spaces divide the cells, read the file with sep=r'\\s+'."
    ),
    r"\s*-?([^\w\s]|[A-Z]{3} )\s*[\d.,]*\d\s*|\s*[-+]?\d[\d.,'\s]*[^\d.,]{0,8}": (
        "If that is a number with a unit or another mark, take the mark out with "
        ".str.replace, and convert the column with pandas.to_numeric."
    ),
}


def check_header(X: Data, cells: NDArray[Any], name: str) -> None:
    """Refuse the marks that a misread file leaves, since its cells may be numbers."""
    names = column_names(X) or []
    if len(names) == 1 and _is_unsplit(names[0], cells[0, 0]):
        separator = next(mark for mark in ";\t|," if mark in names[0])
        raise ValueError(
            f"{name} has one column, named {names[0]!r}: the file was probably split "
            f"at the wrong character. Read it with sep={separator!r}. If that line is "
            "a title, pass over it with skiprows."
        )
    for column in names:
        if re.fullmatch(r"Unnamed: \d+", column):
            raise ValueError(
                f"Column {column!r} of {name} had no heading in its file. If it holds "
                "row numbers, read the file with index_col=0; if a title stands above "
                "the headings, with skiprows; if it has none, with header=None. A "
                "separator at the end of each line also makes such a column: drop it. "
                "If it is a feature, name it."
            )


def _is_unsplit(heading: str, first: Any) -> bool:
    commas = heading.count(",")
    alike = isinstance(first, str) and 0 < commas <= first.count(",")
    return alike or re.search(r"[;\t|]", heading) is not None


def describe_fault(X: Data, cells: NDArray[Any], i: int, j: int) -> str:
    """Say why cell (i, j) is not a finite number, and what to do."""
    cell, where = cells[i, j], place(X, i, j)
    if is_missing(cell):
        return _describe_gap(cells, i, j, where)
    if isinstance(cell, str):
        return f"the text {cell[:60]!r} in {where}. {_explain_text(X, cells, i, j)}"
    if is_number_type(type(cell)):
        return f"infinity in {where}. Drop that row or put in a finite value."
    return (
        f"a {type(cell).__name__} value in {where}. "
        "Convert that column to real numbers, or drop it."
    )


def _describe_gap(cells: NDArray[Any], i: int, j: int, where: str) -> str:
    if len(cells) > 1 and all(map(is_missing, cells[:, j])):
        return (
            f"NaN in {where} and all rows below. If each line of its file ends in a "
            "separator, the columns have slipped: read it with index_col=False. "
            "Otherwise drop that column."
        )
    if cells.shape[1] > 1 and all(map(is_missing, cells[i])):
        remedy = "That whole row is empty. Drop such rows with .dropna(how='all')."
    else:
        remedy = "Drop that row or fill the cell in."
    return f"a missing value (NaN) in {where}. {remedy}"


def _explain_text(X: Data, cells: NDArray[Any], i: int, j: int) -> str:
    cell, names = cells[i, j], column_names(X)
    if names and cell.strip() == names[j].strip():
        return "That row repeats the headings, as when files are joined. Drop it."
    has_numbers = any(
        (is_number_type(type(x)) and not is_missing(x)) or looks_like_number(x)
        for x in cells[i]
    )
    if not has_numbers and (cells.shape[1] > 1 or (i == 0 and cell.isalpha())):
        if i < 5 and looks_like_number(cells[-1, j]):
            return (
                "That row holds no numbers. If it has the headings, set `header` or "
                "`skiprows` to start the table there; if units, pass skiprows=[1]."
            )
        if i >= len(cells) - 5 and looks_like_number(cells[0, j]):
            return "That row holds no numbers. If it is a note, use skipfooter."
    for pattern, remedy in REMEDIES.items():
        if re.fullmatch(pattern, cell[:60]):
            return remedy.format(cell=cell)
    if has_spare_cells(X):
        return "Its file may have more cells in a row than headings. " + SPARE_CELLS
    return (
        "Every cell must be a number. Correct the cell, or drop the column if it holds "
        "names. For categories, see clusterlib.metrics.gower_distances."
    )


def has_spare_cells(X: Data) -> bool:
    """Tell whether pandas has put cells with no heading into the index."""
    levels = list(getattr(getattr(X, "index", None), "names", []))
    if len(levels) < 2 or any(levels):
        return False
    # pandas.concat(keys=…) makes such an index too, with row numbers as its last level.
    return list(X.index.get_level_values(-1)[:3]) != [0, 1, 2]
