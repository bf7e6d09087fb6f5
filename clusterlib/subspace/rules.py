"""Five ways to turn dispersions into feature weights (chapters 13 and 14).

S and W are (k, d) tables: each cluster's dispersion and weight in each feature.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import entr, softmax

from clusterlib.core.arrays import Matrix, divide
from clusterlib.fuzzy.cmeans import update_memberships
from clusterlib.subspace.newton import solve_weights


@dataclass(frozen=True)
class Rule:
    """All that tells one soft subspace method from another, eq. (13.3).

    Parameters
    ----------
    weights : callable
        Takes the (k, d) dispersions S, and returns weights whose rows sum to 1.
    penalty : callable, optional
        Takes W and S, and returns the term that the objective adds. By default 0.
    power : float, default 1
        The distances use the weights to this power.
    surcharge : float, default 0
        Added to every squared difference, in the distances and in S.

    Examples
    --------
    A rule that keeps all weights equal gives k-means.

    >>> import numpy as np
    >>> from clusterlib import Rule, SubspaceKMeans
    >>> even = Rule(lambda S: np.full(S.shape, 1 / S.shape[1]))
    >>> SubspaceKMeans(1, rule=even).fit([[0, 0], [2, 4]]).objective_
    5.0
    """

    weights: Callable[[Matrix], Matrix]
    penalty: Callable[[Matrix, Matrix], float] | None = None
    power: float = 1
    surcharge: float = 0


def power_weights(S: Matrix, power: float) -> Matrix:
    """Share each cluster's weight as fuzzy c-means shares a point, eq. (13.6)."""
    return update_memberships(S, m=power)


def entropy_weights(S: Matrix, gamma: float) -> Matrix:
    """Let the weights fall exponentially with the dispersion, eq. (13.10)."""
    return softmax(-S / gamma, axis=1)


def scfo_weights(S: Matrix) -> Matrix:
    """Return the weights a / (S + λ) that sum to 1, eq. (14.4)."""
    r, d = S.mean(axis=1), S.shape[1]
    return solve_weights(S, a=r / d, p=1)


def asc_weights(S: Matrix) -> Matrix:
    """Return the weights (a / (S + λ))² that sum to 1, eq. (14.6)."""
    r, d = S.mean(axis=1), S.shape[1]
    return solve_weights(S, a=divide(r, 2 * (np.sqrt(d) - 1), by_zero=0), p=2)


def scfo_penalty(W: Matrix, S: Matrix) -> float:
    """Sum each cluster's r times the unevenness of its weights, eq. (14.2)."""
    r, d = S.mean(axis=1), S.shape[1]
    return float(r @ -np.log(d * W).mean(axis=1))


def asc_penalty(W: Matrix, S: Matrix) -> float:
    """Sum each cluster's r times the unevenness of its weights, eq. (14.5)."""
    r, root = S.mean(axis=1), np.sqrt(S.shape[1])
    return float(r @ divide(root - np.sqrt(W).sum(axis=1), root - 1, by_zero=0))


def fsc(tau: float, epsilon: float) -> Rule:
    """Return the rule of FSC, eq. (13.7)."""
    return Rule(
        weights=lambda S: power_weights(S + epsilon, tau),
        penalty=lambda W, S: epsilon * np.sum(W**tau),
        power=tau,
    )


def fwkm(beta: float, sigma: float) -> Rule:
    """Return the rule of FWKM, eq. (13.8)."""
    return Rule(weights=lambda S: power_weights(S, beta), power=beta, surcharge=sigma)


def ewkm(gamma: float) -> Rule:
    """Return the rule of EWKM, eq. (13.9)."""
    return Rule(
        weights=lambda S: entropy_weights(S, gamma),
        penalty=lambda W, S: -gamma * entr(W).sum(),  # entr(w) is −w ln w
    )


def scfo() -> Rule:
    """Return the rule of SCFO, eq. (14.2)."""
    return Rule(scfo_weights, scfo_penalty)


def asc() -> Rule:
    """Return the rule of ASC, eq. (14.5)."""
    return Rule(asc_weights, asc_penalty)
