"""HDBSCAN: DBSCAN for every radius at once (chapter 18)."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from clusterlib.core.arrays import Data, Labels, Matrix, Vector, divide
from clusterlib.core.base import Clusterer
from clusterlib.core.checks import check_data
from clusterlib.core.distances import for_comparing
from clusterlib.core.labels import NOISE, in_order_of_appearance
from clusterlib.core.metric import Metric
from clusterlib.core.parallel import threads
from clusterlib.core.parameters import check_integer, check_option
from clusterlib.density.condensed import CondensedTree, condense, most_stable
from clusterlib.density.reachability import (
    core_distances,
    reachability_edges,
)
from clusterlib.density.repeats import grid_spacing
from clusterlib.hierarchical.tree import build_tree


def label_points(tree: CondensedTree, chosen: Labels) -> Labels:
    """Give each point the chosen cluster that once held it, or else call it noise."""
    owners = np.full(len(tree.parents), NOISE)
    owners[chosen] = chosen
    for c in range(1, len(owners)):
        owners[c] = max(owners[c], owners[tree.parents[c]])
    labels = owners[tree.last_clusters]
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

    It finds two clusters or more, or else only noise. Memory grows as n, and time at
    most as n². If the data is rounded to a grid, so that equal rows form heaps, the
    condensed tree ends at the grid's spacing, unless it would then have no cluster.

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

    Attributes
    ----------
    labels_ : ndarray, shape (n,)
        Each point's cluster, or −1 for noise.
    probabilities_ : ndarray, shape (n,)
        The level at which each point leaves, over the highest in its cluster; 0 for
        noise.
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
    >>> HDBSCAN(3).fit_predict([[0], [1], [2], [10], [13], [16], [90]])
    array([ 0,  0,  0,  1,  1,  1, -1])
    """

    min_cluster_size: int = 5
    min_samples: int | None = None
    _: KW_ONLY
    metric: Metric = "euclidean"
    metric_params: dict[str, Any] | None = None
    cluster_selection_method: str = "eom"

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = check_data(X)
        size = check_integer(self.min_cluster_size, "min_cluster_size", 2)
        given = size if self.min_samples is None else self.min_samples
        method = self.cluster_selection_method
        check_option(method, "cluster_selection_method", ["eom", "leaf"])
        if len(data) < max(size, min_samples := check_integer(given, "min_samples")):
            raise ValueError(
                f"X has {len(data)} sample(s), fewer than min_cluster_size={size} or "
                f"min_samples={min_samples}."
            )
        with threads():
            self.linkage_matrix_, tree = self._trees(data, min_samples, size)
        self.condensed_tree_ = tree
        if method == "eom":
            self.chosen_ = most_stable(tree.parents, tree.stabilities())
        else:
            self.chosen_ = np.setdiff1d(np.arange(1, len(tree.parents)), tree.parents)
        self.labels_ = labels = label_points(tree, self.chosen_)
        self.probabilities_ = strengths(tree, labels)
        self._remember_columns(X, data)
        return self

    def _trees(self, X: Matrix, m: int, size: int) -> tuple[Matrix, CondensedTree]:
        distances, power = for_comparing(X, self.metric, self.metric_params)
        cores, near = core_distances(distances, m)
        Z = build_tree(reachability_edges(distances, cores, near), len(X), sort=True)
        Z[:, 2] **= 1 / power
        has_heaps = m > 1 and np.mean(cores == 0) > 0.01
        if has_heaps and (spacing := grid_spacing(X, self.metric, self.metric_params)):
            tree = condense(np.maximum(Z, [0, 0, spacing ** (1 / power), 0]), size)
            if len(tree.parents) > 1:  # or else the heaps are all that there is to find
                return Z, tree
        return Z, condense(Z, size)
