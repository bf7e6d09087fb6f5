"""The distances between all rows of a table, made one tile at a time."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import reduce
from operator import iadd
from typing import Any, NamedTuple, TypeVar

import numpy as np
from scipy.sparse import sparray

from clusterlib._old.arrays import Data, Labels, Matrix, blocks
from clusterlib._old.checks import check_data
from clusterlib._old.limits import check_matrix_size
from clusterlib._old.metric import Metric, make_measure, quickest_to_rank
from clusterlib._old.parallel import in_parallel
from clusterlib._old.parameters import check_keywords
from clusterlib._old.sphere import arc_length, on_sphere, squared_chord

R = TypeVar("R")
TILE = 384  # rows and columns: a tile stays in the cache while it is used


class Distances:
    """The n × n matrix D of distances between the rows of X, never held whole.

    Parameters
    ----------
    X : ndarray, shape (n, d)
        Checked points, or with ``metric="precomputed"`` their distances.
    metric : str or callable
        As for `pairwise_distances`.
    **keywords
        Passed to the metric.
    """

    def __init__(self, X: Matrix, metric: Metric = "euclidean", **keywords: Any):
        self.n = len(X)
        self.between = make_measure(X, metric, keywords)
        # A k-d tree of the points can stand in for squared Euclidean distances.
        self.points = X if metric == "sqeuclidean" and not keywords else None
        # Threads do not pay on a few tiles, nor on a function written in Python.
        self.threaded = self.n > 2 * TILE and not callable(metric)

    def map_rows(
        self, work: Callable[[slice], R], size: int | None = None
    ) -> Iterator[R]:
        """Yield ``work(rows)`` for each block of rows in order, on several cores."""
        return (in_parallel if self.threaded else map)(
            work, blocks(self.n, size or TILE)
        )

    def tiles(self, rows: slice) -> Iterator[tuple[slice, Matrix]]:
        """Yield (columns, D[rows, columns]) from the diagonal to the right edge."""
        for columns in blocks(self.n, TILE, start=rows.start):
            yield columns, self.between(rows, columns)

    def matrix(self) -> Matrix:
        """Return all of D. The caller checks first that it fits."""
        D = np.empty((self.n, self.n))

        def fill(rows: slice) -> None:
            for columns, tile in self.tiles(rows):
                if rows == columns:  # rounding must not spoil the symmetry
                    tile = np.minimum(tile, tile.T)
                D[rows, columns], D[columns, rows] = tile, tile.T

        list(self.map_rows(fill))
        return D

    def totals(self, H: sparray) -> Iterator[tuple[slice, Matrix]]:
        """Yield (rows, D[rows] @ H.T): their total distances to each of k groups.

        H is the groups' (k, n) indicator matrix. Memory is linear in n for any k.
        """
        if H.shape[0] <= TILE // 3:
            return iter([(slice(0, self.n), self._times(H.T.toarray(order="C")))])
        # An n × k result could be as large as D, so finish a few rows at a time.
        everyone = slice(0, self.n)
        return self.map_rows(
            lambda rows: (rows, (H @ self.between(everyone, rows)).T), TILE // 6
        )

    def _times(self, M: Matrix) -> Matrix:
        """Return D @ M, using each tile for its mirror image too."""

        def share(rows: slice) -> Matrix:
            part = np.zeros_like(M)
            for columns, tile in self.tiles(rows):
                part[rows] += tile @ M[columns]
                if rows != columns:
                    part[columns] = tile.T @ M[rows]
            return part

        return reduce(iadd, self.map_rows(share))


class Ranking(NamedTuple):
    """Distances that rank pairs as a metric does, and may be quicker to search."""

    distances: Distances
    encode: Callable[[Any], Any]  # from the metric's values to these
    decode: Callable[[Any], Any]

    def among(self, rows: Labels) -> "Ranking":
        """Return the ranking of these rows alone."""
        some, between = copy(self.distances), self.distances.between
        some.n, some.between = len(rows), lambda a, b: between(rows[a], rows[b])
        some.points = None if some.points is None else some.points[rows]
        return self._replace(distances=some)


def for_comparing(
    X: Matrix, metric: Metric, keywords: dict[str, Any] | None = None
) -> Ranking:
    """Return squared Euclidean distances if they can stand in for the metric."""
    keywords = check_keywords(keywords)
    if metric == "haversine" and not keywords:
        chords = Distances(on_sphere(X), "sqeuclidean")
        return Ranking(chords, squared_chord, arc_length)
    metric, power = quickest_to_rank(metric, keywords)
    distances = Distances(X, metric, **keywords)
    return Ranking(distances, lambda D: D**power, lambda D: D ** (1 / power))


def pairwise_distances(
    X: Data, *, metric: Metric = "euclidean", **keywords: Any
) -> Matrix:
    """Return the distance between every two rows of X.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points; at most 20,000 of them.
    metric : str or callable, default "euclidean"
        The name of a metric of ``scipy.spatial.distance.cdist``; one of the aliases
        "manhattan", "l1" and "l2"; "haversine", for latitude and longitude in radians;
        a symmetric function of two rows; or "precomputed", if X already holds the
        distances.
    **keywords
        Passed to the metric, such as ``p=3`` for "minkowski".

    Returns
    -------
    ndarray, shape (n, n)
        Symmetric, with zeros on the diagonal.

    Examples
    --------
    >>> from clusterlib.metrics import pairwise_distances
    >>> pairwise_distances([[0, 0], [3, 4]], metric="manhattan")
    array([[0., 7.],
           [7., 0.]])
    """
    X = check_data(X)
    instead = "Take a sample, or use silhouette_score or KMeans, which need no matrix."
    check_matrix_size(len(X), len(X), "pairwise_distances", instead)
    return Distances(X, metric, **keywords).matrix()
