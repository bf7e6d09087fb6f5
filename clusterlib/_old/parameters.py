"""Checks of single parameters."""

from collections.abc import Collection
from math import inf, isfinite, log
from numbers import Integral, Real
from typing import Any

import numpy as np

from clusterlib._old.arrays import Matrix
from clusterlib._old.limits import LARGEST_VALUE, SMALLEST_SPREAD, WEIGHTLESS


def check_integer(value: Any, name: str, minimum: int = 1) -> int:
    """Return a whole number of at least `minimum`, or refuse it by name."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value}.")
    return int(value)


def check_real(value: Any, name: str, minimum: float = 0) -> float:
    """Return a finite number of at least `minimum`, or refuse it by name."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not isfinite(value) or value < minimum:
        bound = f" and at least {minimum}" if isfinite(minimum) else ""
        raise ValueError(f"{name} must be finite{bound}, not {value}.")
    return float(value)


def check_length(value: Any, name: str) -> float:
    """Return a positive length that can be squared safely, or refuse it by name."""
    if not SMALLEST_SPREAD <= check_real(value, name, -inf) <= LARGEST_VALUE:
        raise ValueError(
            f"{name} must be positive, from {SMALLEST_SPREAD:g} to {LARGEST_VALUE:g}, "
            f"not {value}."
        )
    return float(value)


def check_exponent(value: Any, name: str, shares: int = 1) -> float:
    """Return an exponent above 1, to which an even split in `shares` can be raised."""
    if check_real(value, name, -inf) <= 1:
        raise ValueError(f"{name} must be above 1, not {value}.")
    if float(shares) ** -value < WEIGHTLESS:
        raise ValueError(
            f"{name}={value:g} is too large: (1/{shares})**{name} would round to zero. "
            f"Keep {name} below {int(-log(WEIGHTLESS, shares))}."
        )
    return float(value)


def check_option(value: Any, name: str, options: Collection[str]) -> str:
    """Return one of the `options`, or refuse it and list them."""
    if not isinstance(value, str) or value not in options:
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{name} must be one of {listed}; got {value!r}.")
    return value


def check_keywords(value: Any) -> dict[str, Any]:
    """Return a dictionary of keywords, which is empty for None."""
    if not isinstance(value, dict | None):
        raise TypeError(
            f"metric_params must be a dict, such as {{'p': 3}}; got {value!r}."
        )
    return value or {}


def check_n_clusters(
    n_clusters: Any,
    X: Matrix,
    name: str = "X",
    k_name: str = "n_clusters",
    or_else: str = "",
) -> int:
    """Return a number of clusters that the rows of X can fill."""
    k = check_integer(n_clusters, k_name)
    distinct = count_distinct(X, up_to=k)
    if distinct < k:
        other = or_else and f", or {or_else}"
        raise ValueError(
            f"{k_name}={k}, but {name} has only {distinct} distinct point(s) in its "
            f"{len(X)} row(s). Ask for at most {distinct}{other}."
        )
    return k


def count_distinct(X: Matrix, up_to: int) -> int:
    """Count the distinct rows of X, stopping as soon as there are `up_to`."""
    seen = set()
    for row in X:
        seen.add(np.add(row, 0.0).tobytes())  # adding zero turns −0.0 into 0.0
        if len(seen) == up_to:
            break
    return len(seen)
