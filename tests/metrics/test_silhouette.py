import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from sklearn import metrics

from clusterlib.datasets import load_wine, make_blobs
from clusterlib.metrics import silhouette_samples, silhouette_score
from tests.common import B_LABELS, B, labelled_tables, refused


@given(labelled_tables())
def test_agrees_with_scikit_learn(table):
    assert_allclose(silhouette_samples(*table), metrics.silhouette_samples(*table))


@pytest.mark.parametrize("n", [1000, 1001])
@pytest.mark.parametrize("k", [3, 128, 129, 999])
def test_many_tiles_and_many_clusters(n, k):
    X, labels = np.random.default_rng(0).normal(size=(n, 7)), np.arange(n) % k
    expected = metrics.silhouette_samples(X, labels)
    assert_allclose(silhouette_samples(X, labels), expected, atol=1e-10)


@pytest.mark.parametrize(
    "options",
    [
        {"metric": "manhattan"},
        {"metric": "cosine"},
        {"metric": "minkowski", "p": 3},
        {"metric": lambda x, y: abs(x - y).max()},
    ],
)
def test_metrics_agree_with_scikit_learn(options):
    X, y = load_wine(return_X_y=True)
    expected = metrics.silhouette_score(X, y, **options)
    assert_allclose(silhouette_score(X, y, **options), expected)


@pytest.mark.parametrize("X", [B + 1e10, B + 1e12, B * 1e99 / 12, B * 1e-99])
def test_far_huge_and_tiny(X):
    assert round(silhouette_score(X, B_LABELS), 6) == 0.865657


def test_singletons_and_identical_points_score_zero():
    assert_allclose(silhouette_samples([[0], [1], [5]], [0, 0, 1]), [0.8, 0.75, 0])
    assert silhouette_samples(np.ones((4, 2)), [0, 0, 1, 1]).tolist() == [0] * 4


def test_a_sample_estimates_the_score():
    X, y = make_blobs(1000, cluster_std=2, random_state=0)
    exact, sample = silhouette_score(X, y), {"sample_size": 400, "random_state": 0}
    estimate = silhouette_score(X, y, **sample)
    assert 0 < abs(estimate - exact) < 0.05
    D = cdist(X, X)
    assert_allclose(silhouette_score(D, y, metric="precomputed", **sample), estimate)
    assert silhouette_score(X, y, sample_size=5000) == exact


def test_a_sample_that_misses_a_cluster_is_refused():
    X, y = make_blobs([2000, 1], random_state=0)
    with refused("sample_size=3", "1 cluster"):
        silhouette_score(X, y, sample_size=3, random_state=0)
