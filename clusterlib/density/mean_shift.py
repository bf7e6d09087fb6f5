"""Mean shift: climb a Parzen density to its peaks (chapter 18)."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from itertools import islice
from math import isqrt
from typing import Self, TypeAlias

import numpy as np
from scipy.spatial import KDTree

from clusterlib._old.arrays import Data, Labels, Matrix, Vector
from clusterlib._old.base import Clusterer
from clusterlib._old.checks import check_data
from clusterlib._old.distances import for_comparing
from clusterlib._old.driver import warn_unsettled
from clusterlib._old.euclidean import map_distances, middle
from clusterlib._old.neighbors import MOST_LISTED, neighborhoods
from clusterlib._old.parameters import (
    check_integer,
    check_length,
    check_option,
    check_real,
)
from clusterlib.density.parzen import gaussian_terms, log_gaussian_count
from clusterlib.density.spacing import doubling_factor, resolution
from clusterlib.density.widths import longest_lived, sample_rows
from clusterlib.hierarchical.clusters import Merge
from clusterlib.hierarchical.tree import build_tree

Window: TypeAlias = Callable[[Matrix, float], Matrix]

CHANCE = 2.25  # times (ln doubling)², a score that one normal sample seldom beats


def gaussian_window(D2: Matrix, h: float) -> Matrix:
    """Return the weights of eq. (18.2), each row times a factor that will cancel."""
    return gaussian_terms(D2, h)[0]


def flat_window(D2: Matrix, h: float) -> Matrix:
    """Give weight 1 to the points within h, eq. (18.3), or else to the nearest."""
    reach = np.maximum(h**2, D2.min(axis=1, keepdims=True))
    return np.less_equal(D2, reach * (1 + 1e-9), out=D2)  # a tie survives rounding


def shift(X: Matrix, places: Matrix, h: float, window: Window) -> Matrix:
    """Move each place to the weighted mean of the points around it, eq. (18.2)."""

    def weighted_mean(D2: Matrix) -> Matrix:
        W = window(D2, h)
        return W @ X / W.sum(axis=1, keepdims=True)

    distinct, same = np.unique(places, axis=0, return_inverse=True)
    return map_distances(weighted_mean, distinct, X)[same.ravel()]


def climb(
    X: Matrix, places: Matrix, h: float, window: Window, tol: float
) -> Iterator[Matrix]:
    """Yield where the climbers are. Each stops once it moves by at most tol × h."""
    moving = np.arange(len(places))
    while len(moving):
        yield places
        previous, places = places, places.copy()
        places[moving] = shift(X, places[moving], h, window)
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


def scale_space(X: Matrix, h: float, window: Window, growth: float) -> Iterator[Merge]:
    """Let the bandwidth grow from h, and yield the merges of the modes that meet.

    Each climb starts from the modes of the one before, so all but the first are short.
    """
    rows, modes = np.arange(len(X)), X
    while len(modes) > 1:
        *_, ends = islice(climb(X, modes, h, window, tol=0.01), 100)
        modes = merge_peaks(ends, np.zeros(len(ends)), h)
        reached = KDTree(modes).query(ends)[1]
        first = rows[np.unique(reached, return_index=True)[1]]
        yield Merge(rows, first[reached], np.full(len(rows), h))
        rows, h = first, h * growth


def default_bandwidth(X: Matrix) -> float:
    """Return the flat window's radius at which the clusters last longest."""
    X = X[sample_rows(len(X))]
    ranking, m = for_comparing(X, "euclidean"), min(max(isqrt(len(X)), 2), len(X))
    radii = neighborhoods(ranking.distances, m, listed=MOST_LISTED).distances[:, -1]
    least = max(float(np.median(radii)) ** 0.5, resolution(X, ranking))
    if least == 0:  # all the points are the same
        return 1.0
    doubling = doubling_factor(X, ranking)
    merges = scale_space(X - middle(X), least, flat_window, max(doubling**0.25, 1.02))
    Z = build_tree(merges, len(X))
    return longest_lived(Z, least, m, CHANCE * np.log(doubling) ** 2).middle(doubling)


WINDOWS: dict[str, Window] = {"flat": flat_window, "gaussian": gaussian_window}


@dataclass(eq=False, repr=False)
class MeanShift(Clusterer):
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
        data = check_data(X)
        self._terrain = terrain = self._survey(data)
        ends, self.n_iter_, self.converged_ = terrain.ends(data)
        peaks = np.unique(ends, axis=0)
        self.cluster_centers_ = merge_peaks(peaks, terrain.heights(peaks), terrain.h)
        self.labels_ = KDTree(self.cluster_centers_).query(ends)[1]
        self.bandwidth_ = terrain.h
        self._remember_columns(X, data)
        return self

    def steps(self, X: Data) -> Iterator[Matrix]:
        """Yield the (n, d) places of the climbers, beginning with X itself."""
        data = check_data(X)
        return self._survey(data).paths(data)

    def predict(self, X: Data) -> Labels:
        """Let each row climb the fitted density, and return the peak it reaches."""
        places = self._check_new_data(X)
        return KDTree(self.cluster_centers_).query(self._terrain.ends(places)[0])[1]

    def _survey(self, X: Matrix) -> "_Terrain":
        window = WINDOWS[check_option(self.kernel, "kernel", WINDOWS)]
        tol, cap = check_real(self.tol, "tol"), check_integer(self.max_iter, "max_iter")
        if self.bandwidth is not None:
            h = check_length(self.bandwidth, "bandwidth")
        else:
            h = default_bandwidth(X) / (2 if self.kernel == "gaussian" else 1)
        origin = middle(X)
        return _Terrain(X - origin, origin, h, window, tol, cap)


@dataclass(frozen=True, eq=False)
class _Terrain:
    """A density to climb. Its points are measured from their middle, for precision."""

    points: Matrix = field(repr=False)
    origin: Vector
    h: float
    window: Window
    tol: float
    max_iter: int

    def paths(self, starts: Matrix) -> Iterator[Matrix]:
        return islice(self._endless(starts), self.max_iter + 1)

    def ends(self, starts: Matrix) -> tuple[Matrix, int, bool]:
        states = self._endless(starts)
        numbered = enumerate(islice(states, self.max_iter + 1))
        n_iter, ends = deque(numbered, maxlen=1).pop()
        if not (settled := next(states, None) is None):
            warn_unsettled(n_iter)
        return ends, n_iter, settled

    def _endless(self, starts: Matrix) -> Iterator[Matrix]:
        states = climb(self.points, starts - self.origin, self.h, self.window, self.tol)
        return (places + self.origin for places in states)

    def heights(self, peaks: Matrix) -> Vector:
        if self.window is gaussian_window:
            count = partial(log_gaussian_count, h=self.h)
        else:
            count = partial(_flat_count, h=self.h)
        return map_distances(count, peaks - self.origin, self.points).round(9)


def _flat_count(D2: Matrix, h: float) -> Vector:
    return flat_window(D2, h).sum(axis=1)
