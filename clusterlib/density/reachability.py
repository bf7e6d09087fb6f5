"""Single linkage on the mutual reachabilities: the tree of HDBSCAN (chapter 18)."""

from collections.abc import Iterator
from copy import copy

import numpy as np

from clusterlib._old.arrays import Matrix, Vector
from clusterlib._old.distances import Distances, Ranking
from clusterlib._old.metric import Rows
from clusterlib._old.neighbors import MOST_LISTED, Neighbors, neighborhoods
from clusterlib.hierarchical.clusters import Merge
from clusterlib.hierarchical.spanning_tree import spanning_tree
from clusterlib.hierarchical.tree import build_tree


def mutual_reachability(D: Matrix, row_cores: Vector, column_cores: Vector) -> Matrix:
    """Raise each distance to the core distances of both its points, eq. (18.6)."""
    R = np.maximum(D, column_cores)
    return np.maximum(R, row_cores[:, None], out=R)


def core_distances(distances: Distances, min_samples: int) -> tuple[Vector, Neighbors]:
    """Return eq. (18.4), and enough neighbours of each point to find most edges."""
    if min_samples + 6 > MOST_LISTED:
        near = neighborhoods(distances, min_samples, listed=MOST_LISTED)
        return near.distances[:, -1], near
    near = neighborhoods(distances, min(distances.n, min_samples + 6))
    return near.distances[:, min_samples - 1], near


def reachability_edges(
    distances: Distances, cores: Vector, near: Neighbors
) -> Iterator[Merge]:
    """Yield the edges of a minimum spanning tree of the mutual reachabilities."""
    points, lengths = near

    def between(rows: Rows, columns: Rows) -> Matrix:
        D = distances.between(rows, columns)
        return mutual_reachability(D, cores[rows], cores[columns])

    reachabilities = copy(distances)
    reachabilities.between, reachabilities.points = between, None
    # No unlisted edge is shorter than `beyond`, so those up to there are the shortest.
    R, beyond = mutual_reachability(lengths, cores, cores[points]), lengths[:, -1:]
    points = np.where(np.greater(R, beyond), np.arange(distances.n)[:, None], points)
    ranked = np.arange(distances.n)[:, None], R.argsort(axis=1)
    near = Neighbors(points[ranked], np.minimum(R, beyond)[ranked])
    return spanning_tree(reachabilities, near)


def reachability_tree(ranking: Ranking, min_samples: int) -> tuple[Matrix, Vector]:
    """Return the linkage matrix that holds DBSCAN for every radius, and eq. (18.4)."""
    distances = ranking.distances
    cores, near = core_distances(distances, min_samples)
    Z = build_tree(reachability_edges(distances, cores, near), distances.n, sort=True)
    Z[:, 2] = ranking.decode(Z[:, 2])
    return Z, ranking.decode(cores)
