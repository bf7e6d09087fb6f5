"""Distances in float32, at twice the speed, as bounds that rounding cannot break."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from clusterlib._old.arrays import TIE, Labels, Matrix, Vector, few_rows
from clusterlib._old.euclidean import (
    left_factor,
    middle,
    nearest_centers,
    right_factor,
)
from clusterlib._old.parallel import map_blocks

BITS = {4: (np.int32, np.uint32, 2.0**-23), 8: (np.int64, np.uint64, 2.0**-52)}
FEW_CELLS = 30_000  # differences that take less time than the calls that avoid them
TINY = 1e-30  # more than underflow can take from a squared distance


class RoughPoints:
    """The points as a float32 factor, in a unit that keeps their squares in range."""

    def __init__(self, X: Matrix):
        self.X, self._origin = X, middle(X)
        # Shrinking the norms by this share takes off more than rounding can add.
        self._slack = 4 * (X.shape[1] + 8) * 2.0**-24
        self.left = np.empty((len(X), X.shape[1] + 2), np.float32)
        # A few rows nearly always show the scale. If not, the norms do.
        self._fill(few_rows(X))
        if not self.left[:, -2].max() < 1e24:
            self._fill(X)

    def _fill(self, typical: Matrix) -> None:
        reach = float(abs(typical - self._origin).max())
        self.unit = reach if reach and not 1e-3 < reach < 1e9 else 1.0

        def fill(rows: slice) -> None:
            with np.errstate(over="ignore"):
                self._factor(self.X[rows], self.left[rows])

        map_blocks(fill, *self.left.shape)

    def _factor(self, X: Matrix, out: Any) -> Any:
        if self.unit == 1:
            left_factor(X, self._origin, out)
        else:
            left_factor((X - self._origin) / self.unit, 0 * self._origin, out)
        out[:, -2] = out[:, -2] * (1 - self._slack) - TINY
        return out

    def nearest(self, centers: Matrix, rows: Labels) -> tuple[Labels, Vector]:
        """Return each of these rows' nearest centre, and a floor under its margin.

        The margin is how much farther away the second nearest centre is. The labels
        are exact, because a row with no sure margin is measured again in float64.
        """
        k, d = centers.shape
        if k == 1 or len(rows) == 0:
            return np.zeros(len(rows), np.intp), np.full(len(rows), np.inf)
        if len(rows) * k * d < FEW_CELLS or self._is_out_of_range(centers):
            D = cdist(centers, self.X.take(rows, 0))
            labels, first, second, blur = two_least(D)
            margins = second * (1 - k * TIE - 2 * blur) - first - 1e-300
        else:
            labels, margins = self._estimate(centers, rows)
        if margins.min() <= 0:
            (close,) = (margins <= 0).nonzero()
            labels[close] = nearest_centers(self.X.take(rows[close], 0), centers)[0]
        return labels, margins

    def _is_out_of_range(self, centers: Matrix) -> bool:
        return bool(abs(centers - self._origin).max() > 1e13 * self.unit)

    def _estimate(self, centers: Matrix, rows: Labels) -> tuple[Labels, Vector]:
        right = np.empty((len(centers), self.left.shape[1]), np.float32)
        right_factor(self._factor(centers, right), out=right)
        labels, margins = np.empty(len(rows), np.intp), np.empty(len(rows))
        everyone, slack = len(rows) == len(self.X), 8 * self._slack

        def measure(some: slice) -> None:
            left = self.left[some] if everyone else self.left.take(rows[some], 0)
            labels[some], first, second, blur = two_least(right @ left.T)
            # A floor falls short by at most twice the slack in both norms, and the
            # centre's squared norm is at most 2‖x‖² + 2D².
            ceiling = abs(first) * (1 + slack + 2 * blur)
            ceiling += slack * left[:, -2] + 100 * TINY
            floor = np.maximum(second, 0) * (1 - blur)
            margins[some] = np.sqrt(floor) - np.sqrt(ceiling)

        map_blocks(measure, len(rows), sum(right.shape) // 12 + 1)
        return labels, margins if self.unit == 1 else margins * self.unit


def two_least(D: Any) -> tuple[Any, Any, Any, float]:
    """Return each column's least row, its two least values, and their relative error.

    Positive floats sort as their bits do. With the row's number written into the last
    bits, one fast minimum finds the value and its place. D is overwritten.
    """
    signed, unsigned, step = BITS[D.itemsize]
    bits, last = D.view(signed), 2 ** (len(D) - 1).bit_length() - 1
    bits &= ~last
    bits |= np.arange(len(D), dtype=signed)[:, None]
    first = bits.min(axis=0)
    above = first + 1
    bits -= above  # the least wraps round to the greatest unsigned number
    second = bits.view(unsigned).min(axis=0).view(signed) + above
    return first & last, first.view(D.dtype), second.view(D.dtype), 2 * last * step
