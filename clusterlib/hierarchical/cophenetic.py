"""How well a tree keeps the distances that it was built from."""

from typing import Any

import numpy as np

from clusterlib.core.arrays import Data, Matrix
from clusterlib.core.distances import Metric
from clusterlib.core.validation import check_data
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.threads import map_blocks
from clusterlib.hierarchical.tree import check_tree, children, first_places


def cophenetic_correlation(
    Z: Data, X: Data, metric: Metric = "euclidean", **keywords: Any
) -> float:
    """Correlate the points' distances with the heights at which they join, eq. (7.10).

    Time grows as n² and memory as n.

    Parameters
    ----------
    Z : array, shape (n − 1, 4)
        A linkage matrix.
    X, metric, **keywords
        The points and their distance, as for `linkage`.

    Returns
    -------
    float
        At most 1, which means that the tree keeps the distances, up to their scale.

    Examples
    --------
    >>> from clusterlib.hierarchical import cophenetic_correlation
    >>> Z = [[0, 1, 1.0, 2], [2, 3, 4.0, 3]]
    >>> round(cophenetic_correlation(Z, [[0], [1], [5]]), 3)
    0.971
    """
    Z, X = check_tree(Z), check_data(X)
    n = len(X)
    if len(Z) != n - 1 or n < 3:
        raise ValueError(
            f"Z is a tree of {len(Z) + 1} points and X has {n}. They must be the same "
            "points, and at least 3."
        )
    distances, places = LargeDistances(X, metric, **keywords), first_places(Z)
    order = places[:n].argsort()
    # In the line-up, each merge closes one gap. Two points join at the last merge
    # among the gaps between them.
    closes = np.zeros(n, dtype=np.intp)
    closes[places[children(Z)[:, 1]]] = np.arange(n - 1)
    # Values near 1, measured from one pair's, neither overflow nor cancel when squared.
    from_first = distances.between(order[:1], order[1:])[0]
    unit, heights = from_first.max() or 1, Z[:, 2] / (Z[:, 2].max() or 1)
    origin, heights = from_first[0] / unit, heights - heights[closes[1]]

    def moments(rows: slice) -> Matrix:
        later = np.arange(rows.start, n) > np.arange(n)[rows, None]
        joins = np.maximum.accumulate(later * closes[rows.start :], axis=1)
        D = distances.between(order[rows], order[rows.start :])[later] / unit - origin
        h = heights[joins[later]]
        return np.array([D.sum(), h.sum(), D @ D, h @ h, D @ h])

    sums = np.sum(map_blocks(moments, n, n), axis=0)
    D, h, DD, hh, Dh = sums / (n * (n - 1) / 2)
    if min(DD, hh) < 1e-26:  # equal but for rounding
        raise ValueError(
            "There is no correlation: all distances or all heights are equal."
        )
    return float(np.clip((Dh - D * h) / np.sqrt(DD - D**2) / np.sqrt(hh - h**2), -1, 1))
