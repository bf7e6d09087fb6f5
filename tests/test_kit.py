"""A student's own method, built from the five names of `clusterlib.core` alone."""

import pickle
from collections import namedtuple
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from clusterlib import ConvergenceWarning, NotFittedError, plot
from clusterlib.core import (
    Clusterer,
    best_run,
    has_settled,
    starting_centers,
)
from tests.common import ROOT, refused


def adaptive_distances(X, centers, covariances):
    """Return the squared Mahalanobis distances, with each ellipse of unit volume."""
    volumes = np.linalg.det(covariances) ** (1 / X.shape[1])
    A, Z = volumes[:, None, None] * np.linalg.inv(covariances), X[:, None] - centers
    return np.einsum("icj,cjl,icl->ic", Z, A, Z)


def memberships(D2, m):
    closeness = np.maximum(D2, 1e-12) ** (-1 / (m - 1))
    return closeness / closeness.sum(axis=1, keepdims=True)


def gustafson_kessel(X, V, m):
    previous, F = np.inf, np.array([np.eye(X.shape[1])] * len(V))
    while True:
        U = memberships(D2 := adaptive_distances(X, V, F), m)
        J = np.sum(U**m * D2)
        yield SimpleNamespace(centers=V, covariances=F, memberships=U, objective=J)
        if has_settled(previous, V, 1e-10):
            return
        W = U**m / np.sum(U**m, axis=0)
        previous, V = V, W.T @ X
        F = np.einsum("ic,icj,icl->cjl", W, X[:, None] - V, X[:, None] - V)


@dataclass(eq=False, repr=False)
class GustafsonKessel(Clusterer):
    n_clusters: int = 2
    m: float = 2.0
    n_init: int = 10
    max_iter: int = 300
    random_state: int | None = 0

    def run(self, X):
        k, seed = self.n_clusters, self.random_state
        starts = starting_centers(X, k, n_init=self.n_init, random_state=seed)
        return best_run(partial(gustafson_kessel, X, m=self.m), starts, self.max_iter)

    def costs(self, X):
        return adaptive_distances(X, self.cluster_centers_, self.covariances_)

    def predict_proba(self, X):
        return memberships(self.costs(self.check_new_data(X)), self.m)


# Two long parallel streaks, which k-means would cut across.
STREAKS = np.arange(200) % 2
X = np.random.default_rng(0).normal(size=(200, 2)) * [4, 0.2]
X[:, 1] += 2 * STREAKS + 0.5 * X[:, 0]


@pytest.fixture(scope="module")
def model():
    return GustafsonKessel().fit(X)


def test_it_finds_the_streaks_and_keeps_its_results(model):
    assert adjusted_rand_score(STREAKS, model.labels_) == 1
    assert model.covariances_.shape == (2, 2, 2)
    assert model.memberships_.shape == (200, 2)
    assert "converged after" in model._repr_html_()


def test_the_best_of_its_restarts_is_kept():
    ends = [
        best_run(partial(gustafson_kessel, X, m=2), [start], 1000).last.objective
        for start in starting_centers(X, 5, random_state=0)
    ]
    assert min(ends) < 0.99 * ends[0]
    assert_allclose(GustafsonKessel(5, max_iter=1000).fit(X).objective_, min(ends))


def test_its_steps_replay_a_history_that_falls(model):
    states = list(model.steps(X))
    assert_array_equal([state.objective for state in states], model.objective_history_)
    assert_array_equal(states[-1].centers, model.cluster_centers_)
    assert np.diff(model.objective_history_).max() < 1e-9


def test_a_run_that_is_cut_short_is_reported():
    with pytest.warns(ConvergenceWarning):
        model = GustafsonKessel(max_iter=2).fit(X)
    assert model.n_iter_ == 2 and not model.converged_


def test_it_predicts_by_its_own_costs(model):
    assert_array_equal(model.predict(X), model.labels_)
    assert model.predict([[20, 10], [-20, -8]]).tolist() == model.labels_[:2].tolist()


def test_its_input_is_checked():
    frame = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(NotFittedError):
        GustafsonKessel().predict(X)
    with refused("same order"):
        GustafsonKessel(n_init=1).fit(frame).predict(frame[["b", "a"]])
    with refused("missing", "row 1"):
        GustafsonKessel().fit([[0, 1], [np.nan, 2]])


def test_it_can_be_pickled_cloned_and_piped(model):
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.labels_)
    copy = clone(model)
    assert copy.get_params() == model.get_params() and not hasattr(copy, "labels_")
    assert_array_equal(copy.fit_predict(X), model.labels_)
    pipeline = make_pipeline(StandardScaler(), clone(model)).fit(X)
    assert adjusted_rand_score(STREAKS, pipeline.predict(X)) == 1


def test_its_ellipses_are_drawn_from_the_model_or_from_a_state(model):
    for source in (model, list(model.steps(X))[-1]):
        ax = plot.ellipses(source, X)
        assert_array_equal(ax.collections[1].get_offsets(), X[model.labels_ == 1])
        for c, F in enumerate(model.covariances_):
            Z = ax.lines[2 * c + 1].get_xydata() - model.cluster_centers_[c]
            assert_allclose(np.sum(Z @ np.linalg.inv(F) * Z, axis=1), 2**2)


def test_its_history_and_its_memberships_are_drawn(model):
    curve = plot.convergence(model).lines[0].get_ydata()
    assert_array_equal(curve, model.objective_history_)
    ax = plot.memberships(X, model.memberships_, model.cluster_centers_)
    assert_array_equal(ax.collections[0].get_offsets(), X[model.labels_ == 0])
    ax = plot.membership_contours(model, X, levels=[0.8])
    lines = next(each for each in ax.collections if isinstance(each, ContourSet))
    places = lines.get_paths()[0].vertices
    assert_allclose(model.predict_proba(places)[:, 0], 0.8, atol=1e-2)


def test_its_regions_follow_its_costs(model):
    image = plot.decision_regions(model, X).images[0]
    (left, right, bottom, top), shades = image.get_extent(), image.get_array()
    places = len(shades) * (X - [left, bottom]) / [right - left, top - bottom]
    columns, rows = places.astype(int).T
    colors = [to_rgb(plot.COLORS[c]) for c in model.labels_]
    assert_allclose(shades[rows, columns, :3], colors)


def test_the_example_on_the_api_page_runs():
    page = (ROOT / "book/api/core.md").read_text("utf-8")
    names = {"__name__": __name__}
    exec(page.split("```python")[1].split("```")[0], names)
    assert names["KMedians"](1).fit([[0], [1], [9]]).cluster_centers_ == 1


def test_a_state_may_be_a_named_tuple():
    class Mean(Clusterer):
        def run(self, X):
            state = namedtuple("State", "centers labels objective")
            return best_run(lambda V: [state(V, np.zeros(len(X), int), 0)], [X[:1]])

    assert Mean().fit([[4], [6]]).cluster_centers_ == 4
