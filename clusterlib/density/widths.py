"""The default radii of DBSCAN and mean shift, read from the data (chapter 18)."""

import numpy as np

from clusterlib.core.arrays import Counts, Matrix, Vector
from clusterlib.core.euclidean import map_distances


def default_eps(core_distances: Vector) -> float:
    """Return the core distance beyond which a box plot would call one an outlier."""
    lower, upper = np.percentile(core_distances, [25, 75])
    return float(upper + 1.5 * (upper - lower))


def growing_balls(X: Matrix) -> tuple[Counts, Vector]:
    """Return rising counts, and the median radius that reaches so many other points."""
    n = len(X)
    counts = max(0.03 * n, min(5, n / 5), 1) * 1.22 ** np.arange(17)
    counts = np.unique(counts[counts <= max(0.75 * n, 1)].astype(int)).clip(max=n - 1)

    def squared_radii(D2: Matrix) -> Matrix:
        to_others = np.where(D2 > 0, D2, np.inf).min(axis=1, keepdims=True)
        return np.maximum(np.sort(D2)[:, counts], to_others / 4)  # even among copies

    # A sample along the sorted rows does not depend on the order in which they came.
    sample = X[np.lexsort(X.T)[:: n // 500 + 1]]
    return counts, np.sqrt(np.median(map_distances(squared_radii, sample, X), axis=0))


def default_radius(X: Matrix) -> float:
    """Return a radius that holds most of a typical point's group, and little more.

    A ball that takes in ever more points must grow suddenly once its group is used up.
    """
    counts, radii = growing_balls(X)
    if radii[0] == np.inf:  # all the points are the same
        return 1.0
    if len(counts) < 3:
        return float(radii[0])
    growth = np.log(counts[2:] / counts[:-2])
    jumps = (radii[2:] / radii[:-2]) ** (0.4 / growth)  # for 1.5 times as many points
    # Take the first clear jump, as later ones skip whole groups; or else the largest.
    clear = np.flatnonzero(jumps > 1.3 * np.percentile(jumps, 25))
    if len(clear):
        i = clear[0] + jumps[clear[0] :][:2].argmax()
    else:
        i = np.flatnonzero(jumps >= 0.93 * jumps.max())[-1]
    return float(radii[i] ** 0.75 * radii[i + 2] ** 0.25)  # a little way into it
