import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist
from sklearn.manifold import ClassicalMDS

from clusterlib.embedding import classical_mds
from tests.common import B, labelled_tables, refused


def ring(n):
    steps = abs(np.arange(n)[:, None] - np.arange(n))
    return np.minimum(steps, n - steps)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("shape", [(50, 5), (8, 30), (600, 5), (1100, 5)])
def test_agrees_with_scikit_learn(shape, metric):
    X = np.random.default_rng(0).normal(size=shape)
    expected = ClassicalMDS(3, metric=metric).fit_transform(X)
    assert_allclose(classical_mds(X, 3, metric), expected, atol=1e-8)
    assert_allclose(classical_mds(X * 1e-40, 3, metric) * 1e40, expected, atol=1e-8)


@given(labelled_tables())
def test_both_routes_keep_every_distance_in_full_dimension(table):
    X = table[0]
    for Y in (classical_mds(X, 10), classical_mds(cdist(X, X), 10, "precomputed")):
        assert Y.shape == (len(X), 10)
        assert_allclose(pdist(Y), pdist(X), atol=1e-6)


@pytest.mark.parametrize("d", [2, 9])
def test_a_triangle_far_from_the_origin(d):
    triangle = np.pad([[0, 0], [3, 0], [0, 4]], [(0, 0), (0, d - 2)]) + 1e9
    assert_allclose(pdist(classical_mds(triangle)), [3, 4, 5])


def test_distances_that_no_points_have():
    Y = classical_mds(ring(5), 4, "precomputed")
    assert np.isfinite(Y).all()
    assert_allclose(Y[:, 2:], 0, atol=1e-6)
    assert_allclose(np.linalg.norm(Y, axis=1), np.linalg.norm(Y[0]))


def test_a_repeated_eigenvalue_of_a_large_matrix():
    radii = np.linalg.norm(classical_mds(ring(1100), 2, "precomputed"), axis=1)
    assert_allclose(radii, radii[0])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_identical_points(metric):
    assert not classical_mds(np.full((1100, 3), 0.1), 2, metric).any()


def test_size():
    X = np.random.default_rng(0).normal(size=(200_000, 3))
    assert classical_mds(X).shape == (200_000, 2)
    with refused("320.0 GB", "metric='euclidean'"):
        classical_mds(X, metric="manhattan")
    with refused("n_components=7", "6 point"):
        classical_mds(B, 7)


@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_extreme_distances(unit):
    Y = classical_mds(B[:5] * unit, 1, "sqeuclidean")
    assert_allclose(Y / unit**2, classical_mds(B[:5], 1, "sqeuclidean"))
