"""The distances between the rows of a large table, which are never held all at once."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.spatial import KDTree

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.core.distances import ALL, Distances, Rows, nearest_first
from clusterlib.fast.products import Products
from clusterlib.fast.threads import blocks, cores, in_parallel, map_and_join

TILE = 384  # rows and columns: a tile stays in the cache while it is used


def suits_a_tree(n: int, d: int) -> bool:
    """Tell whether a k-d tree of n points is searched faster than all of them."""
    return n > 150 * 2.0 ** min(d, 30)


def query_tree(X: Matrix, Y: Matrix, ranks: Any) -> tuple[Labels, Matrix]:
    """Return the rows of X at these ranks from each row of Y, and squared distances."""
    with cores() as count:
        D, near = KDTree(X, 16, balanced_tree=False).query(Y, ranks, workers=count)
    return near, D**2


class LargeDistances(Distances):
    """`Distances` by matrix products, tiles and k-d trees, in memory linear in n."""

    @cached_property
    def products(self) -> Products:
        """The points, prepared for matrix products."""
        return Products(self.X)

    def among(self, rows: Labels) -> Self:
        """Return the distances among these rows alone."""
        some = super().among(rows)
        vars(some).pop("products", None)
        return some

    def between(self, rows: Rows, columns: Rows) -> Matrix:
        """Return a new array of the distances from some rows to others."""
        if self.from_squared:
            return self.from_squared(self.products(self.X[rows], columns).T)
        return super().between(rows, columns)

    def map_tiles(self, work: Callable[[slice, Any], Any]) -> Iterator[Any]:
        """Yield ``work(rows, tiles)`` for each block of rows, on several cores.

        `tiles` yields (columns, D[rows, columns]) from the diagonal to the right edge.
        """

        def strip(rows: slice) -> Any:
            later = blocks(self.n, TILE, rows.start)
            return work(rows, ((some, self.between(rows, some)) for some in later))

        return in_parallel(strip, blocks(self.n, TILE))

    def matrix(self) -> Matrix:
        """Return all n × n distances. The caller checks first that they fit."""
        D = np.empty((self.n, self.n))

        def fill(rows: slice, tiles: Any) -> None:
            for columns, tile in tiles:
                if rows == columns:  # rounding must not spoil the symmetry
                    tile = np.minimum(tile, tile.T)
                D[rows, columns], D[columns, rows] = tile, tile.T

        list(self.map_tiles(fill))
        return D

    def has_tree(self, n: int) -> bool:
        """Tell whether n of the points are best searched by a k-d tree."""
        return bool(self.from_squared) and suits_a_tree(n, self.X.shape[1])

    def neighbors(self, k: int) -> tuple[Labels, Matrix]:
        """Return each point's k nearest, beginning at distance 0, and the distances."""
        if self.from_squared and self.has_tree(self.n):
            near, D2 = query_tree(self.X, self.X, np.arange(1, k + 1))
            return near, self.from_squared(D2)
        own = np.arange(self.n)
        return self.by_rows(lambda D, rows: nearest_first(D, own[rows], k))

    def kth_nearest(self, k: int) -> Vector:
        """Return each point's distance to its k-th nearest, counting itself."""
        if self.from_squared and self.has_tree(self.n):
            return self.from_squared(query_tree(self.X, self.X, [k])[1][:, 0])
        if k <= 16:  # so few passes are quicker than a partial sort
            return self.neighbors(k)[1][:, -1]
        return self.by_rows(lambda D, _: [np.partition(D, k - 1)[:, k - 1].copy()])[0]

    def nearest(self, rows: Labels, candidates: Labels) -> tuple[Labels, Vector]:
        """Return the nearest of the candidates to each of these rows, and how far."""
        if self.from_squared and self.has_tree(len(candidates)) and len(rows) > 100:
            near, D2 = query_tree(self.X[candidates], self.X[rows], 1)
            return candidates[near], self.from_squared(D2)

        def search(some: slice) -> tuple[Labels, Vector]:
            D = self.between(rows[some], candidates)
            near = D.argmin(axis=1)
            return candidates[near], D[np.arange(len(D)), near]

        return map_and_join(search, len(rows), len(candidates))

    def by_rows(self, work: Callable[[Matrix, slice], Any]) -> Any:
        """Join the arrays that ``work(D[rows], rows)`` gives for each block of rows."""
        return map_and_join(lambda r: work(self.between(r, ALL), r), self.n, self.n)
