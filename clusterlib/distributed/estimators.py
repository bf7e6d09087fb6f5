"""The estimators for Dask arrays. Results with a row per point stay lazy."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.base import Estimator, check_columns, warn_unconverged
from clusterlib.core.distances import squared_distances
from clusterlib.core.iteration import Run, best_run
from clusterlib.distributed import statistics
from clusterlib.distributed.blocks import Blocks, check_block, whole_rows
from clusterlib.fuzzy.cmeans import FuzzyCMeans, update_memberships, warn_if_coinciding
from clusterlib.partitional.kmeans import KMeans
from clusterlib.partitional.lloyd import assign

SAMPLE, ROWS_PER_CLUSTER = 10_000, 30  # the fewest that are fetched to find a start


class OnDask(Estimator):
    """What the two estimators share."""

    n_clusters: int
    init: str | Data
    max_iter: int
    tol: float
    random_state: validation.Seed
    _in_memory: Any

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of a Dask array, and return the estimator."""
        run = self._run(Blocks(X))
        self.cluster_centers_, self.objective_ = run.last.centers, run.last.objective
        self.objective_history_, self.converged_ = run.history, run.converged
        self.n_iter_ = min(len(run.history), run.max_iter)
        if not run.converged:
            warn_unconverged(run.max_iter)
        self.labels_ = self.remember_columns(X).predict(X)
        return self

    def fit_predict(self, X: Data, y: None = None) -> Any:
        """Cluster the rows of X, and return their labels as a lazy Dask array."""
        return self.fit(X).labels_

    def predict(self, X: Data) -> Any:
        """Return the number of each row's nearest centre, as a lazy Dask array."""
        return self._map(assign, X, drop_axis=1, meta=np.empty(0, np.intp))

    def steps(self, X: Data) -> Iterator[statistics.DistributedState]:
        """Yield the states of the run that `fit` would make."""
        return self._run(Blocks(X)).replay()

    def __getstate__(self) -> dict[str, Any]:
        # A lazy result holds the graph that makes it, and with it the data.
        lazy = ("labels_", "memberships_")
        return {name: value for name, value in vars(self).items() if name not in lazy}

    def _weigh(self, on_sample: Any) -> statistics.Weigh:
        return statistics.crisp_weights

    def _run(self, blocks: Blocks) -> Run:
        k = validation.check_integer(self.n_clusters, "n_clusters")
        tol = validation.check_real(self.tol, "tol")
        if isinstance(self.init, str):
            rng = validation.as_generator(self.random_state)
            sample = blocks.sample(max(SAMPLE, ROWS_PER_CLUSTER * k), rng)
            validation.check_n_clusters(k, sample, "the sample of X that init draws")
            model = self._in_memory(**self.get_params()).fit(sample)
            start = model.cluster_centers_
        else:
            model, start = None, validation.check_centers(self.init, k, blocks.d)
        weigh = self._weigh(model)
        method = partial(statistics.alternate, blocks, weigh=weigh, tol=tol)
        return best_run(method, [start], self.max_iter)

    def _map(self, function: Callable[[Matrix], Any], X: Data, **layout: Any) -> Any:
        self.check_fitted()
        check_columns(X := whole_rows(X), self.n_features_in_, [])
        work = partial(_of_distances, function, self.cluster_centers_)
        return X.map_blocks(work, **layout)


def _of_distances(
    function: Callable[[Matrix], Any], centers: Matrix, block: Data, block_info: Any
) -> Any:
    start = block_info[0]["array-location"][0][0]
    points = check_block(block, start) if len(block) else np.empty(block.shape)
    return function(squared_distances(points, centers))


@dataclass(eq=False, repr=False)
class DaskKMeans(OnDask):
    """k-means on a Dask array, by Lloyd's steps on each block.

    Every iteration reads every block, so call ``X.persist()`` first if the workers have
    the memory. It runs on whatever scheduler Dask is set to use.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `clusterlib.KMeans`. Unless `init` gives centres, that estimator is first
        fitted to 10,000 random rows, or 30 per cluster if that is more, and its result
        starts one run on all of them. The sample can miss a rare group.

    Attributes
    ----------
    labels_ : Dask array, shape (n,)
        Each point's nearest centre, computed only when you ask for it. A pickle or a
        copy leaves it out, since it holds the data: use ``predict(X)``.
    cluster_centers_, inertia_, objective_, objective_history_, n_iter_, converged_
        As for `clusterlib.KMeans`.

    Examples
    --------
    >>> import dask.array
    >>> import numpy as np
    >>> from clusterlib.distributed import DaskKMeans
    >>> X = dask.array.from_array(np.array([[0], [1], [2], [10], [11], [12]]), chunks=2)
    >>> model = DaskKMeans(2, init=[[0], [1]]).fit(X)
    >>> model.cluster_centers_.tolist(), model.labels_.compute().tolist()
    ([[1.0], [11.0]], [0, 0, 0, 1, 1, 1])
    """

    n_clusters: int = 8
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 300
    tol: float = 1e-4
    random_state: validation.Seed = None
    _in_memory = KMeans

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of a Dask array, and return the estimator."""
        self.inertia_ = super().fit(X).objective_
        return self


@dataclass(eq=False, repr=False)
class DaskFuzzyCMeans(OnDask):
    """Fuzzy c-means on a Dask array, in the manner of `DaskKMeans`.

    Parameters
    ----------
    n_clusters, m, init, n_init, max_iter, tol, random_state
        As for `clusterlib.FuzzyCMeans`, which finds the start and the default m on a
        sample. With given centres, that default is 2.

    Attributes
    ----------
    memberships_, labels_ : Dask arrays, shapes (n, k) and (n,)
        Not stored, but computed when you ask for them. A pickle or a copy leaves them
        out: use ``predict_proba(X)`` and ``predict(X)``.
    cluster_centers_, m_, objective_, objective_history_, n_iter_, converged_
        As for `clusterlib.FuzzyCMeans`.

    Examples
    --------
    >>> import dask.array
    >>> import numpy as np
    >>> from clusterlib.distributed import DaskFuzzyCMeans
    >>> X = dask.array.from_array(np.array([[0], [1], [2], [10], [11], [12]]), chunks=2)
    >>> DaskFuzzyCMeans(2, init=[[0], [12]]).fit(X).cluster_centers_.round(3).tolist()
    [[0.998], [11.002]]
    """

    n_clusters: int = 3
    m: float | None = None
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 1000
    tol: float = 1e-8
    random_state: validation.Seed = None
    _in_memory = FuzzyCMeans

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of a Dask array, and return the estimator."""
        super().fit(X)
        self.m_ = self._chosen_m
        self.memberships_ = U = self.predict_proba(X)
        warn_if_coinciding((U.T @ U).compute())
        return self

    def predict_proba(self, X: Data) -> Any:
        """Return the (n, k) memberships of the rows of X, as a lazy Dask array."""
        self.check_fitted()
        chunks = whole_rows(X).chunks[0], len(self.cluster_centers_)
        share = partial(update_memberships, m=self.m_)
        return self._map(share, X, chunks=chunks, meta=np.empty((0, 0)))

    def _weigh(self, on_sample: Any) -> statistics.Weigh:
        m = on_sample.m_ if on_sample else 2 if self.m is None else self.m
        self._chosen_m = validation.check_exponent(m, "m", shares=self.n_clusters)
        return partial(statistics.fuzzy_weights, m=self._chosen_m)
