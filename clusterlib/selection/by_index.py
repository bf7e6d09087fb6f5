"""Choose k by an index of the partition."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from clusterlib.core.arrays import Data, Matrix, Vector
from clusterlib.core.distances import Metric
from clusterlib.core.validation import Seed, as_generator, check_data
from clusterlib.fuzzy.cmeans import FuzzyCMeans
from clusterlib.metrics.index import check_partition
from clusterlib.metrics.silhouette import silhouette_score, silhouettes
from clusterlib.selection import choice
from clusterlib.selection.choice import Choice, make_fit, metric_of, progress


def silhouette_sweep(
    X: Data, labelings: Iterable[Data], *, metric: Metric = "euclidean", **keywords: Any
) -> Vector:
    """Return the mean silhouettes of many labelings, computing each distance once.

    Parameters
    ----------
    X, metric, **keywords
        As for `clusterlib.metrics.silhouette_samples`.
    labelings : iterable of sequences, each of shape (n,)
        The partitions to score.

    Returns
    -------
    ndarray
        One mean silhouette per labeling, eq. (3.5).

    Examples
    --------
    >>> from clusterlib.selection import silhouette_sweep
    >>> X = [[0], [1], [2], [10], [11], [12]]
    >>> silhouette_sweep(X, [[0, 0, 0, 1, 1, 1], [0, 0, 1, 1, 2, 2]]).round(3).tolist()
    [0.866, 0.274]
    """
    X = check_data(X)
    checked = [
        check_partition(labels, len(X), f"labelings[{m}]")
        for m, labels in enumerate(labelings)
    ]
    if not checked:
        raise ValueError("labelings is empty. Give a list of label arrays.")
    return silhouettes(X, checked, metric, **keywords).mean(axis=1)


def choose_k(
    X: Data,
    k_values: Iterable[int] | None = None,
    *,
    index: Callable[..., float] = silhouette_score,
    estimator: Any = None,
    random_state: Seed = None,
) -> Choice:
    """Cluster X for each k, and choose the k whose partition an index likes best.

    No index can answer "one cluster". `gap_statistic` can.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points.
    k_values : iterable of int, optional
        The candidates, each at least 2 and below the number of distinct points. By
        default 2 to 10, as far as X allows.
    index : callable, default silhouette_score
        An index of `clusterlib.metrics`, or your own function of ``(X, labels)``
        marked with `clusterlib.metrics.better`. An index with a parameter named ``U``
        is fuzzy: it is given whichever of ``X``, ``U``, ``centers`` and ``m`` it names:
        the fit's ``memberships_``, ``cluster_centers_``, and ``m_`` or else ``m``.
    estimator : estimator, optional
        Any estimator with `get_params` and the parameter `n_clusters`. It is copied,
        not changed. The default is ``KMeans()``, or ``FuzzyCMeans()`` for a fuzzy
        index. An index that takes a metric is given the estimator's.
    random_state : int, Generator or RandomState, optional
        A seed makes the result repeatable. An estimator's own seed is kept.

    Returns
    -------
    Choice
        The scores and the fits. A tie goes to the smallest k.

    Examples
    --------
    >>> from clusterlib.selection import choose_k
    >>> from clusterlib.datasets import fourteen_points
    >>> choose_k(fourteen_points(), random_state=0).best_k
    3
    """
    X = check_data(X)
    ks = choice.check_k_values(k_values, X, least=2)
    if not hasattr(index, "better"):
        raise TypeError(
            "index must be a function of clusterlib.metrics, such as dunn_index, or "
            f"one marked with @better('higher') or @better('lower'); got {index!r}."
        )
    wanted, metric = inspect.signature(index).parameters, metric_of(estimator)
    if "metric" not in wanted:
        if metric["metric"] == "precomputed":
            raise ValueError("This index needs the points, but X holds distances.")
        metric = {}
    is_fuzzy = "U" in wanted
    estimator = FuzzyCMeans() if estimator is None and is_fuzzy else estimator
    if is_fuzzy and isinstance(estimator, FuzzyCMeans) and estimator.m is None:
        # Scores compare only under one fuzzifier, and the most centres collapse first.
        m = make_fit(estimator, as_generator(0))(X, ks[-1]).m_
        estimator = replace(estimator, m=m)
    fit = make_fit(estimator, as_generator(random_state))
    models = {k: fit(X, k) for k in progress(ks, "choose_k")}
    labelings = [model.labels_ for model in models.values()]
    if index is silhouette_score:
        scores = silhouette_sweep(X, labelings, **metric)
    elif is_fuzzy:
        scores = np.array([_fuzzy_score(index, X, model) for model in models.values()])
    else:
        scores = np.array([index(X, c, **metric) for c in progress(labelings, "index")])
    if np.isnan(scores).any():
        raise ValueError(f"index gave NaN for k = {ks[np.isnan(scores).argmax()]}.")
    best = scores.argmax() if index.better == "higher" else scores.argmin()
    name = getattr(index, "__name__", "index").replace("_", " ")
    return Choice(name, ks, scores, ks[best], models)


def _fuzzy_score(index: Callable[..., float], X: Matrix, model: Any) -> float:
    """Call a fuzzy index with those results of a fit that it names."""
    m = "m_" if hasattr(model, "m_") else "m"
    sources = {"U": "memberships_", "centers": "cluster_centers_", "m": m}
    wanted = inspect.signature(index).parameters
    arguments = {"X": X} if "X" in wanted else {}
    for name in [name for name in sources if name in wanted]:
        if not hasattr(model, sources[name]):
            raise TypeError(
                f"This index needs {sources[name]}, which {type(model).__name__} does "
                "not have. Pass estimator=FuzzyCMeans(), or leave it out."
            )
        arguments[name] = getattr(model, sources[name])
    return index(**arguments)
