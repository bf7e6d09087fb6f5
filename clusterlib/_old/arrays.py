"""Names for the kinds of array that the library passes around, and small helpers."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

TIE = 1e-12  # distances that agree to this share are equal but for rounding

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.intp]  # cluster numbers 0 … k − 1
Counts: TypeAlias = NDArray[np.intp]
Data: TypeAlias = Any  # as the user gave it: an array, a list or a data frame


def blocks(stop: int, size: int, start: int = 0) -> Iterator[slice]:
    """Cut ``range(start, stop)`` into slices of at most `size` items."""
    size = max(size, 1)
    return (slice(i, min(i + size, stop)) for i in range(start, stop, size))


def divide(top: Any, bottom: Any, *, by_zero: float) -> Matrix:
    """Divide elementwise, giving `by_zero` wherever `bottom` is zero."""
    if np.size(bottom) and np.min(bottom) > 0:
        return top / bottom
    zero = np.equal(bottom, 0)
    return np.where(zero, by_zero, top / np.where(zero, 1, bottom))


def first_least(values: Matrix) -> Any:
    """Return the first place of the least value along the last axis, up to rounding."""
    least = values.min(axis=-1, keepdims=True)
    return (values <= least + TIE * abs(least)).argmax(axis=-1)


def few_rows(X: Matrix) -> Matrix:
    """Return at most 32 rows, evenly spaced, to stand for all of them."""
    return X[:: len(X) // 32 + 1]


def favour_first(k: int) -> Vector:
    """Return k factors just above 1, which settle a tie that rounding has blurred."""
    return 1 + TIE * np.arange(k)


def inner(A: Matrix, B: Matrix) -> float:
    """Return the sum of A * B, without storing the products."""
    return float(np.einsum("ij,ij->", A, B))


def mix(M: Matrix, tables: Any) -> Any:
    """Return a stack whose p-th table is the sum over q of M[p, q] * tables[q]."""
    if isinstance(tables, list):  # keep each in memory column by column, as it comes
        tables = np.array([table.T for table in tables]).swapaxes(1, 2)
    P, n, k = tables.shape
    return (M @ tables.swapaxes(1, 2).reshape(P, -1)).reshape(P, k, n).swapaxes(1, 2)
