"""Made-up data whose true groups are known."""

from pathlib import Path
from typing import Any

import numpy as np

from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.validation import (
    Seed,
    as_generator,
    check_data,
    check_integer,
    check_real,
)
from clusterlib.datasets.real import FOLDER


def fourteen_points() -> Matrix:
    """Return the 14 points in the plane that chapters 2 and 3 work through.

    Examples
    --------
    >>> from clusterlib.datasets import fourteen_points
    >>> fourteen_points().shape
    (14, 2)
    """
    x1 = [1, 2, 3, 1, 5, 6, 5, 5, 6, 7, 8, 9, 7, 9]
    x2 = [1, 3, 2, 2, 8, 6, 7, 6, 7, 1, 2, 1, 1, 3]
    return np.column_stack([x1, x2]).astype(float)


def farm_shop_file() -> Path:
    """Return the path of chapter 21's messy CSV file: 500 made-up members of a shop.

    Examples
    --------
    >>> from clusterlib.datasets import farm_shop_file
    >>> farm_shop_file().read_text("utf-8").splitlines()[2]
    'member;visits;basket;distance;offers;payment;branch'
    """
    return FOLDER / "farm_shop.csv"


def make_blobs(
    n_samples: int | Data = 100,
    n_features: int = 2,
    *,
    centers: int | Data = None,
    cluster_std: float | Data = 1.0,
    random_state: Seed = None,
) -> tuple[Matrix, Labels]:
    """Draw round Gaussian groups.

    Parameters
    ----------
    n_samples : int or sequence of int, default 100
        The number of points, shared evenly, or the size of each group.
    n_features : int, default 2
        The number of features, unless the centres are given.
    centers : int or array of shape (k, d), optional
        The centres, or how many to draw between −10 and 10 on every axis. By default
        there is one per size in `n_samples`, or three.
    cluster_std : float or sequence of float, default 1.0
        The standard deviation of all groups, or of each.
    random_state : int, Generator or RandomState, optional
        A seed makes the data repeatable.

    Returns
    -------
    X : ndarray, shape (n, d)
        The points, in random order.
    y : ndarray, shape (n,)
        Each point's group.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.datasets import make_blobs
    >>> X, y = make_blobs([30, 10], centers=[[0, 0], [5, 5]], random_state=0)
    >>> X.shape, np.bincount(y).tolist()
    ((40, 2), [30, 10])
    """
    rng = as_generator(random_state)
    if centers is None:
        centers = np.size(n_samples) if np.ndim(n_samples) else 3
    if np.ndim(centers) == 0:
        k = check_integer(centers, "centers")
        centers = rng.uniform(-10, 10, (k, check_integer(n_features, "n_features")))
    centers = check_data(centers, "centers", whole=False)
    y = _groups(n_samples, len(centers))
    deviations = _one_per_group(cluster_std, len(centers), "cluster_std")
    noise = np.array([check_real(std, "cluster_std") for std in deviations])
    return _blur_and_shuffle(centers[y], y, noise[y, None], rng)


def make_moons(
    n_samples: int | Data = 100, *, noise: float = 0.0, random_state: Seed = None
) -> tuple[Matrix, Labels]:
    """Draw two half circles that hook into each other.

    Parameters
    ----------
    n_samples, random_state
        As for `make_blobs`.
    noise : float, default 0.0
        The standard deviation of the Gaussian noise added to each coordinate.

    Returns
    -------
    X, y
        As for `make_blobs`.

    Examples
    --------
    >>> from clusterlib.datasets import make_moons
    >>> X, y = make_moons(200, noise=0.05, random_state=0)
    >>> X.shape
    (200, 2)
    """
    y = _groups(n_samples, 2)
    upper, lower = (_arc(np.linspace(0, np.pi, size)) for size in np.bincount(y))
    X = np.vstack([upper, [1, 0.5] - lower])
    return _blur_and_shuffle(X, y, check_real(noise, "noise"), random_state)


