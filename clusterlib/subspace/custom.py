"""Soft subspace clustering with a rule of your own (chapter 13)."""

from dataclasses import dataclass, replace

import numpy as np

from clusterlib._old.arrays import Data, Matrix
from clusterlib._old.parameters import check_exponent, check_real
from clusterlib.subspace import rules
from clusterlib.subspace.base import SoftSubspace
from clusterlib.subspace.rules import Rule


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
            W = np.asarray(rule.weights(S.copy()), dtype=float)
            if W.shape != S.shape or W.min() < 0 or not np.allclose(W.sum(axis=1), 1):
                raise ValueError(
                    f"The rule must return weights of shape {S.shape}, none negative "
                    f"or NaN, with each row summing to 1. For the dispersions\n{S}\n"
                    f"it returned\n{W}"
                )
            return W

        return replace(rule, weights=checked_weights, penalty=checked_penalty)
