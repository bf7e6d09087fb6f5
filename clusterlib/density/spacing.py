"""How far apart the distinct points lie: the data's resolution and its dimension."""

import numpy as np

from clusterlib._old.arrays import Labels, Matrix, divide
from clusterlib._old.distances import Ranking
from clusterlib._old.neighbors import neighborhoods

FEW = 10  # so few distinct rows are categories, not measurements on a grid


def resolution(X: Matrix, ranking: Ranking) -> float:
    """Return about one step of the grid of rounded data, or 0 if no row is repeated."""
    rows = _distinct_rows(X)
    if len(rows) in (1, len(X)):
        return 0.0
    if len(rows) <= FEW:  # far below any gap, so that none is closed
        return float(_radii(ranking, rows, 1)[:, 1].min() / 100)
    # Inside a grid the fourth neighbour is a step away, even beside an imputed cell.
    # The fewer rows are repeated, the lower the quantile, and the less it can merge.
    repeated = 1 - len(rows) / len(X)
    return float(np.quantile(_radii(ranking, rows, 4)[:, 4], repeated / 10))


def doubling_factor(X: Matrix, ranking: Ranking) -> float:
    """Return the factor by which a radius must grow to hold twice as many points.

    It is about the d-th root of 2 if the points fill d dimensions, and d lies between
    1 and the number of columns that vary.
    """
    if len(rows := _distinct_rows(X)) <= FEW:
        return 2.0
    radii, columns = _radii(ranking, rows, 4), np.count_nonzero(np.ptp(X, axis=0))
    ratios = divide(radii[:, 4], radii[:, 2], by_zero=2)
    return float(np.exp(np.log(ratios).mean()).clip(2 ** (1 / columns), 2))


def _distinct_rows(X: Matrix) -> Labels:
    return np.unique(X, axis=0, return_index=True)[1]


def _radii(ranking: Ranking, rows: Labels, count: int) -> Matrix:
    """Return each row's distances to itself and its `count` nearest among these."""
    near = neighborhoods(ranking.among(rows).distances, count + 1)
    return ranking.decode(near.distances)
