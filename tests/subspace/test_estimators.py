import pickle
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.datasets import load_digits

from clusterlib import ASC, EWKM, FSC, FWKM, SCFO, KMeans, Rule, SubspaceKMeans, plot
from clusterlib.datasets import load_spect, make_subspaces
from clusterlib.fast.weighted_products import WeightedProducts
from clusterlib.metrics import adjusted_rand_score
from clusterlib.subspace import loop, rules
from tests.common import B_LABELS, B, assert_same_partition, labelled_tables, refused

every_method = pytest.mark.parametrize("method", [FSC, FWKM, EWKM, ASC, SCFO])
X, GROUPS, RELEVANT = make_subspaces(return_subspaces=True, random_state=0)


@given(labelled_tables())
def test_the_products_equal_the_differences_however_far_apart_the_clusters(table):
    X, labels = table
    X = X + 1e11 * (labels % 2)[:, None]
    X[labels == 0, 0] = 0.1
    means, S = loop.dispersions(X, labels)
    offsets = [X[labels == c] - X[labels == c][0] for c in range(len(S))]
    assert_allclose(S, [len(Y) * Y.var(axis=0) for Y in offsets], 1e-8, atol=1e-5)
    assert S[0, 0] == 0
    assert_allclose(
        means, [X[labels == c].mean(axis=0) for c in range(len(S))], atol=1e-9
    )
    A = np.random.default_rng(0).random(S.shape) ** 9
    direct = np.sum(A * (X[:, None] - means) ** 2, axis=2)
    assert_allclose(WeightedProducts(X)(means, A), direct, rtol=1e-8)
    assert_allclose(loop.weighted_distances(X, means, A), direct, rtol=1e-8)


@pytest.mark.parametrize("copies", [1, 5])
def test_a_tie_goes_to_the_first_centre(copies):
    X = np.tile(load_spect().data, (copies, 1))
    labels = next(SCFO(4, init=X[:4]).steps(X)).labels
    assert_array_equal(labels, (X[:, None] != X[:4]).sum(2).argmin(axis=1))


@pytest.mark.filterwarnings("ignore:FSC has failed")
@pytest.mark.parametrize("model", [EWKM(gamma=1e-4), FSC(epsilon=0), FWKM(beta=1.01)])
@pytest.mark.parametrize("n", [40, 1200])
def test_no_cluster_stays_empty_when_weights_of_zero_make_costs_tie(model, n):
    for seed in range(10):
        flags = np.random.default_rng(seed).integers(2, size=(n, 5))
        model.set_params(n_clusters=7, init="random", n_init=1, random_state=seed)
        assert len(set(model.fit_predict(flags))) == 7
        assert_array_equal(model.predict(flags), model.labels_)


@pytest.mark.parametrize("method", [FSC, FWKM, EWKM])
@given(labelled_tables())
def test_the_objective_never_rises_where_the_theory_says_so(method, table):
    X, labels = table
    model = method(int(labels.max()), n_init=1, tol=0, random_state=0).fit(X)
    assert np.all(np.diff(model.objective_history_) <= 1e-9)


def test_each_state_of_fwkm_is_one_moment():
    sigma, model = X.var(axis=0).mean(), FWKM(3, n_init=2, random_state=0)
    for state in model.steps(X):
        costs = np.sum(
            state.weights**1.5 * ((X[:, None] - state.centers) ** 2 + sigma), 2
        )
        assert_array_equal(state.labels, costs.argmin(axis=1))
        assert_allclose(state.objective, costs.min(axis=1).sum())
    assert model.fit(X).objective_ == state.objective


def test_equal_weights_give_k_means():
    even = Rule(lambda S: np.full(S.shape, 1 / 30))
    ours = SubspaceKMeans(3, even, init=X[:3], tol=0).fit(X)
    plain = KMeans(3, init=X[:3], tol=0).fit(X)
    assert_allclose(30 * ours.objective_history_, plain.objective_history_)
    assert_array_equal(ours.labels_, plain.labels_)


@every_method
def test_planted_subspaces_are_recovered(method):
    model = pickle.loads(pickle.dumps(clone(method(random_state=0)).fit(X)))
    assert adjusted_rand_score(GROUPS, model.labels_) > 0.9
    assert_array_equal(model.predict(X), model.labels_)
    for c, w in enumerate(model.feature_weights_):
        own = RELEVANT[np.bincount(GROUPS[model.labels_ == c]).argmax()]
        assert w[own].min() > w[~own].max()


@pytest.mark.parametrize("method", [EWKM, ASC, SCFO])
def test_restarts_pick_better_partitions_than_an_average_run(method):
    single, picked = [], []
    for seed in range(6):
        X, groups = make_subspaces(300, 60, random_state=seed)
        model = method(n_init=1, random_state=np.random.default_rng(0))
        single += [adjusted_rand_score(groups, model.fit_predict(X)) for _ in range(10)]
        picked.append(
            adjusted_rand_score(groups, method(random_state=0).fit_predict(X))
        )
    assert np.mean(picked) > max(np.mean(single), 0.9)


