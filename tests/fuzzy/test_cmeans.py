import pickle

import numpy as np
import pandas as pd
import pytest
import skfuzzy
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.base import clone

from clusterlib import ConvergenceWarning, FuzzyCMeans, KMeans
from clusterlib.datasets import load_iris, load_wine, make_blobs
from clusterlib.fuzzy.cmeans import objective, update_centers, update_memberships
from clusterlib.metrics import adjusted_rand_score, matched_accuracy, xie_beni_index
from clusterlib.selection import choose_k
from tests.common import (
    B,
    assert_same_partition,
    labelled_tables,
    minimise_on_simplex,
    refused,
)


def centres(model):
    return np.sort(model.cluster_centers_.ravel())


@pytest.mark.parametrize("m", [1.3, 2, 3.5])
@pytest.mark.parametrize("shape", [(60, 2), (900, 9)])
def test_every_iteration_is_scikit_fuzzys(m, shape):
    X, _ = make_blobs(*shape, centers=4, cluster_std=3, random_state=0)
    states = list(FuzzyCMeans(4, m, init=X[:4] + 0.5).steps(X))
    for t in (1, 2, len(states) - 1):
        V, U, *_ = skfuzzy.cmeans(X.T, 4, m, 0, t, init=states[0].memberships.T)
        assert_allclose(states[t].centers, V, atol=1e-9)
        assert_allclose(states[t].memberships, U.T, atol=1e-9)


@pytest.mark.parametrize("m", [1.5, 2, 3])
def test_both_updates_are_what_a_general_optimiser_finds(m):
    rng = np.random.default_rng(0)
    D2 = rng.uniform(0.5, 3, 4)
    best = minimise_on_simplex(lambda u: u**m @ D2, 4)
    assert_allclose(update_memberships(D2[None], m)[0], best, atol=1e-5)
    X, W = rng.normal(size=(9, 2)), rng.dirichlet(np.ones(3), 9) ** m
    best = minimize(lambda v: np.sum(W * cdist(X, v.reshape(3, 2)) ** 2), np.zeros(6)).x
    assert_allclose(update_centers(X, W).ravel(), best, atol=1e-5)


def test_a_point_on_centres_belongs_to_them_alone():
    D2 = np.array([[0.0, 4, 1e-300], [0, 9, 0], [1, 9, 9]])
    expected = [[1, 0, 0], [0.5, 0, 0.5], [9 / 11, 1 / 11, 1 / 11]]
    assert_allclose(update_memberships(D2, 2), expected)


@pytest.mark.filterwarnings("ignore:.*coincide", "ignore:.*not settled")
@given(labelled_tables(), st.sampled_from([1.001, 1.5, 2, 6]))
def test_each_state_is_one_moment_and_the_objective_never_rises(table, m):
    X, labels = table
    model = FuzzyCMeans(int(labels.max()), m, n_init=1, max_iter=25, random_state=0)
    states = list(model.steps(X))
    for state in states:
        D2 = cdist(X, state.centers, "sqeuclidean")
        assert_allclose(state.memberships.sum(axis=1), 1)
        assert_allclose(state.objective, objective(D2, state.memberships**m))
        assert_array_equal(state.labels, D2.argmin(axis=1))
    history = model.fit(X).objective_history_
    assert_array_equal(history, [state.objective for state in states])
    assert np.all(np.diff(history) <= 1e-12 * history[0])
    assert_array_equal(model.predict_proba(X), model.memberships_)
    assert_allclose(model.score(X), -model.objective_)


@pytest.mark.parametrize("unit", [1e-19, 1e-90, 1, 1e90])
def test_the_unit_does_not_matter(unit):
    assert_allclose(centres(FuzzyCMeans(2).fit(B * unit)) / unit, [0.998, 11.002], 1e-3)


def test_a_far_origin_costs_only_the_last_digits():
    X, _ = make_blobs(20_000, 3, cluster_std=3, random_state=0)
    far = X + 1e11
    here, there = (FuzzyCMeans(init=Y[:3]).fit(Y) for Y in (far - 1e11, far))
    assert_allclose(there.cluster_centers_ - 1e11, here.cluster_centers_, atol=1e-3)
    assert_array_equal(there.predict(far), there.labels_)


@pytest.mark.filterwarnings("ignore:.*coincide")
def test_a_large_fuzzifier_does_not_leave_the_centres_on_their_starting_rows():
    X = load_iris().data
    start = KMeans(10, random_state=0).fit(X).cluster_centers_
    drawn, given = (
        FuzzyCMeans(10, 8, init=i, random_state=0) for i in ("k-means++", start)
    )
    assert drawn.fit(X).objective_ < 1.02 * given.fit(X).objective_
    with refused("m=1000 is too large", "below 419"):
        FuzzyCMeans(3, 1000).fit(X)


