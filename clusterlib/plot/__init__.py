"""Figures in the book's style. Each plot takes an `ax` and returns it."""

from clusterlib.plot.curves import (
    convergence,
    eigenvalues,
    k_distances,
    score_curve,
    silhouettes,
)
from clusterlib.plot.heat_maps import (
    collaboration,
    contingency,
    feature_weights,
    weight_image,
)
from clusterlib.plot.models import (
    decision_regions,
    density,
    ellipses,
    membership_contours,
)
from clusterlib.plot.points import clusters, errors, graph, memberships
from clusterlib.plot.style import COLORS, panels, use_style
from clusterlib.plot.trees import condensed_tree, dendrogram

__all__ = [
    "COLORS",
    "clusters",
    "collaboration",
    "condensed_tree",
    "contingency",
    "convergence",
    "decision_regions",
    "dendrogram",
    "density",
    "eigenvalues",
    "ellipses",
    "errors",
    "feature_weights",
    "graph",
    "k_distances",
    "membership_contours",
    "memberships",
    "panels",
    "score_curve",
    "silhouettes",
    "use_style",
    "weight_image",
]
