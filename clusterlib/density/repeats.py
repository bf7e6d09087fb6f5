"""A table's distinct rows, whose spacing shows how coarsely it was rounded.

Among copies of one row, the core distance is 0 and the density seems infinite.
"""

from typing import Any

import numpy as np

from clusterlib.core.arrays import Counts, Matrix
from clusterlib.core.distances import Distances, for_comparing
from clusterlib.core.metric import Metric, settle_keywords
from clusterlib.core.neighbors import neighborhoods

AROUND = 5  # distinct rows that make up the surroundings of one, itself among them


def distinct_rows(
    X: Matrix, metric: Metric, keywords: dict[str, Any] | None, min_samples: int
) -> tuple[Distances, Counts] | None:
    """Return the distances between the distinct rows, and how often each occurs.

    Return None if they are so few that each is a group of its own.
    """
    _, rows, counts = np.unique(X, axis=0, return_index=True, return_counts=True)
    if len(rows) <= 2 * min_samples:
        return None
    keywords = settle_keywords(X, metric, keywords or {})
    X = X[np.ix_(rows, rows)] if metric == "precomputed" else X[rows]
    return for_comparing(X, metric, keywords)[0], counts


def grid_spacing(X: Matrix, metric: Metric, keywords: dict[str, Any] | None) -> float:
    """Return the least radius that takes in a row's surroundings, on a grid; else 0.

    The rows lie on a grid if most of them are just one least step from another value.
    The radius is raised to the power that `for_comparing` gives.
    """
    if (distinct := distinct_rows(X, metric, keywords, AROUND)) is None:
        return 0
    distances, counts = distinct
    lengths = neighborhoods(distances, AROUND).distances
    on_grid = counts[lengths[:, 1] <= 1.001 * lengths[:, 1].min()].sum()
    return float(lengths[:, -1].min()) if 2 * on_grid >= counts.sum() else 0
