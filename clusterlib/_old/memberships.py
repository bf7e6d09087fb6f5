"""Memberships: the degree to which each point belongs to each cluster."""

import numpy as np

from clusterlib._old.arrays import Data, Matrix
from clusterlib._old.cells import place
from clusterlib._old.checks import check_numbers

SLACK = 0.0101  # lets in 0.33, 0.33, 0.33


def check_memberships(U: Data, n: int | None = None) -> Matrix:
    """Return an (n, k) table of memberships, with k ≥ 2 and rows that sum to 1."""
    cells = check_numbers(U, "U", order="K")
    errors = abs(cells @ np.ones(cells.shape[1]) - 1)
    if errors.max() > SLACK:
        i = errors.argmax()
        remedy = "Divide each row by its sum."
        if abs(cells.sum(axis=0) - 1).max() <= SLACK:
            remedy = "Its columns do, so pass its transpose: one row per point."
        raise ValueError(
            f"Row {i} of U sums to {cells[i].sum():g}, but a point's memberships must "
            f"sum to 1. {remedy}"
        )
    if cells.min() < 0:
        i, j = np.argwhere(cells < 0)[0]
        raise ValueError(
            f"U has the negative value {cells[i, j]:g} in {place(U, i, j)}."
        )
    if cells.shape[1] < 2:
        raise ValueError(
            "U has one column, but needs one for each of 2 or more clusters."
        )
    if n is not None and len(cells) != n:
        raise ValueError(f"U has {len(cells)} rows for {n} points. Give one per point.")
    return cells
