"""The k-means estimator (chapter 2), and its choice of algorithm."""

import sys
from contextlib import nullcontext
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib.core.arrays import Data, Labels, Matrix, Weights
from clusterlib.core.base import WeightedClusterer
from clusterlib.core.iteration import Run, best_run
from clusterlib.core.seeding import starting_centers
from clusterlib.core.validation import (
    Seed,
    check_option,
    check_real,
    check_weights,
    is_small,
)
from clusterlib.fast.products import Products, nearest_centers
from clusterlib.fast.threads import cores
from clusterlib.partitional.hamerly import hamerly
from clusterlib.partitional.lloyd import lloyd


class NearestCenter(WeightedClusterer):
    """An estimator that gives each point to the nearest of its centres."""

    @property
    def inertia_(self) -> float:
        """The SSE."""
        return self.objective_

    def predict(self, X: Data) -> Labels:
        """Return the number of each row's nearest centre."""
        return nearest_centers(self.check_new_data(X), self.cluster_centers_)[0]

    def transform(self, X: Data) -> Data:
        """Return the (n, k) distances from the rows of X to the centres."""
        D = np.sqrt(self.costs(self.check_new_data(X)))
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
        self.check_fitted()
        prefix, k = type(self).__name__.lower(), len(self.cluster_centers_)
        return np.array([f"{prefix}{c}" for c in range(k)], dtype=object)

    def fit_transform(
        self, X: Data, y: None = None, sample_weight: Data = None
    ) -> Data:
        """Cluster the rows of X, and return their distances to the centres."""
        return self.fit(X, sample_weight=sample_weight).transform(X)

    def score(self, X: Data, y: None = None, sample_weight: Data = None) -> float:
        """Return minus the SSE of X about the centres, so that higher is better."""
        X, weights = check_weights(self.check_new_data(X), sample_weight)
        _, errors = nearest_centers(X, self.cluster_centers_)
        return -float(np.sum(weights * errors))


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
        skips the points that cannot move. "auto" takes the second beyond 1,000 rows or
        100 features.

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

    def run(self, X: Matrix, weights: Weights = 1) -> Run:
        """Return the best run on checked points."""
        tol, algorithm = check_real(self.tol, "tol"), self.algorithm
        if check_option(algorithm, "algorithm", ["auto", "lloyd", "hamerly"]) == "auto":
            algorithm = "lloyd" if is_small(X) else "hamerly"
        products = Products(X) if algorithm == "hamerly" else None
        method = partial(hamerly, products) if products else partial(lloyd, X)
        k, seed = self.n_clusters, self.random_state
        starts = starting_centers(X, k, self.init, self.n_init, seed, weights, products)
        method = partial(method, tol=tol, weights=weights)
        with cores() if products else nullcontext():
            return best_run(method, starts, self.max_iter)
