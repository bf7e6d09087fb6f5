import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from clusterlib import FuzzyCMeans, KMeans, metrics
from clusterlib.datasets import load_iris, make_blobs
from clusterlib.selection import choose_k
from tests.common import B, labelled_tables, refused

CRISP = np.repeat(np.eye(2), 3, axis=0)


def five(X, U, centers, m):
    return [
        metrics.partition_coefficient(U),
        metrics.classification_entropy(U),
        metrics.partition_index(X, U, centers, m),
        metrics.separation_index(X, U, centers),
        metrics.xie_beni_index(X, U, centers, m),
    ]


def test_the_reference_values_on_raw_iris():
    X = load_iris().data
    model = FuzzyCMeans(3, tol=1e-14, random_state=0).fit(X)
    values = five(X, model.memberships_, model.cluster_centers_, 2)
    assert_allclose(
        values, [0.783397, 0.395492, 0.057964, 0.136908, 0.136908], atol=1e-6
    )
    assert_allclose(metrics.dunn_index(X, model.labels_), 0.104973, atol=1e-6)


def test_a_case_by_hand_in_which_m_is_not_two():
    X, U = [[0], [1], [4]], [[1, 0], [0.5, 0.5], [0, 1]]
    expected = [5 / 6, np.log(2) / 3, 1.25 / 24, 2.5 / 48, 1.25 / 48]
    assert_allclose(five(X, U, [[0], [4]], 3), expected)


@given(labelled_tables())
def test_ranges_and_invariance(table):
    X, labels = table
    k = labels.max() + 1
    U = np.random.default_rng(len(X)).dirichlet(np.ones(k), len(X))
    values = five(X, U, X[:k], 1.5)
    assert 1 / k <= values[0] <= 1 and 0 <= values[1] <= np.log(k)
    Y = (X + 1e6) * 1e-40
    assert_allclose(five(Y[::-1], U[::-1, ::-1], Y[:k][::-1], 1.5), values, rtol=1e-5)


def test_centres_with_reordered_columns_are_refused():
    X = pd.DataFrame({"a": B[:, 0], "b": 1})
    with refused("centers has the columns ['b', 'a']"):
        metrics.partition_index(X, CRISP, X[["b", "a"]][2:4], 2)


def test_the_extremes():
    assert five(B, np.full((6, 2), 0.5), [[6], [6]], 2) == pytest.approx(
        [0.5, np.log(2), np.inf, np.inf, np.inf]
    )
    assert five(B > 5, CRISP, [[0], [1]], 2) == [1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("U", "phrases"),
    [
        (CRISP.T, ["Row 0 of U sums to 3", "transpose"]),
        (CRISP * 100, ["sums to 100", "Divide"]),
        (CRISP * 3 - 1, ["negative", "column 1, row 0"]),
        (np.ones((6, 1)), ["one column"]),
        (CRISP[1:], ["5 rows for 6 points"]),
        (CRISP * np.nan, ["U has", "NaN"]),
        (np.full((6, 3), 0.33), ["centers has shape (2, 1)", "(3, 1)"]),
    ],
)
def test_bad_memberships_are_refused(U, phrases):
    with refused(*phrases):
        metrics.xie_beni_index(B, U, [[1], [11]], 2)


@pytest.mark.parametrize(
    ("index", "column"),
    [
        (metrics.partition_coefficient, 0),
        (metrics.classification_entropy, 1),
        (metrics.partition_index, 2),
        (metrics.separation_index, 3),
        (metrics.xie_beni_index, 4),
    ],
)
def test_choose_k_gives_each_index_its_arguments(index, column):
    X, _ = make_blobs(90, centers=[[0, 0], [9, 0], [4, 8]], random_state=0)
    assert choose_k(X, [2, 3], index=index, random_state=0).best_k == 3
    choice = choose_k(X, [4], index=index, estimator=FuzzyCMeans(m=1.5), random_state=0)
    fit = choice.models[4]
    assert (
        choice.scores[0] == five(X, fit.memberships_, fit.cluster_centers_, 1.5)[column]
    )
    with refused("needs memberships", "KMeans"):
        choose_k(X, [2], index=index, estimator=KMeans())


@pytest.mark.parametrize("index", [metrics.xie_beni_index, metrics.partition_index])
def test_the_fuzzifier_is_never_guessed(index):
    with refused("required", "'m'"):
        index(B, CRISP, [[1], [11]])
    with refused("m is None", "model.m_"):
        index(B, CRISP, [[1], [11]], None)
