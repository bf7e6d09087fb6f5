import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist, pdist, squareform
from threadpoolctl import threadpool_info, threadpool_limits

from clusterlib.core.validation import METRICS, YES_NO_METRICS
from clusterlib.fast.products import Products
from clusterlib.metrics import dunn_index, pairwise_distances, silhouette_samples
from tests.common import labelled_tables, refused, treat_as_large


@given(labelled_tables(), st.sampled_from([0, 1e3, 1e8, 1e12]))
def test_squared_distances_survive_cancellation(table, offset):
    X, labels = table
    X = X + offset * labels[:, None]  # no one shift brings these near the origin
    Y = X[::2]
    assert_allclose(Products(X)(Y), cdist(X, Y, "sqeuclidean"), rtol=1e-8)
    assert_allclose(pairwise_distances(X), cdist(X, X), rtol=1e-8)


def test_whole_numbers_keep_their_exact_ties():
    X = np.random.default_rng(0).integers(0, 3, (5000, 20)).astype(float)
    assert_array_equal(Products(X)(X[:9]), cdist(X, X[:9], "sqeuclidean"))


@pytest.mark.parametrize("tile", [None, 7, 16, 384])
@pytest.mark.parametrize("metric", sorted(set(METRICS) - {"precomputed", "haversine"}))
def test_any_tile_size_and_any_metric_give_scipys_result(metric, tile, monkeypatch):
    if tile:
        treat_as_large(monkeypatch, tile)
    X = np.random.default_rng(0).random((45, 12))
    X = X > 0.5 if metric in YES_NO_METRICS else X
    expected, labels = squareform(pdist(X, metric)), np.arange(45) % 4
    D = pairwise_distances(X, metric=metric)
    assert_allclose(D, expected, rtol=1e-9)
    assert_array_equal(D, D.T)
    found = [f(X, labels, metric=metric) for f in (silhouette_samples, dunn_index)]
    monkeypatch.undo()
    for f, value in zip((silhouette_samples, dunn_index), found, strict=True):
        assert_allclose(value, f(expected, labels, metric="precomputed"), atol=1e-9)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"metric": "l1"}, 7),
        ({"metric": "manhattan"}, 7),
        ({"metric": "l2"}, 5),
        ({"metric": "minkowski", "p": 3}, 91 ** (1 / 3)),
        ({"metric": "euclidean", "w": [0, 4]}, 8),
        ({"metric": lambda x, y, by: by * abs(x - y).max(), "by": 10}, 40),
    ],
)
def test_aliases_keywords_and_callables(options, expected):
    assert_allclose(pairwise_distances([[1, 2], [4, 6]], **options)[0, 1], expected)


def test_mahalanobis_does_not_depend_on_the_units():
    X = np.random.default_rng(0).normal(size=(30, 3))
    D = pairwise_distances(X * [1e-9, 1, 1e9], metric="mahalanobis")
    assert_allclose(D, squareform(pdist(X, "mahalanobis")))


def test_yes_no_metrics_warn_about_other_numbers():
    with pytest.warns(UserWarning, match="column 1, row 0"):
        D = pairwise_distances([[1, 5, 0], [0, 2, 1]], metric="dice")
    assert D[0, 1] == 0.5


@pytest.mark.parametrize(
    ("X", "options", "phrases"),
    [
        ([[0, 1], [2, 0]], {}, ["not symmetric", "X[0, 1] = 1"]),
        ([[0, -1], [-1, 0]], {}, ["X[0, 1]", "negative"]),
        ([[0, 1], [1, 1]], {}, ["X[1, 1]", "diagonal"]),
        ([[1e-20, 0], [0, 0]], {}, ["diagonal"]),
        ([[0, 1, 2], [1, 0, 3]], {}, ["not square"]),
        ([[0]], {"p": 1}, ["keywords ['p']"]),
        ([[0]], {"metric": "euclid"}, ["metric must be one of", "'euclidean'"]),
        ([[0]], {"metric": "euclidean", "q": 1}, ["keywords ['q']"]),
        ([[1, 1], [0, 0]], {"metric": "cosine"}, ["Row 1", "all zeros"]),
        ([[1, 2], [3, 3]], {"metric": "correlation"}, ["nan between rows 0 and 1"]),
        ([[1, 2], [3, 2]], {"metric": "seuclidean"}, ["column 1", "constant"]),
        ([[1, 2], [2, 4], [4, 8]], {"metric": "mahalanobis"}, ["singular"]),
        ([[0], [1]], {"metric": lambda x, y: -1}, ["-1.0 between rows 0 and 1"]),
        (np.zeros((200_000, 1)), {"metric": "l2"}, ["320.0 GB", "silhouette_score"]),
    ],
)
def test_what_is_not_a_distance_is_refused(X, options, phrases):
    with refused(*phrases):
        pairwise_distances(X, **{"metric": "precomputed", **options})


def test_threads_change_no_digit_and_are_given_back():
    X, labels = np.random.default_rng(0).normal(size=(1500, 6)), np.arange(1500) % 3
    before = threadpool_info()
    threaded = silhouette_samples(X, labels)
    with threadpool_limits(1):
        assert_array_equal(silhouette_samples(X, labels), threaded)
    X[1400] = 1
    with refused("rows 0 and 1400"):
        silhouette_samples(X, labels, metric="correlation")
    assert threadpool_info() == before
