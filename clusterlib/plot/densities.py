"""An estimated density, along a line or in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from clusterlib._old.arrays import Data, Matrix, Vector
from clusterlib._old.cells import name_features
from clusterlib._old.checks import check_data
from clusterlib.plot import plane, style


def density(
    model: Any,
    X: Data,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a density over its points: a curve for one feature, shading for two.

    Parameters
    ----------
    model : estimator
        Fitted, with a `score_samples` method that returns log densities.
    X : array, list of rows or data frame, shape (n, 1) or (n, 2)
        The points to mark. They set the range of the plot.
    feature_names, title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import density
    >>> from clusterlib import ParzenDensity
    >>> X = [[0], [1], [5]]
    >>> density(ParzenDensity(1).fit(X), X).get_ylabel()
    'density'
    """
    points, names = check_data(X), name_features(X, feature_names)
    if points.shape[1] > 2:
        raise ValueError(
            f"X has {points.shape[1]} columns, but a density is drawn over 1 or 2. "
            "Choose the columns, and fit a model to those."
        )
    model.score_samples(X[:1])  # refuses an unfitted model, and other columns
    ax = style.axes_or_new(ax)
    # Each axis has its own margin and scale: the features may be in different units.
    widths = np.broadcast_to(getattr(model, "bandwidth_", 0), points.shape[1])
    if points.shape[1] == 1:
        _curve(ax, model, points, _ticks(points[:, 0], widths[0], 1000))
    else:
        _shading(ax, model, points, *map(_ticks, points.T, widths, (150, 150)))
    style.label_axes(ax, names[0], [*names, "density"][1], title)
    return ax


def _ticks(values: Vector, width: float, count: int) -> Vector:
    """Return places along one axis, with more of them where a window could hide."""
    margin = max(0.1 * np.ptp(values), 2.5 * width)
    even = np.linspace(values.min() - margin, values.max() + margin, count)
    if even[1] - even[0] < width:
        return even
    some = np.quantile(values, np.linspace(0, 1, count // 3), method="nearest")
    return np.union1d(even, some[:, None] + width * np.array([-3, -1, 0, 1, 3]))


def _curve(ax: Axes, model: Any, points: Matrix, xs: Vector) -> None:
    heights = np.exp(model.score_samples(xs[:, None]))
    (line,) = ax.plot(xs, heights)
    ax.fill_between(xs, heights, color=line.get_color(), alpha=0.15, linewidth=0)
    plane.scatter(ax, points * [1, 0], marker="|", s=120, color=style.INK, lw=0.8)
    ax.autoscale(axis="y")
    ax.set_ylim(bottom=0)


def _shading(ax: Axes, model: Any, points: Matrix, xs: Vector, ys: Vector) -> None:
    places = np.reshape(np.meshgrid(xs, ys), (2, -1)).T
    heights = np.exp(model.score_samples(places)).reshape(len(ys), len(xs))
    shading = ax.contourf(xs, ys, heights, levels=14, cmap="Blues")
    ax.contour(
        shading, levels=list(shading.levels)[1:], colors=style.color(0), linewidths=0.3
    )
    ax.figure.colorbar(shading, ax=ax, label="density", ticks=MaxNLocator(5))
    area = plane.marker_area(points, ax) / 4
    plane.scatter(ax, points, s=area, color=style.INK, linewidths=0)
