"""A small table that shows itself as text in a terminal and as HTML in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from math import floor, isfinite, log10
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from clusterlib.core.arrays import Data

MOST_ROWS_SHOWN = 60


class Table:
    """Rows of results under a header. Numbers are rounded only when shown.

    The first 60 rows are shown. `to_frame` gives them all.

    Parameters
    ----------
    header : sequence
        The columns' names.
    rows : iterable of sequences
        One value per column in each row.
    title : str, optional
        A line above the table.
    decimals : int, optional
        Decimal places to show. By default a column's largest value gets about four
        significant digits, and every other value at least two.

    Examples
    --------
    >>> from clusterlib import Table
    >>> table = Table(["k", "SSE"], [(2, 96.75556), (3, 15.95)])
    >>> table
    k    SSE
    2  96.76
    3  15.95
    >>> table["k"]
    array([2, 3])
    """

    def __init__(
        self,
        header: Iterable[Any],
        rows: Iterable[Iterable[Any]],
        *,
        title: str = "",
        decimals: int | None = None,
    ):
        self.header = [str(name) for name in header]
        self.rows = [tuple(row) for row in rows]
        self.title, self.decimals = title, decimals
        for i, row in enumerate(self.rows):
            if len(row) != (width := len(self.header)):
                raise ValueError(f"Row {i} has {len(row)} values for {width} columns.")

    def __getitem__(self, name: str) -> Data:
        if self.header.count(name) != 1:
            raise KeyError(f"{name!r} must name exactly one of {self.header}.")
        j = self.header.index(name)
        return np.array([row[j] for row in self.rows])

    def to_frame(self) -> Data:
        """Return the unrounded table as a pandas data frame."""
        import pandas as pd

        return pd.DataFrame(self.rows, columns=self.header)

    def __repr__(self) -> str:
        lines = [self.header, *self._shown()]
        widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(_align_right, line, widths)).rstrip() for line in lines]
        return "\n".join([self.title, *text] if self.title else text)

    def _repr_html_(self) -> str:
        title = f"<p>{escape(self.title)}</p>" if self.title else ""
        head = _html_row(self.header, "th")
        body = "".join(_html_row(row, "td") for row in self._shown())
        # The classes keep MathJax from reading a name such as $a_$ as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">'
            f'{title}<table class="dataframe"><thead>{head}</thead>'
            f"<tbody>{body}</tbody></table></div>"
        )

    def _shown(self) -> list[Sequence[str]]:
        columns = zip(*self.rows[:MOST_ROWS_SHOWN], strict=True)
        texts = (_format(column, self.decimals) for column in columns)
        shown: list[Sequence[str]] = list(zip(*texts, strict=True))
        if (hidden := len(self.rows) - MOST_ROWS_SHOWN) > 0:
            shown.append([f"{hidden} more", *["…"] * (len(self.header) - 1)])
        return shown


def _format(column: Sequence[Any], decimals: int | None) -> list[str]:
    floats = [x for x in column if isinstance(x, float | np.floating) and isfinite(x)]
    form = _number_format(floats) if decimals is None else f"z.{decimals}f"
    # Below this, a value is a zero that rounding has blurred.
    noise = 1e-13 * max((abs(float(x)) for x in floats), default=0)

    def show(x: Any) -> str:
        text = format(x, form)
        if decimals is None and abs(x) > noise and len(text.lstrip("-0.")) < 2:
            return f"{x:#.2g}".rstrip(".")
        return text

    return [show(x) if isinstance(x, float | np.floating) else str(x) for x in column]


def _number_format(values: Sequence[Any]) -> str:
    """Give the largest value four digits, and more if the values differ only later."""
    largest = max(map(abs, values), default=0) or 1
    if not 1e-4 <= largest < 1e15:
        return ".4g"
    decimals = 3 - floor(log10(largest))
    if values and (spread := max(values) - min(values)) > 1e-13 * largest:
        decimals = max(decimals, 1 - floor(log10(spread)))
    return f"z.{max(decimals, 0)}f"


def _html_row(cells: Sequence[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _align_right(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
