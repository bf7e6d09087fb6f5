"""The Gaussian mixture estimator: its starts, its floor and its scores (chapter 17)."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix, Vector
from clusterlib._old.base import Clusterer
from clusterlib._old.checks import check_data
from clusterlib._old.driver import Run, best_run, run_once
from clusterlib._old.limits import MAX_COVARIANCE_SIDE, check_matrix_size
from clusterlib._old.moments import Moments
from clusterlib._old.parallel import threads
from clusterlib._old.parameters import (
    check_integer,
    check_length,
    check_option,
    check_real,
)
from clusterlib._old.seeding import Seed, starting_centers
from clusterlib._old.warn import warn
from clusterlib.partitional.em import Mixture, MixtureState, e_step, em, m_step
from clusterlib.partitional.gaussians import SHAPES, raise_to_floor, regularize
from clusterlib.partitional.kmeans import kmeans_method

# The seeding, and the most iterations of k-means after it.
STARTS = {
    "kmeans": ("k-means++", 20),
    "k-means++": ("k-means++", 0),
    "random_from_data": ("random", 0),
}


def typical_variances(points: Moments, labels: Labels) -> Vector:
    """Return each feature's variance within clusters, or a stand-in where that is 0."""
    means, S = points.means_and_dispersions(labels)
    within, rounding = S.sum(axis=0) / len(labels), (1e-15 * abs(means).max(0)) ** 2
    overall = within + (means - means[0]).var(axis=0)
    overall = np.where(overall > rounding, overall, overall.max() or 1)
    return np.where(within > rounding, within, overall)


def restart_score(
    state: MixtureState, points: Moments, whole: Mixture, floors: Vector
) -> float:
    """Return a run's objective, with each collapsed component regularised first.

    `whole` is one Gaussian for all points. Where it is flat too, nothing collapsed.
    """
    mixture, k = state.mixture, len(state.mixture.weights)
    if mixture.n_floored <= k * whole.n_floored:
        return state.objective
    C, sizes = mixture.covariances.copy(), mixture.weights * len(points.X)
    for c in range(k):
        if raise_to_floor(C[[c]], 1.001 * floors)[1] > whole.n_floored:
            C[c] = regularize(C[c], sizes[c], whole.covariances[0], k)
    regularised = replace(mixture, covariances=raise_to_floor(C, floors)[0])
    return -float(e_step(points, regularised)[1].mean())


