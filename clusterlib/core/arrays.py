"""Names for the kinds of array that the library passes around, and small helpers."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.intp]  # cluster numbers 0 … k − 1, or row numbers
Counts: TypeAlias = NDArray[np.intp]
Weights: TypeAlias = Any  # one for each point, or 1 for all
Data: TypeAlias = Any  # as the user gave it: an array, a list or a data frame
NOISE = -1  # the label of a point that is in no cluster


def divide(numerator: Any, denominator: Any, *, by_zero: float) -> Matrix:
    """Divide elementwise, giving `by_zero` wherever the denominator is zero."""
    if np.all(denominator):
        return numerator / denominator
    zero = np.equal(denominator, 0)
    return np.where(zero, by_zero, numerator / np.where(zero, 1, denominator))


def indicator(labels: Labels, k: int, weights: Weights = 1) -> csc_array:
    """Return the sparse (k, n) matrix with point i's weight at (its cluster, i)."""
    n = len(labels)
    return csc_array((weights * np.ones(n), labels, np.arange(n + 1)), shape=(k, n))


def cluster_means(X: Matrix, labels: Labels) -> Matrix:
    """Return the means of any number of non-empty clusters."""
    sizes = np.bincount(labels)
    # Summing offsets keeps the digits of data that lies far from the origin.
    return X[0] + indicator(labels, len(sizes)) @ (X - X[0]) / sizes[:, None]
