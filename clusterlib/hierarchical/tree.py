"""The tree of merges as a linkage matrix: building, checking and cutting it."""

from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from clusterlib.core import validation
from clusterlib.core.arrays import Counts, Data, Labels, Matrix


class Merge(NamedTuple):
    """The clusters of rows `a` and `b` became one. With arrays, it is many merges."""

    a: Any
    b: Any
    distance: Any


def build_tree(merges: Iterable[Merge], n: int, *, sort: bool = False) -> Matrix:
    """Write merges as a linkage matrix, skipping any within one cluster.

    With `sort`, they are first put in order of distance, and then of their rows.
    """
    a, b, heights = map(np.hstack, zip(Merge([], [], []), *merges, strict=True))
    a, b = np.minimum(a, b).astype(int), np.maximum(a, b).astype(int)
    order = np.lexsort((b, a, heights)) if sort else slice(None)
    # Each cluster is known by one of its points, which holds its number and its size.
    sets, number, size = DisjointSet(range(n)), list(range(n)), [1] * n
    new_numbers = count(n)
    Z: list[float] = []
    for i, j, height in zip(*(v[order].tolist() for v in (a, b, heights)), strict=True):
        i, j = sets[i], sets[j]
        if sets.merge(i, j):
            size[i] = size[j] = size[i] + size[j]
            Z += number[i], number[j], height, size[i]
            number[i] = number[j] = next(new_numbers)
    tree = np.reshape(Z, (-1, 4))
    tree[:, :2].sort()
    return tree


def check_tree(Z: Data) -> Matrix:
    """Return a linkage matrix, if it describes one tree over all its points."""
    if hasattr(Z, "fit"):
        raise TypeError("Z must be a linkage matrix. Pass the model's linkage_matrix_.")
    if getattr(Z, "shape", None) == (0, 4):  # one point
        return np.zeros((0, 4))
    Z = validation.check_numbers(Z, "Z")
    wanted = "Z must be a linkage matrix, as from linkage(X), but"
    if Z.shape[1] != 4:
        raise ValueError(f"{wanted} it has {Z.shape[1]} columns, not 4.")
    n = len(Z) + 1
    if not np.array_equal(np.sort(Z[:, :2], axis=None), np.arange(2 * n - 2)):
        raise ValueError(f"{wanted} it does not merge each cluster exactly once.")
    bad = (Z[:, :2].max(axis=1) >= n + np.arange(n - 1)) | (Z[:, 2] < 0)
    bad |= node_sizes(Z)[children(Z)].sum(axis=1) != Z[:, 3]
    if bad.any():
        raise ValueError(
            f"{wanted} row {bad.argmax()} has a cluster that is not yet formed, a "
            "negative height or a wrong size."
        )
    return Z


def children(Z: Matrix) -> Labels:
    """Return the (n − 1, 2) numbers of the clusters that each merge joins."""
    return Z[:, :2].astype(np.intp)


def node_sizes(Z: Matrix) -> Counts:
    """Return the sizes of all 2n − 1 clusters: the points, then the merges."""
    return np.concatenate([np.ones(len(Z) + 1), Z[:, 3]]).astype(np.intp)


def first_places(Z: Matrix) -> Labels:
    """Line the points up with no branches crossing; return each cluster's start."""
    n, sizes = len(Z) + 1, node_sizes(Z).tolist()
    places = [0] * (2 * n - 1)
    for t, (left, right) in reversed(list(enumerate(children(Z).tolist()))):
        places[left], places[right] = places[n + t], places[n + t] + sizes[left]
    return np.array(places)


def first_marked(Z: Matrix, marked: Any) -> Labels:
    """Climb from each of the 2n − 1 clusters to the first marked one, or the root."""
    n, everyone = len(Z) + 1, np.arange(2 * len(Z) + 1)
    up = everyone.copy()
    up[children(Z)] = everyone[n:, None]
    up = np.where(marked, everyone, up)
    while not np.array_equal(higher := up[up], up):  # each pass doubles the climb
        up = higher
    return up


def ancestors(Z: Matrix, k: int) -> Labels:
    """Return which cluster holds each of the 2n − 1, when k are left."""
    merged = children(Z)[: len(Z) + 1 - k]
    return first_marked(Z, ~np.isin(np.arange(2 * len(Z) + 1), merged))


def clusters_left(Z: Matrix, n_clusters: int | None, threshold: float | None) -> int:
    """Return the number of clusters that a count or a height asks for."""
    n = len(Z) + 1
    check_cut(n_clusters, threshold)
    if n_clusters is None:
        too_high = np.append(Z[:, 2] >= (threshold or 0), True)
        return n - int(too_high.argmax())
    if n_clusters > n:
        raise ValueError(f"n_clusters={n_clusters}, but the tree has {n} point(s).")
    return n_clusters


def check_cut(n_clusters: int | None, threshold: float | None) -> None:
    """Require one valid way to cut a tree."""
    if (n_clusters is None) == (threshold is None):
        raise ValueError(
            "Give exactly one of n_clusters and distance_threshold. To cut by "
            "distance, pass n_clusters=None."
        )
    if n_clusters is None:
        validation.check_real(threshold, "distance_threshold")
    else:
        validation.check_integer(n_clusters, "n_clusters")


def cut_tree(
    Z: Data, n_clusters: int | None = None, *, distance_threshold: float | None = None
) -> Labels:
    """Return the clusters that are left when the merging is stopped early.

    Parameters
    ----------
    Z : array, shape (n − 1, 4)
        A linkage matrix.
    n_clusters : int, optional
        Stop when this many are left. There are exactly so many, under ties and
        inversions too.
    distance_threshold : float, optional
        Or stop before the first merge at this height or above.

    Returns
    -------
    ndarray, shape (n,)
        The labels, numbered in order of appearance.

    Examples
    --------
    >>> from clusterlib.hierarchical import cut_tree
    >>> Z = [[0, 1, 1.0, 2], [2, 3, 4.0, 3]]
    >>> cut_tree(Z, 2).tolist(), cut_tree(Z, distance_threshold=0.5).tolist()
    ([0, 0, 1], [0, 1, 2])
    """
    Z = check_tree(Z)
    tops = ancestors(Z, clusters_left(Z, n_clusters, distance_threshold))[: len(Z) + 1]
    return validation.in_order_of_appearance(tops)
