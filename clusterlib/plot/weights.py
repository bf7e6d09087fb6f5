"""The feature weights of soft subspace methods."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from clusterlib._old.arrays import Data
from clusterlib._old.cells import column_names, name_features
from clusterlib._old.checks import check_numbers
from clusterlib._old.parameters import check_integer
from clusterlib.plot import style
from clusterlib.plot.tables import heat_map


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
            raise ValueError(
                f"{weights!r} has no feature_weights_. Pass a fitted subspace method."
            )
        if feature_names is None:
            feature_names = getattr(weights, "feature_names_in_", None)
        weights = weights.feature_weights_
    W = check_numbers(weights, "weights")
    named = feature_names is not None or column_names(weights)
    names = name_features(weights, feature_names) if named else None
    ax = style.axes_or_new(ax)
    heat_map(ax, W, darkest or W.max(), list(range(len(W))), names, "weight", ".2f")
    style.label_axes(ax, "feature", "cluster", title)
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
    if np.shape(shape) != (2,):
        raise TypeError(f"shape must be (rows, columns), not {shape!r}.")
    rows, columns = (check_integer(side, "Each side of shape") for side in shape)
    if w.shape != (rows * columns,):
        raise ValueError(
            f"weights has shape {w.shape}, but an image of {rows} × {columns} needs "
            f"one cluster's {rows * columns} weights."
        )
    ax = style.axes_or_new(ax)
    image = ax.imshow(w.reshape(shape), cmap="Blues", vmin=0, vmax=darkest or w.max())
    if colorbar:
        ax.figure.colorbar(image, ax=ax, label="weight", ticks=MaxNLocator(4))
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    style.label_axes(ax, "", "", title)
    return ax
