"""Clusters known by their means and sizes, which is all that Ward's linkage needs."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from clusterlib._old.arrays import Labels, Matrix, Vector
from clusterlib.hierarchical.clusters import Clusters, Merge
from clusterlib.hierarchical.ward_search import ward_distance, ward_nearest


class WardClusters(Clusters):
    """Clusters under Ward's linkage, in memory linear in n. Distances are squared."""

    def __init__(self, X: Matrix):
        super().__init__(len(X))
        # A mean keeps more digits near the origin. This shift takes no point farther.
        self.means = X - np.clip(0, X.min(axis=0), X.max(axis=0))

    def merge_duplicates(self) -> Merge:
        """Merge equal points at once; as neighbours they would go one per round."""
        first = rows = np.arange(self.count)
        if len(np.unique(self.means[:, 0])) < self.count:
            _, starts, which = np.unique(
                self.means, axis=0, return_index=True, return_inverse=True
            )
            first = starts[which.ravel()]
        copies = rows[first != rows]
        np.add.at(self.sizes, first[copies], 1)
        self.vacant[copies] = np.inf
        self.count -= len(copies)
        return Merge(first[copies], copies, np.zeros(len(copies)))

    def between(self, a: Any, others: Any) -> Vector:
        """Return the distances from position a to others, or between paired arrays."""
        if isinstance(others, slice):
            D2 = cdist(self.means[a, None], self.means[others], "sqeuclidean")[0]
        else:
            D2 = np.square(self.means[a] - self.means.take(others, axis=0)).sum(axis=1)
        return ward_distance(D2, self.sizes[a], self.sizes[others])

    def nearest(self) -> tuple[Labels, Vector]:
        """Return each position's nearest cluster, and the distance to it."""
        self.close_vacancies()  # cheap here, and the searches need not mind them
        return super().nearest()

    def _search(self, wanted: Labels) -> tuple[Labels, Vector]:
        return ward_nearest(self.means, self.sizes, wanted)

    def _join(self, a: Any, b: Any) -> None:
        share = self.sizes[b] / (self.sizes[a] + self.sizes[b])
        self.means[a] += share[..., None] * (self.means[b] - self.means[a])

    def _keep(self, kept: Labels) -> None:
        self.means = self.means[kept]
