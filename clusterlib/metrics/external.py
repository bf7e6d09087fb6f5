"""Scores that compare two partitions of the same points (chapter 6)."""

from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np

from clusterlib.core.arrays import Counts, Data
from clusterlib.core.validation import check_matrix_size, check_option
from clusterlib.metrics.contingency import Contingency, cross_tabulate


def pairs(sizes: Counts) -> int:
    """Count the pairs of points that lie within groups of these sizes, eq. (4.5)."""
    return int(np.sum(sizes * (sizes - 1) // 2))


def pair_counts(N: Contingency) -> tuple[int, int, int, int]:
    """Count the pairs together in both, the first, the second; and all, eq. (6.2).

    They are Python integers, so that their products cannot overflow.
    """
    return pairs(N.cells), pairs(N.row_sums), pairs(N.column_sums), N.n * (N.n - 1) // 2


def rand(P12: int, P1: int, P2: int, total: int) -> float:
    """Return the share of the pairs that both partitions treat alike, eq. (6.3)."""
    apart_in_both = total - (P1 + P2 - P12)
    return (P12 + apart_in_both) / total if total else 1.0


def adjusted_rand(P12: int, P1: int, P2: int, total: int) -> float:
    """Rescale P12 so that chance gives 0 and equal partitions 1, eq. (6.6)."""
    if P12 == P1 == P2:  # equal partitions, the only case that can give 0/0
        return 1.0
    expected, best = Fraction(P1 * P2, total), Fraction(P1 + P2, 2)
    return float((P12 - expected) / (best - expected))


def entropy(sizes: Counts) -> float:
    """Return the entropy of non-empty groups of these sizes, in nats, eq. (6.7)."""
    shares = np.sort(sizes) / sizes.sum()  # sorted, so that order changes no digit
    return float(np.sum(shares * np.log(1 / shares)))


def mutual_information(N: Contingency) -> float:
    """Return what one labeling tells about the other, in nats, eq. (6.9)."""
    return entropy(N.row_sums) + entropy(N.column_sums) - entropy(N.cells)


def normalized_mutual_information(N: Contingency, average_method: str) -> float:
    """Divide the mutual information by a mean of the two entropies, eq. (6.10)."""
    H1, H2 = entropy(N.row_sums), entropy(N.column_sums)
    if H1 == 0 or H2 == 0:  # a single cluster agrees only with another
        return float(H1 == H2)
    mean = (H1 + H2) / 2 if average_method == "arithmetic" else sqrt(H1 * H2)
    return float(np.clip(mutual_information(N) / mean, 0, 1))  # clips only rounding


def contingency_matrix(
    labels_true: Data, labels_pred: Data, *, sparse: bool = False
) -> Any:
    """Count the points with each combination of two labels, eq. (6.1).

    Parameters
    ----------
    labels_true, labels_pred : sequences of hashable values, shape (n,)
        Two labelings of the same points, such as classes and clusters.
    sparse : bool, default False
        Return a SciPy sparse array, which needs memory only for the non-zero cells.

    Returns
    -------
    integer array
        One row per label of the first and one column per label of the second, in
        sorted order, or in order of appearance if the labels cannot be sorted.

    Examples
    --------
    >>> from clusterlib.metrics import contingency_matrix
    >>> contingency_matrix(["a", "a", "b", "b"], [0, 0, 0, 1]).tolist()
    [[2, 0], [1, 1]]
    """
    table = cross_tabulate(labels_true, labels_pred).to_sparse()
    if sparse:
        return table.tocsr()
    rows, columns = table.shape
    check_matrix_size(rows, columns, "contingency_matrix", "Pass sparse=True.")
    return table.toarray()


def rand_score(labels_true: Data, labels_pred: Data) -> float:
    """Return the Rand index, eq. (6.3): from 0 to 1, and often high by chance.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    labels_true, labels_pred : sequences of hashable values, shape (n,)
        Two labelings of the same points. Their order does not matter.

    Examples
    --------
    >>> from clusterlib.metrics import rand_score
    >>> rand_score(["a", "a", "b", "b"], [0, 0, 0, 1])
    0.5
    """
    return rand(*pair_counts(cross_tabulate(labels_true, labels_pred)))


def adjusted_rand_score(labels_true: Data, labels_pred: Data) -> float:
    """Return the adjusted Rand index, eq. (6.6): 1 if equal, about 0 by chance.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    labels_true, labels_pred
        As for `rand_score`.

    Examples
    --------
    >>> from clusterlib.metrics import adjusted_rand_score
    >>> adjusted_rand_score(["a", "a", "b", "b"], [0, 0, 0, 1])
    0.0
    """
    return adjusted_rand(*pair_counts(cross_tabulate(labels_true, labels_pred)))


def normalized_mutual_info_score(
    labels_true: Data, labels_pred: Data, *, average_method: str = "arithmetic"
) -> float:
    """Return the normalised mutual information, eq. (6.10): from 0 to 1.

    It is not corrected for chance, and so favours many small clusters.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    labels_true, labels_pred
        As for `rand_score`.
    average_method : {"arithmetic", "geometric"}, default "arithmetic"
        The mean of the two entropies to divide by.

    Examples
    --------
    >>> from clusterlib.metrics import normalized_mutual_info_score
    >>> round(normalized_mutual_info_score(["a", "a", "b", "b"], [0, 0, 1, 2]), 6)
    0.8
    """
    check_option(average_method, "average_method", ["arithmetic", "geometric"])
    N = cross_tabulate(labels_true, labels_pred)
    return normalized_mutual_information(N, average_method)


def matched_accuracy(labels_true: Data, labels_pred: Data) -> float:
    """Return the share of points that the best one-to-one matching gets right.

    This is eq. (6.11). The points of an unmatched cluster or class count as wrong.
    Memory is linear in n, but the time grows quickly beyond 10,000 labels.

    The label −1 counts as one more cluster. To leave noise out, drop those points.

    Parameters
    ----------
    labels_true, labels_pred
        As for `rand_score`.

    Examples
    --------
    >>> from clusterlib.metrics import matched_accuracy
    >>> matched_accuracy(["a", "a", "b", "b"], [1, 1, 1, 0])
    0.75
    """
    N = cross_tabulate(labels_true, labels_pred)
    return int(N.cells[N.best_matching()[N.columns] == N.rows].sum()) / N.n
