"""The one loop of soft subspace clustering (chapter 13)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, inner
from clusterlib._old.driver import has_settled
from clusterlib._old.means import squared_errors
from clusterlib._old.moments import Moments
from clusterlib.subspace.rules import Rule


def costs(points: Moments, centers: Matrix, A: Matrix, surcharge: float) -> Matrix:
    """Return each point's cost in each cluster, eq. (13.4), less a common constant.

    A holds the weights, raised to the rule's power.
    """
    D2 = points.weighted_distances(centers, A)
    if surcharge:
        extra = surcharge * A.sum(axis=1)
        D2 += extra - extra.min()  # a part common to all could only swamp D2
    return D2


def fill_empty(X: Matrix, centers: Matrix, labels: Labels) -> tuple[Matrix, Labels]:
    """Give each empty cluster the point that lies farthest from a centre it shares."""
    while (sizes := np.bincount(labels, minlength=len(centers))).min() == 0:
        i = np.where(sizes[labels] > 1, squared_errors(X, labels, centers), -1).argmax()
        centers, labels = centers.copy(), labels.copy()
        labels[i] = sizes.argmin()
        centers[labels[i]] = X[i]
    return centers, labels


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
    """

    centers: Matrix
    weights: Matrix
    labels: Labels = field(repr=False)
    objective: float


def soft_subspace(
    X: Matrix, centers: Matrix, rule: Rule, tol: float
) -> Iterator[SubspaceState]:
    """Update labels, centres and weights in turn, and yield after each assignment.

    The run ends when both the centres and the weights have settled.
    """
    points = Moments(X)
    W = np.full(centers.shape, 1 / X.shape[1])
    while True:
        A = W**rule.power
        labels = costs(points, centers, A, rule.surcharge).argmin(axis=1)
        centers, labels = fill_empty(X, centers, labels)
        means, S = points.means_and_dispersions(labels)
        variance, sizes = S.sum() / X.size, np.bincount(labels)[:, None]
        S += sizes * rule.surcharge
        J = inner(A, S + sizes * (centers - means) ** 2)
        J += rule.penalty(W, S) if rule.penalty else 0
        yield SubspaceState(centers, W, labels, J)
        new_W = rule.weights(S)
        centers_rest = has_settled(centers, means, tol * variance)
        if centers_rest and has_settled(W, new_W, tol * inner(W, W)):
            return
        centers, W = means, new_W
