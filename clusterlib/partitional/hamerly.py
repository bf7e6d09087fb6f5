"""Lloyd's steps, with a bound that skips the points that cannot move (chapter 20)."""

from collections.abc import Iterator

import numpy as np

from clusterlib._old.arrays import Matrix
from clusterlib._old.driver import has_settled
from clusterlib._old.euclidean import nearest_centers
from clusterlib._old.rough import RoughPoints
from clusterlib._old.totals import Totals
from clusterlib._old.weights import Weights, total_weight
from clusterlib.partitional.lloyd import KMeansState, refill


def greatest_loss(previous: Matrix, centers: Matrix) -> float:
    """Return the most that any point's margin can have shrunk, eq. (20.4)."""
    moves = np.sqrt(((centers - previous) ** 2).sum(axis=1))
    return sum(sorted(moves.tolist())[-2:])


def hamerly(
    points: RoughPoints, centers: Matrix, tol: float = 0.0, weights: Weights = None
) -> Iterator[KMeansState]:
    """Yield the states of `lloyd`, measuring only points whose margin is gone."""
    X = points.X
    n, d = total_weight(X, weights), X.shape[1]
    labels, floors = points.nearest(centers, np.arange(len(X)))
    totals = Totals(X, labels, len(centers), weights)
    while True:
        previous = centers
        if totals.sizes.min() == 0:
            D2 = nearest_centers(X, centers)[1][:, None]
            centers = refill(X, centers, D2, empty=int(totals.sizes.argmin()))
        else:
            J, centers = totals.sse_and_means(previous)
            yield KMeansState(previous, totals.labels, J)
            if has_settled(previous, centers, tol * J / (n * d)):
                return
        floors -= greatest_loss(previous, centers)
        (doubtful,) = (floors <= 0).nonzero()
        labels, floors[doubtful] = points.nearest(centers, doubtful)
        totals.relabel(doubtful, labels)
