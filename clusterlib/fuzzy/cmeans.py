"""Fuzzy c-means (chapter 8)."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import Self, TypeVar

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix, divide, inner
from clusterlib._old.base import WeightedClusterer
from clusterlib._old.checks import check_data
from clusterlib._old.driver import Run, best_run, has_settled, warn_unsettled
from clusterlib._old.euclidean import distances_from
from clusterlib._old.limits import WEIGHTLESS
from clusterlib._old.means import cluster_means, weighted_means
from clusterlib._old.parameters import check_exponent, check_real
from clusterlib._old.seeding import Seed, starting_centers
from clusterlib._old.warn import warn
from clusterlib._old.weights import Weights, check_weights, weighted
from clusterlib.partitional.lloyd import lloyd, refill

Fit = TypeVar("Fit")


def objective(D2: Matrix, W: Matrix) -> float:
    """Sum the (n, k) squared distances, each times its weight w = uᵐ, eq. (8.2)."""
    return inner(W, D2)


def update_memberships(D2: Matrix, m: float) -> Matrix:
    """Share each point among the centres, eq. (8.5).

    (n, k) squared distances in, (n, k) memberships out. A point that lies on a centre
    belongs to it wholly, or in equal parts if several centres lie there.
    """
    U = divide(D2.min(axis=1, keepdims=True), D2, by_zero=1)
    U **= 1 / (m - 1)
    U /= U.sum(axis=1, keepdims=True)
    return U


def update_centers(X: Matrix, W: Matrix) -> Matrix:
    """Move each centre to the mean of all points, weighted by W, eq. (8.6)."""
    return weighted_means(X, W)


@dataclass(frozen=True, eq=False)
class FuzzyState:
    """One moment of fuzzy c-means.

    Attributes
    ----------
    centers : ndarray, shape (k, d)
        The centres.
    memberships : ndarray, shape (n, k)
        The best memberships for these centres.
    objective : float
        The objective of both, eq. (8.2).
    """

    centers: Matrix
    memberships: Matrix = field(repr=False)
    objective: float

    @cached_property
    def labels(self) -> Labels:
        """The cluster in which each point has its greatest membership."""
        return self.memberships.argmax(axis=1)


def fuzzy_c_means(
    X: Matrix, centers: Matrix, m: float, tol: float, weights: Weights = None
) -> Iterator[FuzzyState]:
    """Alternate the two half-steps, and yield the state after each new membership.

    The run ends when the centres have settled in the sense of eq. (8.7).
    """
    squared_distances_to = distances_from(X)
    while True:
        D2 = squared_distances_to(centers)
        U = update_memberships(D2, m)
        W = weighted(U**m, weights)
        totals = W.sum(axis=0)
        if totals.min() < WEIGHTLESS:
            centers = refill(X, centers, D2, empty=int(totals.argmin()))
            continue
        J = objective(D2, W)
        yield FuzzyState(centers, U, J)
        previous, centers = centers, update_centers(X, W)
        if has_settled(previous, centers, tol * J / (totals.sum() * X.shape[1])):
            return


def fuzzy_starts(
    X: Matrix,
    k: int,
    init: str | Data,
    n_init: int,
    seed: Seed,
    name: str = "X",
    weights: Weights = None,
) -> Iterator[Matrix]:
    """Yield starting centres. Drawn rows move to the means of the points nearest them.

    A centre on a row has weight 1 there, which with a large m would hold it fast.
    """
    starts = starting_centers(X, k, init, n_init, seed, name, weights=weights)
    if not isinstance(init, str):
        return starts
    return (cluster_means(X, next(lloyd(X, rows)).labels, weights) for rows in starts)


def fuzzifiers(m: float | None, k: int) -> list[float]:
    """Return the values of m to try in turn, for as long as centres coincide."""
    if m is None:
        return [1 + 0.5**halvings for halvings in range(5)]
    return [check_exponent(m, "m", shares=k)]


def search_fuzzifier(
    m: float | None, k: int, fit: Callable[[float], tuple[Fit, bool]]
) -> tuple[Fit, float]:
    """Return a fit and its m: the m given, or else the first that does not collapse.

    ``fit(m)`` returns its result, and whether that has collapsed.
    """
    for candidate in fuzzifiers(m, k):
        result, collapsed = fit(candidate)
        if not collapsed:
            break
    return result, candidate


def count_coinciding(products: Matrix) -> int:
    """Count the clusters whose memberships are within 1% of another's, given UᵀU."""
    lengths2 = products.diagonal()
    gaps2 = lengths2[:, None] + lengths2 - 2 * products
    close = gaps2 <= 0.01**2 * np.maximum.outer(lengths2, lengths2)
    return int(np.sum(close.sum(axis=0) > 1))


def warn_if_coinciding(products: Matrix, centres: str = "centres") -> None:
    """Warn if `count_coinciding` finds any."""
    if count := count_coinciding(products):
        warn(
            f"{count} of the {len(products)} {centres} coincide, so there are fewer "
            "clusters than asked for. Lower m or n_clusters, or use fewer "
            "features. Chapter 8 explains why centres collapse."
        )


