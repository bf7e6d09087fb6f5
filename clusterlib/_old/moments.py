"""Sums of squares by feature, as matrix products that are checked for cancellation."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg.lapack import dtrtri

from clusterlib._old.arrays import Labels, Matrix, favour_first
from clusterlib._old.euclidean import DOUBTFUL, middle
from clusterlib._old.means import cluster_sums
from clusterlib._old.parallel import map_blocks


class Moments:
    """The points and their squares, side by side, measured from their middle."""

    def __init__(self, X: Matrix):
        self.X, self.origin = X, middle(X)

    @cached_property
    def table(self) -> Matrix:
        """The (n, 2d) table itself."""
        n, d = self.X.shape
        table = np.empty((n, 2 * d))
        np.subtract(self.X, self.origin, out=table[:, :d])
        np.square(table[:, :d], out=table[:, d:])
        return table

    @cached_property
    def columns(self) -> Matrix:
        """The transpose of X, with each feature's values together in memory."""
        return self.X.T.copy()

    def weighted_distances(
        self, centers: Matrix, A: Matrix, order: Any = "C"
    ) -> Matrix:
        """Return the (n, k) sums over j of A[c, j] * (X[i, j] − centers[c, j])²."""
        A = A * favour_first(len(A))[:, None]
        V = centers - self.origin
        constants = np.einsum("cj,cj->c", A * V, V)
        D2 = np.empty((len(self.X), len(A)), order=order)
        np.matmul(self.table, np.hstack([-2 * A * V, A]).T, out=D2)
        D2 += constants
        doubtful = np.less(D2, DOUBTFUL * constants)
        for c in np.flatnonzero(doubtful.any(axis=0)) if doubtful.any() else []:
            rows = doubtful[:, c]
            D2[rows, c] = (self.X[rows] - centers[c]) ** 2 @ A[c]
        return D2

    def means_and_dispersions(self, labels: Labels) -> tuple[Matrix, Matrix]:
        """Return each cluster's mean and sum of squared errors, feature by feature."""
        sizes, d = np.bincount(labels)[:, None], self.X.shape[1]
        totals = cluster_sums(self.table, labels, len(sizes))
        sums, squares = totals[:, :d], totals[:, d:]
        means, S = self.origin + sums / sizes, squares - sums**2 / sizes
        doubtful = np.less(S, DOUBTFUL * squares)
        for c in np.flatnonzero(doubtful.any(axis=1)):
            cells = self.X[np.ix_(labels == c, doubtful[c])]
            offsets = cells - cells[0]
            means[c, doubtful[c]] = cells[0] + offsets.mean(axis=0)
            S[c, doubtful[c]] = len(cells) * offsets.var(axis=0)
        return means, S

    def soft_dispersions(self, R: Matrix, means: Matrix) -> Matrix:
        """Return the (k, d) sums over i of R[i, c] * (X[i, j] − means[c, j])².

        The means must be those that R weighs.
        """
        V, d = means - self.origin, self.X.shape[1]
        squares = (self.table[:, d:].T @ R).T
        S = squares - V**2 * R.sum(axis=0)[:, None]
        # Far from 0, the rounding of a mean counts too.
        doubtful = np.less(
            S, DOUBTFUL * (squares + abs(V * means) * R.sum(axis=0)[:, None])
        )
        for c in np.flatnonzero(doubtful.any(axis=1)):
            errors = self.X[:, doubtful[c]] - means[c, doubtful[c]]
            S[c, doubtful[c]] = R[:, c] @ errors**2
        return S

    def scatter_matrices(self, R: Matrix, means: Matrix) -> Matrix:
        """Return for each c the sum over i of R[i, c] * (x − mean)(x − mean)ᵀ."""
        columns = self.columns

        def scatter(rows: slice) -> Matrix:
            matrices = []
            for mean, shares in zip(means, np.sqrt(R[rows].T), strict=True):
                errors = columns[:, rows] - mean[:, None]
                errors *= shares
                matrices.append(errors @ errors.T)
            return np.array(matrices)

        return sum(self._by_blocks(scatter), start=np.zeros(1))

    def mahalanobis_distances(self, means: Matrix, roots: Matrix) -> Matrix:
        """Return the (n, k) squared distances (1.13), given each S as root @ root.T."""
        columns, inverses = self.columns, [dtrtri(L, lower=True)[0] for L in roots]
        D2 = np.empty((len(means), len(self.X)))

        def measure(rows: slice) -> None:
            for c, (mean, inverse) in enumerate(zip(means, inverses, strict=True)):
                Z = inverse @ (columns[:, rows] - mean[:, None])
                np.einsum("ji,ji->i", Z, Z, out=D2[c, rows])

        self._by_blocks(measure)
        return D2.T

    def _by_blocks(self, work: Callable[[slice], Any]) -> list[Any]:
        n, d = self.X.shape
        return map_blocks(work, n, min(4 * d, 256))
