from functools import cache

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from sklearn import cluster

from clusterlib import ConvergenceWarning, KMeans
from clusterlib.datasets import fourteen_points, load_iris, load_wine, make_blobs
from clusterlib.partitional.lloyd import lloyd, update_centers
from tests.common import B_LABELS, B, labelled_tables, refused

OVERLAPPING = make_blobs(3000, 12, centers=9, cluster_std=8, random_state=0)[0]


@pytest.mark.parametrize(
    ("X", "k"), [(load_iris().data, 3), (load_wine().data, 7), (OVERLAPPING, 9)]
)
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_scikit_learn_from_the_same_start(X, k, seed):
    rng = np.random.default_rng(seed)
    start = rng.permutation(X)[:k] + rng.normal(0, 1e-3, (k, X.shape[1]))  # no ties
    ours = KMeans(k, init=start, tol=0).fit(X)
    theirs = cluster.KMeans(k, init=start, tol=0, n_init=1).fit(X)
    assert_array_equal(ours.labels_, theirs.labels_)
    assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)
    assert_allclose(ours.inertia_, theirs.inertia_)
    assert ours.n_iter_ == theirs.n_iter_ and ours.converged_
    new = X[:50] * 1.1
    assert_array_equal(ours.predict(new), theirs.predict(new))
    assert_allclose(ours.transform(new), theirs.transform(new))
    assert_allclose(ours.score(new), theirs.score(new))


def test_max_iter_warns_and_stops_where_scikit_learn_does():
    options = {"init": OVERLAPPING[:9], "n_init": 1, "max_iter": 2}
    with pytest.warns(ConvergenceWarning, match="max_iter=2") as caught:
        ours = KMeans(9, **options).fit(OVERLAPPING)
    theirs = cluster.KMeans(9, **options).fit(OVERLAPPING)
    assert caught[0].filename == __file__
    assert (ours.n_iter_, ours.converged_) == (2, False)
    assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)


def test_the_mean_is_what_a_general_optimiser_finds():
    X, labels = OVERLAPPING[:30, :2], np.arange(30) % 3
    found = minimize(lambda v: np.sum((X - v.reshape(3, 2)[labels]) ** 2), np.zeros(6))
    assert_allclose(update_centers(X, labels).ravel(), found.x, atol=1e-4)


@cache
def least_sse_of_the_fourteen_points():
    """Find the exact optimum for each k, by dynamic programming over all subsets."""
    X, subsets = fourteen_points(), np.arange(2**14)
    members = subsets[:, None] >> np.arange(14) & 1
    sizes = np.maximum(members.sum(axis=1), 1)
    cost = members @ (X**2).sum(axis=1) - ((members @ X) ** 2).sum(axis=1) / sizes
    best = np.tile(cost, (8, 1))  # best[k − 1, S] splits the subset S into k
    for S in subsets:
        parts = np.flatnonzero(subsets[: S + 1] & ~S == 0)
        for k in range(1, 8):
            best[k, S] = (cost[parts] + best[k - 1, S - parts]).min()
    return best[:, -1]


@pytest.mark.parametrize("init", ["random", "k-means++"])
@pytest.mark.parametrize(
    ("k", "sse"), [(2, 96.7556), (3, 15.95), (4, 11.4167), (5, 8.1667), (8, 3.3333)]
)
def test_restarts_reach_the_true_optimum(k, sse, init):
    model = KMeans(k, init=init, n_init=150, random_state=0).fit(fourteen_points())
    assert round(model.inertia_, 4) == sse
    assert_allclose(model.inertia_, least_sse_of_the_fourteen_points()[k - 1])


