"""The condensed tree of HDBSCAN, and the choice of clusters from it (chapter 18)."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from clusterlib.core.arrays import Counts, Labels, Matrix, Vector
from clusterlib.hierarchical.tree import first_marked, node_sizes


@dataclass(frozen=True, eq=False)
class CondensedTree:
    """The clusters that are large enough to count, as the level λ = 1/distance rises.

    Cluster 0 holds all points. A parent comes before its children.

    Attributes
    ----------
    parents, births, sizes : ndarray
        Each cluster's parent (−1 for the root), and its level and size at birth.
    last_clusters, exits : ndarray, shape (n,)
        The last cluster that holds each point, and the level at which the point leaves.
    """

    parents: Labels
    births: Vector
    sizes: Counts
    last_clusters: Labels
    exits: Vector

    def stabilities(self, resolution: float = 0) -> Vector:
        """Sum, for each cluster, how long its points stay in it, eq. (18.7).

        Levels beyond 1/resolution, which the data cannot show, do not count.
        """
        top = 1 / resolution if resolution else np.inf
        exits, births = np.minimum(self.exits, top), np.minimum(self.births, top)
        own, up, m = self.last_clusters, self.parents[1:], len(self.parents)
        leavers = np.bincount(own, exits - births[own], m)
        heirs = np.bincount(up, self.sizes[1:] * (births[1:] - births[up]), m)
        return np.add(leavers, heirs, dtype=float)

    def deaths(self) -> Vector:
        """Return the level at which each cluster splits or loses its last points."""
        levels = np.zeros(len(self.parents))
        np.maximum.at(levels, self.last_clusters, self.exits)
        levels[self.parents[1:]] = self.births[1:]
        return levels


def undo_merge(node: int, Z: list[Any]) -> list[int]:
    """Return a cluster's parts, undoing its merge and all those of the same height."""
    n, whole = len(Z) + 1, [node]
    parts: list[int] = []
    while whole:
        for part in map(int, Z[whole.pop() - n][:2]):
            is_tied = part >= n and Z[part - n][2] >= Z[node - n][2] * (1 - 1e-9)
            (whole if is_tied else parts).append(part)
    return parts


def condense(Z: Matrix, min_size: int) -> CondensedTree:
    """Walk down a linkage matrix, and count a split only if two parts are large."""
    n, merges, sizes = len(Z) + 1, Z.tolist(), node_sizes(Z).tolist()
    least = min(Z[Z[:, 2] > 0, 2], default=2) / 2  # stands in for a distance of 0
    clusters, waiting = [(-1, 0.0, n)], [(2 * n - 2, 0)]
    last, exits = np.full(2 * n - 1, -1), np.zeros(2 * n - 1)
    while waiting:
        node, cluster = waiting.pop()
        level, parts = 1 / max(merges[node - n][2], least), undo_merge(node, merges)
        splits = sum(sizes[part] >= min_size for part in parts) > 1
        for part in parts:
            if sizes[part] < min_size:  # its points leave
                last[part], exits[part] = cluster, level
            elif splits:  # a new cluster is born
                waiting.append((part, len(clusters)))
                clusters.append((cluster, level, sizes[part]))
            else:  # the cluster lives on
                waiting.append((part, cluster))
    left_with = first_marked(Z, last >= 0)[:n]
    parents, births, born = map(np.array, zip(*clusters, strict=True))
    return CondensedTree(parents, births, born, last[left_with], exits[left_with])


def most_stable(parents: Labels, stabilities: Vector, root: bool = False) -> Labels:
    """Return the clusters of greatest total stability, eq. (18.8).

    None is inside another, and the root is chosen only if `root` allows it.
    """
    best: list[list[int]] = [[] for _ in parents]
    totals = np.zeros(len(parents))
    for c in reversed(range(len(parents))):  # children before their parents
        if (c > 0 or root) and stabilities[c] >= totals[c] * (1 - 1e-9):
            best[c], totals[c] = [c], stabilities[c]
        if c > 0:
            best[parents[c]] += best[c]
            totals[parents[c]] += totals[c]
    return np.array(sorted(best[0]), dtype=np.intp)


def merge_below(tree: CondensedTree, chosen: Labels, epsilon: float) -> Labels:
    """Replace each chosen cluster by its nearest ancestor born beyond `epsilon`."""
    ancestors = np.arange(len(tree.parents))
    for c in np.flatnonzero(tree.births * epsilon >= 1 - 1e-9):  # parents come first
        ancestors[c] = ancestors[tree.parents[c]]
    return np.unique(ancestors[chosen])
