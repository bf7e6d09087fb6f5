"""HDBSCAN: DBSCAN for every radius at once (chapter 18)."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import NOISE, Data, Labels, Vector
from clusterlib.core.base import BaseClusterer
from clusterlib.core.distances import Distances, Metric
from clusterlib.core.validation import check_neighbors, in_order_of_appearance
from clusterlib.density.condensed import (
    CondensedTree,
    condense,
    merge_below,
    most_stable,
)
from clusterlib.density.reachability import reachability_tree
from clusterlib.density.scale import resolution
from clusterlib.fast.distances import LargeDistances


def label_points(tree: CondensedTree, chosen: Labels, epsilon: float = 0) -> Labels:
    """Give each point the chosen cluster that once held it, or else call it noise."""
    owners = np.full(len(tree.parents), NOISE)
    owners[chosen] = chosen
    for c in range(1, len(owners)):
        owners[c] = max(owners[c], owners[tree.parents[c]])
    labels = owners[tree.last_clusters]
    if 0 in chosen:  # the root once held every point, so ask which it holds for long
        level = min(tree.deaths()[0], 1 / epsilon if epsilon else np.inf)
        labels[tree.exits < level * (1 - 1e-9)] = NOISE
    labels[labels != NOISE] = in_order_of_appearance(labels[labels != NOISE])
    return labels


def strengths(tree: CondensedTree, labels: Labels) -> Vector:
    """Divide the level at which each point leaves by the highest in its cluster."""
    highest, placed = np.zeros(labels.max() + 2), labels != NOISE  # noise comes last
    np.maximum.at(highest, labels[placed], tree.exits[placed])
    return placed * tree.exits / np.where(highest > 0, highest, np.inf)[labels]


@dataclass(eq=False, repr=False)
class HDBSCAN(BaseClusterer):
    """Follow DBSCAN's clusters over all radii, and keep those that last longest.

    Memory grows as n, and time at most as n².

    Parameters
    ----------
    min_cluster_size : int, default 5
        The fewest points that count as a cluster; at least 2.
    min_samples : int, optional
        As for `DBSCAN`. By default, `min_cluster_size`.
    metric, metric_params
        As for `DBSCAN`.
    cluster_selection_method : {"eom", "leaf"}, default "eom"
        Keep the clusters of greatest total stability, eq. (18.8), or the smallest ones.
    cluster_selection_epsilon : float, optional
        Clusters that part only at this distance or below are kept together, even if
        that leaves one. By default, the data's resolution: about one step of its grid
        if it is rounded, and 0 if no row is repeated.
    allow_single_cluster : bool, default False
        Let the root compete in eq. (18.8). If it wins, its members are the points that
        are still in it at its end, or at `cluster_selection_epsilon` if that is not 0.

    Attributes
    ----------
    labels_ : ndarray, shape (n,)
        Each point's cluster, or −1 for noise.
    probabilities_ : ndarray, shape (n,)
        The level at which each point leaves, over the highest in its cluster; 0 for
        noise.
    cluster_selection_epsilon_ : float
        The distance that was used.
    condensed_tree_ : CondensedTree
        For `clusterlib.plot.condensed_tree`.
    chosen_ : ndarray
        The numbers, in that tree, of the clusters that were kept.
    linkage_matrix_ : ndarray, shape (n − 1, 4)
        The whole tree. Cut at a height eps, it gives the core points' DBSCAN clusters.
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> from clusterlib import HDBSCAN
    >>> HDBSCAN(3).fit_predict([[0], [1], [2], [10], [13], [16], [90]])
    array([ 0,  0,  0,  1,  1,  1, -1])
    """

    min_cluster_size: int = 5
    min_samples: int | None = None
    _: KW_ONLY
    metric: Metric = "euclidean"
    metric_params: dict[str, Any] | None = None
    cluster_selection_method: str = "eom"
    cluster_selection_epsilon: float | None = None
    allow_single_cluster: bool = False

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = validation.check_data(X)
        size = check_neighbors(self.min_cluster_size, "min_cluster_size", len(data), 2)
        m = size if self.min_samples is None else self.min_samples
        m = check_neighbors(m, "min_samples", len(data))
        method, single = self.cluster_selection_method, self.allow_single_cluster
        validation.check_option(method, "cluster_selection_method", ["eom", "leaf"])
        if single not in (True, False):
            raise TypeError(f"allow_single_cluster is True or False, not {single!r}.")
        if (epsilon := self.cluster_selection_epsilon) is not None:
            epsilon = validation.check_real(epsilon, "cluster_selection_epsilon")
        kind = Distances if validation.is_small(data) else LargeDistances
        distances = kind(
            data, self.metric, **validation.check_keywords(self.metric_params)
        )
        (Z, _), step = reachability_tree(distances, m), resolution(data, distances)
        epsilon = step if epsilon is None else epsilon
        tree = condense(Z, size)
        if method == "eom":
            stabilities = tree.stabilities(min(step, epsilon))
            chosen = most_stable(tree.parents, stabilities, single)
        else:
            chosen = np.setdiff1d(np.arange(not single, len(tree.sizes)), tree.parents)
        self.chosen_ = merge_below(tree, chosen, epsilon)
        self.labels_ = label_points(tree, self.chosen_, epsilon)
        self.probabilities_ = strengths(tree, self.labels_)
        self.linkage_matrix_, self.condensed_tree_ = Z, tree
        self.cluster_selection_epsilon_ = epsilon
        return self.remember_columns(X)
