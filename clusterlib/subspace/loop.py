"""The one loop of soft subspace clustering (chapter 13)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

import numpy as np

from clusterlib.core.arrays import Labels, Matrix
from clusterlib.core.iteration import has_settled
from clusterlib.core.validation import NEGLIGIBLE
from clusterlib.partitional.lloyd import refill
from clusterlib.subspace.rules import Rule

Measure: TypeAlias = Callable[[Matrix, Matrix], Matrix]  # from centres and A to (n, k)


def dispersions(X: Matrix, labels: Labels) -> tuple[Matrix, Matrix]:
    """Return the clusters' (k, d) means, and the dispersions about them, eq. (13.2)."""
    members = labels == np.arange(labels.max() + 1)[:, None]
    sizes = members.sum(axis=1)[:, None]
    means = members @ X / sizes
    S = members @ (X - means[labels]) ** 2
    rounding = sizes * (1e-14 * means) ** 2  # equal values must give exactly 0
    return means, np.where(rounding < S, S, 0)


def weighted_distances(X: Matrix, centers: Matrix, A: Matrix) -> Matrix:
    """Return the (n, k) squared distances, with A[c] weighing cluster c's features."""
    return np.array([(X - v) ** 2 @ A[c] for c, v in enumerate(centers)]).T


def costs(measure: Measure, centers: Matrix, A: Matrix, surcharge: float) -> Matrix:
    """Return each point's cost in each cluster, eq. (13.4), shifted and scaled.

    A holds the weights, raised to the rule's power. `measure` is `weighted_distances`
    for the points, or a faster equal.
    """
    extra = surcharge * A.sum(axis=1)
    scaled = A / A.max() + NEGLIGIBLE  # equal weights become exactly 1, and none is 0
    return measure(centers, scaled) + (extra - extra.min()) / A.max()


@dataclass(frozen=True, eq=False)
class SubspaceState:
    """One moment of a soft subspace method.

    Attributes
    ----------
    centers, weights : ndarray, shape (k, d)
        Each cluster's centre, and its feature weights.
    labels : ndarray, shape (n,)
        The cluster in which each point costs least.
    objective : float
        The objective of these three, eq. (13.3).
    power, surcharge : float
        The rule's, which the costs need.
    """

    centers: Matrix
    weights: Matrix
    labels: Labels = field(repr=False)
    objective: float
    power: float
    surcharge: float


def soft_subspace(
    X: Matrix, centers: Matrix, rule: Rule, tol: float, measure: Measure | None = None
) -> Iterator[SubspaceState]:
    """Update labels, centres and weights in turn, and yield after each assignment.

    The run ends when both the centres and the weights have settled.
    """
    measure = measure or partial(weighted_distances, X)
    W = np.full(centers.shape, 1 / X.shape[1])
    while True:
        A = W**rule.power
        D2 = costs(measure, centers, A, rule.surcharge)
        labels = D2.argmin(axis=1)
        sizes = np.bincount(labels, minlength=len(centers))[:, None]
        if sizes.min() == 0:
            centers = refill(X, centers, D2, empty=int(sizes.argmin()))
            if rule.surcharge:  # take the least, or the point might not come
                W[sizes.argmin()] = W[A.sum(axis=1).argmin()]
            continue
        means, S = dispersions(X, labels)
        variance = S.sum() / X.size
        S = S + sizes * rule.surcharge
        J = np.sum(A * (S + sizes * (centers - means) ** 2))
        J += rule.penalty(W, S) if rule.penalty else 0
        yield SubspaceState(centers, W, labels, float(J), rule.power, rule.surcharge)
        new_W = rule.weights(S)
        centers_rest = has_settled(centers, means, tol * variance)
        if centers_rest and has_settled(W, new_W, tol * np.sum(W**2)):
            return
        centers, W = means, new_W
