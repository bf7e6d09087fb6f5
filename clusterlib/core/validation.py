"""Checks of what users pass in. Each names the cause, the place and the remedy."""

import traceback
import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from decimal import Decimal
from math import inf, isfinite, log
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator, RandomState
from numpy.typing import NDArray
from scipy.sparse import issparse
from scipy.spatial.distance import cdist

from clusterlib.core import misreads
from clusterlib.core.arrays import NOISE, Data, Labels, Matrix, Weights

Seed: TypeAlias = int | Generator | RandomState | None
LARGEST, SMALLEST = 1e100, 1e-100  # lengths whose squares can be summed safely
NEGLIGIBLE = 1e-200  # times a coordinate, a smaller weight could round to zero


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn from the first caller outside the library."""
    stack = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(None)
    )
    inside = [name.startswith("clusterlib.") for name in stack]
    warnings.warn(message, category, stacklevel=2 + [*inside, False].index(False))


# Tables


def check_data(X: Data, name: str = "X", *, whole: bool = True) -> Matrix:
    """Return a table as a float64 matrix whose distances can be squared safely.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        One row per point. It is never changed.
    name : str
        What to call the table in an error message.
    whole : bool
        Whether these are all the points. New rows, or a block, may vary by very little.

    Raises
    ------
    TypeError, ValueError
        With the cause, the row and column, and what to do.

    Examples
    --------
    >>> from clusterlib.core import check_data
    >>> check_data([[1, 2], [3, 4]])
    array([[1., 2.],
           [3., 4.]])
    """
    data = check_numbers(X, name, largest=LARGEST)
    least = max(SMALLEST, 1e-13 * abs(data[0]).max())
    # Two rows that differ enough settle the matter without a pass over the rest.
    if whole and abs(data[0] - data[-1]).max() < least:
        spread = np.ptp(data, axis=0).max()
        if 0 < spread < least:
            raise ValueError(
                f"No column of {name} varies by more than {spread:g}, so differences "
                f"can round to zero beside {abs(data[0]).max():g}. Drop any constant "
                "column, or use clusterlib.preprocessing.standardize."
            )
    return data


def check_numbers(
    X: Data, name: str = "X", *, allow_1d: bool = False, largest: float = 1e300
) -> Matrix:
    """Return a table's finite numbers, none beyond `largest` in size, in C order."""
    if allow_1d and (cells := _as_array(X, name)).ndim == 1 and cells.size:
        return check_numbers(cells[:, None], name)[:, 0]
    cells = check_layout(X, name)
    if cells.dtype.kind not in "biuf":
        for j, column in enumerate(cells.T):
            if odd := [i for i, cell in enumerate(column) if not is_number(cell)]:
                # One word makes pandas read a whole column as text: point at that word.
                words = [i for i in odd if not misreads.looks_like_number(column[i])]
                commas = [i for i in odd if "," in str(column[i])]
                raise ValueError(
                    describe_cell(X, cells, (words or commas or odd)[0], j, name)
                )
    data = np.ascontiguousarray(cells, dtype=float)
    if not max(data.max(), -data.min()) <= largest:  # NaN fails this too
        i, j = np.argwhere(~(abs(data) <= largest))[0]
        raise ValueError(describe_cell(X, cells, i, j, name))
    warn_if_misread(X, data, name)
    return data


def check_layout(X: Data, name: str = "X") -> NDArray[Any]:
    """Return a table's cells as they are, if its shape and its headings are sound."""
    cells = _as_array(X, name)
    if cells.size == 0:
        raise ValueError(f"{name} is empty: its shape is {cells.shape}.")
    if cells.ndim != 2:
        raise ValueError(
            f"{name} is {cells.ndim}-D, but needs one row per point and one column per "
            f"feature. Use np.reshape({name}, ({len(cells)}, -1)) to make each item a "
            f"row, or np.reshape({name}, (1, -1)) if it is one point."
        )
    if names := column_names(X):
        misreads.check_headings(names, cells[0, 0], name)
    return cells