def make_circles(
    n_samples: int | Data = 100,
    *,
    noise: float = 0.0,
    factor: float = 0.8,
    random_state: Seed = None,
) -> tuple[Matrix, Labels]:
    """Draw a circle of radius 1 around a smaller one.

    Parameters
    ----------
    n_samples, noise, random_state
        As for `make_moons`.
    factor : float, default 0.8
        The radius of the inner circle, below 1.

    Returns
    -------
    X, y
        As for `make_blobs`.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.datasets import make_circles
    >>> X, y = make_circles(200, factor=0.3, random_state=0)
    >>> np.linalg.norm(X[y == 1], axis=1).max().round(6).item()
    0.3
    """
    if check_real(factor, "factor") >= 1:
        raise ValueError(f"factor must be below 1, not {factor}.")
    y = _groups(n_samples, 2)
    outer, inner = (_arc(2 * np.pi * np.arange(size) / size) for size in np.bincount(y))
    X = np.vstack([outer, factor * inner])
    return _blur_and_shuffle(X, y, check_real(noise, "noise"), random_state)


def make_subspaces(
    n_samples: Data = 300,
    n_features: int = 30,
    *,
    centers: int = 3,
    n_relevant: int = 5,
    cluster_std: float = 0.03,
    return_subspaces: bool = False,
    random_state: Seed = None,
) -> tuple[Any, ...]:
    """Draw groups that are each tight in a few features of their own.

    In those features a group is Gaussian, around a value drawn between 0.3 and 0.7. In
    all the others it is spread evenly between 0 and 1. Groups may share features.

    Parameters
    ----------
    n_samples, random_state
        As for `make_blobs`.
    n_features : int, default 30
        The number of features.
    centers : int, default 3
        The number of groups, unless `n_samples` lists their sizes.
    n_relevant : int, default 5
        The number of features in which each group is tight.
    cluster_std : float, default 0.03
        Its standard deviation there.
    return_subspaces : bool, default False
        Return a third array.

    Returns
    -------
    X, y
        As for `make_blobs`.
    relevant : ndarray of bool, shape (k, d)
        If asked for: true for each group's own features.

    Examples
    --------
    >>> from clusterlib.datasets import make_subspaces
    >>> X, y, relevant = make_subspaces(return_subspaces=True, random_state=0)
    >>> X.shape, relevant.sum(axis=1).tolist()
    ((300, 30), [5, 5, 5])
    """
    rng, d = as_generator(random_state), check_integer(n_features, "n_features")
    k = check_integer(len(n_samples) if np.ndim(n_samples) else centers, "centers")
    if check_integer(n_relevant, "n_relevant") > d:
        raise ValueError(f"n_relevant={n_relevant} exceeds n_features={d}.")
    y = _groups(n_samples, k)
    relevant = np.array([rng.permutation(d) < n_relevant for _ in range(k)])
    X = np.where(relevant[y], rng.uniform(0.3, 0.7, (k, d))[y], rng.random((len(y), d)))
    noise = check_real(cluster_std, "cluster_std") * relevant[y]
    X, y = _blur_and_shuffle(X, y, noise, rng)
    return (X, y, relevant) if return_subspaces else (X, y)


def _groups(n_samples: int | Data, k: int) -> Labels:
    if np.ndim(n_samples) == 0:
        return np.sort(np.arange(check_integer(n_samples, "n_samples", k)) % k)
    sizes = _one_per_group(n_samples, k, "n_samples")
    return np.repeat(np.arange(k), [check_integer(n, "n_samples") for n in sizes])


def _one_per_group(values: Data, k: int, name: str) -> Data:
    if np.ndim(values) == 0:
        return [values] * k
    if len(values) != k:
        raise ValueError(f"{name} has {len(values)} values for {k} groups.")
    return values


def _arc(angles: Data) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _blur_and_shuffle(
    X: Matrix, y: Labels, noise: Data, random_state: Seed
) -> tuple[Matrix, Labels]:
    rng = as_generator(random_state)
    X = X + noise * rng.standard_normal(X.shape)
    order = rng.permutation(len(X))
    return X[order], y[order]
