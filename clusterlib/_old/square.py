"""Checks of a matrix that holds a number for every pair of points."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy.sparse import issparse

from clusterlib._old.arrays import Matrix, blocks

ROUNDING = 1e-6  # of the largest entry; float32's, in case the matrix was made in it


def check_symmetric(M: Any, needs: str) -> None:
    """Refuse a dense or sparse matrix that is not square, non-negative and symmetric.

    The message begins with what the caller `needs`.
    """
    n = M.shape[0]
    if M.shape != (n, n):
        raise ValueError(f"{needs}, but X has shape {M.shape}, which is not square.")
    if M.min() < 0:
        i, j = divmod(M.argmin(), n)
        raise ValueError(f"{needs}, but X[{i}, {j}] = {M[i, j]:g} is negative.")
    allowed, side = ROUNDING * M.max(), n if issparse(M) else 192
    for rows, columns in combinations_with_replacement(blocks(n, side), 2):
        gaps = abs(M[rows, columns] - M[columns, rows].T)
        if gaps.max() > allowed:
            i, j = np.divmod(gaps.argmax(), gaps.shape[1])
            i, j = i + rows.start, j + columns.start
            raise ValueError(
                f"{needs}, but X is not symmetric: X[{i}, {j}] = {M[i, j]:g} and "
                f"X[{j}, {i}] = {M[j, i]:g}. To average the two, pass (X + X.T) / 2."
            )


def check_precomputed(D: Matrix) -> None:
    """Refuse a matrix that cannot hold the distances between points."""
    needs = "metric='precomputed' needs a matrix of distances"
    check_symmetric(D, needs)
    diagonal = D.diagonal()
    if diagonal.any() and diagonal.max() > ROUNDING * D.max():
        i = diagonal.argmax()
        raise ValueError(
            f"{needs}, but X[{i}, {i}] = {D[i, i]:g} on the diagonal is not zero. "
            "If X holds similarities, turn them into distances first."
        )