def _as_array(X: Data, name: str) -> NDArray[Any]:
    if issparse(X):
        remedy = f"Pass {name}.toarray()."
        if X.shape[0] == X.shape[-1]:
            remedy = "Distances left out are not zeros: pass them all, or dense points."
        raise TypeError(f"{name} is a sparse matrix. {remedy}")
    if hasattr(X, "__dask_graph__"):
        raise TypeError(
            f"{name} is on Dask. Use clusterlib.distributed, or .compute()."
        )
    # polars and Arrow force one type on all columns, and so turn dates into numbers.
    if each := getattr(type(X), "iter_columns", getattr(type(X), "itercolumns", None)):
        columns = [np.asarray(column) for column in each(X)]
        if any(column.dtype.kind not in "biuf" for column in columns):
            return np.column_stack([np.fromiter(column, object) for column in columns])
    X = X.tolist() if np.ma.is_masked(X) else X  # a masked cell becomes None
    try:
        cells = np.asarray(X)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in X]
        i = np.argmax(np.not_equal(lengths, lengths[0]))
        if i == 0:  # the rows are alike, so a cell holds a sequence
            return np.array([np.fromiter(row, object) for row in X])
        raise ValueError(
            f"Row {i} of {name} has length {lengths[i]} and row 0 has length "
            f"{lengths[0]}. Give every row one number per feature."
        ) from None
    if cells.ndim == 0:
        raise TypeError(
            f"{name} must be an array, a list of rows or a data frame, not "
            f"{type(X).__name__}. (To use a file, read it with pandas.read_csv. "
            "To use a bundled data set, pass its .data.)"
        )
    # One word in a list makes NumPy turn all its numbers into text.
    return np.asarray(X, dtype=object) if cells.dtype.kind in "US" else cells


def describe_cell(X: Data, cells: NDArray[Any], i: int, j: int, name: str = "X") -> str:
    """Say why cell (i, j) is not a number that we can use, and what to do."""
    cell, names = cells[i, j], column_names(X)
    where = f"column {names[j]!r}, row {i}" if names else f"column {j}, row {i}"
    if names and hasattr(X, "index") and str(X.index[i]) != str(i):
        where += f" (index {X.index[i]})"
    if is_missing(cell):
        what, remedy = "a missing value (NaN)", "Drop that row or fill the cell in."
        if all(map(is_missing, cells[:, j])):
            remedy = "The column is empty: drop it, or read with index_col=False."
    elif isinstance(cell, str):
        what, remedy = f"the text {cell[:60]!r}", misreads.remedy_for_text(cell)
    elif is_number(cell):
        what, remedy = "infinity", "Drop that row or put in a finite value."
        if abs(cell) < inf:
            what, remedy = f"{cell:g}", "Its square can overflow. Change the unit."
    else:
        what, remedy = f"a {type(cell).__name__} value", "Convert or drop that column."
    return f"{name} has {what} in {where}. {remedy}"


def warn_if_misread(X: Data, data: Matrix, name: str = "X") -> None:
    """Warn of a frame that holds only numbers, but seems misread all the same."""
    # In a few rows a pattern may be chance, and a square table may hold distances.
    if (keys := column_keys(X)) and 10 <= len(data) != len(keys):
        for sign in misreads.suspicions(X, keys, data)[:2]:
            warn(f"It seems that {name} {sign} If it is sound, pass {name}.to_numpy().")


def is_number(cell: Any) -> bool:
    """Tell whether a cell is a real number."""
    return isinstance(cell, Real | Decimal | np.bool_) and not isinstance(
        cell, np.timedelta64
    )


def is_missing(cell: Any) -> bool:
    """Tell whether a cell is None, NaN, NaT or pandas' NA."""
    if cell is None or type(cell).__name__ == "NAType":
        return True
    return np.ndim(cell) == 0 and bool(cell != cell)


def column_keys(X: Data) -> list[Any]:
    """Return a data frame's column names as they are. Any other table has none."""
    # Arrow's `columns` are the contents. Ask the type: a pandas column has any name.
    is_arrow = hasattr(type(X), "column_names")
    return list(X.column_names if is_arrow else getattr(X, "columns", []))


def column_names(X: Data) -> list[str]:
    """Return a data frame's column names as text."""
    return [str(key) for key in column_keys(X)]


def name_features(X: Data, given: Sequence[str] | None = None) -> list[str]:
    """Name the columns: as given, else as in the data frame, else by number."""
    d = np.shape(X)[1]
    if given is None:
        return column_names(X) or [f"feature {j}" for j in range(d)]
    if len(given) != d:
        raise ValueError(f"feature_names has {len(given)} names for {d} columns.")
    return [str(name) for name in given]


def is_small(X: Matrix) -> bool:
    """Tell whether a table is of a size for the plain algorithms of the chapters."""
    n, d = X.shape
    return n <= 1000 and (d <= 100 or d == n)  # a square table may hold distances


