"""What the merging algorithms know of the clusters that are left."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from clusterlib._old.arrays import Labels, Vector


class Merge(NamedTuple):
    """The clusters of rows `a` and `b` became one. With arrays, it is many merges."""

    a: Any
    b: Any
    distance: Any


class Clusters(ABC):
    """Clusters at numbered positions, in the order of their first rows.

    That order is what makes every ``argmin`` obey the tie rule. A merge leaves a
    position vacant until `close_vacancies` numbers them anew.
    """

    def __init__(self, n: int):
        self.first_rows, self.sizes = np.arange(n), np.ones(n)
        self.vacant = np.zeros(n)  # infinity at a vacancy, to be added to distances
        self.count = n
        self._nearest, self._least = np.full(n, -1), np.zeros(n)  # −1: not known
        self._merged = np.zeros(n, dtype=bool)  # since `_forget` last ran

    @abstractmethod
    def between(self, a: Any, others: Any) -> Vector:
        """Return the distances from position a to others, or between paired arrays."""

    @abstractmethod
    def _search(self, wanted: Labels) -> tuple[Labels, Vector]:
        """Return these clusters' nearest other clusters, and the distances."""

    @abstractmethod
    def _join(self, a: Any, b: Any) -> None:
        """Make position a describe both clusters. The sizes are still the old ones."""

    @abstractmethod
    def _keep(self, kept: Labels) -> None:
        """Drop all other positions."""

    def distances(self, a: int) -> Vector:
        """Return the distances from cluster a; infinite to itself and to vacancies."""
        row = self.between(a, slice(None)) + self.vacant
        row[a] = np.inf
        return row

    def nearest(self) -> tuple[Labels, Vector]:
        """Return each position's nearest cluster (−1 if vacant), and the distance.

        A neighbour is looked for again only if one of the two has been merged. That
        is right for the linkages that `merge_reciprocal_neighbors` serves.
        """
        if self.count < 0.6 * len(self.vacant):
            self.close_vacancies()
        self._forget()
        wanted = np.flatnonzero((self._nearest < 0) & (self.vacant == 0))
        if len(wanted):
            self._nearest[wanted], self._least[wanted] = self._search(wanted)
        return self._nearest, self._least

    def merge(self, a: Any, b: Any, distance: Any) -> Merge:
        """Merge the cluster at b into the earlier one at a; or many such pairs."""
        self._join(a, b)
        self.sizes[a] += self.sizes[b]
        self.vacant[b] = np.inf
        self._merged[a] = self._merged[b] = True
        self.count -= np.size(a)
        return Merge(self.first_rows[a], self.first_rows[b], distance)

    def close_vacancies(self) -> None:
        """Renumber the positions, so that none is vacant."""
        self._forget()
        kept = np.flatnonzero(self.vacant == 0)
        self._keep(kept)
        places = np.append(np.cumsum(self.vacant == 0) - 1, -1)  # −1 stays −1
        self._nearest, self._least = places[self._nearest[kept]], self._least[kept]
        self.first_rows, self.sizes = self.first_rows[kept], self.sizes[kept]
        self.vacant, self._merged = self.vacant[kept], self._merged[kept]

    def _forget(self) -> None:
        self._nearest[self._merged | self._merged[self._nearest]] = -1
        self._merged[:] = False
