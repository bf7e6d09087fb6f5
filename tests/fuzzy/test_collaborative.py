import pickle
from itertools import islice, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

from clusterlib import CollaborativeFuzzyCMeans, FuzzyCMeans
from clusterlib.datasets import make_blobs
from clusterlib.fuzzy.matching import match_clusters
from clusterlib.fuzzy.rounds import collaborate
from clusterlib.metrics import adjusted_rand_score
from tests.common import B, assert_same_partition, minimise_on_simplex, refused

X, GROUPS = make_blobs([45, 30, 15], 6, cluster_std=2, random_state=0)
SITES = {"horizontal": np.hsplit(X, [1, 3]), "vertical": np.vsplit(X, [25, 55])}
BETA = np.array([[0, 0.3, 2], [1, 0, 0], [0.5, 0.7, 0]])
both_modes = pytest.mark.parametrize("mode", SITES)


def plain_memberships(X, centers):
    closeness = cdist(X, centers) ** -2
    return closeness / closeness.sum(axis=1, keepdims=True)


@both_modes
def test_each_update_minimises_the_sites_objective(mode):
    sites = SITES[mode]
    starts = [site[:3] + 0.1 for site in sites]
    state, after = islice(collaborate(sites, starts, BETA, mode, 2, 0), 2)
    total = 0
    for p, site in enumerate(sites):
        U = state.site_memberships[p]
        opinions = state.site_memberships
        if mode == "vertical":
            opinions = [plain_memberships(site, centers) for centers in starts]

        def Q(U, centers, rows=slice(None), p=p, site=site, opinions=opinions):
            D2 = cdist(site[rows], centers.reshape(3, -1), "sqeuclidean")
            penalties = [np.sum((U - T[rows]) ** 2 * D2) for T in opinions]
            return np.sum(U**2 * D2) + BETA[p] @ penalties

        for i in (4, 11):
            scale = Q(U[i], starts[p], [i])
            best = minimise_on_simplex(
                lambda u, i=i, p=p, scale=scale: Q(u, starts[p], [i]) / scale, 3
            )
            assert_allclose(U[i], best, atol=1e-5)
        best = minimize(lambda v, U=U: Q(U, v), starts[p].ravel()).x
        assert_allclose(after.site_centers[p].ravel(), best, atol=1e-4)
        total += Q(U, starts[p])
    assert_allclose(state.objective, total)


def test_sites_that_take_turns_end_at_the_same_result():
    sites = SITES["horizontal"]
    model = CollaborativeFuzzyCMeans(3, BETA, tol=1e-18, random_state=0)
    V = list(next(model.steps(sites)).site_centers)
    U = list(map(plain_memberships, sites, V))
    for p, site in list(enumerate(sites)) * 300:
        heard = np.tensordot(BETA[p], U, 1)
        U[p] = (plain_memberships(site, V[p]) + heard) / (1 + BETA[p].sum())
        W = U[p] ** 2 + np.tensordot(BETA[p], (U[p] - np.array(U)) ** 2, 1)
        V[p] = W.T @ site / W.sum(axis=0)[:, None]
    assert_allclose(model.fit(sites).site_memberships_, U, atol=1e-6)


@both_modes
def test_without_collaboration_each_site_is_plain_fcm(mode):
    sites = SITES[mode]
    starts = [site[:3] for site in sites]
    model = CollaborativeFuzzyCMeans(3, 0, mode, init=starts).fit(sites)
    for p, site in enumerate(sites):
        alone = FuzzyCMeans(3, init=starts[p]).fit(site)
        order = cdist(model.site_centers_[p], alone.cluster_centers_).argmin(axis=1)
        assert_array_equal(model.site_centers_[p], alone.cluster_centers_[order])
        assert_allclose(model.site_memberships_[p], alone.memberships_[:, order])