def check_matrix_size(
    rows: int, columns: int, purpose: str, instead: str, side: int = 20_000
) -> None:
    """Refuse a matrix past the limit, before any of it is allocated."""
    if rows * columns > side**2:
        raise ValueError(
            f"{purpose} needs a {rows:,} × {columns:,} matrix, which takes "
            f"{8 * rows * columns / 1e9:,.1f} GB. The limit is {side:,} × "
            f"{side:,}. {instead}"
        )


def check_symmetric(M: Any, needs: str) -> None:
    """Refuse a dense or sparse matrix that is not square, non-negative and symmetric.

    The message begins with what the caller `needs`.
    """
    n = M.shape[0]
    if M.shape != (n, n):
        raise ValueError(f"{needs}, but X has shape {M.shape}, which is not square.")
    if M.min() < 0:
        i, j = divmod(M.argmin(), n)
        raise ValueError(f"{needs}, but X[{i}, {j}] = {M[i, j]:g} is negative.")
    allowed, step = 1e-6 * M.max(), n if issparse(M) else 64  # float32's rounding
    for start in range(0, n, step):
        gaps = abs(M[start:, start : start + step] - M[start : start + step, start:].T)
        if gaps.max() > allowed:
            j, i = start + np.array(divmod(gaps.argmax(), gaps.shape[1]))
            raise ValueError(
                f"{needs}, but X is not symmetric: X[{i}, {j}] = {M[i, j]:g} and "
                f"X[{j}, {i}] = {M[j, i]:g}. To average the two, pass (X + X.T) / 2."
            )


# One value for each point


def check_weights(X: Matrix, sample_weight: Data, k: int = 1) -> tuple[Matrix, Weights]:
    """Return the rows of positive weight, enough for k clusters, and their weights."""
    if sample_weight is None:
        return X, 1
    weights = check_numbers(sample_weight, "sample_weight", allow_1d=True)
    if weights.shape != (len(X),):
        raise ValueError(f"sample_weight has shape {weights.shape} for {len(X)} rows.")
    if weights[i := weights.argmin()] < 0:
        raise ValueError(f"sample_weight is {weights[i]:g} in row {i}: negative.")
    if not 1e-50 <= weights[i := weights.argmax()] <= 1e50:
        raise ValueError(
            f"The largest sample_weight is {weights[i]:g}, in row {i}. It must be "
            "above zero, from 1e-50 to 1e50."
        )
    if not (kept := weights > 1e-12 * weights.max()).all():
        X, weights = X[kept], weights[kept]
        check_n_clusters(k, X, "X[sample_weight > 0]")
    return X, weights


def encode_labels(
    labels: Data, n: int | None = None, name: str = "labels"
) -> tuple[Labels, list[Any]]:
    """Return the clusters' numbers 0 … k − 1, and the label behind each number.

    The labels are any hashable values, `n` of them if that is given. They are numbered
    in sorted order, or in order of appearance if they cannot be sorted.
    """
    labels = labels.tolist() if np.ma.is_masked(labels) else labels
    # Left to itself, NumPy would merge 1 with "1" and unpack tuples.
    is_list = isinstance(labels, list | tuple)
    values = np.fromiter(labels, object) if is_list else np.asarray(labels)
    if values.ndim != 1:
        raise ValueError(f"{name} must be 1-D; got shape {values.shape}. Use np.ravel.")
    if n is not None and len(values) != n:
        raise ValueError(f"{name} has {len(values)} entries for {n} points.")
    kind = values.dtype.kind
    if kind == "i" and len(values) and 0 <= values.min() <= values.max() < len(values):
        used = np.bincount(values) > 0  # many times faster than sorting
        codes = values if used.all() else (np.cumsum(used) - 1)[values]
        return codes.astype(np.intp, copy=False), np.flatnonzero(used).tolist()
    if kind in "OUS":
        codes, names = _encode_objects(values.tolist(), name)
    else:
        distinct, codes = np.unique(values, return_inverse=True)
        names = distinct.tolist() if kind in "iub" else list(distinct)
    if missing := [c for c, label in enumerate(names) if is_missing(label)]:
        row = np.isin(codes, missing).argmax()
        raise ValueError(f"{name} has a missing value in row {row}. Drop or label it.")
    return codes, names


