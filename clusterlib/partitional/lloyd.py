"""k-means by Lloyd's algorithm (chapter 2)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from clusterlib.core.arrays import Labels, Matrix, Weights
from clusterlib.core.distances import squared_distances
from clusterlib.core.iteration import has_settled


def sse(D2: Matrix, labels: Labels, weights: Weights = 1) -> float:
    """Sum each point's squared distance to its own centre, eq. (2.1).

    D2 holds the (n, k) squared distances from the points to the centres.
    """
    return float(np.sum(weights * D2[np.arange(len(D2)), labels]))


def assign(D2: Matrix) -> Labels:
    """Give each point to its nearest centre, eq. (2.2); a tie goes to the first."""
    return D2.argmin(axis=1)


def update_centers(X: Matrix, labels: Labels, weights: Weights = 1) -> Matrix:
    """Move each centre to the mean of its points, eq. (2.3): (k, d) centres out."""
    clusters = np.arange(labels.max() + 1)
    W = weights * (labels == clusters[:, None])  # row c is 0 outside cluster c
    return W @ X / W.sum(axis=1)[:, None]


def refill(X: Matrix, centers: Matrix, D2: Matrix, empty: int) -> Matrix:
    """Return new centres, with that of an empty cluster on the worst-served point."""
    errors = D2.min(axis=1)
    if errors.max() == 0:
        raise ValueError(f"X has fewer than {len(centers)} points that differ enough.")
    centers = centers.copy()
    centers[empty] = X[errors.argmax()]
    return centers


@dataclass(frozen=True, eq=False)
class KMeansState:
    """One moment of k-means.

    Attributes
    ----------
    centers : ndarray, shape (k, d)
        The centres.
    labels : ndarray, shape (n,)
        Each point's nearest centre.
    objective : float
        The SSE of these labels about these centres.
    """

    centers: Matrix
    labels: Labels = field(repr=False)
    objective: float


def lloyd(
    X: Matrix, centers: Matrix, tol: float = 0.0, weights: Weights = 1
) -> Iterator[KMeansState]:
    """Alternate the two half-steps, and yield the state after each assignment.

    The run ends when the centres have settled in the sense of eq. (2.6).
    """
    n, d = len(X) * np.mean(weights), X.shape[1]
    while True:
        D2 = squared_distances(X, centers)
        labels = assign(D2)
        sizes = np.bincount(labels, minlength=len(centers))
        if sizes.min() == 0:
            centers = refill(X, centers, D2, empty=int(sizes.argmin()))
            continue
        J = sse(D2, labels, weights)
        yield KMeansState(centers, labels, J)
        previous, centers = centers, update_centers(X, labels, weights)
        if has_settled(previous, centers, tol * J / (n * d)):
            return
