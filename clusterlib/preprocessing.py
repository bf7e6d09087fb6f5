"""Put the features on one scale (chapter 1)."""

from clusterlib.core.arrays import Data, Matrix, divide
from clusterlib.core.validation import check_numbers

__all__ = ["minmax_scale", "standardize"]


def minmax_scale(X: Data) -> Matrix:
    """Map each column's least value to 0 and its greatest to 1, eq. (1.9).

    Parameters
    ----------
    X : array, list or data frame, shape (n, d) or (n,)
        The points, or one feature.

    Returns
    -------
    ndarray of the same shape
        The scaled values. A constant column becomes zeros.

    Examples
    --------
    >>> from clusterlib.preprocessing import minmax_scale
    >>> minmax_scale([[1000, 7], [2000, 7], [5000, 7]]).tolist()
    [[0.0, 0.0], [0.25, 0.0], [1.0, 0.0]]
    """
    X = check_numbers(X, allow_1d=True)
    low, high = X.min(axis=0), X.max(axis=0)
    return divide(X - low, high - low, by_zero=0)


def standardize(X: Data) -> Matrix:
    """Give each column mean 0 and standard deviation 1, eq. (1.10).

    The standard deviation is the one that divides by n, not by n − 1.

    Parameters
    ----------
    X : array, list or data frame, shape (n, d) or (n,)
        The points, or one feature.

    Returns
    -------
    ndarray of the same shape
        The z-scores. A constant column becomes zeros.

    Examples
    --------
    >>> from clusterlib.preprocessing import standardize
    >>> standardize([[1000, 7], [3000, 7]]).tolist()
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    X = minmax_scale(X)  # changes no z-score, and keeps the squares from overflowing
    return divide(X - X.mean(axis=0), X.std(axis=0), by_zero=0)