@every_method
def test_a_constant_column_gets_no_weight_and_changes_nothing(method):
    plain = method(random_state=0).fit(X)
    padded = method(random_state=0).fit(np.insert(X, [0, 7], [0.1, 1e9], axis=1))
    assert_array_equal(padded.labels_, plain.labels_)
    assert_allclose(
        padded.feature_weights_, np.insert(plain.feature_weights_, [0, 7], 0, 1)
    )
    assert_array_equal(padded.cluster_centers_[:, [0, 8]], [[0.1, 1e9]] * 3)
    assert_array_equal(padded.predict(np.insert(X, [0, 7], 5, axis=1)), plain.labels_)


@pytest.mark.parametrize("method", [FSC, FWKM, ASC, SCFO])
@pytest.mark.parametrize("unit", [1e-90, 1e80])
def test_the_unit_and_the_origin_do_not_matter(method, unit):
    Y = (X + 1e7) * unit
    here, there = (method(init=Z[:3]).fit(Z) for Z in (X, Y))
    assert_array_equal(here.labels_, there.labels_)
    assert_allclose(here.feature_weights_, there.feature_weights_, rtol=1e-5)


AWKWARD = {
    "one feature": (B, 2, {}, B_LABELS),
    "all the same": (np.ones((4, 3)), 1, {}, [0] * 4),
    "singletons": (np.eye(4), 4, {}, range(4)),
    "an outlier": (np.vstack([X[:30], X[0] + 50]), 2, {}, [0] * 30 + [1]),
    "a far outlier": (np.vstack([B, [1e10]]), 3, {}, [*B_LABELS, 2]),
    "duplicates": (np.eye(3)[[0, 1, 2] * 5], 3, {"init": "random"}, [0, 1, 2] * 5),
    "an empty cluster": (np.hstack([B, -B]), 2, {"init": [[5, -5], [99, 0]]}, B_LABELS),
    "binary": (load_spect().data, 8, {}, None),
}


@every_method
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_tables_give_sensible_results(method, case):
    X, k, options, expected = AWKWARD[case]
    fails = (method, case) == (FSC, "binary")
    with pytest.warns(UserWarning, match="FSC has failed") if fails else nullcontext():
        model = method(k, random_state=0, **options).fit(X)
    assert len(set(model.labels_)) == k and np.isfinite(model.objective_history_).all()
    assert_allclose(model.feature_weights_.sum(axis=1), 1)
    assert_array_equal(model.predict(X), model.labels_)
    if expected is not None:
        assert_same_partition(model.labels_, expected)


@pytest.mark.parametrize(
    ("model", "phrases"),
    [
        (FSC(tau=1), ["tau must be above 1"]),
        (FSC(epsilon=-1), ["epsilon must be"]),
        (FWKM(beta=0.5), ["beta must be above 1"]),
        (FWKM(beta=500), ["beta=500 is too large", "below 135"]),
        (EWKM(gamma=0), ["gamma must be positive"]),
        (SubspaceKMeans(rule="scfo"), ["rule must be a Rule"]),
        (SubspaceKMeans(rule=Rule(abs, 2)), ["must be functions"]),
        (SubspaceKMeans(rule=Rule(abs, power=np.nan)), ["power must be finite"]),
        (SubspaceKMeans(rule=Rule(abs, surcharge=-1)), ["surcharge must be"]),
        (SubspaceKMeans(rule=Rule(abs, lambda W, S: np.nan)), ["penalty must be"]),
        (SubspaceKMeans(rule=lambda S: S), ["summing to 1"]),
        (SubspaceKMeans(rule=lambda S: S * np.nan), ["NaN"]),
    ],
)
def test_bad_parameters_are_refused(model, phrases):
    with refused(*phrases):
        model.fit(X)


def test_the_plots_show_the_weights_under_their_names():
    frame = pd.DataFrame(X[:, :4], columns=["$a_$", "b", "c", "d"])
    model = SCFO(random_state=0).fit(frame)
    ax = plot.feature_weights(model)
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.get_xticklabels()] == list(frame)
    assert_array_equal(ax.images[0].get_array(), model.feature_weights_)
    with refused("no feature_weights_"):
        plot.feature_weights(SCFO())
    with refused("shape (3, 4)", "one cluster's 4"):
        plot.weight_image(model.feature_weights_, (2, 2))


def test_fsc_warns_when_a_flag_has_taken_a_cluster():
    coin = np.random.default_rng(0).integers(2, size=len(X))
    with pytest.warns(UserWarning, match="constant in 'feature 30'"):
        FSC(random_state=0).fit(np.c_[X, coin])


@pytest.mark.parametrize("options", [{}, {"epsilon": None}])
def test_on_pixels_fsc_keeps_the_published_epsilon_and_says_that_it_failed(options):
    digits = load_digits().data
    with pytest.warns(UserWarning, match="FSC has failed.*use FWKM or SCFO"):
        model = FSC(10, n_init=2, random_state=0, **options).fit(digits)
    assert model.epsilon_ == 1e-4
    published = SubspaceKMeans(10, rules.fsc(2.1, 1e-4), n_init=2, random_state=0)
    assert_array_equal(model.labels_, published.fit_predict(digits / 16))


@pytest.mark.parametrize("method", [FWKM, SCFO])
def test_the_methods_that_fsc_recommends_work_on_pixels(method):
    digits, classes = load_digits(return_X_y=True)
    labels = method(10, random_state=0).fit_predict(digits)
    assert adjusted_rand_score(classes, labels) > 0.5
