"""The rounds of collaborative fuzzy c-means (chapter 11).

Sites are numbered p and q. Where a function stands at one site, `beta` is that site's
row of coefficients, and ``T[q]`` is the opinion of each site q that it listens to.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.core.distances import Measure, squared_distances
from clusterlib.core.iteration import has_settled
from clusterlib.core.validation import NEGLIGIBLE
from clusterlib.fuzzy.cmeans import objective, update_centers, update_memberships

Tables: TypeAlias = list[Matrix]  # one per site


def blend(F: Matrix, T: dict[int, Matrix], beta: Vector) -> Matrix:
    """Average a site's own memberships F with the others' opinions, eq. (11.4)."""
    return (F + sum(beta[q] * T[q] for q in T)) / (1 + beta.sum())


def weights(U: Matrix, T: dict[int, Matrix], beta: Vector, m: float) -> Matrix:
    """Return a site's weights, eq. (11.10), which for m = 2 is eq. (11.2)."""
    return (U**2 + sum(beta[q] * (U - T[q]) ** 2 for q in T)) ** (m / 2)


def equilibrium(F: Tables, beta: Matrix) -> list[Any]:
    """Return the memberships that satisfy eq. (11.4) at all sites, by eq. (11.6)."""
    A = np.diag(1 + beta.sum(axis=1)) - beta
    inverse = np.linalg.inv(A)
    return [sum(row[q] * F[q] for q in range(len(F))) for row in inverse]


@dataclass(frozen=True, eq=False)
class CollaborativeState:
    """One moment of a collaboration.

    Attributes
    ----------
    site_centers : list of ndarray
        Each site's (k, d) centres.
    site_memberships : list of ndarray
        Each site's (n, k) memberships for these centres, eq. (11.4).
    objective : float
        The sum of the sites' objectives, eq. (11.1). It can rise.
    mode : {"horizontal", "vertical"}
        What the sites share.
    beta : ndarray, shape (P, P)
        The coefficients.
    m : float
        The fuzzifier.
    """

    site_centers: Tables
    site_memberships: Tables = field(repr=False)
    objective: float
    mode: str
    beta: Matrix = field(repr=False)
    m: float

    @property
    def memberships(self) -> Matrix:
        """The sites' memberships: averaged if they share points, else stacked."""
        if self.mode == "horizontal":
            return np.mean(self.site_memberships, axis=0)
        return np.vstack(self.site_memberships)

    @property
    def labels(self) -> Labels:
        """The cluster in which each point has its greatest pooled membership."""
        return self.memberships.argmax(axis=1)


def collaborate(
    sites: Tables,
    centers: Tables,
    beta: Matrix,
    mode: str,
    m: float,
    tol: float,
    measures: list[Measure] | None = None,
) -> Iterator[CollaborativeState]:
    """Yield the state of each round, until the centres have settled at every site.

    ``measures[p]`` gives the squared distances from site p's points to any centres.
    """
    measures = measures or [partial(squared_distances, X) for X in sites]
    while True:
        D2 = [measures[p](V) for p, V in enumerate(centers)]
        F = [update_memberships(table, m) for table in D2]
        agreed = equilibrium(F, beta) if mode == "horizontal" else []
        U, Q, moved, settled = [], [], [], True
        for p, X in enumerate(sites):
            others = np.flatnonzero(beta[p]).tolist()
            if mode == "horizontal":
                T = {q: agreed[q] for q in others}
                U.append(agreed[p])
            else:
                T = {q: update_memberships(measures[p](centers[q]), m) for q in others}
                U.append(blend(F[p], T, beta[p]))
            W = weights(U[p], T, beta[p], m) + NEGLIGIBLE  # so that no total is 0
            Q.append(objective(D2[p], W))
            moved.append(update_centers(X, W))
            limit = tol * Q[p] / (W.sum() * X.shape[1])
            settled &= has_settled(centers[p], moved[p], limit)
        yield CollaborativeState(centers, U, sum(Q), mode, beta, m)
        if settled:
            return
        centers = moved
