"""The dendrogram, and HDBSCAN's condensed tree."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.validation import check_integer, encode_labels
from clusterlib.hierarchical import tree as merges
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
    Z = merges.check_tree(getattr(tree, "linkage_matrix_", tree))
    n = len(Z) + 1
    if n_clusters is None and distance_threshold is None:
        n_clusters = getattr(tree, "n_clusters", 1)
        distance_threshold = getattr(tree, "distance_threshold", None)
    k = merges.clusters_left(Z, n_clusters, distance_threshold)
    codes, texts = encode_labels(range(n) if names is None else names, n, "names")
    m = n if max_leaves is None else min(check_integer(max_leaves, "max_leaves"), n)
    leaves, x, y = _layout(Z, m)
    colors, sizes = _colors(Z, k), merges.node_sizes(Z)

    leaf = "point" if m == n else "point, or (size)"
    ax = style.named_axes(ax, [leaf, "height"], title)
    merged, parts = np.arange(2 * n - m, 2 * n - 1), merges.children(Z)[n - m :]
    legs = np.stack([x[parts], y[parts], x[parts], np.tile(y[merged, None], 2)], axis=2)
    spans = legs[:, :, 2:]  # each joins the tops of two legs
    segments = [*legs.reshape(-1, 2, 2), *spans]
    shades = [colors[node] for node in [*parts.flat, *merged]]
    ax.add_collection(LineCollection(segments, colors=shades, capstyle="projecting"))
    if 1 < k < n and Z[: n - k, 2].max() < Z[n - k :, 2].min():
        level = (Z[: n - k, 2].max() + Z[n - k :, 2].min()) / 2
        level = level if distance_threshold is None else distance_threshold
        ax.axhline(level, color=style.INK, linestyle="--", linewidth=0.8)
    ax.set(xlim=(-0.7, m - 0.3), ylim=(0, 1.05 * (y.max() or 1)), xticks=[])
    if m <= MOST_NAMES:
        shown = [str(texts[codes[i]]) if i < n else f"({sizes[i]})" for i in leaves]
        style.name_ticks(ax.xaxis, shown, fontsize=8 if m > 12 else None)
    return ax


def _layout(Z: Matrix, m: int) -> tuple[Labels, Matrix, Matrix]:
    """Return the m leaves from left to right, and where each drawn cluster stands."""
    n = len(Z) + 1
    leaves = np.unique(merges.ancestors(Z, m)[:n])
    leaves = leaves[merges.first_places(Z)[leaves].argsort()]
    x, y = np.zeros(2 * n - 1), np.concatenate([np.zeros(n), Z[:, 2]])
    x[leaves], y[leaves] = np.arange(m), 0
    for node, (left, right) in enumerate(merges.children(Z)[n - m :], start=2 * n - m):
        x[node] = (x[left] + x[right]) / 2
    return leaves, x, y


def _colors(Z: Matrix, k: int) -> list[str]:
    """Return the colour of each of the 2n − 1 clusters, when k are left."""
    tops = merges.ancestors(Z, k)
    label = np.full(len(tops), -1)
    label[tops[: len(Z) + 1]] = merges.cut_tree(Z, k)
    return [ABOVE_THE_CUT if c < 0 else style.color(c) for c in label[tops].tolist()]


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
    tree, m = model.condensed_tree_, len(model.condensed_tree_.sizes)
    ax = style.named_axes(ax, ["points", "λ = 1 / distance"], title)
    label_of = np.zeros(m, dtype=int)
    label_of[tree.last_clusters] = model.labels_
    for c in range(m - 1, 0, -1):
        label_of[tree.parents[c]] = label_of[c]
    # Each cluster has a slot as wide as its size, with its children's slots inside it.
    middles, free = np.zeros(m), np.zeros(m)
    heirs = np.bincount(tree.parents[1:], tree.sizes[1:], m)
    links, outlines, colors, chosen = [], [], [], set(model.chosen_)
    for c in range(m):
        parent, birth, size = tree.parents[c], tree.births[c], tree.sizes[c]
        if c > 0:
            width = size * tree.sizes[parent] / heirs[parent]
            middles[c], free[parent] = free[parent] + width / 2, free[parent] + width
            links.append([(middles[parent], birth), (middles[c], birth)])
        free[c] = middles[c] - size / 2
        exits = np.sort(tree.exits[tree.last_clusters == c])
        levels = np.r_[birth, exits, tree.births[tree.parents == c][:1]]
        half = 0.45 * (size - np.arange(len(levels) - 1)).repeat(2)
        down = levels.repeat(2)[1:-1]  # each width holds from one level to the next
        right, left = np.c_[middles[c] + half, down], np.c_[middles[c] - half, down]
        outlines.append(np.vstack([right, left[::-1]]))
        colors.append(style.color(label_of[c]) if c in chosen else "#BBBBBB")
    ax.add_collection(LineCollection(links, color="#777777", linewidth=0.8))
    ax.add_collection(PolyCollection(outlines, fc=colors, ec="#555555", lw=0.6))
    ax.autoscale_view()
    # A few near-duplicates would hang far below everything else.
    lowest = min(tree.exits.max(), 5 * np.percentile(tree.exits, 90))
    ax.set(xticks=[], ylim=(1.03 * lowest or 1, 0))
    return ax
