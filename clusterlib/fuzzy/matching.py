"""Give the same number to the same cluster at every site (chapter 11)."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from clusterlib.core.arrays import Labels, Matrix
from clusterlib.core.distances import squared_distances
from clusterlib.fuzzy.cmeans import FuzzyState


def compare_clusters(first: FuzzyState, second: FuzzyState, mode: str) -> Matrix:
    """Return the (k, k) table of how alike two sites' clusters are, eq. (11.7)."""
    if mode == "horizontal":
        return first.memberships.T @ second.memberships
    return -squared_distances(first.centers, second.centers)


def best_order(likeness: Matrix) -> Labels:
    """Return the order of the columns that makes the diagonal's sum greatest."""
    return linear_sum_assignment(likeness, maximize=True)[1]


def match_clusters(likeness: list[list[Matrix]]) -> list[Labels]:
    """Return each site's clusters in the order of the most typical site, eq. (11.8).

    ``likeness[p][q]`` is a (k, k) table: site p's clusters against site q's.
    """
    orders = [[best_order(table) for table in row] for row in likeness]
    agreement = np.zeros((len(likeness), len(likeness)))
    for p, q in np.ndindex(agreement.shape):
        if p != q:
            agreement[p, q] = likeness[p][q][:, orders[p][q]].trace()
    return orders[agreement.sum(axis=1).argmax()]


def matched_centers(fits: list[FuzzyState], mode: str) -> list[Matrix]:
    """Return each site's centres, with the same cluster in the same row."""
    likeness = [[compare_clusters(a, b, mode) for b in fits] for a in fits]
    orders = match_clusters(likeness)
    return [fit.centers[order] for fit, order in zip(fits, orders, strict=True)]