@both_modes
@pytest.mark.parametrize("beta", [None, 0.4, BETA, "parzen"])
def test_the_results_agree_with_each_other_and_with_the_groups(mode, beta):
    sites = SITES[mode]
    model = CollaborativeFuzzyCMeans(3, beta, mode, random_state=0).fit(sites)
    model = pickle.loads(pickle.dumps(model))
    pool = np.vstack if mode == "vertical" else lambda each: np.mean(each, axis=0)
    assert_allclose(model.memberships_, pool(model.site_memberships_))
    assert_allclose(model.memberships_.sum(axis=1), 1)
    assert_allclose(model.predict_proba(sites), model.memberships_)
    assert_array_equal(model.predict(sites), model.labels_)
    assert [state.objective for state in model.steps(sites)][-1] == model.objective_
    assert_same_partition(model.labels_, GROUPS)
    means = [X[model.labels_ == c].mean(axis=0) for c in range(3)]
    assert_array_equal(cdist(model.cluster_centers_, means).argmin(axis=1), range(3))
    assert model._repr_html_().count("<tr") == 4


@pytest.mark.parametrize("beta", [0.5, "parzen"])
@given(st.permutations(range(3)), st.integers(-40, 40))
def test_the_sites_order_units_and_origins_do_not_matter(beta, order, power):
    def fit(sites):
        starts = [site[:3] for site in sites]
        return CollaborativeFuzzyCMeans(3, beta, init=starts).fit(sites)

    sites = SITES["horizontal"]
    changed = [(sites[p] + 1e6) * 10.0 ** (power * p) for p in order]
    U, other = fit(sites).memberships_, fit(changed).memberships_
    assert min(abs(U[:, c] - other).max() for c in permutations(range(3))) < 1e-5


def test_a_huge_beta_brings_two_sites_to_one_opinion():
    model = CollaborativeFuzzyCMeans(3, 1e6, random_state=0).fit(np.hsplit(X, 2))
    assert_allclose(*model.site_memberships_, atol=1e-6)


def test_the_default_gives_the_others_one_vote_in_all():
    model = CollaborativeFuzzyCMeans(random_state=0).fit(SITES["horizontal"])
    assert_array_equal(model.beta_, 0.5 - np.eye(3) / 2)


def test_a_useless_first_site_does_not_spoil_the_matching():
    rng = np.random.default_rng(0)
    crisp = np.eye(4)[rng.integers(4, size=200)]
    U = [rng.dirichlet(np.ones(4), 200)]
    U += [
        (0.7 * crisp + 0.3 * rng.dirichlet(np.ones(4), 200))[:, rng.permutation(4)]
        for _ in range(3)
    ]
    orders = match_clusters([[a.T @ b for b in U] for a in U])
    labels = [
        each[:, order].argmax(axis=1) for each, order in zip(U, orders, strict=True)
    ]
    assert_array_equal(labels[1], labels[2])
    assert_array_equal(labels[1], labels[3])


def test_a_collapsed_site_is_named():
    noise = np.random.default_rng(0).normal(size=(len(X), 20))
    with pytest.warns(UserWarning, match=r"centres of sites\[1\] coincide"):
        CollaborativeFuzzyCMeans(3, 0, random_state=0).fit([X, noise])


def test_a_fuzzifier_above_two_is_refused():
    with refused("m must be at most 2"):
        CollaborativeFuzzyCMeans(2, m=3).fit([B, B])


@both_modes
@pytest.mark.parametrize("beta", [None, 0, "parzen"])
def test_by_default_many_features_do_not_collapse_the_centres(mode, beta):
    corners = np.tile(np.pad([[0, 0], [7, 0], [3, 6]], [(0, 0), (0, 38)]), 2)
    table, groups = make_blobs([150, 100, 50], centers=corners, random_state=0)
    sites = np.split(table, 2, axis=int(mode == "horizontal"))
    with pytest.warns(UserWarning, match="coincide"):
        CollaborativeFuzzyCMeans(3, 0, mode, m=2, random_state=0).fit(sites)
    model = CollaborativeFuzzyCMeans(3, beta, mode, random_state=0).fit(sites)
    assert model.m_ < 2 and adjusted_rand_score(groups, model.labels_) > 0.95
    assert_allclose(model.predict_proba(sites), model.memberships_)


