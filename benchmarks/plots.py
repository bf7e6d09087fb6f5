"""Plots, from the call to a drawn figure."""

from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.metrics import ConfusionMatrixDisplay

import clusterlib
from benchmarks.harness import Job, tables, unchecked
from clusterlib import plot
from clusterlib.hierarchical import linkage
from clusterlib.metrics import silhouette_samples
from clusterlib.spectral import neighbor_graph


def drawn(function, *arguments, **options):
    """Return a call that plots on a new figure and renders it."""

    def call():
        canvas = FigureCanvasAgg(Figure())
        function(*arguments, **options, ax=canvas.figure.subplots())
        canvas.draw()

    return call


def scatter(X, y, ax):
    """Draw labelled points in the usual way."""
    ax.legend(*ax.scatter(*X.T, c=y).legend_elements(), loc="upper right")


def regions(model, X, ax):
    """Draw scikit-learn's regions, and the points."""
    DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=300, response_method="predict", ax=ax
    )
    scatter(X, model.labels_, ax)


def with_peers():
    """Yield the plots that another library has."""
    for case, X, y in tables([(150, 2), (5_000, 2)]):
        model, Z = clusterlib.KMeans(6, random_state=0).fit(X), linkage(X)
        table = ConfusionMatrixDisplay.from_predictions
        for ours, peer, theirs, arguments in [
            (plot.clusters, "matplotlib", scatter, (X, y)),
            (plot.decision_regions, "scikit-learn", regions, (model, X)),
            (
                plot.dendrogram,
                "SciPy",
                partial(hierarchy.dendrogram, no_labels=len(X) > 200),
                (Z,),
            ),
            (plot.contingency, "scikit-learn", table, (y, model.labels_)),
        ]:
            peers = {peer: drawn(theirs, *arguments)}
            yield Job(
                f"{case}, {ours.__name__}", drawn(ours, *arguments), peers, unchecked
            )


def others():
    """Yield the rest."""
    case, X, y = next(tables([(5_000, 2)]))
    fuzzy = clusterlib.FuzzyCMeans(6, n_init=1, random_state=0).fit(X)
    mixture = clusterlib.GaussianMixture(6, n_init=1, random_state=0).fit(X)
    weights, W = np.random.default_rng(0).dirichlet(np.ones(256), 10), neighbor_graph(X)
    for function, *arguments in [
        (plot.errors, X, y, fuzzy.labels_),
        (plot.silhouettes, silhouette_samples(X, y), y),
        (plot.score_curve, range(2, 11), np.arange(9)),
        (plot.convergence, fuzzy),
        (plot.memberships, X, fuzzy.memberships_),
        (plot.membership_contours, fuzzy, X),
        (plot.density, clusterlib.ParzenDensity().fit(X), X),
        (plot.collaboration, 1 - np.eye(5)),
        (plot.feature_weights, weights),
        (plot.weight_image, weights[0], (16, 16)),
        (plot.ellipses, mixture, X),
        (plot.k_distances, X),
        (plot.condensed_tree, clusterlib.HDBSCAN().fit(X)),
        (plot.graph, X, W),
        (plot.eigenvalues, W),
    ]:
        yield Job(f"{case}, {function.__name__}", drawn(function, *arguments))


FEATURES = {
    "aside: plots, beside other pictures": with_peers,
    "alone: the other plots": others,
}
