"""k-means from a few points at a time (chapter 20)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from math import ceil
from typing import Self

import numpy as np
from numpy.random import Generator

from clusterlib.core import validation
from clusterlib.core.arrays import Counts, Data, Labels, Matrix, Weights, divide
from clusterlib.core.base import warn_unconverged
from clusterlib.core.distances import squared_distances
from clusterlib.core.iteration import Run, run_once
from clusterlib.core.seeding import draw_rows, number_copies, random_rows
from clusterlib.core.validation import Seed, check_data, check_integer, check_weights
from clusterlib.fast.products import nearest_centers
from clusterlib.partitional.kmeans import KMeans, NearestCenter
from clusterlib.partitional.lloyd import assign, refill, sse


def absorb(
    batch: Matrix, labels: Labels, centers: Matrix, counts: Counts, weights: Weights = 1
) -> tuple[Matrix, Counts]:
    """Make each centre the mean of all points that it was ever given, eq. (20.8)."""
    W = weights * (labels == np.arange(len(centers))[:, None])
    counts = counts + W.sum(axis=1)
    pulls = W @ (batch - centers[labels])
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
    batch: Matrix, centers: Matrix, counts: Counts, weights: Weights = 1
) -> MiniBatchState:
    """Assign one batch, and move the centres towards its points."""
    D2 = squared_distances(batch, centers)
    labels = assign(D2)
    error = sse(D2, labels, weights) / (len(batch) * np.mean(weights))
    return MiniBatchState(
        *absorb(batch, labels, centers, counts, weights), labels, error
    )


def mini_batches(
    X: Matrix,
    centers: Matrix,
    size: int,
    patience: int,
    seed: int,
    weights: Weights = 1,
) -> Iterator[MiniBatchState]:
    """Take random batches, until their smoothed error sets no record for a while."""
    ends = number_copies(X, weights)  # the draws carry the weights
    rng, counts = np.random.default_rng(seed), np.zeros(len(centers), np.intp)
    smoothed, record, waited = None, np.inf, 0
    while waited < patience:
        batch = X.take(draw_rows(ends, size, rng), axis=0)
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

    def run(self, X: Matrix, weights: Weights = 1) -> Run:
        """Return one run on checked points. Its limit counts batches, not passes."""
        validation.check_n_clusters(self.n_clusters, X)
        rng = validation.as_generator(self.random_state)
        size = check_integer(self.batch_size, "batch_size")
        patience = check_integer(self.max_no_improvement, "max_no_improvement")
        most = check_integer(self.max_iter, "max_iter") * ceil(
            _draws(X, weights) / size
        )
        seed = int(rng.integers(2**31))
        method = partial(mini_batches, X, size=size, patience=patience, seed=seed)
        start = self._start(X, weights, rng)
        return run_once(partial(method, weights=weights), start, most - 1)

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X from random batches. `y` is ignored.

        `sample_weight` is as for `KMeans`. Rows are drawn in proportion to it.
        """
        data = check_data(X)
        rows, weights = check_weights(data, sample_weight, self.n_clusters)
        run, n = self.run(rows, weights), _draws(rows, weights)
        centers, counts = run.last.centers, run.last.counts
        labels, errors = nearest_centers(rows, centers)
        while (sizes := np.bincount(labels, minlength=len(centers))).min() == 0:
            centers = refill(rows, centers, errors[:, None], int(sizes.argmin()))
            counts[sizes.argmin()] = 0
            labels, errors = nearest_centers(rows, centers)
        # `partial_fit` will add weights to the counts, not draws.
        self.counts_ = counts if sample_weight is None else counts * weights.sum() / n
        self.cluster_centers_ = centers
        self.objective_ = float(np.sum(weights * errors))
        self.labels_ = labels if rows is data else nearest_centers(data, centers)[0]
        self.objective_history_, self.n_steps_ = run.history, len(run.history)
        self.n_iter_ = ceil(self.n_steps_ / ceil(n / self.batch_size))
        self.converged_ = run.converged
        if not run.converged:
            warn_unconverged(self.max_iter)
        return self.remember_columns(X)

    def partial_fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Take the rows of X as one more batch. The first call also finds a start.

        Every chunk should be like a random sample of the whole. Chunks in the order of
        a sorted file give poor centres; chapter 20 shows why. `sample_weight` is as for
        `KMeans`, on one scale for all chunks.
        """
        is_first = not hasattr(self, "counts_")
        data = check_data(X) if is_first else self.check_new_data(X)
        k = self.n_clusters if is_first and isinstance(self.init, str) else 1
        rows, weights = check_weights(data, sample_weight, k)
        if is_first:
            rng = validation.as_generator(self.random_state)
            self.cluster_centers_, self.n_steps_ = self._start(rows, weights, rng), 0
            self.counts_ = np.zeros(self.n_clusters, np.intp)
            self.remember_columns(X)
        if self.n_clusters != (k := len(self.counts_)):
            raise ValueError(f"n_clusters was {k} for the earlier chunks. Start anew.")
        state = mini_batch_step(rows, self.cluster_centers_, self.counts_, weights)
        self.cluster_centers_, self.counts_ = state.centers, state.counts
        self.labels_, errors = nearest_centers(data, state.centers)
        self.objective_ = float(
            np.sum(errors if sample_weight is None else errors * sample_weight)
        )
        self.objective_history_ = np.array([state.objective])
        self.n_steps_, self.n_iter_, self.converged_ = self.n_steps_ + 1, 1, False
        return self

    def _start(self, X: Matrix, weights: Weights, rng: Generator) -> Matrix:
        k = check_integer(self.n_clusters, "n_clusters")
        if not isinstance(self.init, str):
            return validation.check_centers(self.init, k, X.shape[1])
        size = max(3 * check_integer(self.batch_size, "batch_size"), 30 * k)
        sample = random_rows(X, size, rng, weights)
        if validation.count_distinct(sample, up_to=k) == k:
            X, weights = sample, 1
        validation.check_n_clusters(k, X, "the first chunk")
        model = KMeans(
            k, init=self.init, n_init=self.n_init, tol=0.01, random_state=rng
        )
        return model.run(X, weights).last.centers


def _draws(X: Matrix, weights: Weights) -> int:
    """Return the number of draws in one pass."""
    copies = round(len(X) * np.mean(weights))
    return len(X) if np.any(weights % 1) or copies > 2**44 else copies
