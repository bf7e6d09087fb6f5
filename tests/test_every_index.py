"""What must hold for every index, and every other function that takes a table."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from clusterlib import metrics, selection
from clusterlib.datasets import make_blobs
from clusterlib.embedding import classical_mds
from clusterlib.hierarchical import cophenetic_correlation, linkage
from tests.common import B_LABELS, BAD_TABLES, SAME_NUMBERS, B, refused

X, LABELS = make_blobs(60, 6, centers=3, cluster_std=4, random_state=0)
X = (4 * X).round()
OTHER = np.random.default_rng(0).integers(4, size=60)
INTERNAL = [
    metrics.silhouette_score,
    metrics.calinski_harabasz_score,
    metrics.davies_bouldin_score,
    metrics.dunn_index,
]
EXTERNAL = [
    metrics.rand_score,
    metrics.adjusted_rand_score,
    metrics.normalized_mutual_info_score,
    metrics.matched_accuracy,
]
FUZZY = [metrics.xie_beni_index, metrics.separation_index, metrics.partition_index]
RENAMINGS = [
    lambda labels: 10**12 * (5 - labels),
    lambda labels: labels / 3,
    lambda labels: [["<b>", "$a_$", "身高", ""][c] for c in labels],
]


def softly(index):
    """Call a fuzzy index with blurred labels, and the first rows as centres."""

    def call(table, labels):
        k = labels.max() + 1
        centers = np.asarray(table)[[np.argmax(labels == c) for c in range(k)]]
        m = {} if index is metrics.separation_index else {"m": 2}
        return index(table, 0.7 * np.eye(k)[labels] + 0.3 / k, centers, **m)

    call.__name__ = index.__name__
    return call


def silhouette_sweep(table, labels):
    return selection.silhouette_sweep(table, [labels])


def cophenetic(table, labels):
    return cophenetic_correlation(linkage(table), table)


def map_shape(table, labels):
    widths = classical_mds(table).std(axis=0)
    return widths[1] / widths[0]


def hopkins(table, labels):
    return selection.hopkins(table, random_state=0)


def choose_k(table, labels):
    return selection.choose_k(table, [2, 3], random_state=0).scores


def gap_statistic(table, labels):
    return selection.gap_statistic(table, [1, 3], n_references=2, random_state=0).scores


def stability(table, labels):
    return selection.stability(table, [2], n_resamples=2, random_state=0).scores


EXACT = [*INTERNAL, *map(softly, FUZZY), silhouette_sweep, cophenetic, map_shape]
RANDOM = [hopkins, choose_k, gap_statistic, stability]


@pytest.mark.parametrize("score", EXACT + RANDOM)
def test_no_unit_origin_or_form_changes_a_score(score):
    expected = score(X, LABELS)
    for table in (
        X + 1e10,
        X * 1e-90,
        X * 1e90,
        *(f(X) for f in SAME_NUMBERS.values()),
    ):
        before = np.array(table)
        assert_allclose(score(table, LABELS), expected, rtol=1e-6)
        assert_array_equal(table, before)


@pytest.mark.parametrize("score", EXACT + RANDOM)
@pytest.mark.parametrize(("table", "phrases"), BAD_TABLES)
def test_a_bad_table_is_refused(score, table, phrases):
    with refused(*phrases):
        score(table, B_LABELS)


@pytest.mark.parametrize("score", [*INTERNAL, *map(softly, FUZZY)])
@pytest.mark.parametrize("table", [0 * B, B // 10, B[[0, 1, 2, 0, 1, 2]]])
def test_coinciding_points_give_no_nan(score, table):
    assert not np.isnan(score(table, B_LABELS))


@pytest.mark.parametrize("score", INTERNAL + EXTERNAL)
def test_order_and_names_change_no_score(score):
    first = X if score in INTERNAL else OTHER
    expected = score(first, LABELS)
    assert_allclose(score(first[::-1], LABELS[::-1]), expected)
    for rename in RENAMINGS:
        assert_allclose(score(first, rename(LABELS)), expected)


@pytest.mark.parametrize("score", INTERNAL + EXTERNAL)
def test_bad_labels_are_refused(score):
    first = B if score in INTERNAL else B_LABELS
    with refused("missing", "row 2"):
        score(first, [0, 0, None, 1, 1, 1])
    with refused("5", "6"):
        score(first, B_LABELS[:5])


@pytest.mark.parametrize("score", EXTERNAL)
@pytest.mark.parametrize("labels", [[1, 2, 3], [1, 1, 1], [1], np.arange(10**5)])
def test_a_labeling_agrees_fully_with_itself(score, labels):
    assert score(labels, labels) == pytest.approx(1)
