import numpy as np
import pytest
from scipy.stats import beta

from clusterlib import KMeans
from clusterlib.datasets import make_blobs
from clusterlib.selection import hopkins
from tests.common import B, assert_same_partition, refused


def test_even_data_follows_the_beta_distribution():
    rng = np.random.default_rng(0)
    H = [hopkins(rng.random((1000, 2)), 20, random_state=rng) for _ in range(300)]
    assert np.mean(H) == pytest.approx(0.5, abs=0.02)
    assert np.std(H) == pytest.approx(beta(20, 20).std(), rel=0.2)


def test_in_ten_dimensions_it_misses_groups_that_k_means_finds():
    rng, H = np.random.default_rng(0), []
    for _ in range(200):
        X = rng.random((200, 10))
        groups = X[:, 0] > 0.5
        X[:, 0] = 0.7 * X[:, 0] + 0.3 * groups
        H.append(hopkins(X, random_state=rng))
    assert np.median(H) == pytest.approx(0.5, abs=0.05)
    assert_same_partition(KMeans(2, random_state=0).fit_predict(X), groups)


def test_a_grid_is_low_and_groups_are_high_in_any_dimension():
    assert hopkins(np.indices((30, 30)).reshape(2, -1).T, random_state=0) < 0.25
    assert hopkins(make_blobs(200, 600, random_state=0)[0], random_state=0) > 0.99
    assert hopkins(np.repeat(B, 5, axis=0), random_state=0) == 1


def test_unit_origin_and_constant_columns_change_nothing():
    X = np.random.default_rng(0).random((200, 5))
    for moved in (X * 1e-90, X * 1e90, X + 1e6, np.c_[X, np.ones(200)]):
        assert hopkins(moved, random_state=0) == pytest.approx(
            hopkins(X, random_state=0)
        )


def test_refusals():
    with refused("2 distinct"):
        hopkins(np.ones((9, 2)))
    with refused("sample_size=7", "6 points"):
        hopkins(B, 7)
