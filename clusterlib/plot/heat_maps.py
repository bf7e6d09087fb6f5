"""Tables of numbers, drawn as heat maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from clusterlib.core.arrays import NOISE, Data
from clusterlib.core.validation import check_numbers, column_names, name_features
from clusterlib.metrics.contingency import cross_tabulate
from clusterlib.plot import style

MOST_NAMES = 40
MOST_COUNTS = 15


def contingency(
    labels_true: Data,
    labels_pred: Data,
    *,
    names: tuple[str, str] = ("class", "cluster"),
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the contingency table of two labelings, darker where the count is higher.

    Parameters
    ----------
    labels_true, labels_pred : sequences, shape (n,)
        The labelings of the rows and of the columns, each with at most 1,000 labels.
        Up to 15 by 15, the counts are written in; beyond that there is a colour bar.
    names : two strings, default ("class", "cluster")
        What the rows and the columns are.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import contingency
    >>> ax = contingency(["a", "a", "b"], [0, 1, 1])
    >>> [text.get_text() for text in ax.texts]
    ['1', '1', '0', '1']
    """
    N = cross_tabulate(labels_true, labels_pred)
    if (most := max(len(N.row_names), len(N.column_names))) > 1000:
        raise ValueError(
            f"At most 1,000 labels fit a side, not {most:,}. "
            "Use clusterlib.metrics.contingency_matrix with sparse=True."
        )
    counts = np.zeros((len(N.row_names), len(N.column_names)), dtype=int)
    counts[N.rows, N.columns] = N.cells
    ax = style.named_axes(ax, names[::-1], title)
    # Full colour is a whole class, so that tables of the same classes compare.
    _shade(ax, counts, counts.sum(axis=1).max(), "points", "d")
    for axis, labels in [(ax.yaxis, N.row_names), (ax.xaxis, N.column_names)]:
        axis.set_ticks([])  # positions would pass for labels
        if len(labels) <= MOST_NAMES:
            style.name_ticks(axis, ["noise" if c == NOISE else c for c in labels])
    return ax


def collaboration(
    beta: Data,
    *,
    site_names: Sequence[Any] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the matrix β, darker where a site listens more to another.

    Parameters
    ----------
    beta : array, shape (P, P)
        The ``beta_`` of a `CollaborativeFuzzyCMeans`. Full colour stands for 1, or for
        the largest entry if that is greater.
    site_names : sequence, optional
        By default the sites are numbered from 0.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import collaboration
    >>> [text.get_text() for text in collaboration([[0, 0.5], [1, 0]]).texts]
    ['0.00', '0.50', '1.00', '0.00']
    """
    beta = check_numbers(beta, "beta")
    names = list(range(len(beta)) if site_names is None else site_names)
    if beta.shape != (len(names), len(names)):
        raise ValueError(f"beta has shape {beta.shape}, but needs {(len(names),) * 2}.")
    ax = style.named_axes(ax, ["site that is heard", "site that listens"], title)
    _shade(ax, beta, max(beta.max(), 1), "β", ".2f")
    _name_or_number(ax.yaxis, names)
    _name_or_number(ax.xaxis, names)
    return ax


def feature_weights(
    weights: Any,
    *,
    feature_names: Sequence[str] | None = None,
    darkest: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the weights as a heat map, with a row per cluster and a column per feature.

    Parameters
    ----------
    weights : fitted estimator, or array of shape (k, d)
        A model with ``feature_weights_``, or such weights.
    feature_names : sequence of str, optional
        By default, the columns of the data frame that the model was fitted to. Beyond
        40 features, the axis is numbered.
    darkest : float, optional
        The weight that gets the full colour. By default, the largest.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import feature_weights
    >>> ax = feature_weights([[0.9, 0.1], [0.5, 0.5]], feature_names=["a", "b"])
    """
    if hasattr(weights, "fit"):
        if not hasattr(weights, "feature_weights_"):
            raise ValueError(f"{weights!r} has no feature_weights_. Is it fitted?")
        if feature_names is None:
            feature_names = getattr(weights, "feature_names_in_", None)
        weights = weights.feature_weights_
    W = check_numbers(weights, "weights")
    is_named = feature_names is not None or column_names(weights)
    names = name_features(weights, feature_names) if is_named else []
    ax = style.named_axes(ax, ["feature", "cluster"], title)
    _shade(ax, W, darkest or W.max(), "weight", ".2f")
    _name_or_number(ax.yaxis, range(len(W)))
    _name_or_number(ax.xaxis, names)
    return ax


def weight_image(
    weights: Data,
    shape: tuple[int, int],
    *,
    darkest: float | None = None,
    colorbar: bool = True,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw one cluster's weights as an image, for data whose features are pixels.

    Parameters
    ----------
    weights : sequence of float
        One weight per pixel, row after row, such as ``model.feature_weights_[0]``.
    shape : (int, int)
        The image's rows and columns.
    colorbar : bool, default True
        Show the scale.
    darkest, title, ax
        As for `feature_weights`.

    Examples
    --------
    >>> from clusterlib.plot import weight_image
    >>> weight_image([0.1, 0.2, 0.3, 0.4], (2, 2)).images[0].get_array()[1].tolist()
    [0.3, 0.4]
    """
    w = check_numbers(weights, "weights", allow_1d=True)
    if np.shape(shape) != (2,) or w.shape != (np.prod(shape),):
        raise ValueError(
            f"weights has shape {w.shape}, but shape={shape} must be the (rows, "
            f"columns) of an image of one cluster's {w.shape[-1]} weights."
        )
    ax = style.named_axes(ax, ["", ""], title)
    image = ax.imshow(w.reshape(shape), cmap="Blues", vmin=0, vmax=darkest or w.max())
    if colorbar:
        ax.figure.colorbar(image, ax=ax, label="weight", ticks=MaxNLocator(4))
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    return ax


def _shade(ax: Axes, cells: Data, darkest: float, quantity: str, form: str) -> None:
    """Shade the cells, and write their values in if there is room."""
    image = ax.imshow(cells, cmap="Blues", vmin=0, vmax=darkest, aspect="auto")
    if max(cells.shape) <= MOST_COUNTS:
        for (row, column), value in np.ndenumerate(cells):
            ink = "white" if value > 0.6 * darkest else style.INK
            text = format(value, form)
            ax.text(column, row, text, color=ink, ha="center", va="center")
    else:
        ax.figure.colorbar(image, ax=ax, label=quantity)


def _name_or_number(axis: Any, names: Sequence[Any]) -> None:
    if 0 < len(names) <= MOST_NAMES:
        style.name_ticks(axis, names)
    else:
        axis.set_major_locator(MaxNLocator(integer=True))
