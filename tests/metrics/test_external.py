from functools import partial
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linear_sum_assignment
from sklearn import metrics as sk

from clusterlib import metrics
from tests.common import refused


def accuracy_on_the_full_table(first, second):
    N = sk.cluster.contingency_matrix(first, second)
    return N[linear_sum_assignment(N, maximize=True)].sum() / N.sum()


ORACLES = {
    metrics.rand_score: sk.rand_score,
    metrics.adjusted_rand_score: sk.adjusted_rand_score,
    metrics.normalized_mutual_info_score: sk.normalized_mutual_info_score,
    partial(metrics.normalized_mutual_info_score, average_method="geometric"): partial(
        sk.normalized_mutual_info_score, average_method="geometric"
    ),
    metrics.matched_accuracy: accuracy_on_the_full_table,
}
each_score = pytest.mark.parametrize("score", ORACLES)
labelings = st.lists(st.tuples(st.integers(-2, 6), st.integers(0, 4)), min_size=1).map(
    np.transpose
)


@each_score
@given(labelings)
def test_agrees_with_an_oracle_whatever_the_order_and_the_names(score, both):
    first, second = both
    value = score(first, second)
    assert_allclose(value, ORACLES[score](first, second), atol=1e-12)
    assert score(second * 10**12, [f"{-label}" for label in first]) == value


@given(labelings)
def test_the_table_agrees_with_scikit_learn(both):
    expected = sk.cluster.contingency_matrix(*both)
    assert_array_equal(metrics.contingency_matrix(*both), expected)
    assert_array_equal(
        metrics.contingency_matrix(*both, sparse=True).toarray(), expected
    )


@each_score
@pytest.mark.parametrize("labels", [[1, 2, 3], [7], [0, 0, 0], [1, "1", (1,), 1]])
def test_a_labeling_agrees_with_itself(score, labels):
    assert score(labels, labels) == 1


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.uint64, bool, float, str])
def test_any_array_type(kind):
    labels = np.tile([0, 127, 127, 0], 100)
    signed = np.where(labels, 127, -128) if kind is np.int8 else labels
    table = metrics.contingency_matrix(signed.astype(kind), labels)
    assert_array_equal(table, [[200, 0], [0, 200]])


def test_ari_is_zero_on_average_over_all_shuffles():
    shuffles = set(permutations([0, 0, 0, 1, 1, 2]))
    scores = [metrics.adjusted_rand_score(list("aaaabb"), other) for other in shuffles]
    assert np.mean(scores) == pytest.approx(0, abs=1e-15)


def test_pair_counts_are_exact_for_a_million_points():
    rows = np.arange(10**6)
    assert metrics.adjusted_rand_score(rows % 2, rows // 2 % 2) == -1 / (10**6 - 2)


def test_a_million_points_with_huge_and_textual_labels():
    rows = np.arange(10**6)  # 10⁵ groups of 10 each way, and no pair together in both
    first, second = rows % 10**5 * 10**12, (rows // 10).astype(str)
    assert metrics.adjusted_rand_score(first, second) == pytest.approx(-9 / 999_990)
    assert metrics.normalized_mutual_info_score(first, second) == pytest.approx(0.8)


@each_score
def test_nearly_every_label_distinct(score):
    rows = np.arange(40_000)
    expected = (
        0.5 if score is metrics.matched_accuracy else ORACLES[score](rows, rows // 2)
    )
    assert_allclose(score(rows, rows // 2), expected)


def test_the_best_matching_is_not_the_greedy_one():
    first, second = np.repeat([[0, 0, 1], [0, 1, 0]], [5, 4, 4], axis=1)
    assert metrics.matched_accuracy(first, second) == 8 / 13


@pytest.mark.parametrize("score", [*ORACLES, metrics.contingency_matrix])
def test_bad_labelings_are_refused(score):
    with refused("labels_pred has 2 entries for 3"):
        score([0, 1, 1], [0, 1])
    with refused("labels_true", "missing value in row 1"):
        score([0, None], [0, 1])
    with refused("empty"):
        score(np.arange(0), [])


def test_other_refusals():
    with refused("GB", "sparse=True"):
        metrics.contingency_matrix(np.arange(10**5), np.arange(10**5))
    with refused("average_method"):
        metrics.normalized_mutual_info_score([0], [0], average_method="mean")
