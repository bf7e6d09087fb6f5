"""What a `metric` argument means, settled once for a whole table."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from scipy.spatial.distance import cdist

from clusterlib._old.arrays import Labels, Matrix, Vector
from clusterlib._old.euclidean import checked_product, left_factor, middle, right_factor
from clusterlib._old.parameters import check_option
from clusterlib._old.sphere import arc_length, on_sphere
from clusterlib._old.square import check_precomputed
from clusterlib._old.warn import warn

Metric: TypeAlias = str | Callable[..., float]
Rows: TypeAlias = slice | Labels
Measure: TypeAlias = Callable[[Rows, Rows], Matrix]

ALIASES = {
    "l1": "cityblock",
    "l2": "euclidean",
    "manhattan": "cityblock",
    "matching": "hamming",
}
YES_NO_METRICS = {
    "dice", "jaccard", "rogerstanimoto", "russellrao", "sokalsneath", "yule",
}  # fmt: skip
METRICS = {
    "braycurtis", "canberra", "chebyshev", "cityblock", "correlation", "cosine",
    "euclidean", "hamming", "haversine", "jensenshannon", "mahalanobis", "minkowski",
    "precomputed", "seuclidean", "sqeuclidean", *YES_NO_METRICS,
}  # fmt: skip


def standard_name(metric: Metric) -> Metric:
    """Return SciPy's name for a metric, or the user's own function."""
    if callable(metric):
        return metric
    name = check_option(metric, "metric", sorted([*METRICS, *ALIASES]))
    return ALIASES.get(name, name)


def quickest_to_rank(metric: Metric, keywords: dict[str, Any]) -> tuple[Metric, int]:
    """Return the metric or else its square, whichever is quicker, and that power."""
    if standard_name(metric) == "euclidean" and not keywords:
        return "sqeuclidean", 2
    return metric, 1


def make_measure(X: Matrix, metric: Metric, keywords: dict[str, Any]) -> Measure:
    """Return a function from two sets of X's rows to their distances."""
    metric = standard_name(metric)
    if metric in ("precomputed", "haversine") and keywords:
        raise TypeError(f"metric={metric!r} takes no keywords; got {keywords}.")
    if metric == "precomputed":
        check_precomputed(X)
        return partial(_submatrix, X)
    if metric == "haversine":
        chords = _product_measure(on_sphere(X), root=False)
        return lambda rows, columns: arc_length(chords(rows, columns))
    if metric in ("euclidean", "sqeuclidean") and not keywords:
        return _product_measure(X, root=metric == "euclidean")
    if metric == "cosine" and not keywords:
        # On the unit sphere, the cosine distance is half the squared distance.
        return _product_measure(_unit_rows(X) * np.sqrt(0.5), root=False)
    return _scipy_measure(X, metric, keywords)


def settle_keywords(
    X: Matrix, metric: Metric, keywords: dict[str, Any]
) -> dict[str, Any]:
    """Add what SciPy would estimate from each block anew, and so change the metric."""
    if metric == "seuclidean" and "V" not in keywords:
        return {**keywords, "V": _variances(X, metric)}
    if metric == "mahalanobis" and "VI" not in keywords:
        return {**keywords, "VI": _inverse_covariance(X)}
    return keywords


def measure_against(
    X: Matrix, Y: Matrix, metric: Metric, keywords: dict[str, Any]
) -> Matrix:
    """Return the distances from the rows of X to those of Y."""
    measure = make_measure(np.vstack([X, Y]), metric, keywords)
    return measure(slice(0, len(X)), slice(len(X), None))


def _submatrix(D: Matrix, rows: Rows, columns: Rows) -> Matrix:
    if isinstance(rows, slice) or isinstance(columns, slice):
        return D[rows, columns]
    return D[np.ix_(rows, columns)]


def _product_measure(X: Matrix, *, root: bool) -> Measure:
    left = left_factor(X, middle(X))
    right = right_factor(left)

    def measure(rows: Rows, columns: Rows) -> Matrix:
        D2 = checked_product(X[rows], X[columns], left[rows], right[columns])
        return np.sqrt(D2, out=D2) if root else D2

    return measure


def _scipy_measure(X: Matrix, metric: Metric, keywords: dict[str, Any]) -> Measure:
    keywords = settle_keywords(X, metric, keywords)
    points = _yes_or_no(X, metric) if metric in YES_NO_METRICS else X
    try:
        cdist(points[:1], points[-1:], metric, **keywords)
    except TypeError as error:
        raise TypeError(
            f"metric={metric!r} cannot be called on two rows with the keywords "
            f"{sorted(keywords)}. Check their spelling."
        ) from error
    numbers = np.arange(len(X), dtype=np.int32)

    def measure(rows: Rows, columns: Rows) -> Matrix:
        D = cdist(points[rows], points[columns], metric, **keywords)
        D[numbers[rows, None] == numbers[columns]] = 0
        if not -1e-12 <= D.min() <= D.max() < np.inf:
            i, j = np.argwhere(~np.isfinite(D) | (D < -1e-12))[0]
            raise ValueError(
                f"metric={metric!r} gives {D[i, j]} between rows {numbers[rows][i]} "
                f"and {numbers[columns][j]} of X, which is not a distance. Drop the "
                "row for which it is undefined, or choose another metric."
            )
        return np.abs(D, out=D)  # a user's 1 − cos can round to just below zero

    return measure


def _unit_rows(X: Matrix) -> Matrix:
    largest = abs(X).max(axis=1, keepdims=True)
    if not largest.all():
        raise ValueError(
            f"Row {largest.argmin()} of X is all zeros, so it has no direction and "
            "no cosine distance. Drop that row, or choose another metric."
        )
    X = X / largest  # so that no square underflows
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def _variances(X: Matrix, metric: Metric) -> Vector:
    spread = np.ptp(X, axis=0)
    if not spread.all():
        raise ValueError(
            f"metric={metric!r} divides by each column's variance, but column "
            f"{spread.argmin()} of X is constant. Drop that column."
        )
    return (X - X[0]).var(axis=0, ddof=1)


def _inverse_covariance(X: Matrix) -> Matrix:
    deviations = np.sqrt(_variances(X, "mahalanobis"))
    # The rank of the correlations does not depend on the columns' units.
    correlation = np.atleast_2d(np.cov((X - X[0]) / deviations, rowvar=False))
    if np.linalg.matrix_rank(correlation, tol=1e-12, hermitian=True) < X.shape[1]:
        raise ValueError(
            "metric='mahalanobis' inverts the covariance matrix of X, which is "
            "singular: a column is a linear combination of others, or there are no "
            "more rows than columns. Drop columns, or pass VI."
        )
    return np.linalg.inv(correlation) / np.outer(deviations, deviations)


def _yes_or_no(X: Matrix, metric: Metric) -> Any:
    answers = X != 0
    if (answers != X).any():
        i, j = np.argwhere(answers != X)[0]
        warn(
            f"metric={metric!r} is for yes/no data, but X has {X[i, j]:g} in column "
            f"{j}, row {i}. Every value other than 0 counts as yes.",
        )
    return answers
