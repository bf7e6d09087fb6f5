"""Lloyd's steps, with a bound that skips the points that cannot move (chapter 20)."""

from collections.abc import Iterator

import numpy as np

from clusterlib.core.arrays import Labels, Matrix, Vector, Weights, indicator
from clusterlib.core.iteration import has_settled
from clusterlib.fast.products import Products, argmin_by_row, squared_norms
from clusterlib.fast.threads import map_and_join
from clusterlib.partitional.lloyd import KMeansState, refill


def labels_and_margins(D2: Matrix) -> tuple[Labels, Vector]:
    """Return each point's nearest centre and its margin, eq. (20.3), using up D2."""
    labels, own = argmin_by_row(D2), D2.min(axis=1)
    D2[np.arange(len(D2)), labels] = np.inf
    return labels, np.sqrt(D2.min(axis=1)) - np.sqrt(own)


def greatest_loss(previous: Matrix, centers: Matrix) -> float:
    """Return the most that any point's margin can have shrunk, eq. (20.4)."""
    moves = np.sqrt(squared_norms(centers - previous))
    return float(np.sort(moves)[-2:].sum())


def sse_and_means(
    points: Products, totals: Matrix, centers: Matrix, labels: Labels, weights: Vector
) -> tuple[float, Matrix]:
    """Return the SSE about these centres, eq. (20.6), and the clusters' means.

    Row c of `totals` holds the sufficient statistics (s, n, q) of cluster c.
    """
    sums, sizes, squares = totals[:, :-2], totals[:, -2:-1], totals[:, -1]
    J = float(np.vdot(totals, points.factors(centers)))
    if 1e-4 * squares.sum() < J:
        return J, points.origin + sums / sizes
    errors = points.X - centers[labels]  # the terms have cancelled: ask the points
    H = indicator(labels, len(centers), weights)
    return float(weights @ squared_norms(errors)), H @ points.X / H.sum(axis=1)[:, None]


def hamerly(
    points: Products, centers: Matrix, tol: float = 0.0, weights: Weights = 1
) -> Iterator[KMeansState]:
    """Yield the states of `lloyd`, measuring only points whose margin may be gone."""
    X, k, weights = points.X, len(centers), weights * np.ones(len(points.X))
    least_weight, limit = weights.min(), tol / (weights.sum() * X.shape[1])
    labels, bounds = measure(points, centers, np.arange(len(X)))
    totals = indicator(labels, k, weights) @ points.terms
    while True:
        previous, sizes = centers, totals[:, -2]
        if sizes.min() < least_weight / 2:  # empty, but for rounding in the totals
            errors = squared_norms(X - centers[labels])[:, None]
            centers = refill(X, centers, errors, empty=int(sizes.argmin()))
        else:
            J, centers = sse_and_means(points, totals, previous, labels, weights)
            yield KMeansState(previous, labels, J)
            if has_settled(previous, centers, limit * J):
                return
        bounds -= greatest_loss(previous, centers)
        doubtful = np.flatnonzero(bounds <= 0)
        old, labels = labels, labels.copy()
        labels[doubtful], bounds[doubtful] = measure(points, centers, doubtful)
        moved = doubtful[labels[doubtful] != old[doubtful]]
        totals += transfers(points, moved, old, labels, weights, k)


def measure(points: Products, centers: Matrix, rows: Labels) -> tuple[Labels, Vector]:
    """Return the `labels_and_margins` of these rows, a block at a time."""
    return map_and_join(
        lambda some: labels_and_margins(points(centers, rows[some])),
        len(rows),
        (len(centers) + centers.shape[1]) // 2,
    )


def transfers(
    points: Products, moved: Labels, old: Labels, new: Labels, weights: Vector, k: int
) -> Matrix:
    """Return the change in the totals, as these rows leave one cluster for another."""
    twice, signs = np.concatenate([moved, moved]), np.repeat([-1, 1], len(moved))
    clusters = np.concatenate([old[moved], new[moved]])
    return indicator(clusters, k, signs * weights[twice]) @ points.terms.take(twice, 0)
