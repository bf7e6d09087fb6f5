"""The Lance–Williams rules: a merged cluster's distances, from those of its parts.

When A and B merge, each rule gives the distance from A ∪ B to another cluster C. It
takes the three old distances and the three sizes, as numbers or as arrays. The last
three rules take and return squared Euclidean distances.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Value: TypeAlias = Any  # a number or an array
Rule: TypeAlias = Callable[[Value, Value, Value, Value, Value, Value], Value]


def single(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Keep the distance of the closest pair of points, eq. (7.6)."""
    return np.minimum(AC, BC)


def complete(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Keep the distance of the farthest pair of points, eq. (7.6)."""
    return np.maximum(AC, BC)


def average(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Keep the mean distance over all pairs of points, eq. (7.7)."""
    return AC + nB / (nA + nB) * (BC - AC)


def weighted(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Average as if the two parts had the same size."""
    return average(AC, BC, AB, 1, 1, nC)


def centroid(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Keep the squared distance between the means, eq. (7.8)."""
    return average(AC, BC, AB, nA, nB, nC) - nA * nB / (nA + nB) ** 2 * AB


def median(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Put the new centre midway, as if the two parts had the same size."""
    return centroid(AC, BC, AB, 1, 1, nC)


def ward(AC: Value, BC: Value, AB: Value, nA: Value, nB: Value, nC: Value) -> Value:
    """Keep twice the rise in SSE that a merge would cause, eq. (7.9)."""
    return ((nA + nC) * AC + (nB + nC) * BC - nC * AB) / (nA + nB + nC)


RULES: dict[str, Rule] = {
    rule.__name__: rule
    for rule in (single, complete, average, weighted, ward, centroid, median)
}
SQUARED = {"ward", "centroid", "median"}
INVERTING = {"centroid", "median"}  # a later merge can be lower than an earlier one
