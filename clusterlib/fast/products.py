"""Squared Euclidean distances as one matrix product (chapter 20)."""

import numpy as np

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.core.distances import ALL, Rows, squared_distances
from clusterlib.fast.threads import map_and_join

CANCELLED = 1e-6  # a result below this share of ‖y‖² has lost six of its 16 digits


def squared_norms(X: Matrix) -> Vector:
    """Return the squared length of each row."""
    return np.einsum("ij,ij->i", X, X)


def median_point(X: Matrix) -> Vector:
    """Return an origin made of the data's own values, so whole numbers keep ties."""
    some = np.sort(X[:: len(X) // 32 + 1], axis=0)
    return some[len(some) // 2]


def argmin_by_row(D2: Matrix) -> Labels:
    """Return ``D2.argmin(axis=1)``, for a tall table that is stored column by column.

    NumPy's own makes a call for each row, which takes ten times as long on short rows.
    """
    k = D2.shape[1]
    ranks = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return k - (ranks * (D2.min(axis=1) == D2.T)).max(axis=0).astype(np.intp)


class Products:
    """The squared distances from the rows of X to any others, by eq. (20.1).

    Each is right to about ten digits, however far the points are from the origin.

    Attributes
    ----------
    terms : ndarray, shape (n, d + 2)
        The rows (x, 1, ‖x‖²), with x measured from `origin`.
    """

    def __init__(self, X: Matrix):
        self.X, self.origin = X, median_point(X)
        self.terms = np.ones((len(X), X.shape[1] + 2))
        self.terms[:, -1] = squared_norms(
            np.subtract(X, self.origin, self.terms[:, :-2])
        )

    def factors(self, Y: Matrix) -> Matrix:
        """Return the rows (−2y, ‖y‖², 1), which multiply the `terms`."""
        Y = Y - self.origin
        return np.column_stack([-2 * Y, squared_norms(Y), np.ones(len(Y))])

    def __call__(self, Y: Matrix, rows: Rows = ALL) -> Matrix:
        """Return the (n, m) squared distances from X, or some rows of it, to Y."""
        factors = self.factors(Y)
        terms = (
            self.terms[rows] if isinstance(rows, slice) else self.terms.take(rows, 0)
        )
        D2 = factors @ terms.T
        # Terms cancel only if x is close to y. Those few are measured again directly.
        close = np.flatnonzero(CANCELLED * factors[:, -2:-1] > D2)
        if len(close) * Y.shape[1] > D2.size:
            return squared_distances(self.X[rows], Y)
        j, i = np.divmod(close, D2.shape[1])
        i_in_X = i + (rows.start or 0) if isinstance(rows, slice) else rows[i]
        D2[j, i] = squared_norms(self.X[i_in_X] - Y[j])
        return D2.T


def nearest_centers(X: Matrix, centers: Matrix) -> tuple[Labels, Vector]:
    """Return each row's first nearest centre and its squared distance, by blocks."""

    def search(rows: slice) -> tuple[Labels, Vector]:
        is_thin = centers.size < 64  # then a product does not pay
        D2 = (
            squared_distances(X[rows], centers)
            if is_thin
            else Products(X[rows])(centers)
        )
        labels = argmin_by_row(D2)
        return labels, D2.min(axis=1)

    return map_and_join(search, len(X), sum(centers.shape) // 2)