def _encode_objects(values: list[Any], name: str) -> tuple[Labels, list[Any]]:
    try:
        names = list(dict.fromkeys(values))
    except TypeError as error:
        raise TypeError(f"{name} must hold one number or name per point.") from error
    with suppress(TypeError, ArithmeticError):
        names = sorted(names)
    code_of = {label: c for c, label in enumerate(names)}
    return np.fromiter(map(code_of.__getitem__, values), np.intp, len(values)), names


def name_noise(codes: Labels, names: list[Any]) -> tuple[Labels, list[Any], bool]:
    """Call the label −1 "noise" and put it last, for display. Say if there is any."""
    if NOISE not in names:
        return codes, names, False
    c = names.index(NOISE)
    codes = np.where(codes == c, len(names) - 1, codes - (codes > c))
    return codes, [*names[:c], *names[c + 1 :], "noise"], True


def in_order_of_appearance(labels: Labels) -> Labels:
    """Renumber the labels 0, 1, … in the order of their first points."""
    _, first, codes = np.unique(labels, return_index=True, return_inverse=True)
    return first.argsort().argsort()[codes]


# Parameters


def check_integer(value: Any, name: str, minimum: int = 1) -> int:
    """Return a whole number of at least `minimum`, or refuse it by name."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}.")
    if int(value) < minimum:
        raise ValueError(f"{name} must be at least {minimum}, not {value}.")
    return int(value)


def check_real(value: Any, name: str, minimum: float = 0) -> float:
    """Return a finite number of at least `minimum`, or refuse it by name."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not isfinite(value) or value < minimum:
        bound = f" and at least {minimum}" if isfinite(minimum) else ""
        raise ValueError(f"{name} must be finite{bound}, not {value}.")
    return float(value)


def check_length(value: Any, name: str) -> float:
    """Return a positive length that can be squared safely, or refuse it by name."""
    if not SMALLEST <= check_real(value, name, -inf) <= LARGEST:
        raise ValueError(
            f"{name} must be positive, from 1e-100 to 1e+100, not {value}."
        )
    return float(value)


def check_exponent(value: Any, name: str, shares: int = 1) -> float:
    """Return an exponent above 1, to which an even split in `shares` can be raised."""
    if check_real(value, name, -inf) <= 1:
        raise ValueError(f"{name} must be above 1, not {value}.")
    if float(shares) ** -value < NEGLIGIBLE:
        raise ValueError(
            f"{name}={value:g} is too large: (1/{shares})**{name} would round to zero. "
            f"Keep {name} below {int(-log(NEGLIGIBLE, shares))}."
        )
    return float(value)


def check_option(value: Any, name: str, options: Collection[str]) -> str:
    """Return one of the `options`, or refuse it and list them."""
    if not isinstance(value, str) or value not in options:
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{name} must be one of {listed}; got {value!r}.")
    return value


def check_keywords(value: Any) -> dict[str, Any]:
    """Return `metric_params` as a dictionary, which is empty for None."""
    if not isinstance(value, dict | None):
        raise TypeError(
            f"metric_params must be a dict, like {{'p': 3}}, not {value!r}."
        )
    return value or {}


def check_n_clusters(
    k: Any, X: Matrix, name: str = "X", k_name: str = "n_clusters"
) -> int:
    """Return a number of clusters that the rows of X can fill."""
    k = check_integer(k, k_name)
    if (distinct := count_distinct(X, up_to=k)) < k:
        raise ValueError(
            f"{k_name}={k}, but {name} has only {distinct} distinct point(s) in its "
            f"{len(X)} row(s). Ask for at most {distinct}."
        )
    return int(k)


def check_neighbors(value: Any, name: str, n: int, minimum: int = 1) -> int:
    """Return a number of points, if there are so many among n."""
    if check_integer(value, name, minimum) > n:
        raise ValueError(f"{name}={value}, but X has only {n} sample(s).")
    return int(value)


def count_distinct(X: Matrix, up_to: int) -> int:
    """Count the distinct rows of X, stopping as soon as there are `up_to`."""
    seen = set()
    for row in X:
        seen.add(np.add(row, 0.0).tobytes())  # adding zero turns −0.0 into 0.0
        if len(seen) == up_to:
            break
    return len(seen)


def check_centers(init: Data, k: int, d: int, name: str = "init") -> Matrix:
    """Return a copy of the (k, d) centres that a user gave."""
    centers = check_data(init, name, whole=False)
    if centers.shape != (k, d):
        raise ValueError(
            f"{name} has shape {centers.shape}, but {k} centres with {d} feature(s) "
            f"have shape {(k, d)}."
        )
    return centers.copy()


