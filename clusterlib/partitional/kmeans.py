"""The k-means estimator (chapter 2), and its choice of algorithm."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix
from clusterlib._old.base import WeightedClusterer
from clusterlib._old.checks import check_data
from clusterlib._old.driver import Run, best_run
from clusterlib._old.euclidean import nearest_centers, squared_distances
from clusterlib._old.parallel import threads
from clusterlib._old.parameters import check_option, check_real
from clusterlib._old.rough import RoughPoints
from clusterlib._old.seeding import Seed, starting_centers
from clusterlib._old.weights import Weights, check_weights, weighted
from clusterlib.partitional.hamerly import hamerly
from clusterlib.partitional.lloyd import KMeansState, lloyd

BOUNDS_PAY = 20_000  # cells of X and of the distances; below it, the calls cost more


def kmeans_method(
    X: Matrix, k: int, tol: float, algorithm: str = "auto", weights: Weights = None
) -> Callable[[Matrix], Iterator[KMeansState]]:
    """Return a function from starting centres to the states of a run on X."""
    if check_option(algorithm, "algorithm", ["auto", "lloyd", "hamerly"]) == "auto":
        algorithm = "hamerly" if len(X) * (k + X.shape[1]) > BOUNDS_PAY else "lloyd"
    if algorithm == "lloyd":
        return partial(lloyd, X, tol=tol, weights=weights)
    return partial(hamerly, RoughPoints(X), tol=tol, weights=weights)


class NearestCenter(WeightedClusterer):
    """An estimator that gives each point to the nearest of its centres."""

    cluster_centers_: Matrix

    def predict(self, X: Data) -> Labels:
        """Return the number of each row's nearest centre."""
        return nearest_centers(self._check_new_data(X), self.cluster_centers_)[0]

    def transform(self, X: Data) -> Data:
        """Return the (n, k) distances from the rows of X to the centres."""
        D = np.sqrt(squared_distances(self._check_new_data(X), self.cluster_centers_))
        sklearn = sys.modules.get("sklearn")  # if it is not loaded, nothing is set
        output = sklearn.get_config()["transform_output"] if sklearn else "default"
        output = getattr(self, "_sklearn_output_config", {}).get("transform", output)
        if output == "default":
            return D
        from sklearn.preprocessing import FunctionTransformer

        names = self.get_feature_names_out()
        frame = FunctionTransformer(lambda _: D, feature_names_out=lambda *_: names)
        return frame.set_output(transform=output).transform(X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Make `transform` return a "pandas" or "polars" frame. Needs scikit-learn."""
        if transform is not None:  # the name is the one that `clone` copies
            self._sklearn_output_config = {"transform": transform}
        return self

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        """Name the columns of `transform` by the class and the centre: "kmeans0", …."""
        self._check_fitted()
        prefix, k = type(self).__name__.lower(), len(self.cluster_centers_)
        return np.array([f"{prefix}{c}" for c in range(k)], dtype=object)

    def fit_transform(
        self, X: Data, y: None = None, sample_weight: Data = None
    ) -> Data:
        """Cluster the rows of X, and return their distances to the centres."""
        return self.fit(X, sample_weight=sample_weight).transform(X)

    def score(self, X: Data, y: None = None, sample_weight: Data = None) -> float:
        """Return minus the SSE of X about the centres, so that higher is better."""
        X, weights = check_weights(self._check_new_data(X), sample_weight)
        _, errors = nearest_centers(X, self.cluster_centers_)
        return -float(weighted(errors, weights).sum())


@dataclass(eq=False, repr=False)
class KMeans(NearestCenter):
    """Find k centres that make the sum of squared errors (SSE) small.

    Parameters
    ----------
    n_clusters : int, default 8
        The number of clusters, k; at most the number of distinct points.
    init : {"k-means++", "random"} or array of shape (k, d), default "k-means++"
        How to draw the starting centres from the rows, or the centres themselves.
    n_init : int, default 10
        The number of starts. The run with the least SSE is kept. Given centres are
        one start.
    max_iter : int, default 300
        The most updates of the centres in one run.
    tol : float, default 1e-4
        A run ends when the centres' squared moves sum to at most `tol` times the
        variance within clusters, eq. (2.6). With 0 it ends when nothing moves.
    random_state : int, Generator or RandomState, optional
        A seed makes the result repeatable.
    algorithm : {"auto", "lloyd", "hamerly"}, default "auto"
        Lloyd's algorithm of chapter 2, or chapter 20's, which takes the same steps but
        skips the points that cannot move. "auto" takes the second for all but small
        tables, where the first is faster.

    Attributes
    ----------
    cluster_centers_ : ndarray, shape (k, d)
        The centres.
    labels_ : ndarray, shape (n,)
        Each point's nearest centre. No cluster is empty.
    inertia_ : float
        The SSE, with each point counted by its weight.
    objective_ : float
        The same, under the name that all iterative methods share.
    objective_history_ : ndarray
        The SSE of each state of the best run, beginning with its start.
    n_iter_ : int
        The updates in the best run, counting the last, which found it settled.
    converged_ : bool
        Whether the best run settled within `max_iter` updates.
    n_features_in_ : int
        The number of columns that `fit` saw.
    feature_names_in_ : ndarray, shape (d,)
        Their names, if X was a data frame.

    Examples
    --------
    >>> from clusterlib import KMeans
    >>> X = [[0], [1], [2], [10], [11], [12]]
    >>> model = KMeans(2, init=[[0], [1]]).fit(X)
    >>> model.cluster_centers_.tolist(), model.inertia_
    ([[1.0], [11.0]], 4.0)
    >>> model.predict([[4], [9]])
    array([0, 1])
    >>> [round(state.objective, 2) for state in model.steps(X)]
    [303.0, 50.32, 4.0]
    """

    n_clusters: int = 8
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 300
    tol: float = 1e-4
    random_state: Seed = None
    algorithm: str = "auto"

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored.

        `sample_weight` has one number per row, none negative. A row of weight 3 counts
        as three copies of it. A row of weight 0 moves no centre, but gets a label.
        """
        data = check_data(X)
        run = self._run(data, sample_weight)
        self._remember_columns(X, data)
        self._record(run)
        self.cluster_centers_, self.inertia_ = run.last.centers, run.last.objective
        if len(self.labels_) < len(data):  # the run left out the rows of weight 0
            self.labels_ = self.predict(data)
        return self

    def steps(self, X: Data, sample_weight: Data = None) -> Iterator[KMeansState]:
        """Yield the states of the run that `fit` would keep, from its start.

        They leave out any rows of weight 0.
        """
        return self._run(check_data(X), sample_weight).replay()

    def _run(self, X: Matrix, sample_weight: Data) -> Run[KMeansState]:
        k, tol = self.n_clusters, check_real(self.tol, "tol")
        X, weights = check_weights(X, sample_weight, k)
        with threads():
            starts = starting_centers(
                X, k, self.init, self.n_init, self.random_state, weights=weights
            )
            method = kmeans_method(X, k, tol, self.algorithm, weights)
            return best_run(
                method, starts, self.max_iter, cells=len(X) * (k + X.shape[1]) // 4
            )
