"""Sample weights: a point of weight 3 counts as three copies of itself."""

from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from clusterlib._old.arrays import Data, Labels, Matrix, Vector
from clusterlib._old.checks import check_numbers
from clusterlib._old.parameters import check_n_clusters

Weights: TypeAlias = Vector | None  # one per point, all positive; None is all ones

WEIGHT_RANGE = 1e50  # within it, a weight times a squared distance stays in range
MOST_COPIES = 2**44  # to draw from


def weighted(A: Matrix, weights: Weights) -> Matrix:
    """Multiply each point's entry, or row, by its weight."""
    return A if weights is None else (A.T * weights).T


def total_weight(X: Matrix, weights: Weights) -> float:
    """Return the number of points, each counted by its weight."""
    return len(X) if weights is None else float(weights.sum())


def check_weights(X: Matrix, sample_weight: Data, k: int = 1) -> tuple[Matrix, Weights]:
    """Return the rows of positive weight, enough for k clusters, and their weights."""
    if sample_weight is None:
        return X, None
    weights = check_numbers(sample_weight, "sample_weight", allow_1d=True)
    if weights.shape != (len(X),):
        raise ValueError(
            f"sample_weight has shape {weights.shape}, but X has {len(X)} row(s). "
            f"Give one weight per row, in shape {(len(X),)}."
        )
    if weights[i := weights.argmin()] < 0:
        raise ValueError(
            f"sample_weight is {weights[i]:g} in row {i}, but no weight may be "
            "negative. To leave a row out, give it the weight 0."
        )
    if not 1 / WEIGHT_RANGE <= weights[i := weights.argmax()] <= WEIGHT_RANGE:
        raise ValueError(
            f"The largest sample_weight is {weights[i]:g}, in row {i}. It must be "
            f"above zero, from {1 / WEIGHT_RANGE:g} to {WEIGHT_RANGE:g}."
        )
    if not (kept := weights > weights[i] / WEIGHT_RANGE).all():
        X, weights = X[kept], weights[kept]
        check_n_clusters(k, X, "X[sample_weight > 0]")
    return X, weights


class RowSampler:
    """Draws rows by weight, as from a table of their copies, which is never made."""

    def __init__(self, X: Matrix, weights: Weights):
        self.n = self._copies = len(X)  # n is the number of draws in one pass
        self._ends: Any = None
        if weights is not None:
            if weights.sum() <= MOST_COPIES and (weights == weights.round()).all():
                self.n = int(weights.sum())
            else:
                weights = np.ceil(weights * (MOST_COPIES / weights.sum()))
            self._ends, self._copies = weights.cumsum(), int(weights.sum())

    def draw(self, size: int, rng: Generator, replace: bool = True) -> Labels:
        """Return the row numbers of `size` copies, or of all if there are fewer."""
        size = min(size, self._copies)
        if replace:  # quicker than choice
            drawn = rng.integers(self._copies, size=size)
        else:
            drawn = rng.choice(self._copies, size, replace=False)
        return drawn if self._ends is None else self._ends.searchsorted(drawn, "right")
