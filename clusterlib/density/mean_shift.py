"""Mean shift: climb a Parzen density to its modes (chapter 18)."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from math import isqrt
from typing import Self, TypeAlias

import numpy as np
from scipy.spatial import KDTree

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix, Vector
from clusterlib.core.base import BaseClusterer, warn_unconverged
from clusterlib.core.distances import Distances, squared_distances
from clusterlib.density import scale
from clusterlib.density.parzen import gaussian_terms, log_gaussian_count
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.threads import map_blocks
from clusterlib.hierarchical.tree import Merge, build_tree

Window: TypeAlias = Callable[[Matrix, float], Matrix]
Shift: TypeAlias = Callable[[Matrix, Matrix, float, Window], Matrix]
CHANCE = 2.25  # times (ln doubling)², a score that one normal sample seldom beats


def gaussian_window(D2: Matrix, h: float) -> Matrix:
    """Return the weights of eq. (18.2), each row times a factor that will cancel."""
    return gaussian_terms(D2, h)[0]


def flat_window(D2: Matrix, h: float) -> Matrix:
    """Give weight 1 to the points within h, eq. (18.3), or else to the nearest."""
    reach = np.maximum(h**2, D2.min(axis=1, keepdims=True)) * (1 + 1e-9)  # for ties
    return (reach >= D2).astype(float)


def shift(X: Matrix, places: Matrix, h: float, window: Window) -> Matrix:
    """Move each place to the weighted mean of the points around it, eq. (18.2)."""
    W = window(squared_distances(X, places).T, h)
    return W @ X / W.sum(axis=1, keepdims=True)


def climb(
    X: Matrix,
    places: Matrix,
    h: float,
    window: Window,
    tol: float,
    shift: Shift = shift,
) -> Iterator[Matrix]:
    """Yield where the climbers are. Each stops once it moves by at most tol × h."""
    moving = np.arange(len(places))
    while len(moving):
        yield places
        previous, places = places, places.copy()
        # Climbers that have met go on together.
        distinct, same = np.unique(places[moving], axis=0, return_inverse=True)
        places[moving] = shift(X, distinct, h, window)[same.ravel()]
        moves = np.linalg.norm(places[moving] - previous[moving], axis=1)
        moving = moving[moves > tol * h]
    yield places


def merge_peaks(ends: Matrix, heights: Vector, h: float) -> Matrix:
    """Keep the highest end, drop all others within h of it, and repeat."""
    tree, dropped, peaks = KDTree(ends), np.zeros(len(ends), dtype=bool), []
    for i in np.argsort(-heights, kind="stable"):
        if not dropped[i]:
            peaks.append(ends[i])
            dropped[tree.query_ball_point(ends[i], h * (1 + 1e-9))] = True
    return np.array(peaks)


def shift_by_blocks(X: Matrix, places: Matrix, h: float, window: Window) -> Matrix:
    """Do as `shift`, a few places at a time."""
    return np.vstack(
        map_blocks(lambda r: shift(X, places[r], h, window), len(places), len(X))
    )


def suitable_shift(X: Matrix, places: Matrix) -> Shift:
    """Return `shift`, unless its matrix would be large."""
    return shift if max(len(X), len(places)) <= 1000 else shift_by_blocks


def scale_space(X: Matrix, h: float, window: Window, growth: float) -> Iterator[Merge]:
    """Let the bandwidth grow from h, and yield the merges of the modes that meet.

    Each climb starts from the modes of the one before, so all but the first are short.
    """
    rows, modes = np.arange(len(X)), X
    while len(modes) > 1:
        *_, ends = islice(
            climb(X, modes, h, window, 0.01, suitable_shift(X, modes)), 100
        )
        modes = merge_peaks(ends, np.zeros(len(ends)), h)
        reached = KDTree(modes).query(ends)[1]
        first = rows[np.unique(reached, return_index=True)[1]]
        yield Merge(rows, first[reached], np.full(len(rows), h))
        rows, h = first, h * growth


def default_bandwidth(X: Matrix) -> float:
    """Return the flat window's radius at which the clusters last longest."""
    X = X[scale.sample_rows(len(X))]
    distances = (Distances if validation.is_small(X) else LargeDistances)(X)
    m = min(max(isqrt(len(X)), 2), len(X))
    radii = KDTree(X).query(X, [m])[0]
    least = max(float(np.median(radii)), scale.resolution(X, distances))
    if least == 0:  # all the points are the same
        return 1.0
    doubling = scale.doubling_factor(X, distances)
    Z = build_tree(
        scale_space(X, least, flat_window, max(doubling**0.25, 1.02)), len(X)
    )
    low, high = scale.longest_lived(Z, least, m, CHANCE * np.log(doubling) ** 2)
    return scale.middle_scale(low, high, doubling)


