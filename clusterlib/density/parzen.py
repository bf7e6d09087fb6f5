"""Density by Parzen windows (chapter 10)."""

from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np
from scipy.spatial import KDTree

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Matrix, Vector
from clusterlib.core.base import Estimator
from clusterlib.core.distances import Measure, squared_distances
from clusterlib.core.validation import check_data, check_length, is_small
from clusterlib.fast.products import Products
from clusterlib.fast.threads import map_blocks


def box_count(X: Matrix, places: Matrix, h: float) -> Vector:
    """Count the rows of X inside the cube of side h around each place, eq. (10.3)."""
    reach = np.nextafter(h / 2, 0)  # a point on a face is outside
    return KDTree(X).query_ball_point(places, reach, p=np.inf, return_length=True)


def gaussian_terms(D2: Matrix, h: float) -> tuple[Matrix, Vector]:
    """Return each row's terms of eq. (10.12) over its largest, and that one's exponent.

    D2 has a row for each place, which holds its squared distances to the n points.
    """
    nearest = D2.min(axis=1)
    exponents = D2 - nearest[:, None]
    with np.errstate(over="ignore"):  # −∞ is right for an exponent past all bounds
        largest = nearest / (-2 * h**2)
        exponents *= -0.5 / h**2
    exponents.clip(min=-60, out=exponents)  # lower terms add nothing, but take long
    return np.exp(exponents, out=exponents), largest


def log_gaussian_count(D2: Matrix, h: float) -> Vector:
    """Return the logarithm of each place's Gaussian count, eq. (10.12)."""
    terms, largest = gaussian_terms(D2, h)
    return largest + np.log(terms.sum(axis=1))


def log_box_density(X: Matrix, places: Matrix, h: float) -> Vector:
    """Return the logarithm of eq. (10.4) with the box window of eq. (10.2)."""
    n, d = X.shape
    with np.errstate(divide="ignore"):  # an empty box has the logarithm −∞
        return np.log(box_count(X, places, h) / n) - d * np.log(h)


def log_gaussian_density(
    X: Matrix, places: Matrix, h: float, measure: Measure | None = None
) -> Vector:
    """Return the logarithm of eq. (10.4) with the Gaussian window of eq. (10.6)."""
    n, d = X.shape
    D2 = measure(places) if measure else squared_distances(X, places)
    return log_gaussian_count(D2.T, h) - np.log(n) - d * np.log(h * np.sqrt(2 * np.pi))


def shrinking_bandwidth(h1: float, n: int) -> float:
    """Return the width h₁/√n, eq. (10.10)."""
    return h1 / n**0.5


def scott_bandwidth(spread: Data, n: int, d: int) -> Data:
    """Return Scott's width for a Gaussian window, eq. (10.11)."""
    return spread * n ** (-1 / (d + 4))


def robust_spreads(X: Matrix) -> Vector:
    """Return each column's standard deviation, or less if outliers have inflated it."""
    deviations = (X - X[0]).std(axis=0, ddof=min(len(X) - 1, 1))
    lower, upper = np.percentile(X, [25, 75], axis=0)
    by_quartiles = (upper - lower) / 1.349  # the same, for Gaussian data
    tied = by_quartiles <= 1e-14 * abs(upper)  # up to rounding, as 0.3 and 0.1 + 0.2
    return np.where(tied, deviations, np.minimum(deviations, by_quartiles))


@dataclass(eq=False, repr=False)
class ParzenDensity(Estimator):
    """Estimate a density by placing a window on every point.

    Parameters
    ----------
    bandwidth : float or one per feature, optional
        The width h in the data's unit: the Gaussian's standard deviation, or the side
        of the box. By default each feature gets its own, by eq. (10.11) with a spread
        that outliers cannot inflate. A box is made √12 times as wide as that, which
        gives it the same standard deviation.
    kernel : {"gaussian", "box"}, default "gaussian"
        The window.
    h1 : float, optional
        In place of `bandwidth`: use h = h1/√n, eq. (10.10).

    Attributes
    ----------
    bandwidth_ : float or ndarray of shape (d,)
        The width that is used, or that of each feature.
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib import ParzenDensity
    >>> model = ParzenDensity(bandwidth=3, kernel="box").fit([[0], [1], [2], [10]])
    >>> np.exp(model.score_samples([[1], [6]])).round(6).tolist()
    [0.25, 0.0]
    >>> ParzenDensity(bandwidth=1).fit([[0]]).score_samples([[100]]).round(2).tolist()
    [-5000.92]
    """

    bandwidth: Data = None
    kernel: str = "gaussian"
    _: KW_ONLY
    h1: float | None = None

    def fit(self, X: Data, y: None = None) -> Self:
        """Store the rows of X, choose the width, and return the estimator."""
        data = check_data(X)
        self._kernel = validation.check_option(
            self.kernel, "kernel", ["gaussian", "box"]
        )
        self.bandwidth_ = self._choose_bandwidth(X, data)
        self._points = data.copy()
        return self.remember_columns(X)

    def score_samples(self, X: Data) -> Vector:
        """Return the natural logarithm of the density at each row of X.

        It is −∞ where a box holds no point.
        """
        places = self.check_new_data(X)
        # Stretching the features until they share one width thins the density out.
        h = float(np.max(self.bandwidth_))
        stretch = np.full(places.shape[1], h) / self.bandwidth_
        origin = self._points[0] * (stretch > 1)  # or stretching would cost digits
        points, places = (self._points - origin) * stretch, (places - origin) * stretch
        if self._kernel == "box":
            return log_box_density(points, places, h) + np.log(stretch).sum()
        measure = None if is_small(points) else Products(points)
        logs = map_blocks(
            lambda rows: log_gaussian_density(points, places[rows], h, measure),
            len(places),
            len(points),
        )
        return np.concatenate(logs) + np.log(stretch).sum()

    def score(self, X: Data, y: None = None) -> float:
        """Return the log-likelihood of X: the sum of `score_samples`."""
        return float(self.score_samples(X).sum())

    def _choose_bandwidth(self, X: Data, data: Matrix) -> float | Vector:
        n, d = data.shape
        if self.bandwidth is not None and self.h1 is not None:
            raise ValueError("Give bandwidth or h1, not both: each sets the width.")
        if np.ndim(self.bandwidth) == 1:
            if len(self.bandwidth) != d:
                raise ValueError(
                    f"bandwidth has {len(self.bandwidth)} values for {d} feature(s)."
                )
            return np.array([check_length(h, "bandwidth") for h in self.bandwidth])
        if self.bandwidth is not None:
            return check_length(self.bandwidth, "bandwidth")
        if self.h1 is not None:
            return shrinking_bandwidth(check_length(self.h1, "h1"), n)
        spreads = robust_spreads(data)
        if spreads.min() == 0:
            name = validation.name_features(X)[spreads.argmin()]
            raise ValueError(
                f"{name!r} does not vary in the {n} "
                "sample(s) of X, so it suggests no width for the window. Drop that "
                "column, or give a bandwidth."
            )
        widening = np.sqrt(12) if self.kernel == "box" else 1
        return widening * scott_bandwidth(spreads, n, d)
