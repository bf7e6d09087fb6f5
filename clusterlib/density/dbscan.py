"""DBSCAN: clusters as connected regions of high density (chapter 18)."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from clusterlib.core.arrays import Data, Labels, Matrix, Vector
from clusterlib.core.base import Clusterer
from clusterlib.core.chains import chains
from clusterlib.core.checks import check_data
from clusterlib.core.distances import Distances, for_comparing
from clusterlib.core.labels import NOISE
from clusterlib.core.metric import Metric
from clusterlib.core.neighbors import Neighbors, neighborhoods
from clusterlib.core.parameters import check_real
from clusterlib.density.repeats import distinct_rows
from clusterlib.density.widths import default_eps


def dbscan(distances: Distances, near: Neighbors, eps: float) -> tuple[Labels, Labels]:
    """Return the labels and the core points, by eqs. (18.4) and (18.5).

    `near` lists each point's min_samples nearest points, itself among them.
    """
    is_core = near.distances[:, -1] <= eps
    core = np.flatnonzero(is_core)
    labels = np.full(distances.n, NOISE)
    labels[core] = chains(distances, core, eps, near)
    # A point that is not core has so few points within eps that `near` lists them all.
    reaches = is_core[near.points] & (near.distances <= eps)
    border = np.flatnonzero(~is_core & reaches.any(axis=1))
    labels[border] = labels[near.points[border, reaches[border].argmax(axis=1)]]
    return labels, core


@dataclass(eq=False, repr=False)
class DBSCAN(Clusterer):
    """Link the points that have many neighbours, and call the stragglers noise.

    Memory grows as n. With few features and Euclidean distances it uses a k-d tree;
    otherwise time grows as n².

    Parameters
    ----------
    eps : float, optional
        The radius of a neighbourhood, in the data's unit. By default, the upper
        quartile of the core distances plus 1.5 times the gap between the quartiles,
        so that only clear outliers are noise. Check it with
        `clusterlib.plot.k_distances`.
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
        distances, power = for_comparing(data, self.metric, self.metric_params)
        near = neighborhoods(distances, self.min_samples, "min_samples")
        if eps is None:
            eps = default_eps(self._telling_cores(data, near) ** (1 / power))
        # A distance that equals eps on paper is within it, however it was rounded.
        reach = (min(eps, 1e150) * (1 + 1e-9)) ** power
        self.labels_, self.core_sample_indices_ = dbscan(distances, near, reach)
        self.eps_ = eps
        self._remember_columns(X, data)
        return self

    def _telling_cores(self, X: Matrix, near: Neighbors) -> Vector:
        """Return the core distances; among distinct rows, if repeats make many 0."""
        cores, m = near.distances[:, -1], self.min_samples
        if np.percentile(cores, 25) == 0 and (
            distinct := distinct_rows(X, self.metric, self.metric_params, m)
        ):
            return neighborhoods(distinct[0], m).distances[:, -1]
        return cores
