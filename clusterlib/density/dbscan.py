"""DBSCAN: clusters as connected regions of high density (chapter 18)."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from clusterlib.core import validation
from clusterlib.core.arrays import NOISE, Data, Labels, Matrix, Vector
from clusterlib.core.base import BaseClusterer
from clusterlib.core.distances import Distances, Metric
from clusterlib.density import scale
from clusterlib.density.reachability import core_distances, reachability_tree
from clusterlib.fast import threads
from clusterlib.fast.components import close_components
from clusterlib.fast.distances import LargeDistances

CHANCE = 1.0  # times (ln doubling)², a score that one normal sample seldom beats


def dbscan(D: Matrix, cores: Vector, eps: float) -> Labels:
    """Label the points, from their distances and core distances, by eq. (18.5)."""
    core, labels = np.flatnonzero(cores <= eps), np.full(len(D), NOISE)
    if len(core) == 0:
        return labels
    links = csr_array(D[np.ix_(core, core)] <= eps)
    labels[core] = connected_components(links)[1]
    nearest = core[D[:, core].argmin(axis=1)]  # a core point's is itself
    return np.where(D[np.arange(len(D)), nearest] <= eps, labels[nearest], NOISE)


@threads.cores()
def dbscan_by_blocks(distances: LargeDistances, cores: Vector, eps: float) -> Labels:
    """Do as `dbscan`, with no matrix."""
    core, others = np.flatnonzero(cores <= eps), np.flatnonzero(cores > eps)
    labels = np.full(distances.n, NOISE)
    if len(core):
        linked = close_components(distances.among(core), eps)
        labels[core] = validation.in_order_of_appearance(linked)
    if len(core) and len(others):
        nearest, distance = distances.nearest(others, core)
        labels[others] = np.where(distance <= eps, labels[nearest], NOISE)
    return labels


def default_eps(X: Matrix, distances: Distances, cores: Vector, m: int) -> float:
    """Return the radius at which the clusters last longest; `cores` is eq. (18.4)."""
    rows = scale.sample_rows(len(X))
    X, sample, m = X[rows], distances.among(rows), min(m, len(rows))
    Z, sample_cores = reachability_tree(sample, m)
    if not Z[:, 2].any():  # all the points are the same
        return 0.0
    step, doubling = scale.resolution(X, sample), scale.doubling_factor(X, sample)
    least = max(float(np.median(sample_cores)), step)
    low, high = scale.longest_lived(Z, least, m, CHANCE * np.log(doubling) ** 2)
    # All the points lie closer than the sample's, so their clusters may merge sooner.
    typical = max(float(np.median(cores)), step)
    shrinkage = typical / least if typical < least else 1
    return min(scale.middle_scale(low, high, doubling), high * shrinkage)


@dataclass(eq=False, repr=False)
class DBSCAN(BaseClusterer):
    """Link the points that have many neighbours, and call isolated points noise.

    Memory grows as n. With few features and Euclidean distances it uses a k-d tree;
    otherwise time grows as n².

    Parameters
    ----------
    eps : float, optional
        The radius of a neighbourhood, in the data's unit. By default, the radius at
        which the clusters last longest, eq. (18.9), found on at most 5,000 random rows.
    min_samples : int, default 5
        A point is core if so many points, itself included, lie within `eps`.
    metric : str or callable, default "euclidean"
        As for `clusterlib.metrics.pairwise_distances`.
    metric_params : dict, optional
        Passed to the metric, such as ``{"p": 3}``.

    Attributes
    ----------
    labels_ : ndarray, shape (n,)
        Each point's cluster, or −1 for noise. A border point joins its nearest core
        point.
    core_sample_indices_ : ndarray
        The core points' row numbers.
    eps_ : float
        The radius that was used.
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> from clusterlib import DBSCAN
    >>> DBSCAN(1, min_samples=3).fit_predict([[0], [1], [2], [6], [10], [11], [12]])
    array([ 0,  0,  0, -1,  1,  1,  1])
    """

    eps: float | None = None
    min_samples: int = 5
    _: KW_ONLY
    metric: Metric = "euclidean"
    metric_params: dict[str, Any] | None = None

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = validation.check_data(X)
        m = validation.check_neighbors(self.min_samples, "min_samples", len(data))
        eps = None if self.eps is None else validation.check_real(self.eps, "eps")
        keywords = validation.check_keywords(self.metric_params)
        if validation.is_small(data):
            distances = Distances(data, self.metric, **keywords)
            D = distances.matrix()
            cores, label = core_distances(D, m), partial(dbscan, D)
        else:
            distances = large = LargeDistances(data, self.metric, **keywords)
            cores, label = large.kth_nearest(m), partial(dbscan_by_blocks, large)
        self.eps_ = float(
            default_eps(data, distances, cores, m) if eps is None else eps
        )
        # A distance that equals eps on paper is within it, however it was rounded.
        radius = min(self.eps_, 1e150) * (1 + 1e-9)
        self.labels_ = label(cores, radius)
        self.core_sample_indices_ = np.flatnonzero(cores <= radius)
        return self.remember_columns(X)
