"""DBSCAN: clusters as connected regions of high density (chapter 18)."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix, Vector
from clusterlib._old.base import Clusterer
from clusterlib._old.chains import chains
from clusterlib._old.checks import check_data
from clusterlib._old.distances import Distances, Ranking, for_comparing
from clusterlib._old.labels import NOISE
from clusterlib._old.metric import Metric
from clusterlib._old.neighbors import (
    MOST_LISTED,
    Neighbors,
    nearest_among,
    neighborhoods,
)
from clusterlib._old.parameters import check_real
from clusterlib.density.reachability import reachability_tree
from clusterlib.density.spacing import doubling_factor, resolution
from clusterlib.density.widths import longest_lived, sample_rows

CHANCE = 1.0  # times (ln doubling)², a score that one normal sample seldom beats


def dbscan(distances: Distances, near: Neighbors, eps: float) -> tuple[Labels, Labels]:
    """Return the labels and the core points, by eqs. (18.4) and (18.5).

    `near` lists some neighbours of each point, and last its min_samples-th nearest.
    """
    is_core = near.distances[:, -1] <= eps
    core, others = np.flatnonzero(is_core), np.flatnonzero(~is_core)
    labels = np.full(distances.n, NOISE)
    labels[core] = chains(distances, core, eps, near)
    if len(core) and len(others):
        nearest, distance = nearest_among(distances, others, core)
        labels[others] = np.where(distance <= eps, labels[nearest], NOISE)
    return labels, core


def default_eps(X: Matrix, ranking: Ranking, cores: Vector, min_samples: int) -> float:
    """Return the radius at which the clusters last longest; `cores` is eq. (18.4)."""
    rows = sample_rows(len(X))
    m, sample = min(min_samples, len(rows)), ranking.among(rows)
    Z, sample_cores = reachability_tree(sample, m)
    if not Z[:, 2].any():  # all the points are the same
        return 0.0
    step, doubling = resolution(X[rows], sample), doubling_factor(X[rows], sample)
    least = max(float(np.median(sample_cores)), step)
    interval = longest_lived(Z, least, m, CHANCE * np.log(doubling) ** 2)
    # All the points lie closer than the sample's, so their clusters may merge sooner.
    typical = max(float(np.median(cores)), step)
    shrinkage = typical / least if typical < least else 1
    return min(interval.middle(doubling), interval.high * shrinkage)


@dataclass(eq=False, repr=False)
class DBSCAN(Clusterer):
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
        data = check_data(X)
        eps = None if self.eps is None else check_real(self.eps, "eps")
        ranking = for_comparing(data, self.metric, self.metric_params)
        distances, m = ranking.distances, self.min_samples
        near = neighborhoods(distances, m, "min_samples", MOST_LISTED)
        if eps is None:
            eps = default_eps(data, ranking, ranking.decode(near.distances[:, -1]), m)
        # A distance that equals eps on paper is within it, however it was rounded.
        reach = ranking.encode(min(eps, 1e150) * (1 + 1e-9))
        self.labels_, self.core_sample_indices_ = dbscan(distances, near, reach)
        self.eps_ = float(eps)
        self._remember_columns(X, data)
        return self
