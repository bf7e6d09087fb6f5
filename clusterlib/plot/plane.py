"""What the plots of points in the plane share."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from clusterlib._old.arrays import Data, Labels, Matrix, Vector
from clusterlib._old.checks import check_data
from clusterlib._old.labels import name_noise
from clusterlib.plot import style


def check(X: Data, name: str) -> Matrix:
    """Return a table of two columns."""
    points = check_data(X, name)
    if points.shape[1] != 2:
        raise ValueError(
            f"{name} has {points.shape[1]} column(s), but a plot needs 2. Choose two "
            "columns, or make a map with clusterlib.embedding.classical_mds."
        )
    return points


def grid(shown: Matrix) -> tuple[Vector, Vector, Matrix]:
    """Return the x values, y values and places of a grid around the points."""
    margin = 0.1 * (np.ptp(shown, axis=0).max() or 1)
    xs, ys = np.linspace(shown.min(0) - margin, shown.max(0) + margin, 400).T
    return xs, ys, np.reshape(np.meshgrid(xs, ys), (2, -1)).T


def draw_plain(ax: Axes, points: Matrix, color: str = "#666666") -> None:
    """Draw points that have no cluster."""
    scatter(ax, points, s=marker_area(points, ax), color=color, linewidths=0)


def draw_groups(
    ax: Axes, points: Matrix, codes: Labels, names: list[Any], legend: bool
) -> None:
    """Draw points with a colour and a marker for each code, and −1 as noise."""
    codes, names, has_noise = name_noise(codes, names)
    area, k = marker_area(points, ax), len(names) - has_noise
    looks = len(style.COLORS) * len(style.MARKERS)  # after which they repeat
    handles = [
        scatter(
            ax,
            points[(codes % looks == c) & (codes < k)],
            s=area,
            color=style.color(c),
            marker=style.marker(c),
            linewidths=0,
        )
        for c in range(min(k, looks))
    ]
    if has_noise:
        look = {"color": style.NOISE_COLOR, "marker": "x", "linewidths": 0.7}
        handles.append(scatter(ax, points[codes == k], s=0.8 * area, **look))
    if legend and len(names) <= style.MOST_IN_LEGEND:
        style.add_legend(ax, handles, names)


def finish(
    ax: Axes, centers: Matrix | None, axis_names: list[str], title: str | None
) -> None:
    """Put a cross on each centre, and give the axes one scale and their names."""
    if centers is not None:
        scatter(ax, centers, s=90, marker="X", color=style.INK, edgecolors="white")
    ax.margins(0.08)
    ax.set_aspect("equal", adjustable="datalim" if _has_own_limits(ax) else "box")
    style.label_axes(ax, axis_names[0], axis_names[1], title)


def scatter(ax: Axes, points: Matrix, **look: Any) -> Artist:
    """Draw the rows of a table."""
    return ax.scatter(points[:, 0], points[:, 1], **look)


def marker_area(points: Matrix, ax: Axes) -> float:
    """Return a marker size that suits so many points in these axes."""
    inches = style.width_in_inches(ax)
    return float(np.clip(80 * inches / np.sqrt(len(points)), 3, 45))


def _has_own_limits(ax: Axes) -> bool:
    """Tell whether matplotlib may widen the limits to fill the axes."""
    shared = ax.get_shared_x_axes().get_siblings(ax)
    return len(shared) == 1 and ax.get_autoscale_on()
