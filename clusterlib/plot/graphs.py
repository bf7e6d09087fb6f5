"""A graph over its points, and its eigenvalues."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from scipy.sparse import coo_array, triu

from clusterlib._old.arrays import Data
from clusterlib._old.graphs import tidy_graph
from clusterlib._old.limits import MOST_EDGES_DRAWN
from clusterlib.plot import plane, style
from clusterlib.plot.points import clusters
from clusterlib.spectral import laplacian_spectrum
from clusterlib.spectral.affinities import check_affinities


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
    points, W = plane.check(X, "X"), tidy_graph(check_affinities(W))
    if W.shape[0] != len(points):
        raise ValueError(
            f"W has {W.shape[0]} rows for {len(points)} points. If it is a model's "
            "graph and X has equal rows, use clusterlib.spectral.neighbor_graph(X)."
        )
    if (count := (W >= 0.01).sum() // 2) > MOST_EDGES_DRAWN:
        raise ValueError(
            f"W has {count:,} edges, and a plot shows at most {MOST_EDGES_DRAWN:,}. "
            "Draw the graph of a sample."
        )
    edges = triu(coo_array(W * (W >= 0.01)))
    ax = clusters(
        X, labels, feature_names=feature_names, title=title, legend=legend, ax=ax
    )
    strength = (
        0.7 * min(1, 8 * len(points) / max(edges.nnz, 1)) ** 2
    )  # or many would blot
    colors = np.column_stack([np.full((edges.nnz, 3), 0.35), strength * edges.data])
    segments = list(points[np.column_stack([edges.row, edges.col])])
    ax.add_collection(LineCollection(segments, colors=colors, linewidths=0.6, zorder=0))
    return ax


def eigenvalues(
    W: Data, q: int = 10, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a graph's least eigenvalues. A gap after the k-th suggests k clusters.

    Parameters
    ----------
    W, q
        As for `clusterlib.spectral.laplacian_spectrum`.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import eigenvalues
    >>> eigenvalues([[0, 1], [1, 0]]).lines[0].get_ydata().round(6).tolist()
    [0.0, 2.0]
    """
    values, _ = laplacian_spectrum(W, q)
    ax = style.axes_or_new(ax)
    ax.plot(np.arange(1, len(values) + 1), values, "o")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.label_axes(ax, "number", "eigenvalue", title)
    return ax
