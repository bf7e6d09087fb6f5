"""Find each cluster's nearest other cluster under Ward's distance, quickly.

A quick search proposes a neighbour, and proves it with a floor under all the other
clusters. Only what is left in doubt gets the full search.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, Vector
from clusterlib._old.euclidean import right_factor, squared_distances
from clusterlib._old.means import squared_errors
from clusterlib._old.neighbors import PointTree, row_minima, suits_a_tree
from clusterlib._old.parallel import join_blocks, map_blocks
from clusterlib._old.rough import RoughPoints

Search: TypeAlias = Callable[[Labels], tuple[Labels, Vector]]  # neighbours and floors
SMALL = 2**16  # distances that are too few for a quick search to pay


def ward_distance(D2: Any, nA: Any, nB: Any) -> Any:
    """Return the square of eq. (7.5), from the squared distance between two means."""
    return 2 * nA * nB / (nA + nB) * D2


def ward_nearest(means: Matrix, sizes: Vector, wanted: Labels) -> tuple[Labels, Vector]:
    """Return the wanted clusters' nearest others, and the squared Ward distances."""
    nearest, least = np.empty_like(wanted), np.empty(len(wanted))
    left = sizes[wanted].argsort(kind="stable")
    searches = _searches(means, sizes, lambda: len(left))
    while len(left):
        a = wanted[left]
        b, floors = next(searches)(a)
        D2 = squared_errors(means.take(a, axis=0), b, means)
        nearest[left], least[left] = b, ward_distance(D2, sizes[a], sizes[b])
        left = left[least[left] >= floors]
    return nearest, least


def _searches(
    means: Matrix, sizes: Vector, left: Callable[[], int]
) -> Iterator[Search]:
    """Yield ever more thorough searches, as suits the number of clusters in doubt."""
    if suits_a_tree(means, left()):
        tree = PointTree(means)
        for k in (3 if sizes.max() == 1 else 6, 24, 96):
            if left() * len(means) > SMALL and k < len(means):
                yield partial(_look_around, tree, k, means, sizes)
    if left() * len(means) > SMALL:
        yield partial(_look_everywhere, RoughPoints(means), sizes)
    yield partial(_look_exactly, means, sizes)


def _look_around(
    tree: PointTree, k: int, means: Matrix, sizes: Vector, wanted: Labels
) -> tuple[Labels, Vector]:
    """Search the k nearest means."""
    D2, near = tree.query(means[wanted], k)
    D = ward_distance(D2, sizes[wanted, None], sizes[near])
    D[near == wanted[:, None]] = np.inf
    best = row_minima(D)[1][:, None] == D
    # Any other mean is farther, and its cluster no smaller than the smallest.
    floors = ward_distance(D2[:, -1], sizes[wanted], sizes.min())
    return np.where(best, near, len(sizes)).min(axis=1), floors * (1 - 1e-12)


def _look_everywhere(
    points: RoughPoints, sizes: Vector, wanted: Labels
) -> tuple[Labels, Vector]:
    """Search all means, by floors under their squared distances."""
    right, unit = right_factor(points.left), points.unit**2

    def search(some: slice) -> tuple[Labels, Vector]:
        rows = wanted[some]
        D = points.left[rows] @ right.T
        # The rows come sorted by size, so one vector of factors serves many.
        distinct, starts = np.unique(sizes[rows], return_index=True)
        factors = ward_distance(1, distinct[:, None], sizes).astype(D.dtype)
        for part, factor in zip(np.split(D, starts[1:]), factors, strict=True):
            part *= factor
        nearest = row_minima(D, skip=rows)[0]
        return nearest, unit * row_minima(D, skip=nearest)[1].astype(float)

    half_as_wide = len(sizes) // 2  # in float32
    return join_blocks(map_blocks(search, len(wanted), half_as_wide))


def _look_exactly(
    means: Matrix, sizes: Vector, wanted: Labels
) -> tuple[Labels, Vector]:
    """Search all means by their true distances, which leaves no doubt."""

    def search(some: slice) -> Labels:
        rows = wanted[some]
        D = ward_distance(
            squared_distances(means[rows], means), sizes[rows, None], sizes
        )
        return row_minima(D, skip=rows)[0]

    nearest = np.concatenate(map_blocks(search, len(wanted), len(sizes)))
    return nearest, np.full(len(wanted), np.inf)
