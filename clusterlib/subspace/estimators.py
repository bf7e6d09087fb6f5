"""The soft subspace estimators, each a choice of rule (chapters 13 and 14)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np
from scipy.special import entr

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.base import Clusterer
from clusterlib.core.iteration import Run, best_run
from clusterlib.core.seeding import starting_centers
from clusterlib.core.validation import check_exponent, check_length, check_real
from clusterlib.fast.weighted_products import WeightedProducts
from clusterlib.subspace import loop, rules
from clusterlib.subspace.rules import Rule


@dataclass(eq=False, repr=False)
class SoftSubspace(Clusterer):
    """The parameters and methods of `SubspaceKMeans`, with the rule left open."""

    n_clusters: int = 3
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 300
    tol: float = 1e-4
    random_state: validation.Seed = None
    power_: float = field(init=False)
    surcharge_: float = field(init=False)

    def run(self, X: Matrix) -> Run:
        """Return the best run on checked points."""
        # A constant column has no dispersion, and would take all the weight.
        varies = (X[0] != X).any(axis=0)
        varies |= not varies.any()
        kept, tol = X.compress(varies, axis=1), check_real(self.tol, "tol")
        rule, measure = self._rule(kept), _measure(kept)

        def method(start: Matrix) -> Iterator[loop.SubspaceState]:
            for state in loop.soft_subspace(kept, start[:, varies], rule, tol, measure):
                centers, W = np.tile(X[0], (len(start), 1)), np.zeros(start.shape)
                centers[:, varies], W[:, varies] = state.centers, state.weights
                yield replace(state, centers=centers, weights=W)

        seeding = self.n_clusters, self.init, self.n_init, self.random_state
        starts = starting_centers(X, *seeding)
        return best_run(method, starts, self.max_iter, self._score)

    def record(self, run: Run) -> None:
        """Store the results of a run, and warn if it was cut short."""
        super().record(run)
        self.feature_weights_ = vars(self).pop("weights_")

    def costs(self, X: Matrix) -> Matrix:
        """Return the (n, k) cost of each checked row in each cluster, eq. (13.4)."""
        A = self.feature_weights_**self.power_
        return loop.costs(_measure(X), self.cluster_centers_, A, self.surcharge_)

    def _rule(self, X: Matrix) -> Rule:
        raise NotImplementedError

    def _score(self, state: loop.SubspaceState) -> float:
        return state.objective


def _measure(X: Matrix) -> loop.Measure:
    small = validation.is_small(X)
    return partial(loop.weighted_distances, X) if small else WeightedProducts(X)


@dataclass(eq=False, repr=False)
class SubspaceKMeans(SoftSubspace):
    """Run k-means with feature weights for each cluster, set by a rule of your own.

    `FSC`, `FWKM`, `EWKM`, `ASC` and `SCFO` are this estimator with their own rules.
    All of them favour features with small numbers, so scale the data first.

    Parameters
    ----------
    n_clusters : int, default 3
        The number of clusters, k; at most the number of distinct points.
    rule : Rule or callable, optional
        A `Rule`, or just a function from the (k, d) dispersions to weights. The default
        is that of `SCFO`. The rule sees only the columns that vary.
    init, n_init, max_iter, random_state
        As for `KMeans`. Every run starts with equal weights, and the run with the least
        objective is kept.
    tol : float, default 1e-4
        A run ends when the centres have settled as in `KMeans`, and the weights'
        squared changes sum to at most `tol` times their squares.

    Attributes
    ----------
    feature_weights_ : ndarray, shape (k, d)
        Each cluster's weights, which sum to 1. A constant column gets 0, and changes
        nothing else.
    power_, surcharge_ : float
        The rule's β and σ in eq. (13.3).
    cluster_centers_, labels_, objective_, objective_history_, n_iter_, converged_
        As for `KMeans`, with the objective of eq. (13.3).
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> from clusterlib import SubspaceKMeans
    >>> def inverse(S):
    ...     return 1 / (S + 1) / (1 / (S + 1)).sum(axis=1, keepdims=True)
    >>> SubspaceKMeans(1, inverse).fit([[0, 0], [2, 4]]).feature_weights_
    array([[0.75, 0.25]])
    """

    rule: Rule | Data = None

    def _rule(self, X: Matrix) -> Rule:
        given = rules.scfo() if self.rule is None else self.rule
        rule = Rule(given) if callable(given) else given
        if not isinstance(rule, Rule):
            raise TypeError(f"rule must be a Rule or a function, not {given!r}.")
        if not callable(rule.weights) or not callable(rule.penalty or rule.weights):
            raise TypeError("A Rule's weights and penalty must be functions.")
        if rule.power != 1:
            check_exponent(rule.power, "power", X.shape[1])
        check_real(rule.surcharge, "surcharge")

        def checked_penalty(W: Matrix, S: Matrix) -> float:
            value = rule.penalty(W, S) if rule.penalty else 0
            return check_real(value, "The rule's penalty", -np.inf)

        def checked_weights(S: Matrix) -> Matrix:
            W = np.array(rule.weights(S.copy()), dtype=float)
            if W.shape != S.shape or W.min() < 0 or not np.allclose(W.sum(axis=1), 1):
                raise ValueError(
                    f"The rule must return weights of shape {S.shape}, none negative "
                    f"or NaN, with each row summing to 1. For\n{S}\nit returned\n{W}"
                )
            return W

        return replace(rule, weights=checked_weights, penalty=checked_penalty)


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
        super().fit(X)
        self.epsilon_, data = self._epsilon(), np.asarray(X, dtype=float)
        for c, w in enumerate(self.feature_weights_):
            varies, j = np.ptp(data[self.labels_ == c], axis=0) > 0, w.argmax()
            if varies.any() and w[j] > 2 * w[varies].max():
                validation.warn(
                    f"FSC has failed: cluster {c} is constant in "
                    f"{validation.name_features(X)[j]!r}, so that feature outweighs "
                    "all that vary. For features with few values, use FWKM or SCFO."
                )
                break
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
        sigma = X.var(axis=0).mean()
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

    def _score(self, state: loop.SubspaceState) -> float:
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
