"""Fuzzy c-means (chapter 8)."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix, Weights, divide
from clusterlib.core.base import WeightedClusterer
from clusterlib.core.distances import Measure, squared_distances
from clusterlib.core.iteration import Run, best_run, has_settled
from clusterlib.core.seeding import starting_centers
from clusterlib.core.validation import NEGLIGIBLE, Seed, check_exponent, is_small
from clusterlib.fast.products import Products
from clusterlib.partitional import lloyd


def objective(D2: Matrix, W: Matrix) -> float:
    """Sum the (n, k) squared distances, each times its weight w = uᵐ, eq. (8.2)."""
    return float(np.sum(W * D2))


def update_memberships(D2: Matrix, m: float) -> Matrix:
    """Share each point among the centres, eq. (8.5).

    (n, k) squared distances in, (n, k) memberships out. A point that lies on a centre
    belongs to it wholly, or in equal parts if several centres lie there.
    """
    R = divide(D2.min(axis=1, keepdims=True), D2, by_zero=1) ** (1 / (m - 1))
    return R / R.sum(axis=1, keepdims=True)


def update_centers(X: Matrix, W: Matrix) -> Matrix:
    """Move each centre to the mean of all points, weighted by W, eq. (8.6)."""
    return W.T @ X / W.sum(axis=0)[:, None]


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
    m : float
        The fuzzifier.
    """

    centers: Matrix
    memberships: Matrix = field(repr=False)
    objective: float
    m: float

    @property
    def labels(self) -> Labels:
        """The cluster in which each point has its greatest membership."""
        return self.memberships.argmax(axis=1)


def fuzzy_c_means(
    X: Matrix,
    centers: Matrix,
    m: float,
    tol: float,
    weights: Weights = 1,
    measure: Measure | None = None,
) -> Iterator[FuzzyState]:
    """Alternate the two half-steps, and yield the state after each new membership.

    The run ends when the centres have settled in the sense of eq. (8.7). `measure` may
    offer a faster way from the centres to their squared distances from X.
    """
    while True:
        D2 = measure(centers) if measure else squared_distances(X, centers)
        U = update_memberships(D2, m)
        W = (U.T**m * weights).T
        totals = W.sum(axis=0)
        if totals.min() < NEGLIGIBLE:
            centers = lloyd.refill(X, centers, D2, empty=int(totals.argmin()))
            continue
        J = objective(D2, W)
        yield FuzzyState(centers, U, J, m)
        previous, centers = centers, update_centers(X, W)
        if has_settled(previous, centers, tol * J / (totals.sum() * X.shape[1])):
            return


def move_off_rows(X: Matrix, rows: Matrix, weights: Weights = 1) -> Matrix:
    """Move centres that were drawn from the rows of X by one update of k-means.

    A centre on a row has weight 1 there, which with a large m would hold it fast.
    """
    labels = next(lloyd.lloyd(X, rows)).labels
    return lloyd.update_centers(X, labels, weights)


def count_coinciding(products: Matrix) -> int:
    """Count the clusters whose memberships are within 1% of another's, given UᵀU."""
    lengths2 = products.diagonal()
    gaps2 = lengths2[:, None] + lengths2 - 2 * products
    close = gaps2 <= 0.01**2 * np.maximum.outer(lengths2, lengths2)
    return int(np.sum(close.sum(axis=0) > 1))


def search_fuzzifier(
    m: float | None, k: int, fit: Callable[[float], Run], collapsed: Callable[..., Any]
) -> Run:
    """Return ``fit(m)``, for the m given or else the first that does not collapse.

    `collapsed` judges the last state of a run with k clusters.
    """
    if m is not None:
        return fit(check_exponent(m, "m", shares=k))
    for halvings in range(5):
        run = fit(1 + 0.5**halvings)
        if not collapsed(run.last):
            break
    return run


def warn_if_coinciding(products: Matrix, centres: str = "centres") -> None:
    """Warn if `count_coinciding` finds any."""
    if count := count_coinciding(products):
        validation.warn(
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
    m_: float = field(init=False)
    memberships_: Matrix = field(init=False)

    def run(self, X: Matrix, weights: Weights = 1) -> Run:
        """Return the best run on checked points, and warn if its centres coincide."""
        k, tol = self.n_clusters, validation.check_real(self.tol, "tol")
        measure = None if is_small(X) else Products(X)
        seeding = self.init, self.n_init, self.random_state
        starts = list(starting_centers(X, k, *seeding, weights, measure))
        if isinstance(self.init, str):
            starts = [move_off_rows(X, rows, weights) for rows in starts]
        method = partial(fuzzy_c_means, X, tol=tol, weights=weights, measure=measure)

        def fit(m: float) -> Run:
            return best_run(partial(method, m=m), starts, self.max_iter)

        def products(state: FuzzyState) -> Matrix:
            return (weights * state.memberships.T) @ state.memberships

        run = search_fuzzifier(self.m, k, fit, lambda s: count_coinciding(products(s)))
        warn_if_coinciding(products(run.last))
        return run

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored.

        `sample_weight` is as for `KMeans`. It multiplies each point's weights uᵐ.
        """
        super().fit(X, y, sample_weight)
        if len(self.memberships_) < len(self.labels_):  # rows of weight 0 were left out
            self.memberships_ = self.predict_proba(X)
        return self

    def predict_proba(self, X: Data) -> Matrix:
        """Return the (n, k) memberships of new points, eq. (8.5).

        The name is scikit-learn's. Memberships sum to 1, but are not probabilities.
        """
        return update_memberships(self.costs(self.check_new_data(X)), self.m_)

    def score(self, X: Data, y: None = None, sample_weight: Data = None) -> float:
        """Return minus the objective of X about the centres: higher is better."""
        X, weights = validation.check_weights(self.check_new_data(X), sample_weight)
        U = update_memberships(D2 := self.costs(X), self.m_)
        return -objective(D2, (U.T**self.m_ * weights).T)
