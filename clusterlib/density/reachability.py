"""Single linkage on the mutual reachabilities: the tree of HDBSCAN (chapter 18)."""

import numpy as np

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.core.distances import Distances, Rows
from clusterlib.fast import threads
from clusterlib.fast.distances import LargeDistances
from clusterlib.hierarchical.boruvka import boruvka
from clusterlib.hierarchical.spanning_tree import prim
from clusterlib.hierarchical.tree import build_tree


def core_distances(D: Matrix, min_samples: int) -> Vector:
    """Return each point's distance to its min_samples-th nearest, eq. (18.4)."""
    return np.sort(D, axis=1)[:, min_samples - 1]


def mutual_reachability(D: Matrix, row_cores: Vector, column_cores: Vector) -> Matrix:
    """Raise each distance to the core distances of both its points, eq. (18.6)."""
    return np.maximum(np.maximum(D, column_cores), row_cores[:, None])


def reachability_tree(distances: Distances, min_samples: int) -> tuple[Matrix, Vector]:
    """Return the linkage matrix that holds DBSCAN for every radius, and eq. (18.4)."""
    if isinstance(distances, LargeDistances):
        return _by_boruvka(distances, min_samples)
    D = distances.matrix()
    cores = core_distances(D, min_samples)
    edges = prim(mutual_reachability(D, cores, cores))
    return build_tree(edges, len(D), sort=True), cores


class Reachabilities(LargeDistances):
    """The mutual reachabilities of many points, for `nearest` to search."""

    def __init__(self, distances: LargeDistances, cores: Vector):
        self.distances, self.cores = distances, cores
        self.n, self.from_squared = distances.n, None  # so that no k-d tree is used

    def between(self, rows: Rows, columns: Rows) -> Matrix:
        """Return eq. (18.6) from some rows to others."""
        D = self.distances.between(rows, columns)
        return mutual_reachability(D, self.cores[rows], self.cores[columns])


@threads.cores()
def _by_boruvka(distances: LargeDistances, m: int) -> tuple[Matrix, Vector]:
    n, own = distances.n, np.arange(distances.n)[:, None]
    near, lengths = distances.neighbors(min(m + 6, 32, n))
    cores = lengths[:, m - 1] if m <= 32 else distances.kth_nearest(m)
    R = mutual_reachability(lengths, cores, cores[near])
    # An edge that is not listed may be as short as `beyond`. So a listed edge that is
    # longer proves nothing, and becomes a loop from the point to itself.
    beyond = np.maximum(lengths[:, -1], cores)[:, None]
    near = np.where(beyond < R, own, near)
    shortest_first = own, R.argsort(axis=1)
    near, R = near[shortest_first], np.minimum(R, beyond)[shortest_first]
    edges = boruvka(Reachabilities(distances, cores), near, R)
    return build_tree(edges, n, sort=True), cores
