"""Merge the closest pair among the clusters that a graph connects."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array, issparse, triu
from scipy.sparse.csgraph import connected_components

from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.validation import check_numbers, warn
from clusterlib.fast.threads import blocks
from clusterlib.hierarchical.closest_pair import Clusters, merge_closest_pairs
from clusterlib.hierarchical.tree import Merge

Offer: TypeAlias = tuple[float, int, int, int]  # distance, a < b, and when it was made


def merge_connected_pairs(clusters: Clusters, graph: csr_array) -> Iterator[Merge]:
    """Yield the merges in order. Parts that the graph does not connect merge last."""
    neighbors: list[set[int]] = [set() for _ in clusters.sizes]
    changed = [0] * len(neighbors)  # the step at which each cluster last took part

    def is_current(offer: Offer) -> bool:
        _, a, b, made = offer
        return made >= changed[a] and made >= changed[b]

    heap: list[Offer] = []
    edges = triu(graph, k=1)
    for some in blocks(edges.nnz, 4096):
        first, second = edges.row[some], edges.col[some]
        distances = clusters.between(first, second).tolist()
        heap += zip(distances, first.tolist(), second.tolist(), repeat(0))
    heapify(heap)
    for _, a, b, _ in heap:
        neighbors[a].add(b)
        neighbors[b].add(a)

    step = 0
    while heap:
        if not is_current(offer := heappop(heap)):
            continue
        distance, a, b, _ = offer
        clusters.merge(a, b)
        yield Merge(a, b, distance)
        changed[a] = changed[b] = step = step + 1
        for c in neighbors[b]:
            neighbors[c].remove(b)
            neighbors[c].add(a)
        neighbors[a], neighbors[b] = (neighbors[a] | neighbors[b]) - {a}, set()
        others = np.fromiter(neighbors[a], np.intp)
        distances = clusters.between(a, others).tolist()
        for c, distance in zip(neighbors[a], distances, strict=True):
            heappush(heap, (distance, a, c, step) if a < c else (distance, c, a, step))
        if len(heap) > 4 * edges.nnz:  # a busy cluster leaves many old offers behind
            heap = list(filter(is_current, heap))
            heapify(heap)
    yield from merge_closest_pairs(clusters)


def check_connectivity(connectivity: Data, X: Matrix) -> csr_array:
    """Return the graph with an edge each way wherever the user's has one either way."""
    given: Any = connectivity(X) if callable(connectivity) else connectivity
    graph = csr_array(
        given.copy() if issparse(given) else check_numbers(given, "connectivity")
    )
    if graph.shape != (len(X), len(X)):
        raise ValueError(
            f"connectivity has shape {graph.shape}, but X has {len(X)} points. It "
            "needs a row and a column for each, non-zero between neighbours."
        )
    if np.isnan(graph.data).any():
        raise ValueError("connectivity holds NaN. Use 0 where there is no edge.")
    graph = csr_array((graph != 0) + (graph != 0).T)
    if (parts := connected_components(graph, directed=False)[0]) > 1:
        warn(
            f"The connectivity graph has {parts} separate parts. The last {parts - 1} "
            "merge(s) of the tree join them, ignoring the graph.",
        )
    return graph
