"""The default scale of DBSCAN and mean shift: where the clusters last longest.

The idea is that of Leung, Zhang and Xu (2000). The score is ours (chapter 18).
"""

from math import isqrt

import numpy as np

from clusterlib.core.arrays import Labels, Matrix, Vector
from clusterlib.core.distances import Distances
from clusterlib.density.condensed import condense

SAMPLE = 5000  # rows; the scale of more is chosen on a sample
FEW = 10  # so few distinct rows are categories, not measurements on a grid


def lifetime_scores(shares: Vector, lows: Vector, highs: Vector) -> Vector:
    """Score the clustering just below each cluster's highest scale, eq. (18.9).

    A cluster holds a share of the points, and lives from its low scale to its high.
    """
    lifetimes = np.log(highs / lows)
    alive = (lows < highs[:, None]) & (highs[:, None] <= highs)
    return alive @ (shares * (1 - shares) * lifetimes)


def longest_lived(Z: Matrix, least: float, min_size: int, chance: float) -> Vector:
    """Return the scales, low and high, between which the best clustering lasts.

    Scales below `least` are ignored. If no score exceeds `chance`, the answer is one
    cluster, which never ends.
    """
    n = len(Z) + 1
    tree = condense(np.maximum(Z, [0, 0, least, 0]), max(min_size, isqrt(n) // 2, 2))
    lows, highs = 1 / tree.deaths(), 1 / tree.births[1:]
    scores = lifetime_scores(tree.sizes[1:] / n, lows[1:], highs)
    if scores.max(initial=0) <= chance:
        return np.array([lows[0], np.inf])
    high = highs[scores.argmax()]
    return np.array([lows[1:][(lows[1:] < high) & (high <= highs)].max(), high])


def middle_scale(low: float, high: float, doubling: float) -> float:
    """Return the geometric mean, but no scale that holds over 64 times as much."""
    return min(low**0.5 * high**0.5, low * doubling**6)


def resolution(X: Matrix, distances: Distances) -> float:
    """Return about one step of the grid of rounded data, or 0 if no row is repeated."""
    rows = np.unique(X, axis=0, return_index=True)[1]
    if len(rows) in (1, len(X)):
        return 0.0
    if len(rows) <= FEW:  # far below any gap, so that none is closed
        return float(distances.among(rows).neighbors(2)[1][:, 1].min() / 100)
    # Inside a grid the fourth neighbour is a step away, even beside an imputed cell.
    # The fewer rows are repeated, the lower the quantile, and the less it can merge.
    _, radii = distances.among(rows).neighbors(5)
    step = np.quantile(radii[:, 4], (1 - len(rows) / len(X)) / 10)
    return float(min(step, 2 * np.median(radii[:, 1])))  # or tiny groups would merge


def doubling_factor(X: Matrix, distances: Distances) -> float:
    """Return the factor by which a radius must grow to hold twice as many points.

    It is about the d-th root of 2 if the points fill d dimensions, and d lies between
    1 and the number of columns that vary.
    """
    rows = np.unique(X, axis=0, return_index=True)[1]
    if len(rows) <= FEW:
        return 2.0
    _, radii = distances.among(rows).neighbors(5)
    ratios = np.divide(
        radii[:, 4], radii[:, 2], out=np.full(len(rows), 2.0), where=radii[:, 2] > 0
    )
    columns = np.count_nonzero(np.ptp(X, axis=0))
    return float(np.exp(np.log(ratios).mean()).clip(2 ** (1 / columns), 2))


def sample_rows(n: int) -> Labels:
    """Return all row numbers, or a fixed random sample if there are many."""
    return np.sort(np.random.default_rng(0).choice(n, min(n, SAMPLE), replace=False))
