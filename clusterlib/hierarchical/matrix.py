"""Clusters known by their matrix of distances, which a Lance–Williams rule updates."""

from typing import Any

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, Vector
from clusterlib._old.neighbors import row_minima
from clusterlib._old.parallel import BLOCK_CELLS, join_blocks, map_blocks
from clusterlib.hierarchical.clusters import Clusters
from clusterlib.hierarchical.rules import Rule


class MatrixClusters(Clusters):
    """Clusters under any linkage, in memory quadratic in n.

    Parameters
    ----------
    D : ndarray, shape (n, n)
        The distances between the points, squared if the rule needs that. It is
        overwritten.
    rule : callable
        A rule from `clusterlib.hierarchical.rules`.
    """

    def __init__(self, D: Matrix, rule: Rule):
        super().__init__(len(D))
        self.D, self.rule = D, rule
        # Once it has freed a large array, glibc's allocator reuses the memory of the
        # blocks below. Otherwise it hands each back, which doubles their time.
        np.empty(min(D.size, 8 * BLOCK_CELLS))
        self._cells, self._width = D.reshape(-1), len(D)

    # A cluster keeps the row of its first point, while the columns close up. So the
    # matrix shrinks in place, and no thread writes to a row that another reads.

    def between(self, a: Any, others: Any) -> Vector:
        """Return the distances from position a to others, or between paired arrays."""
        return self.D[self.first_rows[a], others]

    def _search(self, wanted: Labels) -> tuple[Labels, Vector]:
        def search(some: slice) -> tuple[Labels, Vector]:
            if len(wanted) == self._width:  # nothing is merged yet: search in place
                found = row_minima(self.D[some], skip=wanted[some])
                self.D[wanted[some], wanted[some]] = 0
                return found
            block = self.D[self.first_rows[wanted[some]]]
            if self.count < len(self.vacant):
                block += self.vacant
            return row_minima(block, skip=wanted[some])

        return join_blocks(map_blocks(search, len(wanted), len(self.sizes)))

    def _join(self, a: Any, b: Any) -> None:
        if np.ndim(a):
            self._join_many(a, b)
            return
        A, B, n = self.D[self.first_rows[a]], self.D[self.first_rows[b]], self.sizes
        A[:] = self.rule(A, B, A[b], n[a], n[b], n)
        (present,) = (self.vacant == 0).nonzero()
        self._cells[self.first_rows[present] * self._width + a] = A[present]

    def _join_many(self, a: Labels, b: Labels) -> None:
        D, rows, n, rule = self.D, self.first_rows, self.sizes, self.rule
        nA, nB, AB = n[a], n[b], D[rows[a], b]
        others = self.vacant == 0
        others[a] = others[b] = False

        def update(some: slice) -> None:
            pair = some, None
            new = rule(
                D[rows[a[some]]], D[rows[b[some]]], AB[pair], nA[pair], nB[pair], n
            )
            # Between two new clusters the rule applies twice, once for each merge.
            CA, CB = new.take(a, axis=1), new.take(b, axis=1)
            new[:, a] = rule(CA, CB, AB, nA, nB, nA[pair] + nB[pair])
            D[rows[a[some]]] = new

        def mirror(some: slice) -> None:
            columns = D[rows[a], some].T[others[some]]
            starts = rows[some][others[some]] * self._width
            self._cells[(starts[:, None] + a).ravel()] = columns.ravel()

        map_blocks(update, len(a), len(n))
        map_blocks(mirror, len(n), 2 * len(a))

    def _keep(self, kept: Labels) -> None:
        D, rows = self.D, self.first_rows[kept]

        def close_up(some: slice) -> None:
            D[rows[some], : len(kept)] = D[rows[some]].take(kept, axis=1)

        map_blocks(close_up, len(kept), len(self.sizes))
        self.D = D[:, : len(kept)]
