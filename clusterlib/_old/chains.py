"""Group the points that short steps connect, without listing all close pairs."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from clusterlib._old.arrays import Labels, Matrix, blocks
from clusterlib._old.distances import Distances
from clusterlib._old.graphs import Edges, join, pieces
from clusterlib._old.labels import in_order_of_appearance
from clusterlib._old.neighbors import Neighbors, suits_a_tree
from clusterlib._old.parallel import in_parallel

PATCH = 2048  # points; the pairs between two patches are held at once


def chains(
    distances: Distances, among: Labels, reach: float, near: Neighbors
) -> Labels:
    """Group the points `among` that steps of at most `reach` between them connect.

    `near` lists a few neighbours of every point, which settle most of the matter.
    """
    if len(among) == 0:
        return among
    inside = np.isin(np.arange(distances.n), among)
    i, m = np.nonzero(inside[:, None] & inside[near.points] & (near.distances <= reach))
    known = join(distances.n, i, near.points[i, m])
    edges = (
        (known[a], known[b]) for a, b in _close_pairs(distances, among, reach, known)
    )
    return in_order_of_appearance(pieces(distances.n, edges)[known[among]])


def _close_pairs(
    distances: Distances, among: Labels, reach: float, known: Labels
) -> Iterator[Edges]:
    """Yield edges that join the `known` pieces as all pairs within `reach` would."""

    def cut(points: Labels, size: int) -> list[Labels]:
        # A large piece gets patches of its own, which need no search among themselves.
        owners = np.where(
            np.bincount(known)[known[points]] > size // 2, known[points], -1
        )
        order = owners.argsort(kind="stable")
        runs = np.split(points[order], np.flatnonzero(np.diff(owners[order])) + 1)
        return [run[rows] for run in runs for rows in blocks(len(run), size)]

    X = distances.points
    near: list[Any]
    if X is not None and suits_a_tree(X[among], len(among)):
        order = among[KDTree(X[among], PATCH // 4, balanced_tree=False).indices]
        patches = cut(order, PATCH)
        trees = [KDTree(X[patch], balanced_tree=False) for patch in patches]
        low, high = np.array([(t.mins, t.maxes) for t in trees]).swapaxes(0, 1)
        gaps = np.maximum(low[:, None] - high, low - high[:, None]).clip(min=0)
        near = np.argwhere(np.triu(np.sum(gaps**2, axis=2) <= reach)).tolist()

        def search(a: int, b: int) -> Edges:
            if a == b:
                return tuple(trees[a].query_pairs(reach**0.5, output_type="ndarray").T)
            found = trees[a].sparse_distance_matrix(
                trees[b], reach**0.5, output_type="ndarray"
            )
            return found["i"], found["j"]
    else:
        patches = cut(among, PATCH // 4)
        apart = np.zeros((len(patches),) * 2) if X is None else _gaps(X, patches)
        near = np.argwhere(np.triu(apart <= reach)).tolist()

        def search(a: int, b: int) -> Edges:
            close = distances.between(patches[a], patches[b]) <= reach
            return np.divmod(np.flatnonzero(close), len(patches[b]))

    def few_edges(pair: tuple[int, int]) -> Edges:
        (a, b), (i, j) = pair, search(*pair)
        if len(i) <= PATCH:
            return patches[a][i], patches[b][j]
        # Link each point to one member of its piece, in place of all its neighbours.
        points = patches[a] if a == b else np.concatenate([patches[a], patches[b]])
        labels = join(len(points), i, j + len(points) - len(patches[b]))
        member = np.empty_like(points)
        member[labels] = points
        return points, member[labels]

    only = [known[p[0]] if np.ptp(known[p]) == 0 else np.nan for p in patches]
    unsettled = ((a, b) for a, b in near if only[a] != only[b])
    return (in_parallel if distances.threaded else map)(few_edges, unsettled)


def _gaps(X: Matrix, patches: list[Labels]) -> Matrix:
    """Return floors under the squared distances between patches, from their balls."""
    centers = np.array([X[patch].mean(axis=0) for patch in patches])
    radii = np.array(
        [cdist(X[p], [c]).max() for p, c in zip(patches, centers, strict=True)]
    )
    gaps = cdist(centers, centers) * (1 - 1e-9) - radii - radii[:, None]
    return gaps.clip(min=0) ** 2
