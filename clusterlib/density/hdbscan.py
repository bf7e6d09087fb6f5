"""HDBSCAN: DBSCAN for every radius at once (chapter 18)."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Vector, divide
from clusterlib._old.base import Clusterer
from clusterlib._old.checks import check_data
from clusterlib._old.distances import for_comparing
from clusterlib._old.labels import NOISE, in_order_of_appearance
from clusterlib._old.metric import Metric
from clusterlib._old.parallel import threads
from clusterlib._old.parameters import check_integer, check_option, check_real
from clusterlib.density.condensed import (
    CondensedTree,
    condense,
    merge_below,
    most_stable,
)
from clusterlib.density.reachability import reachability_tree
from clusterlib.density.spacing import resolution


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
    return divide(tree.exits, highest[labels], by_zero=0)


@dataclass(eq=False, repr=False)
class HDBSCAN(Clusterer):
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
        data = check_data(X)
        size = check_integer(self.min_cluster_size, "min_cluster_size", 2)
        given = size if self.min_samples is None else self.min_samples
        if len(data) < max(size, min_samples := check_integer(given, "min_samples")):
            raise ValueError(
                f"X has {len(data)} sample(s), fewer than min_cluster_size={size} or "
                f"min_samples={min_samples}."
            )
        method, single = self.cluster_selection_method, self.allow_single_cluster
        check_option(method, "cluster_selection_method", ["eom", "leaf"])
        if single not in (True, False):
            raise TypeError(f"allow_single_cluster is True or False, not {single!r}.")
        if (epsilon := self.cluster_selection_epsilon) is not None:
            epsilon = check_real(epsilon, "cluster_selection_epsilon")
        ranking = for_comparing(data, self.metric, self.metric_params)
        with threads():
            Z, _ = reachability_tree(ranking, min_samples)
            step = resolution(data, ranking)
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
        self._remember_columns(X, data)
        return self
