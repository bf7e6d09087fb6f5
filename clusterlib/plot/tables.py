"""Tables of numbers, drawn as heat maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from clusterlib._old.arrays import Data
from clusterlib._old.checks import check_numbers
from clusterlib._old.contingency import cross_tabulate
from clusterlib._old.labels import NOISE
from clusterlib._old.limits import MOST_LABELS_DRAWN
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
    if (most := max(len(N.row_names), len(N.column_names))) > MOST_LABELS_DRAWN:
        raise ValueError(
            f"At most {MOST_LABELS_DRAWN:,} labels fit a side, not {most:,}. "
            "Use clusterlib.metrics.contingency_matrix with sparse=True."
        )
    counts = N.to_sparse().toarray()
    ax = style.axes_or_new(ax)
    darkest = N.row_sums.max()  # a whole class, so tables of the same classes compare
    shown = [
        ["noise" if label == NOISE else label for label in labels]
        for labels in (N.row_names, N.column_names)
    ]
    heat_map(ax, counts, darkest, shown[0], shown[1], "points", "d")
    for axis, labels in [(ax.yaxis, N.row_names), (ax.xaxis, N.column_names)]:
        if len(labels) > MOST_NAMES:
            axis.set_ticks([])  # positions would pass for labels
    style.label_axes(ax, names[1], names[0], title)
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
        raise ValueError(
            f"beta has shape {beta.shape}, but needs a row and a column for each of "
            f"{len(names)} sites."
        )
    ax = style.axes_or_new(ax)
    heat_map(ax, beta, max(beta.max(), 1), names, names, "β", ".2f")
    style.label_axes(ax, "site that is heard", "site that listens", title)
    return ax


def heat_map(
    ax: Axes,
    cells: Data,
    darkest: float,
    row_names: list[Any],
    column_names: list[Any] | None,
    quantity: str,
    form: str,
) -> None:
    """Shade the cells, and write their values in if there is room."""
    image = ax.imshow(cells, cmap="Blues", vmin=0, vmax=darkest, aspect="auto")
    if max(cells.shape) <= MOST_COUNTS:
        for (row, column), value in np.ndenumerate(cells):
            ink = "white" if value > 0.6 * darkest else style.INK
            text = format(value, form)
            ax.text(column, row, text, color=ink, ha="center", va="center")
    else:
        ax.figure.colorbar(image, ax=ax, label=quantity)
    for axis, labels in [(ax.yaxis, row_names), (ax.xaxis, column_names)]:
        if labels is None or len(labels) > MOST_NAMES:
            axis.set_major_locator(MaxNLocator(integer=True))
        else:
            axis.set_ticks(range(len(labels)), [str(label) for label in labels])
            style.as_typed(axis.get_ticklabels())
    if column_names is not None and len(column_names) <= MOST_NAMES:
        style.turn_crowded_ticks(ax)
