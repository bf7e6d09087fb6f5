"""Expectation–maximisation for a mixture of Gaussians (chapter 17)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from scipy.special import softmax

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.partitional.gaussians import (
    fit_covariances,
    log_gaussians,
    raise_to_floor,
)


@dataclass(frozen=True, eq=False)
class Mixture:
    """The parameters of eq. (17.2).

    Attributes
    ----------
    weights : ndarray, shape (k,)
        The components' shares, which sum to 1.
    means : ndarray, shape (k, d)
        Their means.
    covariances : ndarray, shape (k, d, d) or (k, d)
        Their covariance matrices, or just the diagonals.
    n_floored : int
        The directions, over all components, in which the floor has set the variance.
    """

    weights: Vector
    means: Matrix
    covariances: Matrix
    n_floored: int = 0


def e_step(X: Matrix, mixture: Mixture) -> tuple[Matrix, Vector]:
    """Return the responsibilities, eq. (17.6), and each point's log density."""
    logs = np.log(mixture.weights) + log_gaussians(
        X, mixture.means, mixture.covariances
    )
    R = softmax(logs, axis=1) + 1e-100  # so that no component ever vanishes
    return R, logs.max(axis=1) - np.log(R.max(axis=1))


def m_step(X: Matrix, R: Matrix, shape: str, floors: Vector) -> Mixture:
    """Return the best mixture for these responsibilities, eqs. (17.7) to (17.9)."""
    means = R.T @ X / R.sum(axis=0)[:, None]
    covariances = fit_covariances(X, R, means, shape)
    return Mixture(R.mean(axis=0), means, *raise_to_floor(covariances, floors))


@dataclass(frozen=True, eq=False)
class MixtureState:
    """One moment of EM.

    Attributes
    ----------
    mixture : Mixture
        The weights, means and covariances.
    responsibilities : ndarray, shape (n, k)
        The probability that each point came from each component.
    objective : float
        Minus the mean log density of the points, so that lower is better.
    """

    mixture: Mixture
    responsibilities: Matrix = field(repr=False)
    objective: float

    @property
    def labels(self) -> Labels:
        """Each point's most probable component."""
        return self.responsibilities.argmax(axis=1)


def em(
    X: Matrix, R: Matrix, shape: str, floors: Vector, tol: float
) -> Iterator[MixtureState]:
    """Alternate the two steps, until the mean log density gains at most `tol`."""
    previous = -np.inf
    while True:
        mixture = m_step(X, R, shape, floors)
        R, log_densities = e_step(X, mixture)
        mean = float(log_densities.mean())
        yield MixtureState(mixture, R, -mean)
        if mean - previous <= tol:
            return
        previous = mean