@dataclass(eq=False, repr=False)
class GaussianMixture(Clusterer):
    """Fit a mixture of k Gaussians by expectation–maximisation.

    Parameters
    ----------
    n_components : int, default 1
        The number of Gaussians, k; at most the number of distinct points.
    covariance_type : {"full", "tied", "diag", "spherical"}, default "full"
        Each has its own covariance matrix; all share one; each has a variance per
        feature; or each has one variance. The first two allow k d² up to 10⁸.
    tol : float, default 1e-5
        A run ends when the mean log density gains no more than this.
    reg_covar : float, default 1e-6
        The floor under the variances, as a share of each feature's variance within the
        clusters of the first start.
    max_iter : int, default 1000
        The most iterations in one run.
    n_init : int, default 10
        The number of starts; equal ones are run once. The run with the greatest
        likelihood is kept, with any collapsed component judged by eq. (17.12).
    init_params : {"kmeans", "k-means++", "random_from_data"}, default "kmeans"
        A start is a partition: by k-means, or by the nearest of k drawn points.
    means_init : array of shape (k, d), optional
        Make one start, from the partition by the nearest of these.
    random_state : int, Generator or RandomState, optional
        A seed makes the result repeatable.

    Attributes
    ----------
    weights_ : ndarray, shape (k,)
        The components' shares.
    means_, cluster_centers_ : ndarray, shape (k, d)
        Their means, under both names.
    covariances_ : ndarray
        Of shape (k, d, d), (d, d), (k, d) or (k,), by `covariance_type`.
    mixture_ : Mixture
        The three together, in the form of the states of `steps`.
    labels_ : ndarray, shape (n,)
        Each point's most probable component.
    objective_, objective_history_, n_iter_, converged_
        As for `KMeans`. The objective is minus the mean log density, and never rises.
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Warns
    -----
    UserWarning
        If a component has shrunk onto the floor where the data as a whole has not.

    Examples
    --------
    >>> from clusterlib import GaussianMixture
    >>> X = [[0], [1], [2], [10], [11], [12]]
    >>> model = GaussianMixture(2, means_init=[[0], [12]]).fit(X)
    >>> model.means_.ravel(), model.covariances_.ravel().round(3)
    (array([ 1., 11.]), array([0.667, 0.667]))
    >>> model.predict_proba([[6.1]]).round(2)
    array([[0.18, 0.82]])
    """

    n_components: int = 1
    covariance_type: str = "full"
    _: KW_ONLY
    tol: float = 1e-5
    reg_covar: float = 1e-6
    max_iter: int = 1000
    n_init: int = 10
    init_params: str = "kmeans"
    means_init: Data = None
    random_state: Seed = None

    def fit(self, X: Data, y: None = None) -> Self:
        """Fit the mixture to the rows of X, and return the estimator."""
        data = check_data(X)
        run, whole = self._run(data)
        self._remember_columns(X, data)
        self._record(run)
        self.mixture_ = mixture = run.last.mixture
        self.weights_, self.means_ = mixture.weights, mixture.means
        self.cluster_centers_ = self.means_
        (k, d), shape, C = self.means_.shape, self.covariance_type, mixture.covariances
        self.covariances_ = {"tied": C[0], "spherical": C[:, 0]}.get(shape, C)
        self._n_parameters = k - 1 + k * d + SHAPES[shape](k, d)
        if mixture.n_floored:
            alone = k > 1 and self.weights_.min() * len(data) < 1.5
            if alone or mixture.n_floored > k * whole.n_floored:
                warn(
                    "A component has no width in some direction, so its likelihood is "
                    "set by reg_covar and not by the data. Try fewer components, or a "
                    "covariance_type with fewer parameters."
                )
        return self

    def steps(self, X: Data) -> Iterator[MixtureState]:
        """Yield the states of the run that `fit` would keep, from its start."""
        return self._run(check_data(X))[0].replay()

    def predict_proba(self, X: Data) -> Matrix:
        """Return the probability that each row came from each component, eq. (17.6)."""
        return self._e_step(X)[0]

    def predict(self, X: Data) -> Labels:
        """Return each row's most probable component."""
        return self.predict_proba(X).argmax(axis=1)

    def score_samples(self, X: Data) -> Vector:
        """Return the natural logarithm of the density at each row, eq. (17.2)."""
        return self._e_step(X)[1]

    def score(self, X: Data, y: None = None) -> float:
        """Return the mean of `score_samples`."""
        return float(self.score_samples(X).mean())

    def bic(self, X: Data) -> float:
        """Return the Bayesian information criterion, eq. (17.11); lower is better."""
        logs = self.score_samples(X)
        return float(-2 * logs.sum() + self._n_parameters * np.log(len(logs)))

    def aic(self, X: Data) -> float:
        """Return Akaike's information criterion, eq. (17.11); lower is better."""
        return float(-2 * self.score_samples(X).sum() + 2 * self._n_parameters)

    def _e_step(self, X: Data) -> tuple[Matrix, Vector]:
        data, C = self._check_new_data(X), self.mixture_.covariances
        # So many widths away, the squares would overflow, and nothing depends on them.
        reach = 1e130 * np.sqrt((C if C.ndim == 2 else C.diagonal(0, 1, 2)).min(axis=0))
        data = data.clip(
            self.means_.min(axis=0) - reach, self.means_.max(axis=0) + reach
        )
        return e_step(Moments(data), self.mixture_)

    def _run(self, X: Matrix) -> tuple[Run[MixtureState], Mixture]:
        shape = check_option(self.covariance_type, "covariance_type", SHAPES)
        tol = check_real(self.tol, "tol")
        share = check_length(self.reg_covar, "reg_covar")
        if shape in ("full", "tied"):
            k, d = check_integer(self.n_components, "n_components"), X.shape[1]
            purpose = f"covariance_type={shape!r}, for {k} component(s),"
            instead = "Use covariance_type='diag', or fewer features."
            check_matrix_size(k * d, d, purpose, instead, MAX_COVARIANCE_SIDE)
        points, partitions = Moments(X), self._partitions(X)
        floors = np.maximum(share * typical_variances(points, partitions[0]), 1e-300)
        if shape == "spherical":
            floors[:] = floors.mean()
        method = partial(em, points, shape=shape, floors=floors, tol=tol)
        whole = m_step(points, np.ones((len(X), 1)), shape, floors)
        score = partial(restart_score, points=points, whole=whole, floors=floors)
        starts = (np.eye(self.n_components)[:, labels].T for labels in partitions)
        # The diagonal shapes do little but products, which have threads of their own.
        with threads() if shape in ("full", "tied") else nullcontext():
            cells = len(X) * self.n_components
            run = best_run(method, starts, self.max_iter, score, cells=cells)
        return run, whole

    def _partitions(self, X: Matrix) -> list[Labels]:
        init, cap = STARTS[check_option(self.init_params, "init_params", STARTS)]
        if self.means_init is not None:
            init, cap = self.means_init, 0
        k, names = self.n_components, ("X", "n_components", "means_init")
        starts = starting_centers(X, k, init, self.n_init, self.random_state, *names)
        method = kmeans_method(X, k, 1e-4, "auto" if cap else "lloyd")
        ends = (run_once(method, V, cap).last for V in starts)
        distinct: dict[str, Labels] = {}
        for end in ends:
            distinct.setdefault(f"{end.objective:.10e}", end.labels)
        return list(distinct.values())
