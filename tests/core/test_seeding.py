import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from clusterlib import (
    SCFO,
    CollaborativeFuzzyCMeans,
    FuzzyCMeans,
    GaussianMixture,
    KMeans,
    KMedoids,
    MiniBatchKMeans,
)
from clusterlib.core import starting_centers
from clusterlib.core.seeding import draw_rows, number_copies
from clusterlib.datasets import make_blobs, make_circles, make_moons, make_subspaces
from clusterlib.metrics import silhouette_score
from clusterlib.selection import choose_k, gap_statistic, hopkins, stability

X, Y = make_blobs(60, centers=5, cluster_std=4, random_state=0)
RANDOMISED = [
    lambda **seed: KMeans(5, n_init=1, **seed).fit(X).objective_history_,
    lambda **seed: KMeans(5, init="random", **seed).fit(X).objective_history_,
    lambda **seed: MiniBatchKMeans(5, **seed).fit(X).cluster_centers_,
    lambda **seed: FuzzyCMeans(5, n_init=1, **seed).fit(X).objective_history_,
    lambda **seed: CollaborativeFuzzyCMeans(n_init=1, **seed).fit([X, X**2]).objective_,
    lambda **seed: SCFO(5, n_init=1, **seed).fit(X).objective_history_,
    lambda **seed: make_subspaces(**seed)[0],
    lambda **seed: KMedoids(init="random", **seed).fit(X).objective_history_,
    lambda **seed: GaussianMixture(4, "tied", n_init=1, **seed).fit(X).means_,
    lambda **seed: silhouette_score(X, Y, sample_size=30, **seed),
    lambda **seed: choose_k(X, estimator=KMeans(n_init=1), **seed).scores,
    lambda **seed: gap_statistic(X, [1, 2], n_references=2, **seed).scores,
    lambda **seed: stability(X, [6], n_resamples=3, **seed).scores,
    lambda **seed: hopkins(X, **seed),
    lambda **seed: make_blobs(**seed)[0],
    lambda **seed: make_moons(**seed)[0],
    lambda **seed: make_circles(**seed)[0],
]


@pytest.mark.parametrize("seed", [int, np.random.default_rng, np.random.RandomState])
@pytest.mark.parametrize("run", RANDOMISED)
def test_a_seed_repeats_and_spares_the_global_generator(run, seed):
    before = np.random.get_state()  # noqa: NPY002
    assert_array_equal(run(random_state=seed(1)), run(random_state=seed(1)))
    assert not np.array_equal(run(random_state=seed(1)), run(random_state=seed(2)))
    run()
    np.testing.assert_equal(np.random.get_state(), before)  # noqa: NPY002


@pytest.mark.parametrize("unit", [1, 0.1])
def test_draws_follow_their_weights(unit):
    ends, rng = (
        number_copies(X[:5], unit * np.array([0, 1, 0, 3, 0])),
        np.random.default_rng(0),
    )
    draws = np.concatenate([draw_rows(ends, 4, rng) for _ in range(10_000)])
    assert set(draws) == {1, 3}
    assert_allclose(np.mean(draws == 3), 0.75, atol=0.01)


def test_kmeans_plus_plus_has_the_odds_worked_by_hand():
    # From 0 the weights of 1 and 3 are 1 and 9. The worse, 1, must be drawn twice.
    points = np.array([[0.0], [1], [3]])
    starts = np.array([*starting_centers(points, 2, n_init=6000, random_state=0)])[
        ..., 0
    ]
    assert_allclose(np.mean(starts[:, 0] == 0), 1 / 3, atol=0.02)
    assert_allclose(np.mean(starts[starts[:, 0] == 0, 1] == 1), 0.01, atol=0.006)