@given(labelled_tables())
def test_each_state_is_one_moment_and_the_last_is_the_fit(table):
    X, k = table[0], table[1].max() + 1
    X.flags.writeable = False
    model = KMeans(k, init="random", n_init=3, random_state=0)
    states = list(model.steps(X))
    assert not hasattr(model, "labels_")
    for state in states:
        D2 = ((X[:, None] - state.centers) ** 2).sum(axis=2)
        assert_array_equal(state.labels, D2.argmin(axis=1))
        assert_allclose(state.objective, D2.min(axis=1).sum())
        assert len(set(state.labels)) == k
    model.fit(X)
    assert_array_equal(model.objective_history_, [state.objective for state in states])
    assert_array_equal(model.labels_, states[-1].labels)
    assert (np.diff(model.objective_history_) < 0).all()


@given(labelled_tables())
def test_the_unit_and_the_origin_change_nothing(table):
    X, k = table[0], table[1].max() + 1
    labels = KMeans(k, init=X[:k]).fit_predict(X)
    for moved in (X * 1e-90, X * 1e90, X + 1e6):
        assert_array_equal(KMeans(k, init=moved[:k]).fit_predict(moved), labels)


@pytest.mark.parametrize("d", [1, 8])
@pytest.mark.parametrize("seed", range(5))
def test_groups_far_from_each_other_and_the_origin(d, seed):
    X = np.pad(np.array([[0.0], [1], [10], [11]]), [(0, 0), (0, d - 1)])
    far = np.vstack([X, X + 1e12])
    assert KMeans(4, random_state=seed).fit(far).inertia_ == 2
    model = KMeans(2, random_state=seed).fit(B + 1e10)
    assert_array_equal(model.predict(B + 1e10), model.labels_)
    assert model.inertia_ == 4


def test_an_outlier_does_not_end_the_run_early():
    model = KMeans(3, init=[[0], [1], [1e9]]).fit(np.vstack([B, [1e9]]))
    assert model.inertia_ == 4


def test_tol_ends_a_long_run_sooner():
    loose, exact = (KMeans(9, init=OVERLAPPING[:9], tol=tol) for tol in (0.1, 0))
    assert loose.fit(OVERLAPPING).n_iter_ < exact.fit(OVERLAPPING).n_iter_


@pytest.mark.parametrize("start", [[1, 11, 99], [5, 5, 5], [-9, -8, -7]])
def test_empty_clusters_are_refilled(start):
    init = np.array(start, dtype=float)[:, None]
    model = KMeans(3, init=init).fit(B)
    assert set(model.labels_) == {0, 1, 2} and model.inertia_ == 2.5
    assert init.ravel().tolist() == start


def test_duplicates():
    X = np.array([[0.1]] * 50 + [[0.7]] * 3)
    assert KMeans(2, init="random", random_state=0).fit(X).inertia_ < 1e-30
    for few in ([[0], [0], [0], [4], [4], [4]], [[0.0], [-0.0], [4]]):
        with refused("n_clusters=3", "only 2 distinct"):
            KMeans(3).fit(few)
    with refused("fewer than 3 points"):
        next(lloyd(X, X[:3]))


def test_one_cluster_and_n_clusters():
    assert KMeans(1).fit(B).cluster_centers_ == 6
    assert KMeans(6).fit(B).inertia_ == 0
    assert_array_equal(KMeans(2, init=B[[0, 5]]).fit_transform(B).argmin(1), B_LABELS)


@pytest.mark.parametrize(
    "bad",
    [
        {"n_clusters": 0},
        {"n_clusters": 2.5},
        {"n_clusters": True},
        {"init": "kmeans++"},
        {"init": [[0, 1], [2, 3]]},
        {"init": [[0], [np.nan]]},
        {"n_init": 0},
        {"max_iter": 0},
        {"tol": -1},
        {"tol": np.nan},
        {"random_state": "seed"},
        {"algorithm": "fast"},
    ],
)
@pytest.mark.parametrize("method", ["fit", "steps"])
def test_a_bad_parameter_is_refused_by_name(bad, method):
    with refused(*bad):
        getattr(KMeans(**{"n_clusters": 2, **bad}), method)(B)
