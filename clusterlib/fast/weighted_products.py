"""Squared distances with weighted features, as one matrix product (chapter 13)."""

import numpy as np

from clusterlib.core.arrays import Matrix
from clusterlib.fast.products import CANCELLED, median_point


class WeightedProducts:
    """The `weighted_distances` from the rows of X to any centres, by eq. (13.11)."""

    def __init__(self, X: Matrix):
        self.X, self.origin = X, median_point(X)
        self.terms = np.hstack([Y := X - self.origin, Y**2])

    def __call__(self, centers: Matrix, A: Matrix) -> Matrix:
        """Return the (n, k) sums over j of A[c, j] * (X[i, j] − centers[c, j])²."""
        V = centers - self.origin
        constants = np.sum(A * V**2, axis=1)
        D2 = self.terms @ np.hstack([-2 * A * V, A]).T + constants
        # Terms cancel only if a point is close to a centre. Measure those directly.
        close = CANCELLED * constants > D2
        for c in np.unique(np.flatnonzero(close) % len(A)):
            D2[close[:, c], c] = (self.X[close[:, c]] - centers[c]) ** 2 @ A[c]
        return D2
