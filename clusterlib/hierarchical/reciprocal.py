"""Merge reciprocal nearest neighbours: the same tree, in quadratic time (chapter 20).

Valid when no merged cluster is closer to a third than both of its parts were, which
holds for every linkage but centroid and median. The merges come out of order.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from clusterlib.hierarchical.clusters import Clusters, Merge


def merge_reciprocal_neighbors(clusters: Clusters) -> Iterator[Merge]:
    """In each round, merge all pairs of clusters that are each other's nearest."""
    while clusters.count > 1:
        nearest, distance = clusters.nearest()
        everyone = np.arange(len(nearest))
        a = everyone[(nearest[nearest] == everyone) & (everyone < nearest)]
        if len(a) > clusters.count // 30:
            yield clusters.merge(a, nearest[a], distance[a])
        else:  # too few to pay for a round
            yield from islice(follow_chain(clusters), clusters.count // 4 + 1)


def follow_chain(clusters: Clusters) -> Iterator[Merge]:
    """Go from neighbour to nearest neighbour until the path turns back, and merge."""
    chain: dict[int, float] = {}  # each cluster, and its distance from the one before
    while clusters.count > 1:
        if not chain:
            chain[0] = np.inf  # position 0 is never vacant
        row = clusters.distances(next(reversed(chain)))
        nearest = int(row.argmin())
        if nearest in chain:  # the one before, or one that ties with it after rounding
            (a, distance), (b, _) = chain.popitem(), chain.popitem()
            yield clusters.merge(min(a, b), max(a, b), distance)
        else:
            chain[nearest] = row[nearest]
