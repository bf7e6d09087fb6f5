"""Ask whether the points are spread any less evenly than chance would have it."""

import numpy as np
from scipy.spatial import KDTree

from clusterlib.core.arrays import Data, Vector
from clusterlib.core.validation import Seed, as_generator, check_data, check_integer


def hopkins_ratio(u: Vector, w: Vector, d: int) -> float:
    """Return H, eq. (4.7), from the nearest distances of probes (u) and points (w)."""
    unit = max(u.max(), w.max())  # cancels in H, and keeps the powers in range
    around_probes, around_points = np.sum((u / unit) ** d), np.sum((w / unit) ** d)
    return float(around_probes / (around_probes + around_points))


def hopkins(
    X: Data, sample_size: int | None = None, *, random_state: Seed = None
) -> float:
    """Return the Hopkins statistic: about 0.5 for uniformly distributed points.

    A value near 1 says that the points leave much of their bounding box empty.
    Clusters do that, but so do one normal group and correlated features. A value near
    0.5 does not rule clusters out: with ten features, two groups that are cleanly
    separated in one of them typically give 0.5 too.

    For uniform points, H roughly follows Beta(m, m), eq. (4.9). With more than a few
    features the edges of the box make it vary much more, so simulate its distribution.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points. Constant columns are ignored.
    sample_size : int, optional
        The number of probes, and of sampled points, m. By default a tenth of n.
    random_state : int, Generator or RandomState, optional
        A seed makes the result repeatable.

    Returns
    -------
    float
        From 0 (a regular grid is low) to 1.

    Examples
    --------
    >>> from clusterlib.selection import hopkins
    >>> from clusterlib.datasets import make_blobs
    >>> X, _ = make_blobs(500, centers=[[0, 0], [20, 20]], random_state=0)
    >>> hopkins(X, random_state=0) > 0.95
    True
    """
    X, rng = check_data(X), as_generator(random_state)
    X = (X - X.min(axis=0))[:, np.ptp(X, axis=0) > 0]
    n, d = X.shape
    if d == 0:
        raise ValueError("hopkins needs at least 2 distinct points, but X has 1.")
    m = max(n // 10, 1) if sample_size is None else sample_size
    if check_integer(m, "sample_size") > n:
        raise ValueError(f"sample_size={m}, but X has only {n} points.")
    tree = KDTree(X)
    u = tree.query(rng.uniform(0, X.max(axis=0), (m, d)))[0]
    # A point's nearest neighbour is itself, so take the second.
    w = tree.query(X[rng.choice(n, m, replace=False)], k=2)[0][:, 1]
    return hopkins_ratio(u, w, d)
