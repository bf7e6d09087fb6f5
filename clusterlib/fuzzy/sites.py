"""Check that the tables of several sites belong together."""

import numpy as np

from clusterlib._old.arrays import Data, Matrix
from clusterlib._old.cells import column_names
from clusterlib._old.checks import check_data

SHARED = {"horizontal": (0, "row", "index"), "vertical": (1, "column", "columns")}


def check_sites(sites: Data, mode: str, whole: bool = True) -> list[Matrix]:
    """Return the sites' tables, if they share their rows, or their columns."""
    if not isinstance(sites, list | tuple) or any(map(_is_row, sites[:1])):
        got = "one table" if isinstance(sites, list | tuple) else type(sites).__name__
        raise TypeError(
            "sites must be a list of tables, one per site, such as "
            f"[X[:, :6], X[:, 6:]]; got {got}. For a single table, use FuzzyCMeans."
        )
    if len(sites) < 2:
        raise ValueError(f"Collaboration needs at least 2 sites, not {len(sites)}.")
    tables = [
        check_data(site, f"sites[{p}]", whole=whole) for p, site in enumerate(sites)
    ]
    axis, line, _ = SHARED[mode]
    for p, table in enumerate(tables):
        if table.shape[axis] != tables[0].shape[axis]:
            other = "vertical" if mode == "horizontal" else "horizontal"
            raise ValueError(
                f"sites[{p}] has {table.shape[axis]} {line}(s), but sites[0] has "
                f"{tables[0].shape[axis]}. With mode={mode!r} all sites must have the "
                f"same {line}s. If they share their {SHARED[other][1]}s instead, pass "
                f"mode={other!r}."
            )
    _check_names(sites, mode)
    return tables


def _is_row(site: Data) -> bool:
    return isinstance(site, list | tuple) and any(np.isscalar(x) for x in site[:1])


def _check_names(sites: Data, mode: str) -> None:
    """Refuse data frames whose shared rows or columns are named differently."""
    _, line, attribute = SHARED[mode]
    names = {p: column_names(site) for p, site in enumerate(sites)}
    if mode == "horizontal":
        names = {p: getattr(sites[p], "index", None) for p in names if names[p]}
    named = [(p, list(map(str, each))) for p, each in names.items() if each is not None]
    for p, theirs in named[1:]:
        first, ours = named[0]
        if theirs != ours:
            i = next(i for i, name in enumerate(theirs) if name != ours[i])
            raise ValueError(
                f"In sites[{p}], {line} {i} is {theirs[i]!r}, but in sites[{first}] it "
                f"is {ours[i]!r}. With mode={mode!r} all sites must have the same "
                f"{line}s in the same order. Align them by name, as with "
                f"sites[{p}].reindex({attribute}=sites[{first}].{attribute})."
            )
