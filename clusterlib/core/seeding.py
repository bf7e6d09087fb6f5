"""Where the centres start."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from clusterlib.core import validation
from clusterlib.core.arrays import Counts, Data, Labels, Matrix, Weights
from clusterlib.core.distances import Measure, squared_distances


def number_copies(X: Matrix, weights: Weights) -> Counts:
    """Return where each row's copies would end, in a table that repeated them."""
    copies = weights * np.ones(len(X))
    if copies.sum() > 2**44 or np.any(weights % 1):
        # Make so many copies that rounding their numbers does not show.
        copies = np.ceil(copies * 2**44 / copies.sum())
    return copies.cumsum().astype(np.int64)


def draw_rows(ends: Counts, size: int, rng: Generator, replace: bool = True) -> Labels:
    """Draw copies uniformly, or all if there are fewer, and return their rows."""
    return ends.searchsorted(
        rng.choice(ends[-1], min(size, ends[-1]), replace), "right"
    )


def random_rows(X: Matrix, k: int, rng: Generator, weights: Weights = 1) -> Matrix:
    """Draw k rows of X as centres, each row as likely as any other of its weight."""
    return X[draw_rows(number_copies(X, weights), k, rng, replace=False)]


def kmeans_plus_plus(
    X: Matrix, k: int, rng: Generator, measure: Measure, weights: Weights = 1
) -> Matrix:
    """Draw k rows of X as centres, favouring rows far from those drawn, eq. (2.7).

    Each centre after the first is the best of a few draws: greedy k-means++.
    `measure` gives the (n, m) squared distances from X to any m points.
    """
    n_draws = 2 + int(np.log(k))
    chosen = list(draw_rows(number_copies(X, weights), 1, rng))
    errors = weights * measure(X[chosen])[:, 0]
    while len(chosen) < k:
        ends = errors.cumsum()  # each point owns a stretch as long as its error
        draws = ends[:-1].searchsorted(rng.random(n_draws) * ends[-1], "right")
        outcomes = np.minimum(errors, weights * measure(X[draws]).T)
        best = outcomes.sum(axis=1).argmin()
        chosen.append(draws[best])
        errors = outcomes[best]
    return X[chosen]


def starting_centers(
    X: Matrix,
    n_clusters: int,
    init: str | Data = "k-means++",
    n_init: int = 10,
    random_state: validation.Seed = None,
    weights: Weights = 1,
    measure: Measure | None = None,
) -> Iterator[Matrix]:
    """Check the parameters, then yield the (k, d) centres of each start.

    Parameters
    ----------
    X : ndarray, shape (n, d)
        The points, from `check_data`.
    n_clusters, init, n_init, random_state
        As for `clusterlib.KMeans`.
    weights : ndarray of shape (n,), optional
        How many times each point counts.
    measure : callable, optional
        Gives the (n, m) squared distances from X to any m points.

    Examples
    --------
    >>> from clusterlib.core import check_data, starting_centers
    >>> X = check_data([[0], [0], [9]])
    >>> [sorted(V[:, 0].tolist()) for V in starting_centers(X, 2, n_init=2)]
    [[0.0, 9.0], [0.0, 9.0]]
    """
    k, rng = (
        validation.check_n_clusters(n_clusters, X),
        validation.as_generator(random_state),
    )
    starts = range(validation.check_integer(n_init, "n_init"))
    if not isinstance(init, str):
        return iter([validation.check_centers(init, k, X.shape[1])])
    if validation.check_option(init, "init", ["k-means++", "random"]) == "random":
        return (random_rows(X, k, rng, weights) for _ in starts)
    measure = measure or partial(squared_distances, X)
    return (kmeans_plus_plus(X, k, rng, measure, weights) for _ in starts)