@both_modes
@pytest.mark.parametrize("m", [1.001, 1.5])
def test_any_m_gives_fuzzy_c_means_alone_and_sound_votes_together(mode, m):
    model = CollaborativeFuzzyCMeans(3, 0, mode, m=m, random_state=0).fit(SITES[mode])
    for site, V in zip(SITES[mode], model.site_centers_, strict=True):
        alone = FuzzyCMeans(3, m, init=V).fit(site)
        assert_allclose(alone.cluster_centers_, V, atol=1e-3)
    U = model.set_params(beta=BETA).fit(SITES[mode]).memberships_
    assert U.min() >= -1e-15
    assert_allclose(U.sum(axis=1), 1)


def test_vertical_sites_with_different_groups_draw_a_warning():
    sites = [np.vstack([B[:3] + at, B[:3] + at + 30]) for at in (0, 100)]
    with pytest.warns(UserWarning, match="some points of every cluster"):
        CollaborativeFuzzyCMeans(2, 0, "vertical", random_state=0).fit(sites)


FRAME = pd.DataFrame(X[:, :2], columns=["a", "b"])


@pytest.mark.parametrize(
    ("sites", "options", "phrases"),
    [
        (X, {}, ["list of tables"]),
        (X.tolist(), {}, ["list of tables"]),
        (FRAME, {}, ["list of tables"]),
        ([X], {}, ["at least 2 sites"]),
        ([X, X, X[1:]], {}, ["sites[2] has 89 row", "90", "mode='vertical'"]),
        ([X, X[:, 1:]], {"mode": "vertical"}, ["sites[1] has 5 column", "6"]),
        ([X, FRAME, FRAME[::-1]], {}, ["sites[2], row 0 is '89'", "sites[1]", "'0'"]),
        ([FRAME, FRAME[["b", "a"]]], {"mode": "vertical"}, ["sites[1], column 0", "b"]),
        ([X, FRAME.assign(b=np.nan)], {}, ["sites[1]", "NaN", "column 'b'"]),
        ([X, X * 0], {}, ["sites[1] has only 1 distinct"]),
        ([X, X], {"mode": "both"}, ["mode must be one of"]),
        ([X, X], {"beta": -1}, ["beta must be"]),
        ([X, X], {"beta": 1e7}, ["beta must be from 0 to 1e+06"]),
        ([X, X], {"beta": "auto"}, ["beta", "'parzen'"]),
        ([X, X], {"beta": BETA}, ["shape (3, 3)", "2 sites"]),
        ([X, X], {"beta": [[0, 1], [-1, 0]]}, ["-1 in row 1, column 0"]),
        ([X, X], {"h1": 0}, ["h1 must be positive"]),
        ([X, X], {"h1": [1, 2, 3]}, ["3 values for 2 sites"]),
        ([X, X], {"init": [X[:3]]}, ["init", "2 tables"]),
        ([X, X], {"tol": -1}, ["tol must be"]),
    ],
)
def test_bad_input_is_refused_by_name(sites, options, phrases):
    with refused(*phrases):
        CollaborativeFuzzyCMeans(**options).fit(sites)


def test_new_points_must_come_as_the_sites_did():
    with refused("not fitted"):
        CollaborativeFuzzyCMeans().predict([B, B])
    model = CollaborativeFuzzyCMeans(random_state=0).fit([FRAME, X])
    with refused("3 sites", "fit saw 2"):
        model.predict([FRAME, X, X])
    with refused("sites[0] has the columns ['b', 'a']"):
        model.predict([FRAME[["b", "a"]], X])
    with refused("sites[1] has 2 features", "6"):
        model.predict([FRAME, FRAME])
