"""The five published methods, each a choice of rule."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import entr

from clusterlib._old.arrays import Data, Matrix, inner
from clusterlib._old.cells import name_features
from clusterlib._old.checks import check_data
from clusterlib._old.means import overall_mean
from clusterlib._old.parameters import check_exponent, check_length
from clusterlib._old.warn import warn
from clusterlib.subspace import rules
from clusterlib.subspace.base import SoftSubspace
from clusterlib.subspace.loop import SubspaceState
from clusterlib.subspace.rules import Rule


def _flat_features(X: Matrix, state: SubspaceState) -> list[tuple[int, int]]:
    """List the clusters in which a constant feature weighs twice any that varies."""
    found = []
    for c, w in enumerate(state.weights):
        members, j = state.labels == c, int(w.argmax())
        if np.ptp(X[members, j]) == 0:
            rivals = w[np.ptp(X[members], axis=0) > 0]
            found += [(c, j)] if len(rivals) and w[j] > 2 * rivals.max() else []
    return found


@dataclass(eq=False, repr=False)
class FSC(SoftSubspace):
    """Fuzzy subspace clustering: weights fall as a power of the dispersion, eq. (13.7).

    It fails where a cluster can be constant in a feature, as with pixels, counts and
    flags: that feature takes the weight, useful or not. `fit` then warns. `FWKM` and
    `SCFO` are less prone to that.

    Parameters
    ----------
    n_clusters, init, n_init, max_iter, tol, random_state
        As for `SubspaceKMeans`, whose attributes it has too.
    tau : float, default 2.1
        The weights' exponent, above 1. The larger it is, the more even they are.
    epsilon : float, default 1e-4
        Added to every dispersion. Its unit is our choice: the squared range of the
        widest column, so that a change of unit changes nothing. On min-max scaled data
        that is 1, as published. None means the default.

    Attributes
    ----------
    epsilon_ : float
        The value that was used, in that unit.

    Examples
    --------
    >>> from clusterlib import FSC
    >>> FSC(1, tau=2, epsilon=0).fit([[0, 0], [1, 2]]).feature_weights_
    array([[0.8, 0.2]])
    """

    tau: float = 2.1
    epsilon: float | None = 1e-4

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = check_data(X)
        run, rule = self._run(data)
        self._store(X, data, run, rule)
        self.epsilon_ = self._epsilon()
        for c, j in _flat_features(data, run.last)[:1]:
            warn(
                f"FSC has failed: cluster {c} is constant in {name_features(X)[j]!r}, "
                "so that feature outweighs all that vary, whether or not it separates "
                "any groups. For features with few values, use FWKM or SCFO."
            )
        return self

    def _epsilon(self) -> float:
        epsilon = 1e-4 if self.epsilon is None else self.epsilon
        return 0.0 if epsilon == 0 else check_length(epsilon, "epsilon")

    def _rule(self, X: Matrix) -> Rule:
        epsilon = self._epsilon() * np.ptp(X, axis=0).max() ** 2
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
    >>> from clusterlib import FWKM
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
    >>> from clusterlib import EWKM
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
    >>> from clusterlib import ASC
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
    >>> from clusterlib import SCFO
    >>> SCFO(1).fit([[0, 0], [1, 2]]).feature_weights_.round(3)
    array([[0.734, 0.266]])
    """

    def _rule(self, X: Matrix) -> Rule:
        return rules.scfo()
