"""The connected components of the graph that joins all pairs of close points."""

from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from clusterlib.core.arrays import Labels
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.threads import blocks, in_parallel


def components(n: int, i: Labels, j: Labels) -> Labels:
    """Label the connected components of n vertices with edges from i to j."""
    graph = coo_array((np.ones(len(i), bool), (i, j)), shape=(n, n))
    return connected_components(graph, directed=False)[1].astype(np.intp)


def close_components(distances: LargeDistances, radius: float) -> Labels:
    """Label the components, holding the close pairs of only two blocks at a time."""
    X, n, size = distances.X, distances.n, 512
    order, trees = np.arange(n), []
    if distances.has_tree(n) and distances.metric in ("euclidean", "haversine"):
        if distances.metric == "haversine":  # X lies on a globe, so take the chord
            radius = 2 * np.sin(min(radius, np.pi) / 2)
        # In a tree's order, a block of rows is a small region.
        order, size = KDTree(X, 512, balanced_tree=False).indices, 2048
        trees = [
            KDTree(X[order[rows]], balanced_tree=False) for rows in blocks(n, size)
        ]
    parts = [order[rows] for rows in blocks(n, size)]
    nearby = np.ones((len(parts), len(parts)), bool)
    if trees:
        low, high = np.array([(tree.mins, tree.maxes) for tree in trees]).swapaxes(0, 1)
        gaps = np.maximum(low[:, None] - high, low - high[:, None]).clip(min=0)
        nearby = np.linalg.norm(gaps, axis=2) <= radius

    def close_pairs(a: int, b: int) -> Any:
        if not trees:
            close = distances.between(parts[a], parts[b]) <= radius
            return np.divmod(np.flatnonzero(close), len(parts[b]))
        if a == b:
            return trees[a].query_pairs(radius, output_type="ndarray").T
        found = trees[a].sparse_distance_matrix(trees[b], radius, output_type="ndarray")
        return found["i"], found["j"]

    def within(a: int) -> Labels:
        return a * size + components(len(parts[a]), *close_pairs(a, a))

    def across(pair: Labels) -> Labels:
        a, b = pair
        if trees and np.ptp(local[a]) == np.ptp(local[b]) == 0:  # one pair is enough
            i = j = [0] * bool(trees[a].count_neighbors(trees[b], radius))
        else:
            i, j = close_pairs(a, b)
        return np.unique(local[a][i] * n + local[b][j])

    local = list(in_parallel(within, range(len(parts))))
    edges = np.hstack(
        [order[:0], *in_parallel(across, np.argwhere(np.triu(nearby, 1)))]
    )
    return components(n, *np.divmod(edges, n))[np.hstack(local)][order.argsort()]
