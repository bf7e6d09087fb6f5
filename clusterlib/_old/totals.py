"""Each cluster's size and sum, kept up to date from the points that change cluster."""

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, few_rows
from clusterlib._old.means import cluster_means, cluster_sums, squared_errors
from clusterlib._old.parallel import map_blocks
from clusterlib._old.weights import Weights, weighted

CANCELLED = 1e-4  # an SSE below this share of Σ‖x‖² has lost four of its digits
OUTWEIGHED = 1e-7  # so may a cluster with this share of the weight, if the rest left it


class Totals:
    """The sufficient statistics of a partition, eq. (20.5), and its labels."""

    def __init__(self, X: Matrix, labels: Labels, k: int, weights: Weights = None):
        self.X, self.labels, self.k, self.weights = X, labels, k, weights
        self._clusters = np.arange(k)[:, None]
        some = few_rows(X)
        is_far = np.vdot(X[0], X[0]) * len(some) > 100 * np.sum((some - X[0]) ** 2)
        self._origin = X[0] * is_far
        self._points = X - self._origin if is_far else X

        def add_up(rows: slice) -> tuple[float, Matrix]:
            block = self._points[rows]
            terms = weighted(block, None if weights is None else weights[rows])
            return float(np.vdot(terms, block)), cluster_sums(terms, labels[rows], k)

        parts = map_blocks(add_up, len(X), X.shape[1] // 2 + 1)
        squares, sums = zip(*parts, strict=True)
        self._squares, self._sums = sum(squares), np.sum(sums, axis=0)
        self.sizes = np.bincount(labels, minlength=k)  # exact, to show an empty cluster
        self._n = self.sizes if weights is None else np.bincount(labels, weights, k)

    def relabel(self, rows: Labels, labels: Labels) -> None:
        """Give these rows new labels. The earlier array of labels is left as it was."""
        old = self.labels[rows]
        (moved,) = (old != labels).nonzero()
        rows, old, new = rows[moved], old[moved], labels[moved]
        points, k = self._points.take(rows, axis=0), self.k
        if self.weights is not None:
            points = weighted(points, w := self.weights[rows])
            self._n += np.bincount(new, w, k) - np.bincount(old, w, k)
        if k * len(rows) < 2**15:  # one dense product is then the quickest
            changes = (new == self._clusters).astype(float) - (old == self._clusters)
            self._sums += changes @ points
        else:
            self._sums += cluster_sums(points, new, k) - cluster_sums(points, old, k)
        self.sizes += np.bincount(new, minlength=k) - np.bincount(old, minlength=k)
        self.labels = self.labels.copy()
        self.labels[rows] = new

    def sse_and_means(self, centers: Matrix) -> tuple[float, Matrix]:
        """Return the SSE about these centres, eq. (20.6), and the clusters' means."""
        n = self._n[:, None]
        if self.weights is None or n.min() > OUTWEIGHED * n.sum():
            offsets = self._sums / n
            least = self._squares - float(np.vdot(offsets, self._sums))
            if least > CANCELLED * self._squares:
                gaps = centers - self._origin - offsets
                return least + float(np.vdot(n * gaps, gaps)), self._origin + offsets
        errors = weighted(squared_errors(self.X, self.labels, centers), self.weights)
        return float(errors.sum()), cluster_means(self.X, self.labels, self.weights)
