import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import eigh
from scipy.sparse import csr_matrix, issparse
from sklearn import cluster
from sklearn.neighbors import kneighbors_graph

from clusterlib import SpectralClustering
from clusterlib.datasets import make_blobs, make_circles, make_moons
from clusterlib.metrics import adjusted_rand_score
from clusterlib.spectral import (
    gaussian_graph,
    laplacian,
    laplacian_spectrum,
    neighbor_graph,
)
from tests.common import assert_same_partition, refused

X, GROUPS = make_blobs(400, centers=[[0, 0], [5, 0], [0, 5]], random_state=0)
RNG = np.random.default_rng(0)
CUBE = np.indices([2] * 9).reshape(9, -1).T  # one eigenvalue comes nine times
GRAPHS = {
    "small": neighbor_graph(X[:50]),
    "long": neighbor_graph(RNG.random((900, 2)) * [9, 1]),
    "short": neighbor_graph(RNG.normal(size=(700, 9))),
    "a cube, dense": gaussian_graph(CUBE),
    "a cube, sparse": csr_matrix(abs(CUBE[:, None] - CUBE).sum(axis=2) == 1) * 1.0,
    "dense": gaussian_graph(X, 0.5),
    "in pieces": neighbor_graph(np.vstack([X, X + 99, X[:20] - 99])),
    "a ring, whose eigenvalues come in pairs": neighbor_graph(
        make_circles([500, 9], factor=0)[0], 3
    ),
}


def test_the_neighbour_graph_is_scikit_learns():
    lists = kneighbors_graph(X, 10, include_self=True).toarray() - np.eye(len(X))
    assert_array_equal(neighbor_graph(X).toarray(), (lists + lists.T) / 2)


@pytest.fixture(params=["eigh", "Lanczos"])
def solver(request, monkeypatch):
    monkeypatch.setattr(laplacian, "is_small", lambda W: request.param == "eigh")


def test_a_large_table_gets_the_same_graph_and_clusters():
    X, y = make_blobs(1500, centers=[[0, 0], [7, 0], [0, 7]], random_state=0)
    lists = kneighbors_graph(X, 10, include_self=True).toarray() - np.eye(len(X))
    assert_array_equal(neighbor_graph(X).toarray(), (lists + lists.T) / 2)
    for options in ({}, {"affinity": "rbf", "gamma": 0.5}):
        labels = SpectralClustering(3, random_state=0, **options).fit_predict(X)
        assert adjusted_rand_score(y, labels) > 0.99


@pytest.mark.parametrize("name", GRAPHS)
def test_every_solver_agrees_with_a_dense_one(name, solver):
    values, Y = laplacian_spectrum(GRAPHS[name], 7)
    W = GRAPHS[name].toarray() if issparse(GRAPHS[name]) else GRAPHS[name]
    degrees = np.diag(W.sum(axis=1))
    assert_allclose(values, eigh(degrees - W, degrees)[0][:7], atol=1e-8)
    assert_allclose((degrees - W) @ Y, degrees @ Y * values, atol=1e-7)
    assert np.linalg.matrix_rank(Y) == 7


@pytest.mark.parametrize(
    "options", [{"affinity": "nearest_neighbors"}, {"affinity": "rbf", "gamma": 0.5}]
)
def test_it_finds_scikit_learns_partition_also_from_a_precomputed_graph(options):
    ours = SpectralClustering(3, random_state=0, **options).fit(X)
    theirs = cluster.SpectralClustering(3, random_state=0, **options).fit_predict(X)
    assert_same_partition(ours.labels_, theirs)
    for W in (ours.affinity_matrix_ * 1e-200, csr_matrix(ours.affinity_matrix_)):
        assert_array_equal(
            SpectralClustering(3, "precomputed").fit_predict(W), ours.labels_
        )


@pytest.mark.parametrize("affinity", ["nearest_neighbors", "rbf"])
def test_the_defaults_find_moons_and_rings(affinity):
    for X, y in [
        make_moons(400, noise=0.04, random_state=0),
        make_circles(400, noise=0.04, factor=0.4, random_state=0),
    ]:
        assert_same_partition(SpectralClustering(2, affinity).fit_predict(X), y)


def test_a_graph_in_too_many_components_is_joined_with_a_warning():
    X, y = make_blobs(
        [30, 20, 15, 12], centers=[[0], [30], [200], [240]], random_state=0
    )
    with pytest.warns(UserWarning, match="4 components.*closest"):
        assert_same_partition(SpectralClustering(2).fit_predict(X), y // 2)
    with pytest.warns(UserWarning, match="4 components.*smallest"):
        labels = SpectralClustering(2, "precomputed").fit_predict(neighbor_graph(X))
    assert_same_partition(labels, y == 0)


def test_a_point_with_no_edges_is_a_cluster():
    far = np.vstack([X, [1e6, 0]])
    labels = SpectralClustering(4, "rbf", gamma=0.5, random_state=0).fit_predict(far)
    assert (
        np.sort(np.bincount(labels))[0] == 1 and np.sort(np.bincount(labels))[1] > 120
    )


def test_equal_rows_stay_together_and_do_not_break_the_graph():
    model = SpectralClustering(3, random_state=0)
    assert_array_equal(
        model.fit_predict(X.repeat(12, 0)), model.fit_predict(X).repeat(12)
    )


def test_many_copies_of_one_row_are_a_cluster():
    labels = SpectralClustering(4, random_state=0).fit_predict([*X, *[[20, 20]] * 200])
    assert adjusted_rand_score([*GROUPS, *[3] * 200], labels) > 0.95


def test_gamma_needs_the_gaussian_graph():
    with refused("affinity='rbf'"):
        SpectralClustering(gamma=1).fit(X)


@pytest.mark.parametrize("form", [np.array, csr_matrix])
@pytest.mark.parametrize(
    ("W", "phrases"),
    [
        ([[0, 1], [2, 0]], ["not symmetric", "X[0, 1] = 1"]),
        ([[0, -1], [-1, 0]], ["X[0, 1] = -1"]),
        ([[0, 1]], ["shape (1, 2)"]),
        ([[0, np.nan], [np.nan, 0]], ["NaN"]),
        ([[1]], ["n_clusters=2"]),
    ],
)
def test_a_bad_graph_is_refused(form, W, phrases):
    with refused(*phrases):
        SpectralClustering(2, "precomputed").fit(form(W))


@pytest.mark.parametrize("gamma", [300, 1000])
def test_a_graph_that_nearly_falls_apart_does_not_stall_the_solver(gamma, solver):
    points = np.random.default_rng(0).normal(size=(400, 2))
    with pytest.warns(UserWarning, match="components"):
        labels = SpectralClustering(2, "rbf", gamma=gamma).fit_predict(points)
    assert set(labels) == {0, 1}
    W = gaussian_graph(points, gamma)
    W = W + 1e-25 * (1 - np.eye(400))  # in one piece, if barely
    scales = W.sum(axis=1) ** -0.5
    expected = np.linalg.eigvalsh(np.eye(400) - W * scales * scales[:, None])[:5]
    for form in (np.array, csr_matrix):
        assert_allclose(laplacian_spectrum(form(W), 5)[0], expected, atol=1e-12)
