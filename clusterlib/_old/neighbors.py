"""Nearest neighbours: by a k-d tree in few dimensions, and by blocks in many."""

from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from clusterlib._old.arrays import Labels, Matrix, Vector, favour_first
from clusterlib._old.distances import Distances
from clusterlib._old.euclidean import right_factor
from clusterlib._old.parallel import join_blocks, map_blocks, threads
from clusterlib._old.parameters import check_integer
from clusterlib._old.rough import RoughPoints

MOST_LISTED = 32  # neighbours of a point in the density methods, so memory is linear


class Neighbors(NamedTuple):
    """Each point's nearest points, nearest first, and their distances."""

    points: Labels
    distances: Matrix


class PointTree:
    """SciPy's k-d tree, with the settings that suit a tree that is used once."""

    def __init__(self, X: Matrix):
        self.tree = KDTree(X, leafsize=16, balanced_tree=False)

    def query(self, X: Matrix, k: Any) -> tuple[Matrix, Labels]:
        """Return the squared distances to each row's k nearest points, and those.

        With a list for k, return only the neighbours of those ranks, counted from 1.
        """
        is_long = len(X) * np.max(k) > 4000
        with threads() as (_, size):
            D, near = self.tree.query(X, k, workers=size if is_long else 1)
        return D**2, near


def suits_a_tree(X: Matrix, queries: int) -> bool:
    """Tell whether a k-d tree of X would answer faster than a search of all of X."""
    return queries > 100 and len(X) > 150 * 2.0 ** min(X.shape[1], 30)


def row_minima(D: Matrix, skip: Labels | None = None) -> tuple[Labels, Vector]:
    """Return the first place of each row's least value, and the value.

    `skip` names one place per row to leave out, by overwriting it with infinity.
    """
    if skip is not None:
        D[np.arange(len(D)), skip] = np.inf
    places = D.argmin(axis=1)
    return places, D[np.arange(len(D)), places]


def neighborhoods(
    distances: Distances, size: int, name: str = "size", listed: int | None = None
) -> Neighbors:
    """Return the `size` nearest points of each point, counting the point itself.

    To save memory, only `listed` of them may be kept: the nearest ones, and the last.
    """
    n, X, k = distances.n, distances.points, check_integer(size, name)
    if k > n:
        raise ValueError(f"{name}={k}, but X has only {n} sample(s).")
    kept = np.append(np.arange(min(k, listed or k) - 1), k - 1)
    if X is not None and suits_a_tree(X, n):
        tree = PointTree(X)
        order = tree.tree.indices  # one query is then close to the next
        back = np.empty_like(order)
        back[order] = np.arange(n)
        lengths, near = (each[back] for each in tree.query(X[order], kept + 1))
        return Neighbors(near, lengths)

    if X is not None and 1 < k <= 16 < n // 100:
        near, lengths, left = _rough_neighborhoods(X, k)
    else:
        near, lengths = np.empty((n, len(kept)), np.intp), np.empty((n, len(kept)))
        left = np.arange(n)

    def search(some: slice) -> None:
        rows = left[some]
        D = distances.between(some if len(left) == n else rows, slice(None))
        D = np.require(D, requirements=["O", "W"])  # a user's matrix is copied
        near[rows], lengths[rows] = (each[:, kept] for each in _least(D, rows, k))

    map_blocks(search, len(left), n, threaded=distances.threaded)
    return Neighbors(near, lengths)


def _least(D: Matrix, own: Labels, k: int) -> tuple[Labels, Matrix]:
    """Return the places of each row's k least values, and those. D is overwritten."""
    if k > 17:
        keys = D * favour_first(D.shape[1])  # or NumPy's version would settle the ties
        each, near = np.arange(len(D))[:, None], keys.argpartition(k - 1)[:, :k]
        near = near[each, np.lexsort((near, D[each, near]))]
        return near, D[each, near]
    near, lengths = np.empty((len(D), k), dtype=np.intp), np.zeros((len(D), k))
    near[:, 0] = own
    for m in range(1, k):  # for so few, faster than a partial sort
        near[:, m], lengths[:, m] = row_minima(D, near[:, m - 1])
    return near, lengths


def _rough_neighborhoods(X: Matrix, k: int) -> tuple[Labels, Matrix, Labels]:
    """Search in float32, measure what is found, and also return the rows in doubt."""
    points, everyone = RoughPoints(X), np.arange(len(X))
    right = right_factor(points.left)
    lengths, floors = np.empty((len(X), k)), np.empty(len(X))

    def search(rows: slice) -> Labels:
        near, rough = _least(points.left[rows] @ right.T, everyone[rows], k + 1)
        differences = X[near[:, :k]] - X[rows, None]
        D2 = np.einsum("imj,imj->im", differences, differences)
        each = np.arange(len(D2))[:, None]
        order = np.lexsort((near[:, 1:k], D2[:, 1:])) + 1
        near[:, 1:k], D2[:, 1:] = near[each, order], D2[each, order]
        lengths[rows], floors[rows] = D2, rough[:, k] * points.unit**2
        return near[:, :k]

    near = np.concatenate(map_blocks(search, len(X), len(X) // 8))
    in_doubt = (lengths[:, -1] >= floors) & (lengths[:, -1] > 0)
    return near, lengths, np.flatnonzero(in_doubt)


def few_neighbors(distances: Distances) -> Neighbors:
    """Return as many nearest points of each point as are cheap to find."""
    n, X = distances.n, distances.points
    by_tree = X is not None and suits_a_tree(X, n)
    return neighborhoods(distances, 16 if by_tree else min(7, n))


def nearest_among(
    distances: Distances, points: Labels, candidates: Labels
) -> tuple[Labels, Vector]:
    """Return the nearest of the candidates to each of the points, and its distance."""
    X = distances.points
    if X is not None and suits_a_tree(X[candidates], len(points)):
        lengths, near = PointTree(X[candidates]).query(X[points], 1)
        return candidates[near], lengths

    def search(some: slice) -> tuple[Labels, Vector]:
        return row_minima(distances.between(points[some], candidates))

    shape = len(points), len(candidates)
    near, lengths = join_blocks(map_blocks(search, *shape, threaded=distances.threaded))
    return candidates[near], lengths
