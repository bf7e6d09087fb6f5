"""The dendrogram."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from clusterlib._old.arrays import Data, Labels, Matrix
from clusterlib._old.labels import encode_labels
from clusterlib._old.parameters import check_integer
from clusterlib.hierarchical.tree import (
    ancestors,
    check_tree,
    children,
    clusters_left,
    cut_tree,
    first_places,
    node_sizes,
)
from clusterlib.plot import style

MOST_NAMES = 60
ABOVE_THE_CUT = "#AAAAAA"


def dendrogram(
    tree: Any,
    n_clusters: int | None = None,
    *,
    distance_threshold: float | None = None,
    names: Data = None,
    max_leaves: int | None = 30,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a tree of merges, each as a bridge at its height.

    Parameters
    ----------
    tree : linkage matrix or fitted AgglomerativeClustering
        The tree. A model's own cut is drawn unless you give another.
    n_clusters, distance_threshold : optional
        A cut, as for `clusterlib.hierarchical.cut_tree`. The clusters get the colours
        that `clusters` gives their labels, and the merges above them are grey.
    names : sequence, shape (n,), optional
        The points' names. By default, their row numbers.
    max_leaves : int or None, default 30
        Draw only the top of a larger tree; a leaf that holds several points shows
        their number in brackets. None draws it all. Over 60 leaves go unnamed.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import dendrogram
    >>> ax = dendrogram([[0, 1, 1.0, 2], [2, 3, 4.0, 3]], 2, names=["a", "b", "c"])
    >>> [text.get_text() for text in ax.get_xticklabels()]
    ['c', 'a', 'b']
    """
    if hasattr(tree, "fit") and not hasattr(tree, "linkage_matrix_"):
        raise ValueError(f"{tree!r} is not a fitted clusterlib model with a tree.")
    Z = check_tree(getattr(tree, "linkage_matrix_", tree))
    n = len(Z) + 1
    if n_clusters is None and distance_threshold is None:
        n_clusters = getattr(tree, "n_clusters", 1)
        distance_threshold = getattr(tree, "distance_threshold", None)
    k = clusters_left(Z, n_clusters, distance_threshold)
    codes, texts = encode_labels(range(n) if names is None else names, n, "names")
    m = n if max_leaves is None else min(check_integer(max_leaves, "max_leaves"), n)
    leaves, x, y = _layout(Z, m)
    colors, sizes = _colors(Z, k), node_sizes(Z)

    ax = style.axes_or_new(ax)
    merged, parts = np.arange(2 * n - m, 2 * n - 1), children(Z)[n - m :]
    legs = np.stack([x[parts], y[parts], x[parts], np.tile(y[merged, None], 2)], axis=2)
    spans = legs[:, :, 2:]  # each joins the tops of two legs
    segments = np.concatenate([legs.reshape(-1, 2, 2), spans])
    shades = [colors[node] for node in [*parts.flat, *merged]]
    ax.add_collection(
        LineCollection(list(segments), colors=shades, capstyle="projecting")
    )
    if 1 < k < n and Z[: n - k, 2].max() < Z[n - k :, 2].min():
        level = (Z[: n - k, 2].max() + Z[n - k :, 2].min()) / 2
        level = level if distance_threshold is None else distance_threshold
        ax.axhline(level, color=style.INK, linestyle="--", linewidth=0.8)
    ax.set(xlim=(-0.7, m - 0.3), ylim=(0, 1.05 * (y.max() or 1)), xticks=[])
    if m <= MOST_NAMES:
        shown = [str(texts[codes[i]]) if i < n else f"({sizes[i]})" for i in leaves]
        ax.set_xticks(range(m), shown, fontsize=8 if m > 12 else None)
        style.turn_crowded_ticks(ax)
        style.as_typed(ax.get_xticklabels())
    style.label_axes(ax, "point" if m == n else "point, or (size)", "height", title)
    return ax


def _layout(Z: Matrix, m: int) -> tuple[Labels, Matrix, Matrix]:
    """Return the m leaves from left to right, and where each drawn cluster stands."""
    n = len(Z) + 1
    leaves = np.unique(ancestors(Z, m)[:n])
    leaves = leaves[first_places(Z)[leaves].argsort()]
    x, y = np.zeros(2 * n - 1), np.concatenate([np.zeros(n), Z[:, 2]])
    x[leaves], y[leaves] = np.arange(m), 0
    for node, (left, right) in enumerate(children(Z)[n - m :], start=2 * n - m):
        x[node] = (x[left] + x[right]) / 2
    return leaves, x, y


def _colors(Z: Matrix, k: int) -> list[str]:
    """Return the colour of each of the 2n − 1 clusters, when k are left."""
    tops = ancestors(Z, k)
    label = np.full(len(tops), -1)
    label[tops[: len(Z) + 1]] = cut_tree(Z, k)
    return [ABOVE_THE_CUT if c < 0 else style.color(c) for c in label[tops].tolist()]
