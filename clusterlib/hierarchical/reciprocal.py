"""Merge reciprocal nearest neighbours: the same tree, in few rounds (chapter 20).

Valid when no merged cluster is closer to a third than both of its parts were, which
holds for every linkage but centroid and median. The merges come out of order.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from clusterlib.core.arrays import Labels, Vector
from clusterlib.fast.threads import map_blocks
from clusterlib.hierarchical.closest_pair import Clusters
from clusterlib.hierarchical.tree import Merge


class ManyClusters(Clusters):
    """`Clusters` that can also be searched, and merged, many at a time."""

    def nearest(self) -> tuple[Labels, Vector]:
        """Return each cluster's nearest, and the distance to it. None may be gone."""
        np.fill_diagonal(self.D, np.inf)
        nearest = np.hstack(
            map_blocks(lambda r: self.D[r].argmin(axis=1), *self.D.shape)
        )
        np.fill_diagonal(self.D, 0)
        return nearest, self.between(np.arange(len(nearest)), nearest)

    def merge_many(self, a: Labels, b: Labels) -> Labels:
        """Let each b join its a, and drop all that are gone. Return those kept."""
        self.gone[b] = np.inf
        kept, sizes = np.flatnonzero(self.gone == 0), self.sizes.copy()
        sizes[a] += sizes[b]
        self.update(a, b, kept, sizes)
        self.sizes, self.gone = sizes[kept], self.gone[kept]
        return kept

    def update(self, a: Labels, b: Labels, kept: Labels, sizes: Vector) -> None:
        """Apply the rule to the rows and then the columns, for these new sizes."""
        D, n, AB = self.D, self.sizes, self.D[a, b]
        self.D, pair_of = np.empty((len(kept), len(kept))), np.full(len(D), -1)
        pair_of[a] = np.arange(len(a))

        def fill(some: slice) -> None:
            block, pairs = D[kept[some]], pair_of[kept[some]]
            new, p = pairs >= 0, pairs[pairs >= 0]
            nA, nB = n[a[p], None], n[b[p], None]
            block[new] = self.rule(block[new], D[b[p]], AB[p, None], nA, nB, n)
            CA, CB = block.take(a, axis=1), block.take(b, axis=1)
            block[:, a] = self.rule(CA, CB, AB, n[a], n[b], sizes[kept[some], None])
            block.take(kept, axis=1, out=self.D[some], mode="clip")  # needs no buffer

        map_blocks(fill, len(kept), len(D))


def merge_reciprocal_neighbors(clusters: ManyClusters) -> Iterator[Merge]:
    """In each round, merge all pairs of clusters that are each other's nearest."""
    rows = np.arange(len(clusters.sizes))  # the first point of each cluster
    while len(rows) > 1:
        nearest, distance = clusters.nearest()
        everyone = np.arange(len(rows))
        a = everyone[(nearest[nearest] == everyone) & (everyone < nearest)]
        if len(a) > len(rows) // 30:
            yield Merge(rows[a], rows[nearest[a]], distance[a])
        else:  # too few to pay for a round
            for i, j, height in islice(follow_chain(clusters), len(rows) // 4 + 1):
                yield Merge(rows[i], rows[j], height)
            a = a[:0]  # the chain has merged them; only drop those that are gone
        rows = rows[clusters.merge_many(a, nearest[a])]


def follow_chain(clusters: Clusters) -> Iterator[Merge]:
    """Go from neighbour to nearest neighbour until the path turns back, and merge."""
    chain: dict[int, float] = {}  # each cluster, and its distance from the one before
    for _ in range(len(clusters.sizes) - 1):
        chain = chain or {0: np.inf}  # cluster 0 is never gone
        row = clusters.distances(next(reversed(chain)))
        while (nearest := int(row.argmin())) not in chain:
            chain[nearest], row = row[nearest], clusters.distances(nearest)
        (a, distance), (b, _) = chain.popitem(), chain.popitem()
        clusters.merge(min(a, b), max(a, b))
        yield Merge(a, b, distance)
