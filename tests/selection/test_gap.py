import numpy as np
import pytest
from numpy.testing import assert_allclose

from clusterlib import KMeans
from clusterlib.datasets import load_wine, make_blobs
from clusterlib.preprocessing import standardize
from clusterlib.selection import gap_statistic
from clusterlib.selection.gap import first_plateau, gap, reference_sample

QUICK = {"n_references": 10, "estimator": KMeans(n_init=3), "random_state": 0}


def test_by_hand():
    gaps, errors = gap(np.exp([5, 3]), np.exp([[5, 4], [7, 4]]))
    assert_allclose([gaps, errors], [[1, 1], [1.5**0.5, 0]])


@pytest.mark.parametrize(
    ("gaps", "published", "looking_ahead"),
    [
        ([0.30, 0.28, 0.55, 0.90, 0.92], 1, 4),
        ([0.1, 0.5, 0.5, 0.6, 0.6], 2, 2),
        ([0.1, 0.2, 0.3, 0.4, 0.5], 5, 5),
    ],
)
def test_the_rule(gaps, published, looking_ahead):
    curve = [1, 2, 3, 4, 5], np.array(gaps), np.full(5, 0.05)
    assert first_plateau(*curve) == published
    assert first_plateau(*curve, look_ahead=True) == looking_ahead


def test_the_reference_has_the_scatter_of_an_even_line():
    X = np.c_[np.repeat([0.0, 1, 11, 12], 500)]
    expected = np.log(2000 * 12**2 / 12 / np.array([1, 4])) - np.log([61_000, 500])
    assert_allclose(gap_statistic(X, [1, 2], **QUICK).scores, expected, atol=0.03)


def test_the_reference_box_turns_with_the_data():
    along = np.linspace(0, 1, 100)
    reference = reference_sample(np.c_[along, 5 + 2 * along], np.random.default_rng(0))
    assert_allclose(reference[:, 1], 5 + 2 * reference[:, 0])


@pytest.mark.parametrize("seed", range(3))
def test_finds_groups_in_a_row_and_no_groups(seed):
    row, _ = make_blobs(200, centers=[[0], [10], [20], [30]], random_state=seed)
    even = np.random.default_rng(seed).random((200, 2))
    ahead = gap_statistic(row, range(1, 7), look_ahead=True, **QUICK)
    assert (ahead.best_k, ahead.later_k) == (4, None)
    published = gap_statistic(row, range(1, 7), **QUICK)
    assert published.best_k < 4 and published.later_k == 4
    for shown in (repr(published), published._repr_html_()):
        assert "much greater later: see k = 4" in shown
    nothing = gap_statistic(even, range(1, 7), **QUICK)
    assert (nothing.best_k, nothing.later_k) == (1, None)
    assert "later" not in repr(nothing)


def test_skewed_data_is_one_group():
    X = np.random.default_rng(0).lognormal(size=(300, 3))
    assert gap_statistic(X, random_state=0).best_k == 1


def test_many_candidates_do_not_change_the_answer_on_the_wines():
    X = standardize(load_wine().data)
    assert gap_statistic(X, range(1, 26), random_state=0).best_k == 3
