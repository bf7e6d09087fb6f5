"""k-means from a few points at a time (chapter 20)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from math import ceil
from typing import Self

import numpy as np
from numpy.random import Generator

from clusterlib._old.arrays import Counts, Data, Labels, Matrix, divide
from clusterlib._old.checks import check_data
from clusterlib._old.driver import Run, run_once, warn_unsettled
from clusterlib._old.euclidean import nearest_centers
from clusterlib._old.means import cluster_sums
from clusterlib._old.parallel import threads
from clusterlib._old.parameters import check_integer, check_n_clusters, count_distinct
from clusterlib._old.seeding import (
    ROWS_PER_CLUSTER,
    Seed,
    as_generator,
    check_centers,
    random_rows,
)
from clusterlib._old.weights import RowSampler, Weights, check_weights
from clusterlib.partitional.kmeans import KMeans, NearestCenter, kmeans_method


def absorb(
    batch: Matrix,
    labels: Labels,
    centers: Matrix,
    counts: Counts,
    weights: Weights = None,
) -> tuple[Matrix, Counts]:
    """Make each centre the mean of all points that it was ever given, eq. (20.8)."""
    counts = counts + np.bincount(labels, weights, minlength=len(centers))
    offsets = batch - centers.take(labels, axis=0)
    pulls = cluster_sums(offsets, labels, len(centers), weights)
    return centers + divide(pulls, counts[:, None], by_zero=0), counts


@dataclass(frozen=True, eq=False)
class MiniBatchState:
    """The moment after one batch.

    Attributes
    ----------
    centers : ndarray, shape (k, d)
        The centres.
    counts : ndarray, shape (k,)
        How many points each has been given so far.
    labels : ndarray, shape (batch size,)
        The centres that the batch's points were given to.
    objective : float
        Their mean squared distance from those centres, before these moved.
    """

    centers: Matrix
    counts: Counts
    labels: Labels = field(repr=False)
    objective: float


def mini_batch_step(
    batch: Matrix, centers: Matrix, counts: Counts, weights: Weights = None
) -> MiniBatchState:
    """Assign one batch, and move the centres towards its points."""
    labels, errors = nearest_centers(batch, centers)
    centers, counts = absorb(batch, labels, centers, counts, weights)
    return MiniBatchState(
        centers, counts, labels, float(np.average(errors, weights=weights))
    )


def mini_batches(
    X: Matrix,
    centers: Matrix,
    size: int,
    patience: int,
    seed: int,
    weights: Weights = None,
) -> Iterator[MiniBatchState]:
    """Take random batches, until their smoothed error sets no record for a while."""
    sampler = RowSampler(X, weights)  # the draws carry the weights
    rng, counts = np.random.default_rng(seed), np.zeros(len(centers), np.intp)
    smoothed, record, waited = None, np.inf, 0
    while waited < patience:
        batch = X.take(sampler.draw(size, rng), axis=0)
        yield (state := mini_batch_step(batch, centers, counts))
        centers, counts, error = state.centers, state.counts, state.objective
        smoothed = error if smoothed is None else 0.9 * smoothed + 0.1 * error
        record, waited = (smoothed, 0) if smoothed < record else (record, waited + 1)


@dataclass(eq=False, repr=False)
class MiniBatchKMeans(NearestCenter):
    """Approximate k-means from small batches, also of data larger than memory.

    Parameters
    ----------
    n_clusters, init, random_state
        As for `KMeans`.
    n_init : int, default 3
        The start is the best of this many runs of `KMeans` on a random sample, of three
        batches or 30 points per cluster if that is more. It can miss a rare group.
    max_iter : int, default 100
        The most passes' worth of batches in `fit`. A pass has as many draws as there
        are rows, or copies of rows if the weights are whole numbers.
    batch_size : int, default 1024
        The points in each batch of `fit`.
    max_no_improvement : int, default 10
        `fit` ends when this many batches in a row have not lowered the smoothed error.

    Attributes
    ----------
    cluster_centers_ : ndarray, shape (k, d)
        The centres.
    counts_ : ndarray, shape (k,)
        How many points each centre has been given, counted by their weights.
    labels_, inertia_, objective_
        As for `KMeans`, for the table last passed to `fit` or `partial_fit`.
    objective_history_ : ndarray
        Each batch's mean squared error, in the last call.
    n_steps_ : int
        The batches taken so far.
    n_iter_, converged_
        The passes' worth of batches in `fit`, and whether they were enough. After
        `partial_fit` they are 1 and False.
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> from clusterlib import MiniBatchKMeans
    >>> model = MiniBatchKMeans(2, init=[[0], [12]])
    >>> for chunk in ([[0], [1], [10]], [[2], [11], [12]]):
    ...     model = model.partial_fit(chunk)
    >>> model.cluster_centers_.tolist(), model.counts_.tolist()
    ([[1.0], [11.0]], [3, 3])
    """

    n_clusters: int = 8
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 3
    max_iter: int = 100
    batch_size: int = 1024
    max_no_improvement: int = 10
    random_state: Seed = None

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X from random batches. `y` is ignored.

        `sample_weight` is as for `KMeans`. Rows are drawn in proportion to it.
        """
        data, k = check_data(X), self.n_clusters
        rows, weights = check_weights(data, sample_weight, k)
        with threads():
            run, n = self._run(rows, weights)
            final = next(kmeans_method(rows, k, 0, weights=weights)(run.last.centers))
        self._remember_columns(X, data)
        self._record(run)
        kept = (final.centers == run.last.centers).all(axis=1)  # or it was refilled
        self.cluster_centers_, self.counts_ = final.centers, run.last.counts * kept
        self.labels_, self.n_steps_ = final.labels, len(run.history)
        self.inertia_ = self.objective_ = final.objective
        self.n_iter_ = ceil(self.n_steps_ / ceil(n / self.batch_size))
        if weights is not None:  # `partial_fit` will add weights, not draws
            self.counts_ = self.counts_ * (weights.sum() / n)
        if len(rows) < len(data):
            self.labels_ = self.predict(data)
        return self

    def partial_fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Take the rows of X as one more batch. The first call also finds a start.

        Every chunk should be like a random sample of the whole. Chunks in the order of
        a sorted file give poor centres; chapter 20 shows why. `sample_weight` is as for
        `KMeans`, on one scale for all chunks.
        """
        if hasattr(self, "counts_"):
            data, k = self._check_new_data(X), len(self.counts_)
            if self.n_clusters != k:
                raise ValueError(
                    f"n_clusters was {k} for the earlier chunks. Start a new model."
                )
            rows, weights = check_weights(data, sample_weight)
            state = mini_batch_step(rows, self.cluster_centers_, self.counts_, weights)
        else:
            data, k = (
                check_data(X),
                self.n_clusters if isinstance(self.init, str) else 1,
            )
            rows, weights = check_weights(data, sample_weight, k)
            start = self._start(rows, weights, as_generator(self.random_state))
            state = mini_batch_step(rows, start, np.zeros(len(start), np.intp), weights)
            self._remember_columns(X, data)
            self.n_steps_ = 0
        self.labels_, errors = nearest_centers(data, state.centers)
        self.cluster_centers_, self.counts_ = state.centers, state.counts
        self.n_steps_ += 1
        if weights is not None:
            errors = errors * np.asarray(sample_weight, float)
        self.inertia_ = self.objective_ = float(errors.sum())
        self.objective_history_ = np.array([state.objective])
        self.n_iter_, self.converged_ = 1, False
        return self

    def steps(self, X: Data, sample_weight: Data = None) -> Iterator[MiniBatchState]:
        """Yield the state after each batch that `fit` would take."""
        return self._run(*check_weights(check_data(X), sample_weight, self.n_clusters))[
            0
        ].replay()

    def _run(self, X: Matrix, weights: Weights) -> tuple[Run[MiniBatchState], int]:
        check_n_clusters(self.n_clusters, X)
        rng = as_generator(self.random_state)
        size, n = check_integer(self.batch_size, "batch_size"), RowSampler(X, weights).n
        patience = check_integer(self.max_no_improvement, "max_no_improvement")
        most = check_integer(self.max_iter, "max_iter") * ceil(n / size)
        seed = int(rng.integers(2**31))
        method = partial(
            mini_batches, X, size=size, patience=patience, seed=seed, weights=weights
        )
        run = run_once(method, self._start(X, weights, rng), most - 1)
        if not run.converged:
            warn_unsettled(self.max_iter, "Raise max_iter.")
        return run, n

    def _start(self, X: Matrix, weights: Weights, rng: Generator) -> Matrix:
        k = check_integer(self.n_clusters, "n_clusters")
        if not isinstance(self.init, str):
            return check_centers(self.init, k, X.shape[1])
        size = max(
            3 * check_integer(self.batch_size, "batch_size"), ROWS_PER_CLUSTER * k
        )
        sample = random_rows(X, size, rng, weights)
        if count_distinct(sample, up_to=k) == k:
            X, weights = sample, None
        check_n_clusters(k, X, or_else="give a larger first chunk, or centres as init")
        model = KMeans(
            k, init=self.init, n_init=self.n_init, tol=0.01, random_state=rng
        )
        return model.fit(X, sample_weight=weights).cluster_centers_
