"""What every way of choosing k shares: the candidates, the fits and the result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from numpy.random import Generator
from tqdm import tqdm

from clusterlib.core.arrays import Matrix, Vector
from clusterlib.core.table import Table
from clusterlib.core.validation import check_integer, check_keywords, count_distinct
from clusterlib.partitional.kmeans import KMeans

PATIENCE = 2.0  # seconds before a progress bar appears


@dataclass(frozen=True, eq=False, repr=False)
class Choice:
    """A score for each number of clusters, and the number that it favours.

    Attributes
    ----------
    name : str
        What was measured.
    k_values : list of int
        The numbers of clusters tried, rising.
    scores : ndarray
        The score of each.
    best_k : int
        The one chosen.
    models : dict of int to estimator
        The fit to all of X for each k, so ``models[best_k].labels_`` is the result.
    errors : ndarray or None
        The uncertainty of each score, if the method gives one.
    later_k : int or None
        Set by `gap_statistic` if the gap is much greater at some k beyond `best_k`.
        It is the k that ``look_ahead=True`` would choose.

    Examples
    --------
    >>> from clusterlib.selection import choose_k
    >>> choice = choose_k([[0], [1], [2], [10], [11], [12]], [2, 3], random_state=0)
    >>> choice.best_k, choice.models[2].inertia_
    (2, 4.0)
    """

    name: str
    k_values: list[int]
    scores: Vector
    best_k: int
    models: dict[int, Any]
    errors: Vector | None = None
    later_k: int | None = None

    def table(self) -> Table:
        """Return the scores as a table, one row per k."""
        columns: dict[str, Any] = {"k": self.k_values, self.name: self.scores}
        if self.errors is not None:
            columns["±"] = self.errors
        title = f"Chosen: k = {self.best_k}"
        if self.best_k == self.k_values[-1]:
            title += ", the largest tried"
        if self.later_k is not None:
            title += f", but the gap is much greater later: see k = {self.later_k}"
        return Table(columns, zip(*columns.values(), strict=True), title=title)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def progress(items: Iterable[Any], what: str) -> Iterable[Any]:
    """Yield the items, with a bar once they have taken a while.

    The environment variable ``TQDM_DISABLE=1`` turns the bar off.
    """
    return tqdm(items, desc=what, delay=PATIENCE, leave=False)


def check_k_values(k_values: Iterable[int] | None, X: Matrix, least: int) -> list[int]:
    """Return the candidates in rising order: by default, from `least` to 10."""
    if k_values is None:
        k_values = range(least, max(count_distinct(X, up_to=11), least + 1))
    if not isinstance(k_values, Iterable):
        raise TypeError(f"k_values must be like range(2, 11), not {k_values!r}.")
    ks = sorted({check_integer(k, "Each k in k_values", least) for k in k_values})
    if not ks:
        raise ValueError("k_values is empty. Give it like range(2, 11).")
    if (distinct := count_distinct(X, up_to=ks[-1] + 1)) <= ks[-1]:
        raise ValueError(f"X has only {distinct} distinct point(s). Keep k below that.")
    return ks


def metric_of(estimator: Any) -> dict[str, Any]:
    """Return the estimator's metric and its parameters, as keywords for an index."""
    if getattr(estimator, "affinity", None) == "precomputed":
        raise ValueError("X must hold points or distances to choose k, not affinities.")
    keywords = check_keywords(getattr(estimator, "metric_params", None))
    return {"metric": getattr(estimator, "metric", "euclidean"), **keywords}


def make_fit(estimator: Any, rng: Generator) -> Callable[[Matrix, int], Any]:
    """Return a function that fits a new copy of the estimator with k clusters."""
    estimator = KMeans() if estimator is None else estimator
    if not hasattr(estimator, "get_params"):
        raise TypeError(
            f"estimator, of type {type(estimator).__name__}, has no get_params method, "
            "so it cannot be copied. Subclass clusterlib.core.Clusterer to get one."
        )
    params = {} if isinstance(estimator, type) else estimator.get_params(deep=False)
    name = "n_components" if "covariance_type" in params else "n_clusters"
    if name not in params:
        raise TypeError(
            "estimator must be an object with the parameter n_clusters, such as "
            f"KMeans(n_init=30); got {estimator!r}."
        )

    def fit(X: Matrix, k: int) -> Any:
        changes = {name: k}
        if "random_state" in params and params["random_state"] is None:
            changes["random_state"] = int(rng.integers(2**31))
        return type(estimator)(**params | changes).fit(X)

    return fit
