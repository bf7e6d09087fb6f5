"""The Gaussian mixture estimator: its starts, its floor and its scores (chapter 17)."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import partial

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix, Vector
from clusterlib.core.base import Clusterer
from clusterlib.core.iteration import Run, best_run, run_once
from clusterlib.core.seeding import starting_centers
from clusterlib.core.validation import Seed, check_option, is_small
from clusterlib.fast.products import Products
from clusterlib.partitional.em import Mixture, MixtureState, e_step, em, m_step
from clusterlib.partitional.gaussians import SHAPES, raise_to_floor, regularize
from clusterlib.partitional.hamerly import hamerly
from clusterlib.partitional.lloyd import lloyd, update_centers

# The seeding, and the most iterations of k-means after it.
STARTS = {
    "kmeans": ("k-means++", 20),
    "k-means++": ("k-means++", 0),
    "random_from_data": ("random", 0),
}


def typical_variances(X: Matrix, labels: Labels) -> Vector:
    """Return each feature's variance within clusters, or a stand-in where that is 0."""
    within = np.mean((X - update_centers(X, labels)[labels]) ** 2, axis=0)
    overall, rounding = X.var(axis=0), (1e-13 * abs(X).max(axis=0)) ** 2
    overall = np.where(overall > rounding, overall, overall.max() or 1)
    return np.where(within > rounding, within, overall)


def restart_score(
    state: MixtureState, X: Matrix, whole: Mixture, floors: Vector
) -> float:
    """Return a run's objective, with each collapsed component regularised first.

    `whole` is one Gaussian for all points. Where it is flat too, nothing collapsed.
    """
    mixture, k = state.mixture, len(state.mixture.weights)
    if mixture.n_floored <= k * whole.n_floored:
        return state.objective
    C, sizes = mixture.covariances.copy(), mixture.weights * len(X)
    for c in range(k):
        if raise_to_floor(C[[c]], 1.001 * floors)[1] > whole.n_floored:
            C[c] = regularize(C[c], sizes[c], whole.covariances[0], k)
    regularised = replace(mixture, covariances=raise_to_floor(C, floors)[0])
    return -float(e_step(X, regularised)[1].mean())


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

    def run(self, X: Matrix) -> Run:
        """Return the best run on checked points, and warn if it has collapsed."""
        shape = check_option(self.covariance_type, "covariance_type", SHAPES)
        tol = validation.check_real(self.tol, "tol")
        share = validation.check_length(self.reg_covar, "reg_covar")
        k, d = (
            validation.check_n_clusters(self.n_components, X, "X", "n_components"),
            X.shape[1],
        )
        if shape in ("full", "tied"):
            purpose, instead = (
                f"covariance_type={shape!r}",
                "Use covariance_type='diag'.",
            )
            validation.check_matrix_size(k * d, d, purpose, instead, side=10_000)
        partitions = self._partitions(X, k)
        X = np.asfortranarray(X)  # NumPy is slow along short rows
        floors = np.maximum(share * typical_variances(X, partitions[0]), 1e-300)
        floors = np.full(d, floors.mean()) if shape == "spherical" else floors
        whole = m_step(X, np.ones((len(X), 1)), shape, floors)
        method = partial(em, X, shape=shape, floors=floors, tol=tol)
        score = partial(restart_score, X=X, whole=whole, floors=floors)
        starts = (np.eye(k)[:, labels].T for labels in partitions)
        run = best_run(method, starts, self.max_iter, score)
        mixture = run.last.mixture
        is_alone = k > 1 and mixture.weights.min() * len(X) < 1.5
        if mixture.n_floored > (0 if is_alone else k * whole.n_floored):
            validation.warn(
                "A component has no width in some direction, so its likelihood is set "
                "by reg_covar and not by the data. Try fewer components, or a "
                "covariance_type with fewer parameters."
            )
        return run

    def record(self, run: Run) -> None:
        """Store the results of a run under scikit-learn's names."""
        super().record(run)
        del vars(self)["responsibilities_"]  # n × k, and `predict_proba` has them
        self.mixture_ = mixture = run.last.mixture
        self.weights_, C, shape = (
            mixture.weights,
            mixture.covariances,
            self.covariance_type,
        )
        self.means_ = self.cluster_centers_ = mixture.means
        self.covariances_ = {"tied": C[0], "spherical": C[:, 0]}.get(shape, C)
        k, d = self.means_.shape
        self._n_parameters = k - 1 + k * d + SHAPES[shape](k, d)

    def costs(self, X: Matrix) -> Matrix:
        """Return minus the responsibilities, so that the most probable costs least."""
        return -e_step(X, self.mixture_)[0]

    def predict_proba(self, X: Data) -> Matrix:
        """Return the probability that each row came from each component, eq. (17.6)."""
        return e_step(self.check_new_data(X), self.mixture_)[0]

    def score_samples(self, X: Data) -> Vector:
        """Return the natural logarithm of the density at each row, eq. (17.2)."""
        return e_step(self.check_new_data(X), self.mixture_)[1]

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

    def _partitions(self, X: Matrix, k: int) -> list[Labels]:
        init: Data
        init, cap = STARTS[check_option(self.init_params, "init_params", STARTS)]
        if (means := self.means_init) is not None:
            init, cap = validation.check_centers(means, k, X.shape[1], "means_init"), 0
        products = None if is_small(X) else Products(X)
        method = partial(hamerly, products) if products else partial(lloyd, X)
        distinct: dict[str, Labels] = {}
        for V in starting_centers(
            X, k, init, self.n_init, self.random_state, 1, products
        ):
            end = run_once(partial(method, tol=1e-4), V, cap).last
            distinct.setdefault(f"{end.objective:.10e}", end.labels)
        return list(distinct.values())
