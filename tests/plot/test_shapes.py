import numpy as np
import pytest
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import mixture

from clusterlib import DBSCAN, HDBSCAN, GaussianMixture, KMeans, cluster_profile, plot
from clusterlib.datasets import make_blobs
from clusterlib.spectral import neighbor_graph
from tests.common import refused

X, _ = make_blobs(150, random_state=1)
LABELS = [-1, 0, 0, 1, -1]


def texts(each):
    return [text.get_text() for text in each]


def test_noise_is_named_and_takes_no_clusters_colour():
    ax = plot.clusters(X[:5], LABELS)
    assert texts(ax.get_legend().get_texts()) == ["0", "1", "noise"]
    assert_allclose(ax.collections[0].get_facecolors()[0, :3], to_rgb(plot.COLORS[0]))
    assert_array_equal(ax.collections[2].get_offsets(), X[[0, 4]])
    lightness = np.mean([to_rgb(color) for color in plot.COLORS], axis=1)
    assert ax.collections[2].get_edgecolors()[0, :3].mean() < lightness.min() - 0.2
    assert texts(plot.silhouettes([0] * 5, LABELS).get_yticklabels())[-1] == "noise"
    assert "noise" in texts(plot.contingency(LABELS, LABELS).get_xticklabels())
    assert plot.errors(X[:5], list("baabb"), LABELS).get_title() == "2 of 5 wrong"
    table = cluster_profile(X[:5], LABELS)
    assert [row[:2] for row in table.rows] == [(0, 2), (1, 1), ("noise", 2)]
    assert "noise" in DBSCAN(0.5).fit(X)._repr_html_()
    assert texts(plot.clusters(X[:2], [-1, -1]).get_legend().get_texts()) == ["noise"]


@pytest.mark.parametrize("kind", [GaussianMixture, mixture.GaussianMixture])
@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
def test_the_density_is_level_along_an_ellipse(kind, shape):
    assert len(plot.ellipses(kind(2, covariance_type=shape).fit(X), X).lines) == 4
    model = kind(1, covariance_type=shape).fit(X)
    for radius, line in enumerate(plot.ellipses(model, X).lines, 1):
        drop = model.score(model.means_) - model.score_samples(line.get_xydata())
        assert_allclose(drop, radius**2 / 2)


def test_an_icicles_area_is_its_stability():
    model = HDBSCAN(8).fit(X)
    areas = []
    for icicle in plot.condensed_tree(model).collections[1].get_paths():
        x, y = icicle.vertices.T
        areas.append(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)
    assert_allclose(areas, 0.9 * model.condensed_tree_.stabilities())


def test_the_core_points_lie_below_the_line_of_eps():
    curve = plot.k_distances(X, eps=0.6).lines[0].get_ydata()
    assert np.sum(curve <= 0.6) == len(DBSCAN(0.6).fit(X).core_sample_indices_)
    with refused("min_samples=5", "only 3"):
        plot.k_distances(X[:3])


def test_each_edge_is_drawn_once_from_a_dense_or_sparse_graph():
    W = neighbor_graph(X)
    for form in (W, W.toarray()):
        assert len(plot.graph(X, form).collections[-1].get_segments()) == W.nnz / 2
    with refused("150 rows for 9 points"):
        plot.graph(X[:9], W)
    with refused("at most 200,000"):
        plot.graph(np.zeros((700, 2)), np.ones((700, 700)))


def test_the_wrong_kind_of_model_is_refused():
    with refused("no covariances"):
        plot.ellipses(KMeans(2).fit(X), X)
    with refused("fitted HDBSCAN"):
        plot.condensed_tree(HDBSCAN())
