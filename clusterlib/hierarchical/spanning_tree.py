"""Single linkage from a minimum spanning tree, with no matrix of distances."""

from collections.abc import Generator, Iterator

import numpy as np

from clusterlib._old.arrays import Labels
from clusterlib._old.distances import Distances
from clusterlib._old.graphs import join
from clusterlib._old.neighbors import Neighbors, few_neighbors, nearest_among
from clusterlib.hierarchical.clusters import Merge


def spanning_tree(
    distances: Distances, near: Neighbors | None = None
) -> Iterator[Merge]:
    """Yield the edges of a minimum spanning tree. Sorted, they are the merges."""
    fragments = yield from join_near_neighbors(near or few_neighbors(distances))
    yield from prim(distances, fragments)


def prim(distances: Distances, fragments: Labels) -> Iterator[Merge]:
    """Grow a tree by always adding the shortest edge that leaves it.

    Points with the same number in `fragments` are already joined, and enter together.
    """
    outside = np.arange(distances.n)
    source, shortest = np.zeros_like(outside), np.full(distances.n, np.inf)
    entering = fragments == np.bincount(fragments).argmax()
    while not entering.all():
        newcomers = outside[entering]
        outside, source, shortest = (v[~entering] for v in (outside, source, shortest))
        nearest, distance = nearest_among(distances, outside, newcomers)
        source = np.where(distance < shortest, nearest, source)
        shortest = np.minimum(distance, shortest)
        i = shortest.argmin()
        yield Merge(source[i], outside[i], shortest[i])
        entering = fragments[outside] == fragments[outside[i]]


def join_near_neighbors(neighbors: Neighbors) -> Generator[Merge, None, Labels]:
    """Yield the edges that a few neighbours per point prove; return the fragments.

    The shortest edge that leaves a fragment belongs to the tree (Borůvka's rule).
    """
    near, lengths = neighbors
    fragments, points = np.arange(len(near)), np.arange(len(near))
    # Once all a point's listed neighbours are in its fragment, the rest lie beyond.
    beyond = np.full(len(near), np.inf)
    while True:
        leaving = fragments[near] != fragments[points, None]
        known = leaving.any(axis=1)
        beyond[points[~known]] = lengths[~known, -1]
        points, near, lengths = points[known], near[known], lengths[known]
        first = np.arange(len(points)), leaving[known].argmax(axis=1)
        target, length, own = near[first], lengths[first], fragments[points]
        # No edge that leaves a fragment is shorter than its floor.
        floor = np.full(fragments.max() + 1, np.inf)
        np.minimum.at(floor, fragments, beyond)
        np.minimum.at(floor, own, length)
        proven = np.flatnonzero(length == floor[own])
        proven = proven[np.unique(own[proven], return_index=True)[1]]
        if len(proven) == 0:
            return fragments
        ends = own[proven], fragments[target[proven]]
        # Two fragments may choose each other. The tree's builder skips the second edge.
        yield Merge(points[proven], target[proven], length[proven])
        fragments = join(len(floor), *ends)[fragments]