WINDOWS: dict[str, Window] = {"flat": flat_window, "gaussian": gaussian_window}


@dataclass(eq=False, repr=False)
class MeanShift(BaseClusterer):
    """Let every point climb the density, and group those that reach the same peak.

    Time grows as n² and memory as n. Beyond some 20,000 points, fit a sample and
    predict the rest.

    Parameters
    ----------
    bandwidth : float, optional
        The flat window's radius, or the Gaussian's standard deviation. By default, the
        radius at which the clusters last longest, eq. (18.9), found on at most 5,000
        random rows; for the Gaussian, half of that.
    kernel : {"flat", "gaussian"}, default "flat"
        The window.
    max_iter : int, default 1000
        The most moves of a point.
    tol : float, default 1e-3
        A point stops when it moves by at most `tol` times the bandwidth.

    Attributes
    ----------
    cluster_centers_ : ndarray, shape (k, d)
        The peaks, highest first. Ends closer than the bandwidth count as one peak.
    labels_ : ndarray, shape (n,)
        The peak nearest to where each point's climb ended.
    bandwidth_ : float
        The width that was used.
    n_iter_, converged_, n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> from clusterlib import MeanShift
    >>> model = MeanShift(3).fit([[0], [1], [2], [10], [12]])
    >>> model.cluster_centers_.ravel(), model.labels_
    (array([ 1., 11.]), array([0, 0, 0, 1, 1]))
    """

    bandwidth: float | None = None
    kernel: str = "flat"
    _: KW_ONLY
    max_iter: int = 1000
    tol: float = 1e-3

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = validation.check_data(X)
        h = self._bandwidth(data)
        self.n_iter_, ends, self.converged_ = self._ends(data, data, h)
        peaks = np.unique(ends, axis=0)
        heights = np.array([self._height(data, peak, h) for peak in peaks]).round(9)
        self.cluster_centers_ = merge_peaks(peaks, heights, h)
        self.labels_ = KDTree(self.cluster_centers_).query(ends)[1]
        self.bandwidth_, self._points = h, data.copy()
        return self.remember_columns(X)

    def steps(self, X: Data) -> Iterator[Matrix]:
        """Yield the (n, d) places of the climbers, beginning with X itself."""
        data = validation.check_data(X)
        return islice(self._climb(data, data, self._bandwidth(data)), self.max_iter + 1)

    def predict(self, X: Data) -> Labels:
        """Let each row climb the fitted density, and return the peak it reaches."""
        places = self.check_new_data(X)
        _, ends, _ = self._ends(self._points, places, self.bandwidth_)
        return KDTree(self.cluster_centers_).query(ends)[1]

    def _bandwidth(self, X: Matrix) -> float:
        validation.check_option(self.kernel, "kernel", WINDOWS)
        validation.check_real(self.tol, "tol")
        validation.check_integer(self.max_iter, "max_iter")
        if self.bandwidth is not None:
            return validation.check_length(self.bandwidth, "bandwidth")
        return float(default_bandwidth(X) / (2 if self.kernel == "gaussian" else 1))

    def _climb(self, X: Matrix, places: Matrix, h: float) -> Iterator[Matrix]:
        window = WINDOWS[self.kernel]
        return climb(X, places, h, window, self.tol, suitable_shift(X, places))

    def _ends(self, X: Matrix, places: Matrix, h: float) -> tuple[int, Matrix, bool]:
        states = self._climb(X, places, h)
        n_iter, ends = deque(enumerate(islice(states, self.max_iter + 1)), 1).pop()
        if not (converged := next(states, None) is None):
            warn_unconverged(n_iter)
        return n_iter, ends, converged

    def _height(self, X: Matrix, peak: Vector, h: float) -> float:
        D2 = squared_distances(X, peak[None]).T
        count = flat_window if self.kernel == "flat" else log_gaussian_count
        return float(count(D2, h).sum())
