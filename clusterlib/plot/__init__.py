"""Figures in the book's style. Each plot takes an `ax` and returns it."""

from clusterlib.plot.curves import convergence, score_curve, silhouettes
from clusterlib.plot.densities import density
from clusterlib.plot.fuzzy import membership_contours, memberships
from clusterlib.plot.graphs import eigenvalues, graph
from clusterlib.plot.levels import condensed_tree, k_distances
from clusterlib.plot.mixtures import ellipses
from clusterlib.plot.points import clusters, decision_regions, errors
from clusterlib.plot.style import COLORS, panels, use_style
from clusterlib.plot.tables import collaboration, contingency
from clusterlib.plot.trees import dendrogram
from clusterlib.plot.weights import feature_weights, weight_image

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
