"""The estimator bases: scikit-learn's conventions, without depending on it."""

import inspect
from collections.abc import Iterator
from copy import deepcopy
from functools import partialmethod
from numbers import Real
from typing import Any, Self

import numpy as np

from clusterlib.core.arrays import NOISE, Data, Labels, Matrix, Weights
from clusterlib.core.distances import squared_distances
from clusterlib.core.iteration import Run
from clusterlib.core.table import Table
from clusterlib.core.validation import check_data, check_weights, column_names, warn


class NotFittedError(ValueError, AttributeError):
    """An estimator was asked for a result before `fit` was called.

    Examples
    --------
    >>> from clusterlib import KMeans, NotFittedError
    >>> try:
    ...     KMeans().predict([[0]])
    ... except NotFittedError as error:
    ...     print(error)
    KMeans() is not fitted yet. Call fit(X) first.
    """


class ConvergenceWarning(UserWarning):
    """An algorithm was stopped by `max_iter` before it had settled.

    Examples
    --------
    >>> import warnings
    >>> from clusterlib import ConvergenceWarning, KMeans
    >>> with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
    ...     KMeans(2, init=[[0], [1]], max_iter=1).fit([[0], [1], [9]]).converged_
    False
    """


def warn_unconverged(max_iter: int) -> None:
    """Say that `max_iter` cut a run short."""
    message = f"The run had not settled after max_iter={max_iter} iterations. Raise it."
    warn(message, ConvergenceWarning)


def count_columns(X: Data) -> int:
    """Return the number of a checked table's columns."""
    return (X if hasattr(X, "shape") else np.asarray(X)).shape[1]


def check_columns(X: Data, d: int, fitted: Any, name: str = "X") -> None:
    """Refuse a table that lacks the d columns, with these names, that `fit` saw."""
    names, width = column_names(X), count_columns(X)
    if names and len(fitted) and names != list(fitted):
        raise ValueError(
            f"{name} has the columns {names}, but fit saw {list(fitted)}. Pass the "
            "same columns in the same order."
        )
    if width != d:
        raise ValueError(
            f"{name} has {width} features, but clusterlib is expecting {d} features as "
            "input, as in fit."
        )


class Estimator:
    """Parameters given at construction, and results that end in an underscore."""

    n_features_in_: int

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters by name."""
        names = inspect.signature(type(self)).parameters
        return {name: getattr(self, name) for name in names}

    def set_params(self, **params: Any) -> Self:
        """Change parameters by name, and return the estimator."""
        if unknown := sorted(params.keys() - self.get_params().keys()):
            raise ValueError(
                f"{type(self).__name__} has no parameter {unknown[0]!r}. "
                f"It has {', '.join(self.get_params())}."
            )
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = (
            f"{name}={_brief(value)}"
            for name, value in self.get_params().items()
            if _brief(value) != _brief(defaults[name].default)
        )
        chosen = ", ".join(
            f"{name}_={used:.4g}"
            for name, value in self.get_params().items()
            if value is None and isinstance(used := vars(self).get(f"{name}_"), Real)
        )
        call = f"{type(self).__name__}({', '.join(changed)})"
        return f"{call} with {chosen}" if chosen else call

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags, TransformerTags

        measure = getattr(self, "metric", getattr(self, "affinity", None))
        return Tags(
            estimator_type="clusterer" if isinstance(self, BaseClusterer) else None,
            target_tags=TargetTags(required=False),
            transformer_tags=TransformerTags() if hasattr(self, "transform") else None,
            input_tags=InputTags(pairwise=measure == "precomputed"),
        )

    def get_metadata_routing(self) -> Any:
        """Tell scikit-learn which methods have asked for `sample_weight`."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        for method in {"fit", "partial_fit", "score"} & set(dir(self)):
            getattr(request, method).add_request(param="sample_weight", alias=None)
        return deepcopy(getattr(self, "_metadata_request", request))

    def remember_columns(self, X: Data) -> Self:
        """End a fit, by noting the number of X's columns and any names they have."""
        self.n_features_in_ = count_columns(X)
        vars(self).pop("feature_names_in_", None)
        if names := column_names(X):
            self.feature_names_in_ = np.array(names, dtype=object)
        return self

    def check_fitted(self) -> None:
        """Raise a `NotFittedError` if `fit` has not been called."""
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"{self!r} is not fitted yet. Call fit(X) first.")

    def check_new_data(self, X: Data) -> Matrix:
        """Return X as a matrix, if it has the columns that `fit` saw."""
        self.check_fitted()
        data = check_data(X, whole=False)
        check_columns(X, self.n_features_in_, getattr(self, "feature_names_in_", []))
        return data


