"""The rounds of collaborative fuzzy c-means (chapter 11).

Sites are numbered p and q. The equations are for the fuzzifier m = 2; eq. (11.10)
carries them to a lower one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, mix
from clusterlib._old.driver import has_settled
from clusterlib._old.euclidean import distances_from
from clusterlib._old.limits import WEIGHTLESS
from clusterlib.fuzzy.cmeans import objective, update_centers, update_memberships

Tables: TypeAlias = list[Matrix]  # one per site
Measure: TypeAlias = Callable[[Matrix], Matrix]  # centres to a site's squared distances


def blend(F: Matrix, S: Matrix, b: float) -> Matrix:
    """Average a site's own memberships F with what it hears, eq. (11.4).

    S is the sum of β t over the other sites, and b is the sum of their β.
    """
    return (F + S) / (1 + b)


def weights(U: Matrix, S: Matrix, Z: Matrix, b: float) -> Matrix:
    """Return u² + Σ β (u − t)², multiplied out as in eq. (11.3); Z sums β t²."""
    return ((1 + b) * U - 2 * S) * U + Z


def equilibrium(F: Tables, beta: Matrix) -> Matrix:
    """Return the memberships that satisfy eq. (11.4) at all sites, by eq. (11.6)."""
    A = np.diag(1 + beta.sum(axis=1)) - beta
    return mix(np.linalg.inv(A), F)


def hear_horizontal(
    F: Tables, centers: Tables, measures: list[Measure], beta: Matrix, m: float
) -> tuple[Any, Any]:
    """Return each site's sums S and Z, where t is another site's own membership."""
    T = equilibrium(F, beta)
    return mix(beta, T), mix(beta, T**2)


def hear_vertical(
    F: Tables, centers: Tables, measures: list[Measure], beta: Matrix, m: float
) -> tuple[Any, Any]:
    """Return each site's sums S and Z, where t comes from another site's centres."""
    S, Z = [], []
    for p, squared_distances_to in enumerate(measures):
        T = {
            q: update_memberships(squared_distances_to(centers[q]), m)
            for q in np.flatnonzero(beta[p])
        }
        S.append(sum(beta[p, q] * T[q] for q in T))
        Z.append(sum(beta[p, q] * T[q] ** 2 for q in T))
    return S, Z


HEAR = {"horizontal": hear_horizontal, "vertical": hear_vertical}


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
    """

    site_centers: Tables
    site_memberships: Tables = field(repr=False)
    objective: float
    mode: str

    @cached_property
    def memberships(self) -> Matrix:
        """The sites' memberships: averaged if they share points, else stacked."""
        if self.mode == "horizontal":
            return np.mean(self.site_memberships, axis=0)
        return np.vstack(self.site_memberships)

    @cached_property
    def labels(self) -> Labels:
        """The cluster in which each point has its greatest pooled membership."""
        return self.memberships.argmax(axis=1)


def collaborate(
    sites: Tables, centers: Tables, beta: Matrix, mode: str, m: float, tol: float
) -> Iterator[CollaborativeState]:
    """Yield the state of each round, until the centres have settled at every site."""
    measures, b = [distances_from(X) for X in sites], beta.sum(axis=1)
    while True:
        D2 = [measure(V) for measure, V in zip(measures, centers, strict=True)]
        F = [update_memberships(table, m) for table in D2]
        S, Z = HEAR[mode](F, centers, measures, beta, m)
        U, Q, moved, settled = [], 0.0, [], True
        for p, X in enumerate(sites):
            U.append(blend(F[p], S[p], b[p]))
            W = weights(U[p], S[p], Z[p], b[p])
            if m < 2:
                W = W.clip(min=WEIGHTLESS) ** (m / 2)  # eq. (11.10)
            Q += (Q_p := objective(D2[p], W))
            moved.append(update_centers(X, W))
            limit = tol * Q_p / (W.sum() * X.shape[1])
            settled &= has_settled(centers[p], moved[p], limit)
        yield CollaborativeState(centers, U, Q, mode)
        if settled:
            return
        centers = moved
