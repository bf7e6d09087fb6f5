"""HDBSCAN: DBSCAN for every radius at once (chapter 18)."""

from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from clusterlib.core.arrays import Data, Labels, Matrix, Vector, divide
from clusterlib.core.base import Clusterer
from clusterlib.core.checks import check_data
from clusterlib.core.distances import Distances, for_comparing
from clusterlib.core.labels import NOISE, in_order_of_appearance
from clusterlib.core.metric import Metric, Rows
from clusterlib.core.neighbors import Neighbors, neighborhoods
from clusterlib.core.parallel import threads
from clusterlib.core.parameters import check_integer, check_option
from clusterlib.density.condensed import CondensedTree, condense, most_stable
from clusterlib.hierarchical.spanning_tree import spanning_tree
from clusterlib.hierarchical.tree import build_tree


def mutual_reachability(D: Matrix, row_cores: Vector, column_cores: Vector) -> Matrix:
    """Raise each distance to the core distances of both its points, eq. (18.6)."""
    R = np.maximum(D, column_cores)
    return np.maximum(R, row_cores[:, None], out=R)


def reachability_tree(distances: Distances, min_samples: int) -> Matrix:
    """Return the linkage matrix of single linkage on the mutual reachabilities."""
    listed = min(distances.n, min_samples + 6)
    points, lengths = neighborhoods(distances, listed, "min_samples")
    cores = lengths[:, min_samples - 1]

    def between(rows: Rows, columns: Rows) -> Matrix:
        D = distances.between(rows, columns)
        return mutual_reachability(D, cores[rows], cores[columns])

    reachabilities = copy(distances)
    reachabilities.between, reachabilities.points = between, None
    # No unlisted point is within `beyond`, so the edges up to there are the shortest.
    R, beyond = mutual_reachability(lengths, cores, cores[points]), lengths[:, -1:]
    points = np.where(np.greater(R, beyond), np.arange(distances.n)[:, None], points)
    ranked = np.arange(distances.n)[:, None], R.argsort(axis=1)
    near = Neighbors(points[ranked], np.minimum(R, beyond)[ranked])
    return build_tree(spanning_tree(reachabilities, near), distances.n, sort=True)


def label_points(tree: CondensedTree, chosen: Labels) -> Labels:
    """Give each point the chosen cluster that once held it, or else call it noise."""
    owners = np.full(len(tree.parents), NOISE)
    owners[chosen] = chosen
    for c in range(1, len(owners)):
        owners[c] = max(owners[c], owners[tree.parents[c]])
    labels = owners[tree.last_clusters]
    labels[labels != NOISE] = in_order_of_appearance(labels[labels != NOISE])
    return labels


@dataclass(eq=False, repr=False)
class HDBSCAN(Clusterer):
    """Follow DBSCAN's clusters over all radii, and keep those that last longest.

    It finds two clusters or more, or else only noise. Memory grows as n, and time at
    most as n². If the data is so coarsely rounded that most rows have `min_samples`
    copies, each value becomes a cluster: raise `min_samples`, or use `DBSCAN`.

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
        distances, power = for_comparing(data, self.metric, self.metric_params)
        with threads():
            self.linkage_matrix_ = Z = reachability_tree(distances, min_samples)
        Z[:, 2] **= 1 / power
        self.condensed_tree_ = tree = condense(Z, size)
        if method == "eom":
            self.chosen_ = most_stable(tree.parents, tree.stabilities())
        else:
            self.chosen_ = np.setdiff1d(np.arange(1, len(tree.parents)), tree.parents)
        self.labels_ = labels = label_points(tree, self.chosen_)
        highest = np.zeros(
            labels.max() + 2
        )  # the last is that of the noise, and stays 0
        np.maximum.at(highest, labels[labels != NOISE], tree.exits[labels != NOISE])
        self.probabilities_ = divide(tree.exits, highest[labels], by_zero=0)
        self._remember_columns(X, data)
        return self
