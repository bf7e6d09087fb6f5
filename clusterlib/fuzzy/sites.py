"""Check that the tables of several sites belong together."""

from itertools import pairwise

import numpy as np

from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.validation import check_data, column_names


def check_sites(sites: Data, mode: str, whole: bool = True) -> list[Matrix]:
    """Return the sites' tables, if they share their rows, or their columns."""
    if not isinstance(sites, list | tuple) or any(map(_is_row, sites[:1])):
        raise TypeError("sites must be a list of tables, such as [X[:, :6], X[:, 6:]].")
    if len(sites) < 2:
        raise ValueError(f"Collaboration needs at least 2 sites, not {len(sites)}.")
    tables = [check_data(X, f"sites[{p}]", whole=whole) for p, X in enumerate(sites)]
    axis, line = (0, "row") if mode == "horizontal" else (1, "column")
    other = "vertical" if mode == "horizontal" else "horizontal"
    needs = f"With mode={mode!r}, all sites need the same {line}s in the same order."
    for p, size in enumerate(sizes := [X.shape[axis] for X in tables]):
        if size != sizes[0]:
            cause = f"sites[{p}] has {size} {line}(s), but sites[0] has {sizes[0]}."
            raise ValueError(f"{cause} {needs} Did you mean mode={other!r}?")
    named = [(p, names) for p, X in enumerate(sites) if (names := _names(X, axis))]
    for (first, ours), (p, theirs) in pairwise(named):
        for i in np.flatnonzero(np.array(theirs) != np.array(ours)):
            raise ValueError(
                f"In sites[{p}], {line} {i} is {theirs[i]!r}, but in sites[{first}] it "
                f"is {ours[i]!r}. {needs} Align them with .reindex()."
            )
    return tables


def _is_row(site: Data) -> bool:
    return isinstance(site, list | tuple) and any(map(np.isscalar, site[:1]))


def _names(X: Data, axis: int) -> list[str]:
    """Return the names of a data frame's rows or columns, if it has any."""
    columns = column_names(X)
    return [*map(str, getattr(X, "index", []))] if columns and axis == 0 else columns
