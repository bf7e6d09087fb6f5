"""Points in the plane, marked by cluster."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from clusterlib._old.arrays import Data
from clusterlib._old.cells import name_features
from clusterlib._old.contingency import cross_tabulate
from clusterlib._old.labels import NOISE, encode_labels, name_noise
from clusterlib.plot import plane, style


def clusters(
    X: Data,
    labels: Data = None,
    centers: Data = None,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw points with a colour and a marker per cluster, and a cross on each centre.

    Both axes have the same scale, so the distances that you see are the real ones.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, 2)
        The points.
    labels : sequence, shape (n,), optional
        Each point's cluster, as a number or a name. The label −1 is drawn as noise.
        Without labels all points are grey.
    centers : array, shape (k, 2), optional
        The centres.
    feature_names : two strings, optional
        The axes' names. A data frame's columns are the default.
    title : str, optional
        A line above the plot.
    legend : bool, default True
        List the clusters beside the plot, if there are at most 12.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from clusterlib.plot import clusters
    >>> ax = clusters([[0, 0], [1, 0], [5, 4]], ["near", "near", "far"])
    """
    points = plane.check(X, "X")
    axis_names = name_features(X, feature_names)
    groups = None if labels is None else encode_labels(labels, len(points))
    crosses = None if centers is None else plane.check(centers, "centers")
    ax = style.axes_or_new(ax)
    if groups is None:
        plane.draw_plain(ax, points)
    else:
        plane.draw_groups(ax, points, *groups, legend)
    plane.finish(ax, crosses, axis_names, title)
    return ax


def decision_regions(
    model: Any,
    X: Data,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Shade the plane by the cluster that a model predicts, and draw X on top.

    Parameters
    ----------
    model : estimator
        Fitted to two features, with a `predict` method.
    X, feature_names, title, legend, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import decision_regions
    >>> from clusterlib import KMeans
    >>> X = [[0, 0], [1, 0], [5, 4]]
    >>> ax = decision_regions(KMeans(2).fit(X), X)
    """
    if not hasattr(model, "predict"):
        raise TypeError(f"{model!r} cannot place new points. Use clusters.")
    points, labels = plane.check(X, "X"), model.predict(X)
    axis_names = name_features(X, feature_names)
    centers = getattr(model, "cluster_centers_", points[:0])
    xs, ys, places = plane.grid(np.vstack([points, centers]))
    regions = model.predict(places).reshape(len(ys), len(xs))
    ax = style.axes_or_new(ax)
    shades = to_rgba_array(style.COLORS, alpha=0.18)[regions % len(style.COLORS)]
    ax.imshow(shades, extent=(xs[0], xs[-1], ys[0], ys[-1]), origin="lower")
    # The model's own numbers choose the colours, even if X misses a cluster.
    plane.draw_groups(ax, points, labels, list(range(labels.max() + 1)), legend)
    ax.autoscale(False)
    plane.finish(ax, centers, axis_names, title)
    return ax


def errors(
    X: Data,
    labels_true: Data,
    labels_pred: Data,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the clusters in the colours of their classes, and circle the wrong points.

    Clusters are paired with classes as in `clusterlib.metrics.matched_accuracy`, except
    that noise, the label −1, is paired with none.

    Parameters
    ----------
    labels_true, labels_pred : sequences, shape (n,)
        Each point's class and its cluster.
    title : str, optional
        A line above the plot. By default, the number of errors.
    X, feature_names, legend, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import errors
    >>> errors([[0, 0], [1, 0], [5, 4]], ["a", "a", "b"], [1, 0, 0]).get_title()
    '1 of 3 wrong'
    """
    points, axis_names = plane.check(X, "X"), name_features(X, feature_names)
    classes, names = encode_labels(labels_true, len(points), "labels_true")
    codes, cluster_names = encode_labels(labels_pred, len(points), "labels_pred")
    codes, cluster_names, has_noise = name_noise(codes, cluster_names)
    N = cross_tabulate(classes, codes)
    noise = len(cluster_names) - 1 if has_noise else -1
    matched = replace(N, cells=N.cells * (N.columns != noise)).best_matching()
    matched[np.arange(len(matched)) == noise] = -1
    for c in np.flatnonzero(matched < 0):
        matched[c] = len(names)
        names.append(NOISE if c == noise else f"cluster {cluster_names[c]}")
    wrong = matched[codes] != classes
    ax = style.axes_or_new(ax)
    plane.draw_groups(ax, points, matched[codes], names, legend)
    ring = {"facecolors": "none", "edgecolors": style.INK, "linewidths": 0.7}
    plane.scatter(ax, points[wrong], s=3.5 * plane.marker_area(points, ax), **ring)
    title = f"{wrong.sum()} of {len(points)} wrong" if title is None else title
    plane.finish(ax, None, axis_names, title)
    return ax
