"""The one root finder of ASC and SCFO, for all clusters at once (chapter 14)."""

from collections.abc import Iterator

import numpy as np

from clusterlib.core.arrays import Matrix, Vector


def newton_steps(Z: Matrix, p: int) -> Iterator[Vector]:
    """Yield each row's t as it rises from 1 to the root of Ψ, eq. (14.9).

    No entry of Z is negative, and each row has a zero.
    """
    t = np.ones(len(Z))
    while True:
        yield t
        inverses = 1 / (Z + t[:, None])
        W = inverses**p
        psi = W.sum(axis=1) - 1
        if psi.max() < 1e-12:
            return
        t = t + psi / (p * (W * inverses).sum(axis=1))


def solve_weights(S: Matrix, a: Vector, p: int) -> Matrix:
    """Return the weights (a / (S + λ))ᵖ whose rows sum to 1, by eq. (14.8).

    A row with a = 0 gets equal weights.
    """
    Z = (S - S.min(axis=1, keepdims=True)) / np.where(a > 0, a, np.inf)[:, None]
    *_, t = newton_steps(Z, p)
    return (1 / (Z + t[:, None])) ** p
