"""The contingency table of two labelings, held as its non-zero cells."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from clusterlib.core.arrays import Counts, Data, Labels
from clusterlib.core.validation import encode_labels


@dataclass(frozen=True, eq=False)
class Contingency:
    """How many points have each combination of two labels.

    There are at most n non-zero cells, however many labels there are.
    """

    cells: Counts
    rows: Labels  # of each cell
    columns: Labels
    row_names: list[Any]
    column_names: list[Any]

    @property
    def n(self) -> int:
        """The number of points."""
        return int(self.cells.sum())

    @property
    def row_sums(self) -> Counts:
        """The sizes of the first labeling's groups."""
        return np.bincount(self.rows, self.cells).astype(np.intp)

    @property
    def column_sums(self) -> Counts:
        """The sizes of the second labeling's groups."""
        return np.bincount(self.columns, self.cells).astype(np.intp)

    def to_sparse(self) -> coo_array:
        """Return the table as a SciPy sparse array."""
        return coo_array((self.cells, (self.rows, self.columns)))

    def best_matching(self) -> Labels:
        """Return each column's row, or −1, so that the chosen cells sum to the most."""
        r, c = len(self.row_names), len(self.column_names)
        i, j, g, h = self.rows, self.columns, np.arange(r), np.arange(c)
        # SciPy matches every row and column, so each gets a stand-in to pair off with,
        # and the stand-ins pair with each other. Each weight is its count plus 1.
        left = np.concatenate([i, g, r + h, r + j], dtype="i4")
        right = np.concatenate([j, c + g, h, c + i], dtype="i4")
        weights = np.ones(len(left))
        weights[: len(i)] += self.cells
        graph = csr_array((weights, (left, right)))
        rows, columns = min_weight_full_bipartite_matching(graph, maximize=True)
        row_of = np.empty(r + c, dtype=np.intp)
        row_of[columns] = np.where(rows < r, rows, -1)
        return row_of[:c]


def cross_tabulate(labels_true: Data, labels_pred: Data) -> Contingency:
    """Check two labelings of the same points, and count their combinations."""
    first, row_names = encode_labels(labels_true, name="labels_true")
    second, column_names = encode_labels(labels_pred, len(first), "labels_pred")
    if len(first) == 0:
        raise ValueError("The labelings are empty.")
    width = len(column_names)
    places = first * width + second
    # A small table can be counted whole, without sorting.
    if len(row_names) * width <= len(first):
        table = np.bincount(places)
        places = np.flatnonzero(table)
        cells = table[places]
    else:
        places, cells = np.unique(places, return_counts=True)
    return Contingency(cells, *np.divmod(places, width), row_names, column_names)
