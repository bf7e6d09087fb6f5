"""The estimator base: scikit-learn's conventions, without depending on it."""

import inspect
from copy import deepcopy
from functools import partialmethod
from numbers import Real
from typing import Any, Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix
from clusterlib._old.cells import column_keys, column_names
from clusterlib._old.checks import check_data
from clusterlib._old.driver import Run
from clusterlib._old.labels import NOISE
from clusterlib.core.table import Table
from clusterlib.core.base import NotFittedError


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
            estimator_type="clusterer" if isinstance(self, Clusterer) else None,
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

    def _remember_columns(self, X: Data, data: Matrix) -> None:
        self._name_columns(data.shape[1], column_names(X))

    def _name_columns(self, d: int, names: list[str] | None) -> None:
        self.n_features_in_ = d
        vars(self).pop("feature_names_in_", None)
        if names:
            self.feature_names_in_ = np.array(names, dtype=object)

    def _record(self, run: Run[Any]) -> None:
        self.objective_ = run.last.objective
        self.objective_history_ = run.history
        self.n_iter_ = run.n_iter
        self.converged_ = run.converged

    def _check_fitted(self) -> None:
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"{self!r} is not fitted yet. Call fit(X) first.")

    def _check_new_data(self, X: Data) -> Matrix:
        """Check that the estimator is fitted, and that X has the columns it saw."""
        self._check_fitted()
        data = check_data(X, whole=False)
        fitted = list(getattr(self, "feature_names_in_", []))
        self._check_columns(X, data, self.n_features_in_, fitted)
        return data

    def _check_columns(
        self, X: Data, data: Matrix, d: int, fitted: list[str] | None, name: str = "X"
    ) -> None:
        names, width = column_names(X), data.shape[1]
        if names and fitted and names != fitted:
            by_text = name == "X" and isinstance(column_keys(X)[0], str)
            example = ": X[model.feature_names_in_]" if by_text else ""
            raise ValueError(
                f"{name} has the columns {names}, but fit saw {fitted}. Pass the same "
                f"columns in the same order{example}."
            )
        if width != d:
            raise ValueError(
                f"{name} has {width} features, but {type(self).__name__} is "
                f"expecting {d} features as input, as in fit."
            )


class Clusterer(Estimator):
    """An estimator whose `fit` gives every point a label."""

    labels_: Labels

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X."""
        raise NotImplementedError

    def fit_predict(self, X: Data, y: None = None) -> Labels:
        """Cluster the rows of X and return their labels. `y` is ignored."""
        return self.fit(X).labels_

    def _record(self, run: Run[Any]) -> None:
        super()._record(run)
        self.labels_ = run.last.labels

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


class WeightedClusterer(Clusterer):
    """A clusterer that takes `sample_weight`, also by scikit-learn's routing."""

    def fit(self, X: Data, y: None = None, sample_weight: Data = None) -> Self:
        """Cluster the rows of X, each counted by its weight."""
        raise NotImplementedError

    def fit_predict(
        self, X: Data, y: None = None, sample_weight: Data = None
    ) -> Labels:
        """Cluster the rows of X and return their labels. `y` is ignored."""
        return self.fit(X, sample_weight=sample_weight).labels_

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
