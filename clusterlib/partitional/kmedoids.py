"""k-medoids by PAM: build, then swap (chapter 16)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.base import Clusterer
from clusterlib.core.distances import ALL, Distances, Metric, Rows
from clusterlib.core.iteration import Run, best_run
from clusterlib.core.validation import Seed, check_data, check_keywords, is_small
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.threads import map_blocks


def build(D: Matrix, k: int) -> Labels:
    """Choose k medoids one by one, each time the point that helps most, eq. (16.3)."""
    medoids: list[int] = []
    nearest = np.full(len(D), np.inf)
    while len(medoids) < k:
        costs = np.array([np.minimum(row, nearest).sum() for row in D])
        costs[medoids] = np.inf
        medoids.append(int(costs.argmin()))
        nearest = np.minimum(nearest, D[medoids[-1]])
    return np.array(medoids)


def swap_costs(
    D: Matrix, medoids: Labels, labels: Labels, newcomers: Rows = ALL
) -> Matrix:
    """Return the objective after each swap, eq. (16.5): medoid c out and point l in."""
    first, second = np.sort([*D[medoids], np.full(len(D), np.inf)], axis=0)[:2]
    members = labels == np.arange(len(medoids))[:, None]
    kept = members @ np.minimum(D[newcomers], first).T
    lost = members @ np.minimum(D[newcomers], second).T
    return kept.sum(axis=0) - kept + lost


def swap_costs_by_blocks(D: Matrix, medoids: Labels, labels: Labels) -> Matrix:
    """Do as `swap_costs`, for a few newcomers at a time."""
    return np.hstack(map_blocks(partial(swap_costs, D, medoids, labels), *D.shape))


@dataclass(frozen=True, eq=False)
class MedoidState:
    """One moment of PAM.

    Attributes
    ----------
    medoids : ndarray, shape (k,)
        The medoids' row numbers.
    labels : ndarray, shape (n,)
        Each point's nearest medoid.
    objective : float
        The sum of the distances to those, eq. (16.1).
    """

    medoids: Labels
    labels: Labels = field(repr=False)
    objective: float


def pam(
    D: Matrix, medoids: Labels, swap_costs: Any = swap_costs
) -> Iterator[MedoidState]:
    """Make the best swap while one lowers the objective, and yield each state."""
    while True:
        labels = D[medoids].argmin(axis=0)
        labels[medoids] = np.arange(len(medoids))  # even if two of them are equal
        J = float(D[medoids].min(axis=0).sum())
        yield MedoidState(medoids, labels, J)
        costs = swap_costs(D, medoids, labels)
        c, newcomer = divmod(int(costs.argmin()), len(D))
        if costs[c, newcomer] >= J * (1 - 1e-12):  # no gain but rounding
            return
        medoids = medoids.copy()
        medoids[c] = newcomer


@dataclass(eq=False, repr=False)
class KMedoids(Clusterer):
    """Choose k of the points, so that the distances to the nearest sum to little.

    It needs the n × n matrix of distances, and so at most 20,000 points.

    Parameters
    ----------
    n_clusters : int, default 8
        The number of clusters, k; at most the number of distinct points.
    metric : str or callable, default "euclidean"
        As for `clusterlib.metrics.pairwise_distances`. For a table with categories or
        missing cells, fit `clusterlib.metrics.gower_distances` as "precomputed".
    metric_params : dict, optional
        Passed to the metric, such as ``{"p": 3}``.
    init : {"build", "random"} or sequence of k row numbers, default "build"
        The starting medoids. "build" is eq. (16.3), and uses no randomness.
    n_init : int, default 10
        The number of starts, if they are "random".
    max_iter : int, default 1000
        The most swaps in one run.
    random_state : int, Generator or RandomState, optional
        A seed makes random starts repeatable.

    Attributes
    ----------
    medoid_indices_ : ndarray, shape (k,)
        The medoids' row numbers.
    cluster_centers_ : ndarray, shape (k, d)
        Their rows, unless the distances were precomputed.
    labels_, inertia_, objective_, objective_history_, n_iter_, converged_
        As for `KMeans`, with the objective of eq. (16.1).
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> from clusterlib import KMedoids
    >>> model = KMedoids(2).fit([[0], [1], [2], [10], [11], [19]])
    >>> model.cluster_centers_.tolist(), model.inertia_
    ([[1.0], [11.0]], 11.0)
    """

    n_clusters: int = 8
    metric: Metric = "euclidean"
    _: KW_ONLY
    metric_params: dict[str, Any] | None = None
    init: str | Data = "build"
    n_init: int = 10
    max_iter: int = 1000
    random_state: Seed = None

    def run(self, X: Matrix) -> Run:
        """Return the best run on checked data."""
        instead = "Fit a sample and predict the rest, or use KMeans."
        validation.check_matrix_size(len(X), len(X), "KMedoids", instead)
        kind = Distances if is_small(X) else LargeDistances
        distances = kind(X, self.metric, **check_keywords(self.metric_params))
        k = validation.check_n_clusters(self.n_clusters, X)
        D = X if self.metric == "precomputed" else distances.matrix()
        validation.check_n_clusters(k, D, "by this metric X")
        costs = swap_costs if is_small(X) else swap_costs_by_blocks
        return best_run(
            partial(pam, D, swap_costs=costs), self._starts(D, k), self.max_iter
        )

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        self.record(self.run(data := check_data(X)))
        self.medoid_indices_ = vars(self).pop("medoids_")
        self.inertia_ = self.objective_
        vars(self).pop("cluster_centers_", None)
        if self.metric != "precomputed":
            self.cluster_centers_ = data[self.medoid_indices_]
            fitted = Distances(data, self.metric, **check_keywords(self.metric_params))
            self._metric = {"metric": fitted.metric, **fitted.keywords}
        return self.remember_columns(X)

    def costs(self, X: Matrix) -> Matrix:
        """Return the distances to the medoids; a precomputed X holds those to all."""
        if not hasattr(self, "cluster_centers_"):
            return X[:, self.medoid_indices_]
        both = Distances(np.vstack([X, self.cluster_centers_]), **self._metric)
        return both.between(slice(len(X)), slice(len(X), None))

    def _starts(self, D: Matrix, k: int) -> list[Labels]:
        n_init = validation.check_integer(self.n_init, "n_init")
        rng = validation.as_generator(self.random_state)
        if isinstance(self.init, str):
            if (
                validation.check_option(self.init, "init", ["build", "random"])
                == "build"
            ):
                return [build(D, k)]
            return [rng.choice(len(D), k, replace=False) for _ in range(n_init)]
        rows = np.array(self.init)
        valid = rows.dtype.kind in "iu" and rows.shape == (k,)
        if not valid or len(set(rows) & set(range(len(D)))) != k:
            raise ValueError(
                f"init must be 'build', 'random' or {k} different row numbers from 0 "
                f"to {len(D) - 1}; got {self.init!r}."
            )
        return [rows]
