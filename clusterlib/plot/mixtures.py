"""The components of a Gaussian mixture, as ellipses."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from clusterlib._old.arrays import Data
from clusterlib._old.cells import name_features
from clusterlib.partitional.em import MixtureState
from clusterlib.plot import plane, style


def ellipses(
    model: Any,
    X: Data,
    *,
    feature_names: Sequence[str] | None = None,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the points, and each Gaussian at one and two standard deviations.

    Parameters
    ----------
    model : GaussianMixture, or a state from its `steps`
        Fitted to two features.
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
    points, axis_names = plane.check(X, "X"), name_features(X, feature_names)
    if isinstance(model, MixtureState):
        labels, mixture = model.labels, model.mixture
    elif hasattr(model, "covariance_type"):
        labels, mixture = model.predict(X), model.mixture_
    else:
        raise TypeError(f"model must be a GaussianMixture, not {model!r}.")
    ax = style.axes_or_new(ax)
    plane.draw_groups(ax, points, labels, list(range(len(mixture.means))), legend)
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for mean, C in zip(mixture.means, mixture.covariances, strict=True):
        outline = circle @ np.linalg.cholesky(np.diag(C) if C.ndim == 1 else C).T
        for radius in (1, 2):
            ax.plot(*(mean + radius * outline).T, color=style.INK, lw=1.2 / radius)
    plane.finish(ax, mixture.means, axis_names, title)
    return ax
