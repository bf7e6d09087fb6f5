"""Build the tree of merges by the fastest algorithm that is valid, and cut it."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Self

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.base import BaseClusterer
from clusterlib.core.distances import Distances, Metric
from clusterlib.core.validation import check_data, is_small
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.threads import cores
from clusterlib.hierarchical.boruvka import boruvka
from clusterlib.hierarchical.closest_pair import merge_closest_pairs
from clusterlib.hierarchical.constrained import (
    check_connectivity,
    merge_connected_pairs,
)
from clusterlib.hierarchical.reciprocal import ManyClusters, merge_reciprocal_neighbors
from clusterlib.hierarchical.rules import INVERTING, RULES, SQUARED
from clusterlib.hierarchical.spanning_tree import prim
from clusterlib.hierarchical.tree import (
    Merge,
    build_tree,
    check_cut,
    children,
    cut_tree,
)
from clusterlib.hierarchical.ward import WardClusters, ward_merges


def linkage(
    X: Data,
    method: str = "ward",
    metric: Metric = "euclidean",
    *,
    connectivity: Data = None,
    **keywords: Any,
) -> Matrix:
    """Merge the closest two clusters until one is left, and return the merges.

    Of several equally close pairs, the one with the earliest row merges first, and
    then the one whose other cluster has the earliest row. Single linkage applies
    this rule to the edges of a spanning tree. Rounding can decide a near tie.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points, or with ``metric="precomputed"`` their (n, n) distances.
    method : str, default "ward"
        The linkage: "single", "complete", "average", "weighted", "ward", "centroid"
        or "median". Ward's linkage, and single linkage without a graph, need memory
        linear in n. The others need an n × n matrix, and so at most 20,000 points.
    metric : str or callable, default "euclidean"
        As for `clusterlib.metrics.pairwise_distances`. The last three linkages take
        only "euclidean".
    connectivity : array or sparse matrix of shape (n, n), or callable, optional
        A graph, or a function that makes one from X. Two clusters may merge only if
        a non-zero entry joins a point of one to a point of the other.
    **keywords
        Passed to the metric.

    Returns
    -------
    ndarray, shape (n − 1, 4)
        SciPy's linkage matrix. Row t holds the numbers of the two clusters merged,
        their distance, and the size of the new cluster, whose number is n + t.

    Examples
    --------
    >>> from clusterlib.hierarchical import linkage
    >>> linkage([[0], [1], [5]], "complete").tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 5.0, 3.0]]
    """
    X, method = check_data(X), validation.check_option(method, "The linkage", RULES)
    if method in SQUARED:
        if metric not in ("euclidean", "l2") or keywords:
            raise ValueError(
                f"method={method!r} works with the clusters' means, so it needs "
                f"metric='euclidean' and no keywords; got {metric!r} and {[*keywords]}."
            )
        metric = "sqeuclidean"
    distances = (Distances if is_small(X) else LargeDistances)(X, metric, **keywords)
    graph = None if connectivity is None else check_connectivity(connectivity, X)
    with nullcontext() if is_small(X) else cores():
        merges, in_order = _merges(distances, method, graph)
        Z = build_tree(merges, len(X), sort=not in_order)
    if method in SQUARED:
        Z[:, 2] = np.sqrt(np.maximum(Z[:, 2], 0))
    return Z


def _merges(
    distances: Distances, method: str, graph: Any
) -> tuple[Iterator[Merge], bool]:
    """Choose the algorithm. Return its merges, and whether they come in order."""
    if graph is not None:
        return merge_connected_pairs(_clusters(distances, method), graph), True
    if method == "single" and isinstance(distances, LargeDistances):
        count = 16 if distances.has_tree(distances.n) else min(7, distances.n)
        return boruvka(distances, *distances.neighbors(count)), False
    if method == "single":
        return prim(distances.matrix()), False
    if is_small(distances.X) or method in INVERTING:
        return merge_closest_pairs(_clusters(distances, method)), True
    if method == "ward":
        return ward_merges(distances.X), False
    return merge_reciprocal_neighbors(_clusters(distances, method)), False


def _clusters(distances: Distances, method: str) -> ManyClusters:
    if method == "ward" and not is_small(distances.X):
        return WardClusters(distances.X)
    instead = "Ward linkage needs no matrix, nor does single linkage without a graph."
    validation.check_matrix_size(distances.n, distances.n, f"{method} linkage", instead)
    return ManyClusters(distances.matrix(), RULES[method])


@dataclass(frozen=True, eq=False)
class MergeState:
    """One moment of agglomerative clustering.

    Attributes
    ----------
    labels : ndarray, shape (n,)
        Each point's cluster, numbered in order of appearance.
    n_clusters : int
        The number of clusters left.
    distance : float
        The height of the latest merge, or 0 before the first.
    """

    labels: Labels = field(repr=False)
    n_clusters: int
    distance: float


@dataclass(eq=False, repr=False)
class AgglomerativeClustering(BaseClusterer):
    """Build the whole tree with `linkage`, and cut it with `cut_tree`.

    Parameters
    ----------
    n_clusters : int or None, default 2
        The number of clusters; at most the number of distinct points. It must be
        None if `distance_threshold` is given.
    linkage : str, default "ward"
        The `method` of `clusterlib.hierarchical.linkage`.
    metric, connectivity
        As for that function.
    metric_params : dict, optional
        Passed to the metric, such as ``{"p": 3}``.
    distance_threshold : float, optional
        Stop before the first merge at this height or above.

    Attributes
    ----------
    labels_ : ndarray, shape (n,)
        Each point's cluster, numbered in order of appearance.
    n_clusters_ : int
        The number of clusters.
    linkage_matrix_ : ndarray, shape (n − 1, 4)
        The whole tree. Cut it again with `cut_tree`, in place of fitting again.
    children_ : ndarray, shape (n − 1, 2)
        Its first two columns: the clusters that each merge joins.
    distances_ : ndarray, shape (n − 1,)
        Its third: the heights of the merges.
    n_leaves_ : int
        The number of points.

    Examples
    --------
    >>> from clusterlib import AgglomerativeClustering
    >>> X = [[0], [1], [5], [7]]
    >>> model = AgglomerativeClustering(2, linkage="single").fit(X)
    >>> model.labels_.tolist(), model.distances_.tolist()
    ([0, 0, 1, 1], [1.0, 2.0, 4.0])
    >>> [state.labels.tolist() for state in model.steps(X)]
    [[0, 1, 2, 3], [0, 0, 1, 2], [0, 0, 1, 1]]
    """

    n_clusters: int | None = 2
    _: KW_ONLY
    linkage: str = "ward"
    metric: Metric = "euclidean"
    metric_params: dict[str, Any] | None = None
    connectivity: Data = None
    distance_threshold: float | None = None

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        Z, labels = self._run(check_data(X))
        self.linkage_matrix_, self.children_, self.distances_ = Z, children(Z), Z[:, 2]
        self.labels_, self.n_clusters_ = labels, int(labels.max()) + 1
        self.n_leaves_ = len(labels)
        return self.remember_columns(X)

    def steps(self, X: Data) -> Iterator[MergeState]:
        """Yield the state at the start and after each merge, as far as the cut."""
        Z, labels = self._run(check_data(X))
        heights = [0.0, *Z[:, 2].tolist()]
        counts = range(len(labels), labels.max(), -1)
        return (
            MergeState(cut_tree(Z, k), k, height)
            for k, height in zip(counts, heights, strict=False)
        )

    def _run(self, X: Matrix) -> tuple[Matrix, Labels]:
        check_cut(self.n_clusters, self.distance_threshold)
        if self.n_clusters is not None:
            validation.check_n_clusters(self.n_clusters, X)
        keywords = validation.check_keywords(self.metric_params)
        Z = linkage(
            X, self.linkage, self.metric, connectivity=self.connectivity, **keywords
        )
        return Z, cut_tree(
            Z, self.n_clusters, distance_threshold=self.distance_threshold
        )
