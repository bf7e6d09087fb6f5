"""Points in the plane, marked by cluster, by membership or by their neighbours."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from scipy.sparse import coo_array, diags_array, triu

from clusterlib.core.arrays import NOISE, Data, divide
from clusterlib.core.validation import check_numbers, encode_labels, name_features
from clusterlib.metrics.contingency import cross_tabulate
from clusterlib.plot import plane, style
from clusterlib.spectral.affinities import check_affinities

GREY = 0.6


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
    points = plane.check(X)
    groups = None if labels is None else encode_labels(labels, len(points))
    ax = style.named_axes(ax, name_features(X, feature_names), title)
    if groups is None:
        plane.draw_plain(ax, points)
    else:
        plane.draw_groups(ax, points, *groups, legend)
    return plane.finish(ax, centers)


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
    points = plane.check(X)
    classes, names = encode_labels(labels_true, len(points), "labels_true")
    codes, found = encode_labels(labels_pred, len(points), "labels_pred")
    is_noise = np.array([label == NOISE for label in found])
    N = cross_tabulate(classes, codes)
    N.cells[is_noise[N.columns]] = 0
    matched = np.where(is_noise, -1, N.best_matching())
    for c in np.flatnonzero(matched < 0):  # these get looks of their own
        matched[c] = len(names)
        names.append(NOISE if is_noise[c] else f"cluster {found[c]}")
    wrong = matched[codes] != classes
    title = f"{wrong.sum()} of {len(points)} wrong" if title is None else title
    ax = style.named_axes(ax, name_features(X, feature_names), title)
    plane.draw_groups(ax, points, matched[codes], names, legend)
    ring = {"facecolors": "none", "edgecolors": style.INK, "linewidths": 0.7}
    plane.scatter(ax, points[wrong], s=3.5 * plane.marker_area(points, ax), **ring)
    return plane.finish(ax)


def memberships(
    X: Data,
    U: Data,
    centers: Data = None,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw each point in its clusters' colours, mixed in the shares of its memberships.

    The marker is that of the greatest membership. As its lead over the mean of the
    others falls to zero, the marker shrinks and fades to grey.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, 2)
        The points.
    U : array, list of rows or data frame, shape (n, k)
        Their memberships, from 0 to 1. A row need not sum to 1, so they may be
        possibilistic.
    centers, feature_names, title, legend, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import memberships
    >>> ax = memberships([[0, 0], [2, 1], [4, 0]], [[1, 0], [0.6, 0.4], [0, 1]])
    """
    points, U = plane.check(X), check_numbers(U, "U")
    if len(U) != len(points):
        raise ValueError(f"U has {len(U)} rows for {len(points)} points.")
    for i, c in np.argwhere((U < 0) | (U > 1 + 1e-6))[:1]:
        raise ValueError(f"U[{i}, {c}] is {U[i, c]:g}, but must be from 0 to 1.")
    k, greatest, total = U.shape[1], U.max(axis=1), U.sum(axis=1)
    lead = (greatest - (total - greatest) / max(k - 1, 1)).clip(0, 1)
    palette = to_rgba_array([style.color(c) for c in range(k)])[:, :3]
    blends = divide(U @ palette, total[:, None], by_zero=GREY)
    # Without the grey, half blue and half orange would pass for the green cluster.
    colors = (GREY + lead[:, None] * (blends - GREY)).clip(0, 1)
    ax = style.named_axes(ax, name_features(X, feature_names), title)
    areas = plane.marker_area(points, ax) * (0.35 + 0.85 * lead)
    labels, handles = U.argmax(axis=1), []
    for c in range(k):
        own, look = labels == c, {"marker": style.marker(c), "linewidths": 0}
        plane.scatter(ax, points[own], s=areas[own], color=colors[own], **look)
        handles.append(plane.scatter(ax, points[:0], color=palette[c], **look))
    if legend and k <= style.MOST_IN_LEGEND:
        style.add_legend(ax, handles, range(k))
    return plane.finish(ax, centers)


def graph(
    X: Data,
    W: Data,
    labels: Data = None,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the points and the edges between them, paler where the weight is less.

    Parameters
    ----------
    W : array or sparse matrix, shape (n, n)
        The affinities. Edges below a hundredth of the heaviest are left out, and at
        most 200,000 may remain.
    X, labels, feature_names, title, legend, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import graph
    >>> from clusterlib.spectral import neighbor_graph
    >>> X = [[0, 0], [1, 0], [5, 4]]
    >>> len(graph(X, neighbor_graph(X, 2)).collections[-1].get_segments())
    2
    """
    points, W = plane.check(X), check_affinities(W)
    if W.shape[0] != len(points):
        raise ValueError(
            f"W has {W.shape[0]} rows for {len(points)} points. If it is a model's "
            "graph and X has equal rows, use clusterlib.spectral.neighbor_graph(X)."
        )
    W = W - diags_array(W.diagonal())
    W /= W.max() or 1
    if (count := (W >= 0.01).sum() // 2) > 200_000:
        raise ValueError(f"W has {count:,} edges. Draw at most 200,000, from a sample.")
    edges = triu(coo_array(W * (W >= 0.01)))
    ax = style.named_axes(ax, names := name_features(X, feature_names), title)
    clusters(points, labels, feature_names=names, legend=legend, ax=ax)
    opacity = 0.7 * min(1, 8 * len(points) / max(edges.nnz, 1)) ** 2  # many would blot
    colors = np.column_stack([np.full((edges.nnz, 3), 0.35), opacity * edges.data])
    segments = list(points[np.column_stack([edges.row, edges.col])])
    ax.add_collection(LineCollection(segments, colors=colors, linewidths=0.6, zorder=0))
    return ax
