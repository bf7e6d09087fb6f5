"""What the plots of points in the plane share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.validation import check_data, name_noise
from clusterlib.plot import style


def check(X: Data, name: str = "X") -> Matrix:
    """Return a table of two columns."""
    points = check_data(X, name, whole=False)
    if points.shape[1] != 2:
        raise ValueError(
            f"{name} has {points.shape[1]} column(s), but a plot needs 2. Choose two "
            "columns, or make a map with clusterlib.embedding.classical_mds."
        )
    return points


def draw_plain(ax: Axes, points: Matrix, color: str = "#666666") -> None:
    """Draw points that have no cluster."""
    scatter(ax, points, s=marker_area(points, ax), color=color, linewidths=0)


def draw_groups(ax: Axes, X: Matrix, codes: Labels, names: Any, legend: bool) -> None:
    """Draw points with a colour and a marker for each code, and −1 as noise."""
    codes, names, has_noise = name_noise(codes, names)
    area, k, handles = marker_area(X, ax), len(names) - has_noise, []
    n_looks = len(style.COLORS) * len(style.MARKERS)  # after which they repeat
    for c in range(min(k, n_looks)):
        own = (codes % n_looks == c) & (codes < k)
        look = {"color": style.color(c), "marker": style.marker(c), "linewidths": 0}
        handles.append(scatter(ax, X[own], s=area, **look))
    if has_noise:
        look = {"color": style.NOISE_COLOR, "marker": "x", "linewidths": 0.7}
        handles.append(scatter(ax, X[codes == k], s=0.8 * area, **look))
    if legend and len(names) <= style.MOST_IN_LEGEND:
        style.add_legend(ax, handles, names)


def finish(ax: Axes, centers: Data = None) -> Axes:
    """Put a cross on each centre, and give both axes one scale."""
    if centers is not None:
        crosses = check(centers, "centers")
        scatter(ax, crosses, s=90, marker="X", color=style.INK, edgecolors="white")
    ax.margins(0.08)
    # Limits that are shared or fixed may not be widened to fill the axes.
    is_shared = len(ax.get_shared_x_axes().get_siblings(ax)) > 1
    is_free = ax.get_autoscale_on() and not is_shared
    ax.set_aspect("equal", adjustable="datalim" if is_free else "box")
    return ax


def scatter(ax: Axes, points: Matrix, **look: Any) -> Any:
    """Draw the rows of a table."""
    return ax.scatter(points[:, 0], points[:, 1], **look)


def marker_area(points: Matrix, ax: Axes) -> float:
    """Return a marker size that suits so many points in these axes."""
    return np.clip(80 * style.width_in_inches(ax) / np.sqrt(len(points)), 3, 45)
