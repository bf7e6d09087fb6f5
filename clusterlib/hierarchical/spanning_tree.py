"""Single linkage from a minimum spanning tree (chapter 7)."""

from collections.abc import Iterator

import numpy as np

from clusterlib.core.arrays import Matrix
from clusterlib.hierarchical.tree import Merge


def prim(D: Matrix) -> Iterator[Merge]:
    """Grow a tree by always adding the shortest edge that leaves it.

    Sorted by length, its edges are the merges of single linkage.
    """
    inside = np.arange(len(D)) == 0
    source, shortest = np.zeros(len(D), int), D[0]  # each point's best edge to the tree
    for _ in range(len(D) - 1):
        i = np.where(inside, np.inf, shortest).argmin()
        yield Merge(source[i], i, shortest[i])
        inside[i] = True
        source = np.where(D[i] < shortest, i, source)
        shortest = np.minimum(D[i], shortest)
