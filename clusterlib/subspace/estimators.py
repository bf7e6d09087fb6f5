"""The five published methods, each a choice of rule."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import entr

from clusterlib.core.arrays import Data, Matrix, inner
from clusterlib.core.cells import name_features
from clusterlib.core.checks import check_data
from clusterlib.core.means import overall_mean
from clusterlib.core.parameters import check_exponent, check_length
from clusterlib.core.warn import warn
from clusterlib.subspace import rules
from clusterlib.subspace.base import SoftSubspace
from clusterlib.subspace.loop import SubspaceState
from clusterlib.subspace.rules import Rule


@dataclass(eq=False, repr=False)
class FSC(SoftSubspace):
    """Fuzzy subspace clustering: weights fall as a power of the dispersion, eq. (13.7).

    A feature in which a cluster is constant takes all its weight. For counts, flags and
    other features with few values, use `FWKM` or `SCFO`.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `SubspaceKMeans`, whose attributes it has too.
    tau : float, default 2.1
        The weights' exponent, above 1. The larger it is, the more even they are.
    epsilon : float, default 1e-4
        Added to every dispersion, in units of the squared range of the widest column.
        On min-max scaled data that unit is 1.

    Examples
    --------
    >>> FSC(1, tau=2, epsilon=0).fit([[0, 0], [1, 2]]).feature_weights_
    array([[0.8, 0.2]])
    """

    tau: float = 2.1
    epsilon: float = 1e-4

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and warn if one flat feature has taken a cluster."""
        W, data = super().fit(X).feature_weights_, check_data(X)
        for c, j in np.argwhere((W > 0.99) & (np.count_nonzero(np.ptp(data, 0)) > 1)):
            if np.ptp(data[self.labels_ == c, j]) == 0:
                warn(
                    f"Cluster {c} is constant in {name_features(X)[j]!r}, so FSC "
                    "judges it by that alone. Drop the column, or use FWKM or SCFO."
                )
                break
        return self

    def _rule(self, X: Matrix) -> Rule:
        epsilon = 0.0 if self.epsilon == 0 else check_length(self.epsilon, "epsilon")
        epsilon *= np.ptp(X, axis=0).max() ** 2
        return rules.fsc(check_exponent(self.tau, "tau", X.shape[1]), epsilon)


@dataclass(eq=False, repr=False)
class FWKM(SoftSubspace):
    """Feature-weighting k-means: as `FSC`, with a surcharge on each point, eq. (13.8).

    The surcharge σ is the mean variance of the features. This form is our
    reconstruction; see the notes on the sources.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `SubspaceKMeans`, whose attributes it has too.
    beta : float, default 1.5
        The weights' exponent, above 1. The larger it is, the more even they are.

    Examples
    --------
    >>> FWKM(1, beta=2).fit([[0, 0], [1, 2]]).feature_weights_
    array([[0.65, 0.35]])
    """

    beta: float = 1.5

    def _rule(self, X: Matrix) -> Rule:
        errors = X - overall_mean(X)
        sigma = inner(errors, errors) / X.size
        return rules.fwkm(check_exponent(self.beta, "beta", X.shape[1]), sigma)


@dataclass(eq=False, repr=False)
class EWKM(SoftSubspace):
    """Entropy-weighting k-means: weights fall exponentially, eq. (13.10).

    The objective rewards a cluster of one point for its equal weights. That reward is
    left out when the restarts are compared.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `SubspaceKMeans`, whose attributes it has too.
    gamma : float, default 0.5
        The reward for even weights. It is compared with dispersions, so it must grow
        with the size of a cluster and with the square of the data's unit.

    Examples
    --------
    >>> EWKM(1, gamma=1).fit([[0, 0], [1, 2]]).feature_weights_.round(3)
    array([[0.818, 0.182]])
    """

    gamma: float = 0.5

    def _rule(self, X: Matrix) -> Rule:
        return rules.ewkm(check_length(self.gamma, "gamma"))

    def _score(self, state: SubspaceState) -> float:
        alone = np.bincount(state.labels) == 1
        return state.objective + self.gamma * entr(state.weights[alone]).sum()


@dataclass(eq=False, repr=False)
class ASC(SoftSubspace):
    """Adaptive soft subspace clustering, with no parameter but k, eq. (14.6).

    This form is our reconstruction. As for `SCFO`, the objective can rise.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `SubspaceKMeans`, whose attributes it has too.

    Examples
    --------
    >>> ASC(1).fit([[0, 0], [1, 2]]).feature_weights_.round(3)
    array([[0.779, 0.221]])
    """

    def _rule(self, X: Matrix) -> Rule:
        return rules.asc()


@dataclass(eq=False, repr=False)
class SCFO(SoftSubspace):
    """Soft subspace clustering by feature optimisation, with no parameter but k.

    The weights are those of eq. (14.4), our reconstruction. The objective can rise
    within a run. At the end it depends on the partition alone, eq. (14.10), and that
    value chooses among the restarts.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `SubspaceKMeans`, whose attributes it has too.

    Examples
    --------
    >>> SCFO(1).fit([[0, 0], [1, 2]]).feature_weights_.round(3)
    array([[0.734, 0.266]])
    """

    def _rule(self, X: Matrix) -> Rule:
        return rules.scfo()
