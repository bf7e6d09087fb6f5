"""What all indices share: a direction, and a partition that can be judged."""

from collections.abc import Callable
from typing import Any, TypeVar

from clusterlib.core.arrays import Data, Labels
from clusterlib.core.validation import check_option, encode_labels

F = TypeVar("F", bound=Callable[..., Any])


def better(direction: str) -> Callable[[F], F]:
    """Mark which values of an index are the good ones, so that `choose_k` can use it.

    Parameters
    ----------
    direction : {"higher", "lower"}
        Stored as the function's attribute ``better``.

    Examples
    --------
    >>> import numpy as np
    >>> from clusterlib.metrics import better
    >>> @better("lower")
    ... def largest_cluster(X, labels):
    ...     return np.bincount(labels).max()
    >>> largest_cluster.better
    'lower'
    """
    check_option(direction, "direction", ["higher", "lower"])

    def mark(index: F) -> F:
        vars(index)["better"] = direction
        return index

    return mark


def check_partition(labels: Data, n: int, name: str = "labels") -> Labels:
    """Return the labels as 0 … k − 1, if there are from 2 to n − 1 clusters."""
    codes, names = encode_labels(labels, n, name)
    if not 2 <= len(names) < n:
        raise ValueError(
            f"{name} has {len(names)} cluster(s) for {n} point(s). An index needs at "
            "least 2 clusters, and fewer clusters than points."
        )
    return codes