@dataclass(eq=False, repr=False)
class FuzzyCMeans(WeightedClusterer):
    """Find k centres, and the degree to which each point belongs to each.

    Parameters
    ----------
    n_clusters : int, default 3
        The number of clusters, k; at most the number of distinct points.
    m : float, optional
        The fuzzifier, above 1. Near 1 the method is k-means; the larger it is, the more
        evenly each point is shared. Many features call for a smaller one, eq. (8.9).
        The default is 2, unless centres then coincide; if so, m − 1 is halved until
        they do not, at most four times.
    init : {"k-means++", "random"} or array of shape (k, d), default "k-means++"
        How to draw the starting centres from the rows, or the centres themselves.
        Drawn centres first move to the mean of the points nearest to them.
    n_init : int, default 10
        The number of starts. The run with the least objective is kept. Given centres
        are one start.
    max_iter : int, default 1000
        The most updates of the centres in one run.
    tol : float, default 1e-8
        A run ends when the centres' squared moves sum to at most `tol` times the
        variance within clusters, eq. (8.7).
    random_state : int, Generator or RandomState, optional
        A seed makes the result repeatable.

    Attributes
    ----------
    cluster_centers_ : ndarray, shape (k, d)
        The centres.
    m_ : float
        The fuzzifier that was used.
    memberships_ : ndarray, shape (n, k)
        Each point's memberships, which sum to 1.
    labels_ : ndarray, shape (n,)
        The cluster of each point's greatest membership.
    objective_, objective_history_, n_iter_, converged_
        As for `KMeans`, with the objective of eq. (8.2).
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Warns
    -----
    UserWarning
        If centres end in the same place, so that there are fewer than k clusters.

    Examples
    --------
    >>> from clusterlib import FuzzyCMeans
    >>> X = [[0], [1], [2], [10], [11], [12]]
    >>> model = FuzzyCMeans(2, init=[[0], [12]]).fit(X)
    >>> model.cluster_centers_.round(3).tolist()
    [[0.998], [11.002]]
    >>> model.predict_proba([[4], [6]]).round(2).tolist()
    [[0.84, 0.16], [0.5, 0.5]]
    """

    n_clusters: int = 3
    m: float | None = None
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 1000
    tol: float = 1e-8
    random_state: Seed = None

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored.

        `sample_weight` is as for `KMeans`. It multiplies each point's weights uᵐ.
        """
        data = check_data(X)
        run, self.m_ = self._run(data, sample_weight)
        self._remember_columns(X, data)
        self._record(run)
        self.cluster_centers_ = run.last.centers
        self.memberships_ = run.last.memberships
        if len(self.labels_) < len(data):  # the run left out the rows of weight 0
            self.memberships_ = self.predict_proba(data)
            self.labels_ = self.memberships_.argmax(axis=1)
        return self

    def steps(self, X: Data, sample_weight: Data = None) -> Iterator[FuzzyState]:
        """Yield the states of the run that `fit` would keep, from its start.

        They leave out any rows of weight 0.
        """
        return self._run(check_data(X), sample_weight)[0].replay()

    def predict_proba(self, X: Data) -> Matrix:
        """Return the (n, k) memberships of new points, eq. (8.5).

        The name is scikit-learn's. Memberships sum to 1, but are not probabilities.
        """
        D2 = distances_from(self._check_new_data(X))(self.cluster_centers_)
        return update_memberships(D2, self.m_)

    def predict(self, X: Data) -> Labels:
        """Return the cluster of each row's greatest membership: its nearest centre."""
        return self.predict_proba(X).argmax(axis=1)

    def score(self, X: Data, y: None = None, sample_weight: Data = None) -> float:
        """Return minus the objective of X about the centres: higher is better."""
        X, weights = check_weights(self._check_new_data(X), sample_weight)
        D2, m = distances_from(X)(self.cluster_centers_), self.m_
        return -objective(D2, weighted(update_memberships(D2, m) ** m, weights))

    def _run(self, X: Matrix, sample_weight: Data) -> tuple[Run[FuzzyState], float]:
        k, tol = self.n_clusters, check_real(self.tol, "tol")
        X, weights = check_weights(X, sample_weight, k)
        starts = list(
            fuzzy_starts(X, k, self.init, self.n_init, self.random_state, "X", weights)
        )
        cells = len(X) * (k + X.shape[1])

        def fit(m: float) -> tuple[tuple[Run[FuzzyState], Matrix], bool]:
            method = partial(fuzzy_c_means, X, m=m, tol=tol, weights=weights)
            run = best_run(method, starts, self.max_iter, cells=cells, quiet=True)
            products = run.last.memberships.T @ weighted(run.last.memberships, weights)
            return (run, products), count_coinciding(products) > 0

        (run, products), m = search_fuzzifier(self.m, k, fit)
        if not run.converged:
            warn_unsettled(self.max_iter)
        warn_if_coinciding(products)
        return run, m
