"""Where randomness comes from, and where the centres start."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.random import Generator, RandomState

from clusterlib._old.arrays import Data, Matrix
from clusterlib._old.checks import check_data
from clusterlib._old.euclidean import distances_from
from clusterlib._old.parameters import check_integer, check_n_clusters, check_option
from clusterlib._old.weights import RowSampler, Weights, weighted

ROWS_PER_CLUSTER = 30  # the least in a sample that is to find a start

Seed: TypeAlias = int | Generator | RandomState | None


def as_generator(random_state: Seed) -> Generator:
    """Return the generator for a `random_state`, leaving NumPy's global one alone."""
    if isinstance(random_state, RandomState):
        return np.random.default_rng(random_state.randint(2**31 - 1, size=4))
    if random_state is None or isinstance(random_state, Generator):
        return np.random.default_rng(random_state)
    return np.random.default_rng(check_integer(random_state, "random_state", 0))


def random_rows(X: Matrix, k: int, rng: Generator, weights: Weights = None) -> Matrix:
    """Draw k rows of X as centres, each row as likely as any other of its weight."""
    return X[RowSampler(X, weights).draw(k, rng, replace=False)]


def kmeans_plus_plus(
    X: Matrix,
    k: int,
    rng: Generator,
    squared_distances_to: Callable[[Matrix], Matrix],
    weights: Weights = None,
) -> Matrix:
    """Draw k rows of X as centres, favouring rows far from those drawn, eq. (2.7).

    Each centre after the first is the best of a few draws: greedy k-means++.
    `squared_distances_to` gives the (n, m) squared distances from X to any m points.
    """
    n_draws = 2 + int(np.log(k))
    chosen = list(RowSampler(X, weights).draw(1, rng))
    nearest = squared_distances_to(X[chosen])[:, 0]
    while len(chosen) < k:
        draws = draw_in_proportion(weighted(nearest, weights), n_draws, rng)
        outcomes = np.minimum(nearest, squared_distances_to(X[draws]).T)
        best = weighted(outcomes.T, weights).sum(axis=0).argmin()
        chosen.append(draws[best])
        nearest = outcomes[best]
    return X[chosen]


def draw_in_proportion(weights: Matrix, size: int, rng: Generator) -> Data:
    """Draw `size` indices, each with a probability proportional to its weight."""
    ends = np.cumsum(weights)
    return np.searchsorted(ends[:-1], rng.random(size) * ends[-1], side="right")


def starting_centers(
    X: Matrix,
    n_clusters: int,
    init: str | Data,
    n_init: int,
    random_state: Seed,
    name: str = "X",
    k_name: str = "n_clusters",
    init_name: str = "init",
    weights: Weights = None,
) -> Iterator[Matrix]:
    """Check the four parameters, then yield the (k, d) centres of each start."""
    k = check_n_clusters(n_clusters, X, name, k_name)
    n_init, rng = check_integer(n_init, "n_init"), as_generator(random_state)
    if isinstance(init, str):
        if check_option(init, init_name, ["k-means++", "random"]) == "random":
            return (random_rows(X, k, rng, weights) for _ in range(n_init))
        measure = distances_from(X)
        return (kmeans_plus_plus(X, k, rng, measure, weights) for _ in range(n_init))
    return iter([check_centers(init, k, X.shape[1], name, k_name, init_name)])


def check_centers(
    init: Data,
    k: int,
    d: int,
    name: str = "X",
    k_name: str = "n_clusters",
    init_name: str = "init",
) -> Matrix:
    """Return a copy of the (k, d) centres that a user gave."""
    centers = check_data(init, init_name)
    if centers.shape != (k, d):
        raise ValueError(
            f"{init_name} has shape {centers.shape}, but {k_name}={k} centres with "
            f"{name}'s {d} feature(s) have shape {(k, d)}."
        )
    return centers.copy()
