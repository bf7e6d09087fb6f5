"""Indices that judge a fuzzy partition (chapter 9)."""

import numpy as np
from scipy.special import entr

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix, Vector, divide
from clusterlib.core.distances import squared_distances
from clusterlib.core.validation import check_data, column_names
from clusterlib.metrics.index import better


def fuzzy_scatter(X: Matrix, U: Matrix, centers: Matrix, m: float) -> Vector:
    """Return each cluster's part of the objective, eq. (9.3)."""
    return (U**m * squared_distances(X, centers)).sum(axis=0)


@better("higher")
def partition_coefficient(U: Data) -> float:
    """Average the points' sums of squared memberships: PC, eq. (9.1).

    Parameters
    ----------
    U : array, list of rows or data frame, shape (n, k)
        The memberships, one row per point, each row summing to 1; k is at least 2.

    Returns
    -------
    float
        From 1/k for even sharing to 1 for a crisp partition; higher is better.

    Examples
    --------
    >>> from clusterlib.metrics import partition_coefficient
    >>> partition_coefficient([[1, 0], [0.5, 0.5]])
    0.75
    """
    U = check_memberships(U)
    return float((U**2).sum() / len(U))


@better("lower")
def classification_entropy(U: Data) -> float:
    """Average the entropies of the points' memberships: CE, eq. (9.2).

    Parameters
    ----------
    U
        As for `partition_coefficient`.

    Returns
    -------
    float
        From 0 for a crisp partition to ln k for even sharing; lower is better.

    Examples
    --------
    >>> from clusterlib.metrics import classification_entropy
    >>> round(classification_entropy([[1, 0], [0.5, 0.5]]), 4)
    0.3466
    """
    U = check_memberships(U)
    return float(entr(U).sum() / len(U))  # entr(u) is −u ln u, and entr(0) is 0


@better("lower")
def xie_beni_index(X: Data, U: Data, centers: Data, m: float) -> float:
    """Divide the scatter per point by the least squared gap of centres: XB, eq. (9.4).

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points.
    U : array, list of rows or data frame, shape (n, k)
        Their memberships, each row summing to 1; k is at least 2.
    centers : array, list of rows or data frame, shape (k, d)
        The centres.
    m : float
        The fuzzifier with which they were found: a fitted model's ``m_``.

    Returns
    -------
    float
        From 0 up; lower is better. Infinite if two centres are equal.

    Examples
    --------
    >>> from clusterlib.metrics import xie_beni_index
    >>> U = [[1, 0], [1, 0], [0, 1]]
    >>> xie_beni_index([[0], [2], [10]], U, [[0], [10]], m=2) * 75
    1.0
    """
    X, U, centers, m = check_fuzzy_partition(X, U, centers, m)
    J = fuzzy_scatter(X, U, centers, m).sum()
    gaps = squared_distances(centers, centers)
    np.fill_diagonal(gaps, np.inf)  # a centre is not its own neighbour
    return float(divide(J, len(X) * gaps.min(), by_zero=np.inf))


@better("lower")
def separation_index(X: Data, U: Data, centers: Data) -> float:
    """Return XB with squared memberships, whatever m found them: S, eq. (9.5).

    Parameters
    ----------
    X, U, centers
        As for `xie_beni_index`.

    Returns
    -------
    float
        From 0 up; lower is better. Infinite if two centres are equal.

    Examples
    --------
    >>> from clusterlib.metrics import separation_index
    >>> separation_index([[0], [2]], [[0.5, 0.5], [0, 1]], [[0], [2]])
    0.125
    """
    return xie_beni_index(X, U, centers, m=2)


@better("lower")
def partition_index(X: Data, U: Data, centers: Data, m: float) -> float:
    """Sum each cluster's scatter, over its size and its squared gaps: SC, eq. (9.6).

    Parameters
    ----------
    X, U, centers, m
        As for `xie_beni_index`.

    Returns
    -------
    float
        From 0 up; lower is better. Infinite if all the centres are equal, or if a
        cluster has no membership at all.

    Examples
    --------
    >>> from clusterlib.metrics import partition_index
    >>> partition_index([[0], [2], [10]], [[1, 0], [1, 0], [0, 1]], [[1], [11]], m=2)
    0.02
    """
    X, U, centers, m = check_fuzzy_partition(X, U, centers, m)
    scatter = fuzzy_scatter(X, U, centers, m)
    sizes = U.sum(axis=0)
    gaps = squared_distances(centers, centers).sum(axis=1)
    return float(divide(scatter, sizes * gaps, by_zero=np.inf).sum())


def check_memberships(U: Data) -> Matrix:
    """Return an (n, k) table of memberships, with k ≥ 2 and rows that sum to 1."""
    U = check_data(U, "U", whole=False)
    sums = U @ np.ones(U.shape[1])
    if abs(sums[i := abs(sums - 1).argmax()] - 1) > 0.0101:  # lets in three of 0.33
        raise ValueError(
            f"Row {i} of U sums to {sums[i]:g}, not 1. Divide each row by its sum, or "
            "pass U's transpose if it has one column per point."
        )
    if U.min() < 0:
        i, c = np.argwhere(U < 0)[0]
        raise ValueError(f"U is negative, {U[i, c]:g}, in column {c}, row {i}.")
    if U.shape[1] < 2:
        raise ValueError("U has one column, but an index needs at least 2 clusters.")
    return U


def check_fuzzy_partition(
    X: Data, U: Data, centers: Data, m: float | None
) -> tuple[Matrix, Matrix, Matrix, float]:
    """Return the points, memberships, centres and fuzzifier, if they fit together."""
    ours, theirs = column_names(X), column_names(centers)
    if ours != theirs and sorted(ours) == sorted(theirs):
        raise ValueError(f"centers has the columns {theirs}. Order them as {ours}.")
    X, U = check_data(X), check_memberships(U)
    if len(U) != len(X):
        raise ValueError(f"U has {len(U)} rows for {len(X)} points. Give one for each.")
    if m is None:
        raise TypeError("m is None. Pass the fuzzifier that the model used, model.m_.")
    centers = validation.check_centers(centers, U.shape[1], X.shape[1], "centers")
    return X, U, centers, validation.check_exponent(m, "m")
