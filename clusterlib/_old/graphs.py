"""Graphs, and their connected pieces."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import coo_array, diags_array, issparse
from scipy.sparse.csgraph import connected_components

from clusterlib._old.arrays import Labels

Edges = tuple[Labels, Labels]


def pieces(n: int, edges: Iterable[Edges]) -> Labels:
    """Label the connected pieces of a graph, holding few of its edges at once."""
    labels, waiting, count = np.arange(n), [], 0
    for i, j in edges:
        joining = labels[i] != labels[j]
        waiting.append(np.array([i[joining], j[joining]]))
        if (count := count + waiting[-1].shape[1]) > 2 * n:
            labels = join(n, *labels[np.hstack(waiting)])[labels]
            waiting, count = [], 0
    if waiting:
        labels = join(n, *labels[np.hstack(waiting)])[labels]
    return labels


def tidy_graph(W: Any) -> Any:
    """Drop a graph's loops and negligible edges, and scale its top weight to 1."""
    if issparse(W):
        W = W - diags_array(W.diagonal())
    else:
        np.fill_diagonal(W, 0)
    weights = W.data if issparse(W) else W
    weights /= weights.max(initial=0) or 1
    weights[weights < 1e-30] = 0
    if issparse(W):
        W.eliminate_zeros()
    return W


def graph_pieces(W: Any) -> Labels:
    """Label the connected pieces of a dense or sparse graph."""
    if issparse(W):
        return join(W.shape[0], *W.nonzero())
    # Most dense graphs are in one piece, which a few rows are enough to show.
    labels, count = np.full(len(W), -1), 0
    while len(front := np.flatnonzero(labels < 0)[:1]):
        while len(front) and (labels < 0).any():
            labels[front] = count
            reached = np.flatnonzero(W[front[:256]].any(axis=0) & (labels < 0))
            labels[reached] = count
            front = np.concatenate([front[256:], reached])
        count += 1
    return labels


def join(n: int, i: Labels, j: Labels) -> Labels:
    """Label the connected pieces of n vertices with edges from i to j."""
    graph = coo_array((np.ones(len(i)), (i, j)), shape=(n, n))
    return connected_components(graph, directed=False)[1]
