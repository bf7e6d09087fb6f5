"""Ward's linkage from the clusters' means and sizes, with no matrix (chapter 20)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.fast.distances import query_tree, suits_a_tree
from clusterlib.fast.products import Products, squared_norms
from clusterlib.fast.threads import map_blocks
from clusterlib.hierarchical.reciprocal import ManyClusters, merge_reciprocal_neighbors
from clusterlib.hierarchical.tree import Merge


def ward_distance(D2: Any, nA: Any, nB: Any) -> Any:
    """Return the square of eq. (7.5), from the squared distance between two means."""
    return 2 * nA * nB / (nA + nB) * D2


def ward_merges(X: Matrix) -> Iterator[Merge]:
    """Merge equal points at once, since rounds would take one each, then the rest."""
    rows = firsts = np.arange(len(X))  # the first row that equals each
    if len(np.unique(X[:, 0])) < len(X):
        _, first, same = np.unique(X, axis=0, return_index=True, return_inverse=True)
        rows, firsts = np.sort(first), first[same.ravel()]
        yield Merge(firsts, np.arange(len(X)), np.zeros(len(X)))
    clusters = WardClusters(X[rows])
    clusters.sizes *= np.bincount(firsts)[rows]
    for a, b, distance in merge_reciprocal_neighbors(clusters):
        yield Merge(rows[a], rows[b], distance)


class WardClusters(ManyClusters):
    """Clusters under Ward's linkage, in memory linear in n. Distances are squared."""

    def __init__(self, X: Matrix):
        # A mean keeps more digits near the origin. This shift takes no point farther.
        self.means = X - np.clip(0, X.min(axis=0), X.max(axis=0))
        self.sizes, self.gone = np.ones(len(X)), np.zeros(len(X))
        self.nearest_of = np.full(len(X), -1)  # each cluster's nearest, or −1

    def between(self, a: Any, others: Any) -> Vector:
        """Return the distances from cluster a to others, or between paired arrays."""
        if isinstance(others, slice):
            D2 = cdist(self.means[a, None], self.means[others], "sqeuclidean")[0]
        else:
            D2 = squared_norms(self.means[a] - self.means[others])
        return ward_distance(D2, self.sizes[a], self.sizes[others])

    def merge(self, a: Any, b: Any) -> None:
        """Let cluster b join cluster a, and move the mean."""
        self.move_mean(a, b)
        self.sizes[a] += self.sizes[b]
        self.gone[b] = np.inf

    def move_mean(self, a: Any, b: Any) -> None:
        """Move the mean of a to that of a and b, whose nearest is then not known."""
        share = self.sizes[b] / (self.sizes[a] + self.sizes[b])
        self.means[a] += share[..., None] * (self.means[b] - self.means[a])
        self.nearest_of[a] = self.nearest_of[b] = -1

    def update(self, a: Labels, b: Labels, kept: Labels, sizes: Vector) -> None:
        """Move the means. By eq. (20.7), a nearest that was not merged remains so."""
        self.move_mean(a, b)
        self.means = self.means[kept]
        # Renumber. A merged cluster becomes −1, and the last entry keeps −1 as it is.
        new_row = np.where(self.nearest_of < 0, -1, np.cumsum(self.gone == 0) - 1)
        self.nearest_of = np.append(new_row, -1)[self.nearest_of[kept]]

    def nearest(self) -> tuple[Labels, Vector]:
        """Return each cluster's nearest, and the distance to it."""
        wanted = np.flatnonzero(self.nearest_of < 0)
        for k in (6, 24, 96):
            if len(wanted) > k + 50 and suits_a_tree(*self.means.shape):
                wanted = self.search_around(wanted, k)
        if len(wanted):
            self.search_everywhere(wanted)
        return self.nearest_of.copy(), self.between(
            np.arange(len(self.nearest_of)), self.nearest_of
        )

    def search_around(self, wanted: Labels, k: int) -> Labels:
        """Search each cluster's k nearest means, and return those still in doubt."""
        near, D2 = query_tree(self.means, self.means[wanted], k)
        D = ward_distance(D2, self.sizes[wanted, None], self.sizes[near])
        D[near == wanted[:, None]] = np.inf
        least = D.min(axis=1, keepdims=True)
        self.nearest_of[wanted] = np.where(least == D, near, len(self.sizes)).min(
            axis=1
        )
        # Any other mean is farther, and its cluster no smaller than the smallest.
        bounds = ward_distance(D2[:, -1], self.sizes[wanted], self.sizes.min())
        return wanted[least[:, 0] >= bounds]

    def search_everywhere(self, wanted: Labels) -> None:
        """Search all the means, a block of clusters at a time."""
        products, wanted = Products(self.means), wanted[self.sizes[wanted].argsort()]

        def search(some: slice) -> None:
            rows = wanted[some]
            D = products(self.means[rows]).T
            # The rows come sorted by size, so one vector of factors serves many.
            sizes, starts = np.unique(self.sizes[rows], return_index=True)
            for part, size in zip(np.split(D, starts[1:]), sizes, strict=True):
                part *= ward_distance(1, size, self.sizes)
            D[np.arange(len(rows)), rows] = np.inf
            self.nearest_of[rows] = D.argmin(axis=1)

        map_blocks(search, len(wanted), len(self.sizes))