class BaseClusterer(Estimator):
    """An estimator whose `fit` gives every point a label."""

    labels_: Labels
    converged_: bool
    n_iter_: int
    fit: Any

    def fit_predict(self, X: Data, y: None = None, **options: Any) -> Labels:
        """Cluster the rows of X as `fit` does, and return their labels."""
        return self.fit(X, **options).labels_

    def _repr_html_(self) -> str | None:
        if not hasattr(self, "labels_"):
            return None
        clusters, sizes = np.unique(self.labels_, return_counts=True)
        if hasattr(self, "cluster_centers_"):  # a fuzzy cluster may win no point
            sizes = np.bincount(self.labels_, minlength=len(self.cluster_centers_))
            clusters = np.arange(len(sizes))
        title = repr(self)
        if hasattr(self, "objective_"):
            ending = "converged" if self.converged_ else "not converged"
            title += (
                f": objective {self.objective_:.6g}, "
                f"{ending} after {self.n_iter_} iteration(s)"
            )
        names = ["noise" if c == NOISE else c for c in clusters]
        header, columns = ["cluster", "size"], [names, sizes]
        if hasattr(self, "cluster_centers_"):
            numbered = [f"feature {j}" for j in range(self.n_features_in_)]
            header += list(getattr(self, "feature_names_in_", numbered))
            columns += list(self.cluster_centers_.T)
        return Table(header, zip(*columns, strict=True), title=title)._repr_html_()


class Clusterer(BaseClusterer):
    """The base of an iterative method. Give it parameters, and write `run`.

    It then has `fit`, `fit_predict`, `steps`, `predict` and `get_params`. `fit` stores
    each attribute of the last state under its name and an underscore, except that
    ``centers`` becomes ``cluster_centers_``. A state needs an ``objective``, and either
    ``labels`` or ``memberships``. It can be a dataclass, a named tuple or a
    ``SimpleNamespace``.

    `predict` takes the nearest centre, unless you override `costs`. A method of your
    own, such as ``predict_proba``, should read its X with `check_new_data`. As a
    dataclass, the estimator keeps its display if you pass ``eq=False, repr=False``.

    Attributes
    ----------
    labels_, objective_, objective_history_, n_iter_, converged_
        As for `clusterlib.KMeans`.
    n_features_in_, feature_names_in_
        As for `clusterlib.KMeans`.

    Examples
    --------
    >>> from dataclasses import dataclass
    >>> from clusterlib.core import Clusterer, best_run, starting_centers
    >>> from clusterlib.partitional.lloyd import lloyd
    >>> @dataclass(eq=False, repr=False)
    ... class MyKMeans(Clusterer):
    ...     n_clusters: int = 2
    ...     def run(self, X):
    ...         starts = starting_centers(X, self.n_clusters)
    ...         return best_run(lambda centers: lloyd(X, centers), starts)
    >>> MyKMeans().fit([[0], [1], [5]]).objective_
    0.5
    """

    cluster_centers_: Matrix
    objective_: float

    def run(self, X: Matrix) -> Run:
        """Return the `best_run` on checked data, without changing the estimator."""
        raise NotImplementedError(f"{type(self).__name__} must define run(self, X).")

    def costs(self, X: Matrix) -> Matrix:
        """Return the (n, k) cost of each checked row in each cluster, for `predict`.

        It is the squared distance to the centre. Override it if your method differs.
        """
        return squared_distances(X, self.cluster_centers_)

    def record(self, run: Run) -> None:
        """Store the results of a run, and warn if it was cut short."""
        fields = getattr(
            run.last, "_asdict", lambda: vars(run.last)
        )  # or a named tuple
        for name, x in fields().items():
            setattr(self, "cluster_centers_" if name == "centers" else f"{name}_", x)
        labels = getattr(run.last, "labels", None)
        self.labels_ = run.last.memberships.argmax(axis=1) if labels is None else labels
        self.objective_history_, self.converged_ = run.history, run.converged
        self.n_iter_ = min(len(run.history), run.max_iter)
        if not run.converged:
            warn_unconverged(run.max_iter)

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        self.record(self.run(check_data(X)))
        return self.remember_columns(X)

    def steps(self, X: Data) -> Iterator[Any]:
        """Yield the states of the run that `fit` would keep, from its start."""
        return self.run(check_data(X)).replay()

    def predict(self, X: Data) -> Labels:
        """Return the cluster in which each row of X costs least."""
        return self.costs(self.check_new_data(X)).argmin(axis=1)


class WeightedClusterer(Clusterer):
    """A clusterer that takes `sample_weight`, also by scikit-learn's routing."""

    n_clusters: int

    def run(self, X: Matrix, weights: Weights = 1) -> Run:
        """Return the `best_run` on checked points and their positive weights."""
        raise NotImplementedError

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored.

        `sample_weight` has one number per row, none negative. A row of weight 3 counts
        as three copies of it. A row of weight 0 moves no centre, but gets a label.
        """
        data = check_data(X)
        self.record(self.run(*check_weights(data, sample_weight, self.n_clusters)))
        if len(self.labels_) < len(data):
            self.labels_ = self.costs(data).argmin(axis=1)
        return self.remember_columns(X)

    def steps(self, X: Data, sample_weight: Data = None) -> Iterator[Any]:
        """Yield the states of the run that `fit` would keep, less rows of weight 0."""
        points = check_weights(check_data(X), sample_weight, self.n_clusters)
        return self.run(*points).replay()

    def _set_request(self, method: str, *, sample_weight: bool | str | None) -> Self:
        """Ask a scikit-learn router for `sample_weight`, or decline it."""
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param="sample_weight", alias=sample_weight)
        self._metadata_request = request  # the name that `clone` copies
        return self

    set_fit_request = partialmethod(_set_request, "fit")
    set_partial_fit_request = partialmethod(_set_request, "partial_fit")
    set_score_request = partialmethod(_set_request, "score")


def _brief(value: Any) -> str:
    shape = getattr(value, "shape", ())
    return f"<array of shape {shape}>" if shape else repr(value)
