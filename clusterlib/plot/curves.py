"""Scores: of each point, of each k, and of each iteration."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Vector
from clusterlib.core.distances import Metric
from clusterlib.fast.distances import LargeDistances
from clusterlib.plot import style
from clusterlib.selection import Choice
from clusterlib.spectral import laplacian_spectrum


def silhouettes(
    values: Data, labels: Data, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the silhouette plot: one bar per point, sorted within each cluster.

    Parameters
    ----------
    values : sequence of float, shape (n,)
        The result of `clusterlib.metrics.silhouette_samples`.
    labels : sequence, shape (n,)
        Each point's cluster.
    title : str, optional
        A line above the plot. By default, the mean, which a dashed line marks.
    ax : Axes, optional
        Where to draw. By default, in a new figure.

    Examples
    --------
    >>> from clusterlib.plot import silhouettes
    >>> silhouettes([0.8, 0.75, 0.0], ["a", "a", "b"]).get_title()
    'mean 0.517'
    """
    s = _series(values, "values")
    codes, names = validation.encode_labels(labels, len(s))
    codes, names, has_noise = validation.name_noise(codes, names)
    title = f"mean {s.mean():.3f}" if title is None else title
    ax = style.named_axes(ax, ["silhouette", "cluster"], title)
    top, middles = 0.0, []
    for c in range(len(names)):
        bars = np.sort(s[codes == c])[::-1]
        edges = top + np.arange(len(bars) + 1)
        color = style.color(c) if c < len(names) - has_noise else style.NOISE_COLOR
        ax.fill_betweenx(edges, [*bars, bars[-1]], step="post", color=color, lw=0)
        middles.append(edges.mean())
        top = edges[-1] + 0.03 * len(s)
    ax.axvline(0, color=style.INK, linewidth=0.8)
    ax.axvline(float(s.mean()), color=style.INK, linestyle="--", linewidth=1.2)
    ax.set(xlim=(min(s.min() - 0.05, -0.1), 1), ylim=(top, -0.03 * len(s)))
    ax.set_yticks(middles, [str(name) for name in names])
    style.as_typed(ax.get_yticklabels())
    return ax


def score_curve(
    k_values: Choice | Data,
    scores: Data = None,
    *,
    name: str = "score",
    label: str | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a score against the number of clusters.

    Parameters
    ----------
    k_values : Choice or sequence of int
        A result from `clusterlib.selection`, drawn with its error bars and with a
        ring around the chosen k; or the numbers of clusters.
    scores : sequence of float, optional
        The score of each k, unless a `Choice` holds them.
    name : str, default "score"
        What those scores are.
    label : str, optional
        The curve's name in a legend, for drawing several in one `ax`.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import score_curve
    >>> ax = score_curve([1, 2, 3], [190.0, 96.8, 16.0], name="SSE")
    """
    choice, errors = k_values if isinstance(k_values, Choice) else None, None
    if (choice is None) == (scores is None):
        raise TypeError("Pass either a Choice, or both k_values and scores.")
    if choice is not None:
        k_values, scores = choice.k_values, choice.scores
        name, errors = choice.name, choice.errors
    ks, scores = _series(k_values, "k_values"), _series(scores, "scores")
    if len(ks) != len(scores):
        raise ValueError(f"There are {len(scores)} scores for {len(ks)} k_values.")
    ax = style.named_axes(ax, ["number of clusters, k", name], title)
    marker, size = style.marker(len(ax.containers)), 5 if len(ks) < 20 else 3
    curve = ax.errorbar(ks, scores, errors, capsize=3, marker=marker, markersize=size)
    curve.set_label(label or "")
    if label is not None:
        named = [each for each in ax.containers if each.get_label()]
        style.add_legend(ax, named, [each.get_label() for each in named], beside=False)
    if choice is not None:
        best = scores[ks == choice.best_k]
        ax.scatter(choice.best_k, best, s=220, facecolors="none", edgecolors=style.INK)
        ax.margins(0.08)
    ax.xaxis.set_major_locator(MaxNLocator(10 if np.ptp(ks) < 10 else 6, integer=True))
    return ax


def convergence(
    model: Any,
    *,
    name: str = "objective",
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the objective at each iteration. Call it again with `ax` to add a run.

    Parameters
    ----------
    model : fitted estimator or sequence of float
        A model with an ``objective_history_``, or such a history.
    name : str, default "objective"
        What the objective is.
    title, ax
        As for `clusters`.

    Examples
    --------
    >>> from clusterlib.plot import convergence
    >>> ax = convergence([303.0, 50.32, 4.0], name="SSE")
    """
    if hasattr(model, "fit") and not hasattr(model, "objective_history_"):
        raise ValueError(f"{model!r} has no objective_history_. Is it fitted?")
    history = _series(getattr(model, "objective_history_", model), "The history")
    ax = style.named_axes(ax, ["iteration", name], title)
    ax.plot(history, marker=style.marker(len(ax.lines)), markersize=4)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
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
    ax = style.named_axes(ax, ["number", "eigenvalue"], title)
    ax.plot(np.arange(1, len(values) + 1), values, "o")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return ax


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
    X, keywords = validation.check_data(X), validation.check_keywords(metric_params)
    if (m := validation.check_integer(min_samples, "min_samples")) > len(X):
        raise ValueError(f"min_samples={m}, but X has only {len(X)} sample(s).")
    core_distances = LargeDistances(X, metric, **keywords).kth_nearest(m)
    ax = style.named_axes(ax, ["points, sorted", "core distance"], title)
    ax.plot(np.sort(core_distances))
    if eps is not None:
        ax.axhline(validation.check_real(eps, "eps"), color=style.INK, ls="--", lw=1)
    ax.set_ylim(bottom=0)
    return ax


def _series(values: Data, name: str) -> Vector:
    if np.ndim(values) != 1:
        raise ValueError(f"{name} must be a 1-D sequence of numbers.")
    return validation.check_numbers(values, name, allow_1d=True)