def test_equal_rows_drawn_as_centres_are_parted():
    model = FuzzyCMeans(3, init="random", random_state=0).fit([[0]] * 200 + [[1], [2]])
    assert_allclose(centres(model), [0, 1, 2])


def test_near_one_it_is_k_means():
    assert_allclose(centres(FuzzyCMeans(2, m=1.001).fit(B)), [1, 11])
    X, _ = make_blobs(200, centers=5, cluster_std=2, random_state=1)
    crisp = KMeans(5, init=X[:5], tol=0).fit(X)
    fuzzy = FuzzyCMeans(5, 1 + 1e-9, init=X[:5]).fit(X)
    assert_allclose(fuzzy.cluster_centers_, crisp.cluster_centers_)


@pytest.mark.parametrize("m", [1.001, 1.01])
def test_a_centre_whose_weights_underflow_is_moved_to_the_data(m):
    model = FuzzyCMeans(3, m, init=[[1], [11], [99]]).fit(B)
    assert len(set(model.labels_)) == 3 and model.cluster_centers_.max() <= 12


@pytest.mark.parametrize("init", ["k-means++", [[1], [3]]])
def test_centres_may_end_on_duplicated_points(init):
    model = FuzzyCMeans(2, init=init).fit([[0]] * 3 + [[4]] * 3)
    assert_allclose(centres(model), [0, 4], atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_twenty_clean_groups_in_twenty_dimensions(seed):
    X, groups = make_blobs(600, 20, centers=20, random_state=seed)
    assert_same_partition(FuzzyCMeans(20, random_state=seed).fit_predict(X), groups)


def test_the_default_fuzzifier_is_2_unless_that_collapses():
    corners = np.pad([[0, 0], [6, 0], [3, 5]], [(0, 0), (0, 18)])
    X, groups = make_blobs(300, centers=corners, random_state=0)
    assert FuzzyCMeans(3, random_state=0).fit(X[:, :2]).m_ == 2
    model = FuzzyCMeans(3, random_state=0).fit(X)
    assert model.m_ == 1.5 and adjusted_rand_score(groups, model.labels_) > 0.95
    assert_allclose(model.predict_proba(X), model.memberships_)
    sweep = choose_k(X, [2, 3, 4], index=xie_beni_index, random_state=0)
    assert len({each.m_ for each in sweep.models.values()}) == 1 and sweep.best_k == 3


def test_collapse_is_reported_and_still_shown_as_a_table():
    X = np.random.default_rng(0).normal(size=(200, 20))
    with pytest.warns(UserWarning, match="3 of the 3 centres coincide.*Lower m"):
        FuzzyCMeans(3, 2, random_state=0).fit(X)
    with pytest.warns(UserWarning, match="2 of the 3 centres coincide"):
        model = FuzzyCMeans(3, init=[[1], [1], [11]]).fit(B)
    assert model._repr_html_().count("<tr") == 4


def test_raw_wine_gives_the_published_accuracy():
    X, y = load_wine(return_X_y=True)
    assert matched_accuracy(y, FuzzyCMeans(random_state=0).fit_predict(X)) == 122 / 178


def test_restarts_keep_the_least_objective():
    X, _ = make_blobs(150, centers=9, cluster_std=0.4, random_state=0)
    rng = np.random.default_rng(0)
    model = FuzzyCMeans(9, init="random", n_init=1, random_state=rng)
    singles = [model.fit(X).objective_ for _ in range(5)]
    assert np.ptp(singles) > 1
    best = FuzzyCMeans(9, init="random", n_init=5, random_state=0).fit(X)
    assert_allclose(best.objective_, min(singles))


def test_it_clones_pickles_and_checks_its_columns():
    frame = pd.DataFrame({"a": B[:, 0], "b": B[::-1, 0]})
    model = pickle.loads(pickle.dumps(clone(FuzzyCMeans(2, m=3)).fit(frame)))
    assert_allclose(model.set_params(m=9).predict_proba(frame), model.memberships_)
    with refused("columns ['b', 'a']"):
        model.predict_proba(frame[["b", "a"]])
    with refused("not fitted"):
        FuzzyCMeans().predict_proba(frame)
    with pytest.warns(ConvergenceWarning):
        FuzzyCMeans(2, init=frame[:2], max_iter=1).fit(frame)


@pytest.mark.parametrize("m", [1, 0.5, -2, np.inf, np.nan, "2"])
def test_a_bad_fuzzifier_is_refused(m):
    with refused("m must be"):
        FuzzyCMeans(2, m).fit(B)


def test_more_clusters_than_distinct_points_are_refused():
    with refused("n_clusters=3", "2 distinct"):
        FuzzyCMeans(3).fit([[0]] * 3 + [[4]] * 3)
