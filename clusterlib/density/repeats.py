"""A table's distinct rows, whose spacing shows how coarsely it was rounded.

Among copies of one row, the core distance is 0 and the density seems infinite.
"""

from typing import Any, NamedTuple

import numpy as np

from clusterlib.core.arrays import Labels, Matrix
from clusterlib.core.distances import Distances, for_comparing
from clusterlib.core.metric import Metric, settle_keywords


class Distinct(NamedTuple):
    """The distances between the distinct rows, their places, and which each row is."""

    distances: Distances
    rows: Labels
    of_row: Labels


def distinct_rows(
    X: Matrix, metric: Metric, keywords: dict[str, Any] | None, min_samples: int
) -> Distinct | None:
    """Return the distinct rows, or None if they are so few that each is a group."""
    _, rows, of_row = np.unique(X, axis=0, return_index=True, return_inverse=True)
    if len(rows) <= 2 * min_samples:
        return None
    keywords = settle_keywords(X, metric, keywords or {})
    X = X[np.ix_(rows, rows)] if metric == "precomputed" else X[rows]
    return Distinct(for_comparing(X, metric, keywords)[0], rows, of_row.ravel())
