"""k-medoids by PAM: build, then swap (chapter 16)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib._old.arrays import TIE, Data, Labels, Matrix, first_least
from clusterlib._old.base import Clusterer
from clusterlib._old.capped import capped_sums
from clusterlib._old.checks import check_data
from clusterlib._old.distances import Distances
from clusterlib._old.driver import Run, best_run, warn_unsettled
from clusterlib._old.limits import check_matrix_size
from clusterlib._old.metric import Metric, measure_against, settle_keywords
from clusterlib._old.parallel import threads
from clusterlib._old.parameters import (
    check_integer,
    check_keywords,
    check_n_clusters,
    check_option,
    count_distinct,
)
from clusterlib._old.seeding import Seed, as_generator


def build(D: Matrix, k: int) -> Labels:
    """Choose k medoids one by one, each time the point that helps most, eq. (16.3)."""
    medoids: list[int] = []
    nearest = np.full(len(D), np.inf)
    while len(medoids) < k:
        costs = capped_sums(D, nearest)[0]
        costs[medoids] = np.inf
        medoids.append(first_least(costs))
        nearest = np.minimum(nearest, D[medoids[-1]])
    return np.array(medoids)


def swap_costs(D: Matrix, medoids: Labels, labels: Labels) -> Matrix:
    """Return the objective after each swap, eq. (16.5): medoid c out and point l in."""
    first, second = np.sort([*D[medoids], np.full(len(D), np.inf)], axis=0)[:2]
    kept = capped_sums(D, first, labels)
    lost = capped_sums(D, second, labels)
    return kept.sum(axis=0) - kept + lost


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


def pam(D: Matrix, medoids: Labels) -> Iterator[MedoidState]:
    """Make the best swap while one lowers the objective, and yield each state."""
    while True:
        labels = first_least(D[medoids].T)
        labels[medoids] = np.arange(len(medoids))  # even if two of them are equal
        J = float(D[medoids].min(axis=0).sum())
        yield MedoidState(medoids, labels, J)
        costs = swap_costs(D, medoids, labels)
        c, newcomer = divmod(first_least(costs.ravel()), len(D))
        if costs[c, newcomer] >= J * (1 - TIE):  # no gain but rounding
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

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = check_data(X)
        run = self._run(data)
        self._remember_columns(X, data)
        self._record(run)
        self.medoid_indices_, self.inertia_ = run.last.medoids, run.last.objective
        keywords = settle_keywords(
            data, self.metric, check_keywords(self.metric_params)
        )
        self._metric = self.metric, keywords
        vars(self).pop("cluster_centers_", None)
        if self.metric != "precomputed":
            self.cluster_centers_ = data[self.medoid_indices_]
        return self

    def steps(self, X: Data) -> Iterator[MedoidState]:
        """Yield the states of the run that `fit` would keep, from its start."""
        return self._run(check_data(X)).replay()

    def predict(self, X: Data) -> Labels:
        """Return each row's nearest medoid.

        If the distances were precomputed, X holds those to all the fitted points.
        """
        data = self._check_new_data(X)
        if not hasattr(self, "cluster_centers_"):
            return first_least(data[:, self.medoid_indices_])
        return first_least(measure_against(data, self.cluster_centers_, *self._metric))

    def _run(self, X: Matrix) -> Run[MedoidState]:
        instead = "Fit a sample and predict the rest, or use KMeans."
        check_matrix_size(len(X), len(X), "KMedoids", instead)
        distances = Distances(X, self.metric, **check_keywords(self.metric_params))
        k = check_n_clusters(self.n_clusters, X)
        with threads():
            D = X if self.metric == "precomputed" else distances.matrix()
            run = best_run(
                partial(pam, D), self._starts(D, k), self.max_iter, quiet=True
            )
        if not run.converged:
            warn_unsettled(self.max_iter, "Raise max_iter.")
        if count_distinct(D[run.last.medoids], up_to=k) < k:
            raise ValueError(
                f"n_clusters={k}, but by this metric X has fewer distinct points."
            )
        return run

    def _starts(self, D: Matrix, k: int) -> list[Labels]:
        n_init = check_integer(self.n_init, "n_init")
        rng = as_generator(self.random_state)
        if isinstance(self.init, str):
            if check_option(self.init, "init", ["build", "random"]) == "build":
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
