"""Plots for choosing a level of density: k-distances, and the condensed tree."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from clusterlib._old.arrays import Data
from clusterlib._old.checks import check_data
from clusterlib._old.distances import for_comparing
from clusterlib._old.metric import Metric
from clusterlib._old.neighbors import MOST_LISTED, neighborhoods
from clusterlib._old.parameters import check_real
from clusterlib.plot import style


def k_distances(
    X: Data,
    min_samples: int = 5,
    *,
    eps: float | None = None,
    metric: Metric = "euclidean",
    metric_params: dict[str, Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw every point's core distance, eq. (18.4), from the least to the greatest.

    Parameters
    ----------
    X, min_samples, metric, metric_params
        As for `DBSCAN`.
    eps : float, optional
        A radius to mark. The points at or below it would be core points.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import k_distances
    >>> k_distances([[0], [1], [5]], 2).lines[0].get_ydata().tolist()
    [1.0, 1.0, 4.0]
    """
    distances, _, decode = for_comparing(check_data(X), metric, metric_params)
    near = neighborhoods(distances, min_samples, "min_samples", MOST_LISTED)
    ax = style.axes_or_new(ax)
    ax.plot(decode(np.sort(near.distances[:, -1])))
    if eps is not None:
        ax.axhline(check_real(eps, "eps"), color=style.INK, linestyle="--", linewidth=1)
    ax.set_ylim(bottom=0)
    style.label_axes(ax, "points, sorted", "core distance", title)
    return ax


def condensed_tree(
    model: Any, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw each cluster as an icicle, as wide as the points that it still holds.

    An icicle's area is its stability. The chosen ones have their clusters' colours.

    Parameters
    ----------
    model : HDBSCAN
        A fitted model.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import condensed_tree
    >>> from clusterlib import HDBSCAN
    >>> ax = condensed_tree(HDBSCAN(3).fit([[0], [1], [2], [10], [13], [16]]))
    """
    if not hasattr(model, "condensed_tree_"):
        raise ValueError(f"{model!r} has no condensed_tree_. Pass a fitted HDBSCAN.")
    tree, ax = model.condensed_tree_, style.axes_or_new(ax)
    # Each cluster has a slot as wide as its size, with its children's slots inside it.
    middles, free = np.zeros(len(tree.sizes)), np.zeros(len(tree.sizes))
    heirs = np.bincount(tree.parents[1:], tree.sizes[1:], len(tree.sizes))
    label_of = np.zeros(len(tree.sizes), dtype=int)
    label_of[tree.last_clusters] = model.labels_
    for c in range(len(tree.sizes) - 1, 0, -1):
        label_of[tree.parents[c]] = label_of[c]
    order = np.lexsort((tree.exits, tree.last_clusters))
    counts = np.bincount(tree.last_clusters, minlength=len(tree.sizes))
    exits_of = np.split(tree.exits[order], counts.cumsum()[:-1])
    splits = dict(zip(tree.parents[1:], tree.births[1:], strict=True))
    links, outlines, colors, chosen = [], [], [], set(model.chosen_)
    for c, (parent, birth, size, exits) in enumerate(
        zip(tree.parents, tree.births, tree.sizes, exits_of, strict=True)
    ):
        if c > 0:
            width = size * tree.sizes[parent] / heirs[parent]
            middles[c], free[parent] = free[parent] + width / 2, free[parent] + width
            links.append([(middles[parent], birth), (middles[c], birth)])
        free[c] = middles[c] - size / 2
        levels = np.array([birth, *exits, *([splits[c]] if c in splits else [])])
        half = 0.45 * (size - np.arange(len(levels) - 1)).repeat(2)
        down = levels.repeat(2)[1:-1]  # each width holds from one level to the next
        outlines.append(
            np.c_[middles[c] + np.r_[half, -half[::-1]], np.r_[down, down[::-1]]]
        )
        colors.append(style.color(label_of[c]) if c in chosen else "#BBBBBB")
    ax.add_collection(LineCollection(links, color="#777777", linewidth=0.8))
    ax.add_collection(PolyCollection(outlines, fc=colors, ec="#555555", lw=0.6))
    ax.autoscale_view()
    # A few near-duplicates would hang far below everything else.
    lowest = min(tree.exits.max(), 5 * np.percentile(tree.exits, 90))
    ax.set(xticks=[], ylim=(1.03 * lowest or 1, 0))
    style.label_axes(ax, "points", "λ = 1 / distance", title)
    return ax
