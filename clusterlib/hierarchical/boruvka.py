"""A minimum spanning tree of many points, with no matrix of distances (chapter 20)."""

from collections.abc import Generator, Iterator

import numpy as np

from clusterlib.core.arrays import Labels, Matrix
from clusterlib.fast.components import components
from clusterlib.fast.distances import LargeDistances
from clusterlib.hierarchical.tree import Merge


def boruvka(
    distances: LargeDistances, near: Labels, lengths: Matrix
) -> Iterator[Merge]:
    """Yield the tree's edges, given each point's nearest few and their distances."""
    fragments = yield from join_near_neighbors(near, lengths)
    yield from join_fragments(distances, fragments)


def join_near_neighbors(
    near: Labels, lengths: Matrix
) -> Generator[Merge, None, Labels]:
    """Yield the edges that a few neighbours per point prove; return the fragments.

    The shortest edge that leaves a fragment belongs to the tree (Borůvka's rule).
    """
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
        # No edge that leaves a fragment is shorter than its lower bound.
        bound = np.full(fragments.max() + 1, np.inf)
        np.minimum.at(bound, fragments, beyond)
        np.minimum.at(bound, own, length)
        proven = np.flatnonzero(length == bound[own])
        proven = proven[np.unique(own[proven], return_index=True)[1]]
        if len(proven) == 0:
            return fragments
        ends = own[proven], fragments[target[proven]]
        # Two fragments may choose each other. The tree's builder skips the second edge.
        yield Merge(points[proven], target[proven], length[proven])
        fragments = components(len(bound), *ends)[fragments]


def join_fragments(distances: LargeDistances, fragments: Labels) -> Iterator[Merge]:
    """Finish the tree by Prim's algorithm.

    Points with the same number in `fragments` are already joined, and enter together.
    """
    outside = np.arange(distances.n)
    source, shortest = np.zeros_like(outside), np.full(distances.n, np.inf)
    entering = fragments == np.bincount(fragments).argmax()
    while not entering.all():
        newcomers = outside[entering]
        outside, source, shortest = (v[~entering] for v in (outside, source, shortest))
        nearest, distance = distances.nearest(outside, newcomers)
        source = np.where(distance < shortest, nearest, source)
        shortest = np.minimum(distance, shortest)
        i = shortest.argmin()
        yield Merge(source[i], outside[i], shortest[i])
        entering = fragments[outside] == fragments[outside[i]]
