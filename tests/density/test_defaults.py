"""The radius, the bandwidth and the resolution that the library chooses."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from clusterlib import DBSCAN, HDBSCAN, MeanShift
from clusterlib.density.scale import lifetime_scores, longest_lived
from clusterlib.hierarchical import linkage
from clusterlib.metrics import adjusted_rand_score
from tests.common import B, assert_same_partition


def rng(seed=0):
    return np.random.default_rng(seed)


def three_groups(n):
    centers = np.array([[0, 0], [12, 0], [0, 12.0]])
    return centers[np.arange(n) % 3] + rng().normal(size=(n, 2))


def count(model, X):
    return model.fit_predict(X).max() + 1


def test_the_scores_by_hand():
    # A half lives from 1 to 16. The other half lives from 4 to 16, and its quarters
    # from 1 to 4.
    shares, lows, highs = np.array([[2, 2, 1, 1], [1, 4, 1, 1], [16, 16, 4, 4]])
    expected = np.log(2) * np.array([1.5, 1.5, 1.75, 1.75])
    assert_allclose(lifetime_scores(shares / 4, lows, highs), expected)


def test_the_interval_by_hand():
    Z = linkage(B, "single")
    assert_allclose(longest_lived(Z, 0.5, 2, chance=1), [1, 8])
    assert_allclose(longest_lived(Z, 2, 2, chance=0), [2, 8])
    assert_allclose(longest_lived(Z, 0.5, 2, chance=1.1), [8, np.inf])


@pytest.mark.parametrize("n", [300, 10_000, 100_000])
def test_dbscan_finds_three_groups_at_any_size(n):
    assert count(DBSCAN(), three_groups(n)) == 3
    assert count(DBSCAN(), three_groups(n).round()) == 3


def test_dbscan_keeps_thin_rings_whole():
    radii, angles = np.repeat([1, 2], 1000), rng().uniform(0, 2 * np.pi, 2000)
    X = radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    assert_same_partition(DBSCAN().fit_predict(X), radii)


@pytest.mark.parametrize("kernel", ["flat", "gaussian"])
@pytest.mark.parametrize("step", [1, 0.5])
def test_mean_shift_on_rounded_groups(kernel, step):
    X = (three_groups(1000) / step).round() * step
    assert count(MeanShift(kernel=kernel), X) == 3


@pytest.mark.parametrize("d", [1, 2])
def test_mean_shift_parts_groups_that_touch(d):
    X = rng().normal(size=(600, d))
    X[:, 0] += np.repeat([0, 4, 8], 200)
    assert count(MeanShift(), X) == 3


@pytest.mark.parametrize("model", [DBSCAN(), MeanShift()], ids=repr)
@pytest.mark.parametrize("d", [1, 2, 5, 20])
def test_one_normal_sample_is_seldom_split(model, d):
    counts = [count(model, rng(seed).normal(size=(300, d))) for seed in range(10)]
    assert counts.count(1) >= 8


@pytest.mark.parametrize("model", [DBSCAN(), MeanShift()], ids=repr)
def test_a_far_outlier_changes_no_group(model):
    labels = model.fit_predict(np.vstack([three_groups(300), [[1e6, 0]]]))
    assert adjusted_rand_score(labels[:-1], np.arange(300) % 3) > 0.98
    assert labels[-1] in (-1, 3)


@pytest.mark.parametrize("imputed", [0, 1, 150])
def test_imputed_cells_do_not_hide_the_resolution(imputed):
    X = three_groups(3000).round()
    X[: 3 * imputed : 3, 0] = 0.37
    X[0, 0] = X[:, 0].mean() if imputed else X[0, 0]
    model = HDBSCAN()
    assert count(model, X) == 3 and model.cluster_selection_epsilon_ == 1


def test_data_without_repeats_gets_the_published_hdbscan():
    assert HDBSCAN().fit(three_groups(300)).cluster_selection_epsilon_ == 0


@pytest.mark.parametrize("model", [DBSCAN(), HDBSCAN(), MeanShift()], ids=repr)
def test_on_ratings_one_more_row_changes_little(model):
    groups = np.arange(900) % 3
    profiles = np.array([[1, 1, 5], [5, 1, 1], [3, 5, 3]])
    X = (profiles[groups] + rng().normal(0, 0.5, (900, 3))).round().clip(1, 5)
    for n in [*range(90, 900, 120), *range(565, 575)]:
        assert adjusted_rand_score(groups[:n], model.fit_predict(X[:n])) > 0.95


@pytest.mark.parametrize("model", [DBSCAN(), HDBSCAN()], ids=repr)
def test_ratings_that_fill_their_grid_merge_and_never_shatter(model):
    profiles = np.array([[1, 2, 4], [4, 1, 2], [3, 5, 3]])
    noise = rng().normal(0, 0.5, (900, 3))
    X = (profiles[np.arange(900) % 3] + noise).round().clip(1, 5)
    counts = [count(model, X[:n]) for n in range(60, 900, 7)]
    assert max(counts) <= 3 and min(counts) == 1


def test_one_repeated_row_does_not_merge_tiny_groups():
    points = np.c_[[0, 0, 1, 2, 100, 101, 102, 200, 201, 202, 300, 301, 302]]
    assert HDBSCAN(3).fit_predict(points).tolist() == [0, *np.repeat(range(4), 3)]


def test_identical_rows_are_sure_members_of_a_single_cluster():
    model = HDBSCAN(allow_single_cluster=True).fit(np.ones((9, 2)))
    assert model.labels_.tolist() == [0] * 9 and model.probabilities_.min() == 1
