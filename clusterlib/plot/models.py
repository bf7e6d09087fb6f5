"""What a fitted model makes of the plane: regions, contours, ellipses, a density."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import MaxNLocator

from clusterlib.core.arrays import Data, Matrix, Vector
from clusterlib.core.validation import check_data, name_features
from clusterlib.plot import plane, style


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
    points, labels = plane.check(X), model.predict(X)
    xs, ys = _grid(model, points)
    regions = model.predict(_places(xs, ys)).reshape(len(ys), len(xs))
    ax = style.named_axes(ax, name_features(X, feature_names), title)
    shades = to_rgba_array(style.COLORS, alpha=0.18)[regions % len(style.COLORS)]
    ax.imshow(shades, extent=(xs[0], xs[-1], ys[0], ys[-1]), origin="lower")
    # The model's own numbers choose the colours, even if X misses a cluster.
    plane.draw_groups(ax, points, labels, range(labels.max() + 1), legend)
    ax.autoscale(False)
    return plane.finish(ax, getattr(model, "cluster_centers_", None))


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
        Fitted to two features, with a `predict_proba` method that returns the (n, k)
        memberships of any points.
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
    if not hasattr(model, "predict_proba"):
        raise TypeError(f"{model!r} gives no memberships: it has no predict_proba(X).")
    points = plane.check(X)
    model.predict_proba(X)  # refuses an unfitted model, and other columns than its own
    xs, ys = _grid(model, points)
    ax = style.named_axes(ax, name_features(X, feature_names), title)
    plane.draw_plain(ax, points, color="#AAAAAA")
    for c, column in enumerate(model.predict_proba(_places(xs, ys)).T):
        heights = column.reshape(len(ys), len(xs))
        lines = ax.contour(xs, ys, heights, np.unique(levels), colors=style.color(c))
        ax.clabel(lines, fmt="%g", fontsize=8, colors=style.INK)
    ax.set(xlim=xs[[0, -1]], ylim=ys[[0, -1]])
    return plane.finish(ax, getattr(model, "cluster_centers_", None))


def ellipses(
    model: Any,
    X: Data,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the points, and each cluster's ellipse at one and two standard deviations.

    Parameters
    ----------
    model : estimator fitted to two features, or a state from its `steps`
        A Gaussian mixture, ours or scikit-learn's, or any model with ``means_`` or
        ``cluster_centers_``, and ``covariances_`` of shape (k, 2, 2). A state has
        ``means`` or ``centers``, ``covariances``, and ``labels`` or ``memberships``.
    X, feature_names, title, legend, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import ellipses
    >>> from clusterlib import GaussianMixture
    >>> X = [[0, 0], [1, 0], [5, 4]]
    >>> len(ellipses(GaussianMixture().fit(X), X).lines)
    2
    """
    points, source = plane.check(X), getattr(model, "mixture", model)
    means = plane.check(_result(source, "means", "cluster_centers", "centers"), "model")
    C = np.asarray(_result(source, "covariances"))
    if getattr(model, "covariance_type", None) == "tied":
        C = np.array([C] * len(means))
    elif C.ndim < 3:  # a variance for each axis, or one for both
        C = C.reshape(len(C), -1, 1) * np.eye(2)
    is_model = hasattr(model, "predict")
    labels = model.predict(X) if is_model else _result(model, "labels", "memberships")
    labels = labels.argmax(axis=1) if labels.ndim == 2 else labels
    if len(labels) != len(points):
        raise ValueError(f"X has {len(points)} rows, but the run had {len(labels)}.")
    ax = style.named_axes(ax, name_features(X, feature_names), title)
    plane.draw_groups(ax, points, labels, range(len(means)), legend)
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for mean, root in zip(means, np.linalg.cholesky(C), strict=True):
        for radius in (1, 2):
            outline = mean + radius * circle @ root.T
            ax.plot(*outline.T, color=style.INK, linewidth=1.2 / radius)
    return plane.finish(ax, means)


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
    points, names = check_data(X, whole=False), name_features(X, feature_names)
    if (d := points.shape[1]) > 2:
        raise ValueError(f"X has {d} columns. To draw a density, fit it to 1 or 2.")
    model.score_samples(X[:1])  # refuses an unfitted model, and other columns
    ax = style.named_axes(ax, [*names, "density"], title)
    # Each axis has its own margin and scale: the features may be in different units.
    widths = np.broadcast_to(getattr(model, "bandwidth_", 0), d)
    if d == 1:
        _curve(ax, model, points, _ticks(points[:, 0], widths[0], 1000))
    else:
        _shading(ax, model, points, *map(_ticks, points.T, widths, (150, 150)))
    return ax


def _result(model: Any, *names: str) -> Any:
    """Return the first of these results that a fitted model or a state has."""
    for name in [*(f"{name}_" for name in names), *names]:
        if hasattr(model, name):
            return getattr(model, name)
    raise TypeError(f"model has no {' or '.join(names)}. Pass a fitted one that does.")


def _grid(model: Any, points: Matrix) -> Matrix:
    """Return the x values and y values of a grid around the points and any centres."""
    shown = np.vstack([points, getattr(model, "cluster_centers_", points)])
    margin = 0.1 * (np.ptp(shown, axis=0).max() or 1)
    return np.linspace(shown.min(axis=0) - margin, shown.max(axis=0) + margin, 400).T


def _places(xs: Vector, ys: Vector) -> Matrix:
    return np.reshape(np.meshgrid(xs, ys), (2, -1)).T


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
    heights = np.exp(model.score_samples(_places(xs, ys))).reshape(len(ys), len(xs))
    shading = ax.contourf(xs, ys, heights, levels=14, cmap="Blues")
    levels = list(shading.levels)[1:]
    ax.contour(shading, levels=levels, colors=style.color(0), linewidths=0.3)
    ax.figure.colorbar(shading, ax=ax, label="density", ticks=MaxNLocator(5))
    area = plane.marker_area(points, ax) / 4
    plane.scatter(ax, points, s=area, color=style.INK, linewidths=0)