def as_generator(random_state: Seed) -> Generator:
    """Return the generator for a `random_state`, leaving NumPy's global one alone."""
    if isinstance(random_state, RandomState):
        return np.random.default_rng(random_state.randint(2**31 - 1, size=4))
    if random_state is None or isinstance(random_state, Generator):
        return np.random.default_rng(random_state)
    return np.random.default_rng(check_integer(random_state, "random_state", 0))


# Metrics

ALIASES = {
    "l1": "cityblock",
    "l2": "euclidean",
    "manhattan": "cityblock",
    "matching": "hamming",
}
YES_NO_METRICS = [
    "dice",
    "jaccard",
    "rogerstanimoto",
    "russellrao",
    "sokalsneath",
    "yule",
]
METRICS = [
    "braycurtis", "canberra", "chebyshev", "cityblock", "correlation", "cosine",
    "euclidean", "hamming", "haversine", "jensenshannon", "mahalanobis", "minkowski",
    "precomputed", "seuclidean", "sqeuclidean", *YES_NO_METRICS,
]  # fmt: skip


def check_metric(
    X: Matrix, metric: Any, keywords: dict[str, Any]
) -> tuple[Any, Any, Any]:
    """Return the points in the form that a metric needs, its name, and its keywords.

    What SciPy would estimate anew from each block of rows is settled here for all.
    """
    if not callable(metric):
        metric = check_option(metric, "metric", sorted([*METRICS, *ALIASES]))
        metric = ALIASES.get(metric, metric)
    if keywords:
        try:
            cdist(X[:1], X[-1:], metric, **keywords)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f"metric={metric!r} cannot take the keywords {[*keywords]}."
            ) from error
    if metric == "precomputed":
        check_symmetric(X, needs := "metric='precomputed' needs a matrix of distances")
        if X.diagonal().max() > 1e-6 * X.max():
            i = X.diagonal().argmax()
            raise ValueError(f"{needs}, but X[{i}, {i}] on the diagonal is not zero.")
    elif metric in ("seuclidean", "mahalanobis") and not keywords:
        keywords = _spread(X, metric)
    elif metric == "cosine" and not keywords:
        if not (sizes := abs(X).max(axis=1, keepdims=True)).all():
            raise ValueError(
                f"Row {sizes.argmin()} of X is all zeros, so it has no cosine."
            )
        X = X / sizes / np.linalg.norm(X / sizes, axis=1, keepdims=True)
    elif metric == "haversine":
        X = _on_globe(X)
    elif metric in YES_NO_METRICS:
        for i, j in np.argwhere((X != 0) & (X != 1))[:1]:
            warn(
                f"metric={metric!r} is for yes/no data, but X has {X[i, j]:g} in "
                f"column {j}, row {i}. Every value other than 0 counts as yes."
            )
        X = np.not_equal(X, 0)
    return X, metric, keywords


def _spread(X: Matrix, metric: str) -> dict[str, Any]:
    if not (ranges := np.ptp(X, axis=0)).all():
        raise ValueError(
            f"metric={metric!r}: column {ranges.argmin()} of X is constant."
        )
    if metric == "seuclidean":
        return {"V": X.var(axis=0, ddof=1)}
    S = np.atleast_2d(np.cov(X / ranges, rowvar=False))  # its rank has no unit
    if np.linalg.matrix_rank(S, tol=1e-12) < X.shape[1]:
        raise ValueError(
            "metric='mahalanobis' inverts the covariance matrix of X, which is "
            "singular: a column is a combination of others. Drop it, or pass VI."
        )
    return {"VI": np.linalg.inv(S) / np.outer(ranges, ranges)}


def _on_globe(X: Matrix) -> Matrix:
    needs = "metric='haversine' needs two columns, latitude and longitude, in radians"
    if X.shape[1] != 2:
        raise ValueError(f"{needs}, but X has {X.shape[1]}.")
    for i, j in np.argwhere(abs(X) > np.pi * np.array([0.5, 2]) + 1e-6)[:1]:
        where = f"column {j}, row {i}"
        raise ValueError(f"{needs}, but X has {X[i, j]:g} in {where}. Use np.radians.")
    (cos_lat, cos_lon), (sin_lat, sin_lon) = np.cos(X.T), np.sin(X.T)
    return np.column_stack([cos_lat * cos_lon, cos_lat * sin_lon, sin_lat])
