"""Memberships in the plane: as blended colours, and as contours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from clusterlib._old.arrays import Data
from clusterlib._old.cells import name_features
from clusterlib._old.memberships import check_memberships
from clusterlib.plot import plane, style

GREY = 0.6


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

    The marker is that of the greatest membership. As that falls to 1/k, the marker
    shrinks and fades to grey.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, 2)
        The points.
    U : array, list of rows or data frame, shape (n, k)
        Their memberships.
    centers, feature_names, title, legend, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import memberships
    >>> ax = memberships([[0, 0], [2, 1], [4, 0]], [[1, 0], [0.6, 0.4], [0, 1]])
    """
    points, axis_names = plane.check(X, "X"), name_features(X, feature_names)
    U = check_memberships(U, len(points))
    crosses = None if centers is None else plane.check(centers, "centers")
    k = U.shape[1]
    palette = to_rgba_array([style.color(c) for c in range(k)])[:, :3]
    sureness = ((k * U.max(axis=1) - 1) / (k - 1)).clip(0, 1)
    # Without the grey, half blue and half orange would pass for the green cluster.
    colors = (GREY + sureness[:, None] * (U @ palette - GREY)).clip(0, 1)
    ax = style.axes_or_new(ax)
    areas = plane.marker_area(points, ax) * (0.35 + 0.85 * sureness)
    labels, handles = U.argmax(axis=1), []
    for c in range(k):
        own, look = labels == c, {"marker": style.marker(c), "linewidths": 0}
        plane.scatter(ax, points[own], s=areas[own], color=colors[own], **look)
        handles.append(plane.scatter(ax, points[:0], color=palette[c], **look))
    if legend and k <= style.MOST_IN_LEGEND:
        style.add_legend(ax, handles, range(k))
    plane.finish(ax, crosses, axis_names, title)
    return ax


def membership_contours(
    model: Any,
    X: Data,
    *,
    levels: Sequence[float] = (0.5, 0.7, 0.9),
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw lines of equal membership in each cluster's colour, over the points.

    Parameters
    ----------
    model : estimator
        Fitted to two features, with a `predict_proba` method.
    levels : sequence of float, default (0.5, 0.7, 0.9)
        The memberships to draw lines at.
    X, feature_names, title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import membership_contours
    >>> from clusterlib import FuzzyCMeans
    >>> X = [[0, 0], [1, 0], [5, 4]]
    >>> ax = membership_contours(FuzzyCMeans(2).fit(X), X)
    """
    points, axis_names = plane.check(X, "X"), name_features(X, feature_names)
    if not hasattr(model, "predict_proba"):
        raise TypeError(f"{model!r} gives no memberships. Use decision_regions.")
    model.predict_proba(X)  # refuses an unfitted model, and other columns than its own
    centers = getattr(model, "cluster_centers_", points[:0])
    xs, ys, places = plane.grid(np.vstack([points, centers]))
    U = model.predict_proba(places)
    ax = style.axes_or_new(ax)
    plane.draw_plain(ax, points, color="#AAAAAA")
    for c, column in enumerate(U.T):
        heights = column.reshape(len(ys), len(xs))
        lines = ax.contour(xs, ys, heights, np.unique(levels), colors=style.color(c))
        ax.clabel(lines, fmt="%g", fontsize=8, colors=style.INK)
    ax.set(xlim=xs[[0, -1]], ylim=ys[[0, -1]])
    plane.finish(ax, centers, axis_names, title)
    return ax
