"""Distances between points, under any metric."""

from collections.abc import Callable
from copy import copy
from typing import Any, Self, TypeAlias

import numpy as np
from scipy.spatial.distance import cdist

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.core.validation import check_metric

Metric: TypeAlias = str | Callable[..., float]
Measure: TypeAlias = Callable[[Matrix], Matrix]  # from k centres to an (n, k) table
Rows: TypeAlias = slice | Labels
ALL = slice(None)

# These metrics follow from the squared Euclidean distances D2 between suitable points.
FROM_SQUARED: dict[Metric, Callable[[Matrix], Matrix]] = {
    "sqeuclidean": lambda D2: D2,
    "euclidean": lambda D2: np.sqrt(D2, out=D2),
    "cosine": lambda D2: D2 / 2,  # between rows of length 1, eq. (1.6)
    "haversine": lambda D2: 2 * np.arcsin(np.minimum(np.sqrt(D2) / 2, 1)),  # on a globe
}


def squared_distances(X: Matrix, Y: Matrix) -> Matrix:
    """Return the (n, m) squared distances from the rows of X to the rows of Y."""
    # Stored column by column, where NumPy is far quicker to sum many short rows.
    return cdist(Y, X, "sqeuclidean").T


class Distances:
    """The distances between the rows of a table.

    Parameters
    ----------
    X : ndarray, shape (n, d)
        Checked points, or with ``metric="precomputed"`` their distances.
    metric, **keywords
        As for `clusterlib.metrics.pairwise_distances`.
    """

    def __init__(self, X: Matrix, metric: Metric = "euclidean", **keywords: Any):
        self.X, self.metric, self.keywords = check_metric(X, metric, keywords)
        self.n, self.from_squared = (
            len(X),
            None if keywords else FROM_SQUARED.get(self.metric),
        )

    def between(self, rows: Rows, columns: Rows) -> Matrix:
        """Return a new array of the distances from some rows to others."""
        if self.from_squared:
            return self.from_squared(
                cdist(self.X[rows], self.X[columns], "sqeuclidean")
            )
        if self.metric == "precomputed":
            return self.X[rows][:, columns].copy()
        D = cdist(self.X[rows], self.X[columns], self.metric, **self.keywords)
        i, j = np.arange(self.n)[rows], np.arange(self.n)[columns]
        D[i[:, None] == j] = 0
        if not -1e-12 <= D.min() <= D.max() < np.inf:
            a, b = np.argwhere(~np.isfinite(D) | (D < -1e-12))[0]
            raise ValueError(
                f"metric={self.metric!r} gives {D[a, b]} between rows {i[a]} and "
                f"{j[b]} of X, which is not a distance. Drop a row, or change metric."
            )
        return np.abs(D, out=D)  # a user's 1 − cos can round to just below zero

    def matrix(self) -> Matrix:
        """Return all n × n distances."""
        D = self.between(ALL, ALL)
        return D if self.from_squared else np.minimum(D, D.T)  # exactly symmetric

    def neighbors(self, k: int) -> tuple[Labels, Matrix]:
        """Return each point's k nearest, beginning with itself, and their distances."""
        return nearest_first(self.matrix(), np.arange(self.n), k)

    def among(self, rows: Labels) -> Self:
        """Return the distances among these rows alone."""
        some, is_square = copy(self), self.metric == "precomputed"
        some.n, some.X = len(rows), self.X[np.ix_(rows, rows) if is_square else rows]
        return some


def nearest_first(D: Matrix, own: Labels, k: int) -> tuple[Labels, Vector]:
    """Return each row's own column and its k − 1 least others, and their values.

    A tie goes to the earlier column. D is overwritten.
    """
    rows, near, lengths = np.arange(len(D)), [own], [np.zeros(len(D))]
    while len(near) < k:
        D[rows, near[-1]] = np.inf
        near.append(D.argmin(axis=1))
        lengths.append(D[rows, near[-1]])
    return np.transpose(near), np.transpose(lengths)
