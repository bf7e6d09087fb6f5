"""The textbook algorithm: merge the closest pair, update, and repeat (chapter 7)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.hierarchical.rules import Rule
from clusterlib.hierarchical.tree import Merge


class Clusters:
    """The clusters that are left, each in the row of its first point.

    Parameters
    ----------
    D : ndarray, shape (n, n)
        The distances between the points, squared if the rule needs that. It is
        overwritten.
    rule : callable
        A rule from `clusterlib.hierarchical.rules`.
    """

    def __init__(self, D: Matrix, rule: Rule):
        self.D, self.rule, self.sizes = D, rule, np.ones(len(D))
        self.gone = np.zeros(len(D))  # infinite once a cluster has joined another

    def between(self, a: Any, others: Any) -> Vector:
        """Return the distances from cluster a to others, or between paired arrays."""
        return self.D[a, others]

    def distances(self, a: int) -> Vector:
        """Return the distances from cluster a: infinite to itself and those gone."""
        row = self.between(a, slice(None)) + self.gone
        row[a] = np.inf
        return row

    def merge(self, a: int, b: int) -> None:
        """Let cluster b join cluster a, and update the distances by the rule."""
        D, n = self.D, self.sizes
        D[a] = D[:, a] = self.rule(D[a], D[b], D[a, b], n[a], n[b], n)
        n[a] += n[b]
        self.gone[b] = np.inf


def closest_pair(clusters: Clusters, bounds: Vector) -> Merge:
    """Find the closest pair, a < b, without reading the whole matrix.

    No distance from cluster a is below ``bounds[a]``. A lower bound that proves to be
    too low is raised in place.
    """
    while True:
        a = int(bounds.argmin())
        row = clusters.distances(a)
        b = int(row.argmin())
        if row[b] <= bounds[a]:
            return Merge(min(a, b), max(a, b), row[b])
        bounds[a] = row[b]


def merge_closest_pairs(clusters: Clusters) -> Iterator[Merge]:
    """Yield the merges in the order in which they happen. Valid for every linkage."""
    bounds = clusters.gone.copy()  # 0, or infinity if a cluster is gone already
    for _ in range(np.sum(bounds == 0) - 1):
        a, b, distance = closest_pair(clusters, bounds)
        clusters.merge(a, b)
        yield Merge(a, b, distance)
        new = clusters.distances(a)
        bounds = np.minimum(bounds, new)
        bounds[a], bounds[b] = new.min(), np.inf
