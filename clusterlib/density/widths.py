"""The default scale of DBSCAN and mean shift: where the clusters last longest.

The idea is that of Leung, Zhang and Xu (2000). The score is ours (chapter 18).
"""

from math import isqrt
from typing import NamedTuple

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, Vector
from clusterlib.density.condensed import condense

SAMPLE = 5000  # rows; the scale of more is chosen on a sample


class Interval(NamedTuple):
    """The scales from `low` up to `high`, at which the clusters are the same."""

    low: float
    high: float

    def middle(self, doubling: float) -> float:
        """Return the geometric mean, but no scale that holds over 64 times as much."""
        return min(self.low**0.5 * self.high**0.5, self.low * doubling**6)


def lifetime_scores(shares: Vector, lows: Vector, highs: Vector) -> Vector:
    """Score the clustering just below each cluster's highest scale, eq. (18.9).

    A cluster holds a share of the points, and lives from its low scale to its high.
    """
    lifetimes = np.log(highs / lows)
    alive = (lows < highs[:, None]) & (highs[:, None] <= highs)
    return alive @ (shares * (1 - shares) * lifetimes)


def longest_lived(Z: Matrix, least: float, min_size: int, chance: float) -> Interval:
    """Return the interval of the best clustering in a tree, above the `least` scale.

    If no score exceeds `chance`, it is that of one cluster, which never ends.
    """
    n = len(Z) + 1
    tree = condense(np.maximum(Z, [0, 0, least, 0]), max(min_size, isqrt(n) // 2, 2))
    lows, highs = 1 / tree.deaths(), 1 / tree.births[1:]
    scores = lifetime_scores(tree.sizes[1:] / n, lows[1:], highs)
    if scores.max(initial=0) <= chance:
        return Interval(lows[0], np.inf)
    high = highs[scores.argmax()]
    return Interval(lows[1:][(lows[1:] < high) & (high <= highs)].max(), high)


def sample_rows(n: int) -> Labels:
    """Return all row numbers, or a fixed random sample if there are many."""
    return np.sort(np.random.default_rng(0).choice(n, min(n, SAMPLE), replace=False))
