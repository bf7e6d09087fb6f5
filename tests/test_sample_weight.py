"""A weight acts as that many copies of its row."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn import cluster
from sklearn.base import clone

from clusterlib import FuzzyCMeans, KMeans, MiniBatchKMeans
from clusterlib.core import starting_centers
from clusterlib.datasets import make_blobs
from tests.common import B, refused

X, _ = make_blobs(600, 3, centers=4, cluster_std=2.5, random_state=0)
COUNTS = np.random.default_rng(0).integers(6, size=len(X))
FRACTIONS = np.random.default_rng(0).lognormal(size=len(X)) * (COUNTS > 0) / 1000
MODELS = [
    KMeans(4, algorithm="lloyd", random_state=0),
    KMeans(4, algorithm="hamerly", random_state=0),
    MiniBatchKMeans(4, batch_size=100, random_state=0),
    FuzzyCMeans(4, n_init=2, random_state=0),
]
each = pytest.mark.parametrize("model", MODELS, ids=repr)


@each
@pytest.mark.parametrize("init", ["k-means++", "random", X[:4]], ids=["++", "any", "4"])
def test_whole_weights_are_copies_even_in_the_random_draws(model, init):
    model, copies = clone(model).set_params(init=init), X.repeat(COUNTS, axis=0)
    expected = clone(model).fit(copies)
    labels = model.fit_predict(X, sample_weight=COUNTS)
    assert_array_equal(labels.repeat(COUNTS), expected.labels_)
    assert_array_equal(labels, expected.predict(X))
    for name in ("cluster_centers_", "objective_", "objective_history_", "n_iter_"):
        assert_allclose(getattr(model, name), getattr(expected, name))
    assert_allclose(model.score(X, sample_weight=COUNTS), expected.score(copies))
    history = [state.objective for state in model.steps(X, COUNTS)]
    assert_allclose(history, expected.objective_history_)
    if hasattr(model, "memberships_"):
        assert_allclose(model.memberships_, expected.predict_proba(X))
    else:
        assert_allclose(model.fit_transform(X, None, COUNTS), expected.transform(X))


def test_weighted_chunks_are_chunks_of_copies():
    model, expected = clone(MODELS[2]), clone(MODELS[2])
    for rows in np.split(np.arange(len(X)), 3):
        model.partial_fit(X[rows], sample_weight=COUNTS[rows])
        expected.partial_fit(X[rows].repeat(COUNTS[rows], axis=0))
        for name in ("cluster_centers_", "counts_", "inertia_", "objective_history_"):
            assert_allclose(getattr(model, name), getattr(expected, name))


@pytest.mark.parametrize("algorithm", ["lloyd", "hamerly"])
def test_fractional_weights_give_scikit_learns_result(algorithm):
    options = {"init": X[:4], "n_init": 1, "tol": 0}
    ours = KMeans(4, algorithm=algorithm, **options).fit(X, sample_weight=FRACTIONS)
    theirs = cluster.KMeans(4, **options).fit(X, sample_weight=FRACTIONS)
    for name in ("cluster_centers_", "inertia_", "labels_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name))


def test_fuzzy_centres_minimise_the_weighted_objective():
    def objective(V):  # with the best memberships put in, for m = 2
        return FRACTIONS @ (1 / (cdist(X, V.reshape(4, 3)) ** -2).sum(axis=1))

    model = FuzzyCMeans(4, 2, tol=1e-14, random_state=0).fit(X, sample_weight=FRACTIONS)
    best = minimize(objective, model.cluster_centers_.ravel() + 0.1, tol=1e-10)
    assert_allclose(model.cluster_centers_.ravel(), best.x, atol=1e-4)
    assert_allclose(model.objective_, best.fun)


@each
@pytest.mark.parametrize("unit", [1e-40, 1e9, 1e40])
def test_the_weights_unit_costs_no_memory_and_hardly_matters(model, unit):
    best = KMeans(4, random_state=0) if hasattr(model, "transform") else clone(model)
    expected = best.fit(X, sample_weight=COUNTS).objective_
    tracemalloc.start()
    found = clone(model).fit(X, sample_weight=COUNTS * unit).objective_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3e6 and found / unit == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("seed", range(20))
def test_the_bounds_survive_very_unequal_weights(seed):
    rng = np.random.default_rng(seed)
    points, weights = rng.normal(size=(60, 2)), 10 ** rng.uniform(-3, 0, 60)
    weights[rng.choice(60, 6)] = 1e6
    plain, fast = (
        KMeans(8, init=points[:8] * 2, tol=0, algorithm=name).fit(points, None, weights)
        for name in ("lloyd", "hamerly")
    )
    assert_allclose(fast.cluster_centers_, plain.cluster_centers_)
    assert_allclose(fast.inertia_, plain.inertia_)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_a_first_centre_is_drawn_in_proportion_to_fractional_weights(init):
    shares = np.array([0.7, 0.2, 0.1])
    starts = starting_centers(B[:3], 1, init, 3000, 0, weights=shares)
    drawn = np.bincount([int(start.item()) for start in starts])
    assert_allclose(drawn / 3000, shares, atol=0.03)


@each
@pytest.mark.parametrize(
    ("weights", "phrases"),
    [
        ([1, 1, -2, 1, 1, 1], ["sample_weight is -2 in row 2", "negative"]),
        ([1, 1, 1, np.nan, 1, 1], ["sample_weight", "missing", "row 3"]),
        ([1, np.inf, 1, 1, 1, 1], ["sample_weight", "infinity", "row 1"]),
        ([1, 1, 1, 1, "x", 1], ["sample_weight", "text", "row 4"]),
        ([1, 1], ["sample_weight has shape (2,)", "6 row"]),
        (np.ones((6, 2)), ["sample_weight has shape (6, 2)"]),
        ([0] * 6, ["sample_weight", "above zero"]),
        ([1, 1, 1, 1, 1, 1e200], ["sample_weight is 1e+200, in row 5"]),
        ([1, 0, 0, 0, 1, 1], ["n_clusters=4", "sample_weight > 0", "3 distinct"]),
    ],
)
def test_bad_weights_are_refused_by_name_and_place(model, weights, phrases):
    for method in {"fit", "partial_fit"} & set(dir(model)):
        with refused(*phrases):
            getattr(clone(model), method)(B, sample_weight=weights)
