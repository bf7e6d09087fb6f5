"""The textbook algorithm: merge the closest pair, update, and repeat."""

from collections.abc import Iterator

import numpy as np

from clusterlib._old.arrays import Vector
from clusterlib.hierarchical.clusters import Clusters, Merge


def merge_closest_pairs(clusters: Clusters) -> Iterator[Merge]:
    """Yield the merges in the order in which they happen. Valid for every linkage."""
    floors = clusters.nearest()[1].copy()
    while clusters.count > 1:
        a, b, distance = closest_pair(clusters, floors)
        yield clusters.merge(a, b, distance)
        new = clusters.distances(a)
        floors = np.minimum(floors, new)
        floors[a], floors[b] = new.min(), np.inf


def closest_pair(clusters: Clusters, floors: Vector) -> tuple[int, int, float]:
    """Find the closest pair, a < b, without reading the whole matrix.

    No distance from cluster a is below ``floors[a]``. A floor that proves to be too
    low is raised in place.
    """
    while True:
        a = int(floors.argmin())
        row = clusters.distances(a)
        b = int(row.argmin())
        if row[b] <= floors[a]:
            return min(a, b), max(a, b), row[b]
        floors[a] = row[b]
