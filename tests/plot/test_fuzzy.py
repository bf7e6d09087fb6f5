import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.contour import ContourSet
from numpy.testing import assert_allclose, assert_array_equal

from clusterlib import FuzzyCMeans, KMeans, ParzenDensity, plot
from tests.common import B, refused

X = np.array([[0.0, 0], [1, 0], [0, 1], [5, 4], [6, 4], [5, 5]])


def test_a_sure_point_has_its_clusters_colour_and_a_doubtful_one_is_small_and_grey():
    ax = plot.memberships(X[:3], [[1, 0], [0.5, 0.5], [0, 1]])
    first, second = (dots for dots in ax.collections if len(dots.get_offsets()))
    assert_allclose(first.get_facecolors()[:, :3], [to_rgb(plot.COLORS[0]), [0.6] * 3])
    assert_allclose(second.get_facecolors()[0, :3], to_rgb(plot.COLORS[1]))
    assert first.get_sizes()[0] > first.get_sizes()[1]


def test_possibilistic_memberships_fade_when_all_are_low_or_all_are_high():
    dots = plot.memberships(X[:4], [[1, 0], [0.5, 0], [0, 0], [1, 1]]).collections[0]
    blue, grey = np.array(to_rgb(plot.COLORS[0])), np.full(3, 0.6)
    assert_allclose(dots.get_facecolors()[:, :3], [blue, (blue + grey) / 2, grey, grey])
    assert plot.memberships(X[:2], [[1], [0.2]]).collections
    with refused("U[1, 0]", "0 to 1"):
        plot.memberships(X[:2], [[1, 0], [1.5, 0]])
    with refused("2 rows for 6 points"):
        plot.memberships(X, np.full((2, 6), 0.5))


def test_contours_lie_where_the_membership_has_their_level():
    model = FuzzyCMeans(2, random_state=0).fit(X)
    ax = plot.membership_contours(model, X, levels=[0.8])
    contours = [each for each in ax.collections if isinstance(each, ContourSet)]
    assert len(contours) == 2
    for c, lines in enumerate(contours):
        places = lines.get_paths()[0].vertices
        assert_allclose(model.predict_proba(places)[:, c], 0.8, atol=1e-3)
    with refused("no memberships"):
        plot.membership_contours(KMeans(2).fit(X), X)


def test_a_density_curve_is_the_models_and_covers_its_mass():
    model = ParzenDensity(3).fit(B)
    x, heights = plot.density(model, B).lines[0].get_data()
    assert_allclose(heights, np.exp(model.score_samples(x[:, None])))
    assert heights.sum() * (x[1] - x[0]) > 0.99


def test_an_outlier_does_not_hide_the_peak_between_grid_points():
    x = np.append(np.linspace(-2, 2, 200), 1e4)[:, None]
    heights = plot.density(ParzenDensity().fit(x), x).lines[0].get_ydata()
    assert_allclose(heights.max(), 0.25, rtol=0.02)


def test_a_density_needs_one_or_two_features():
    with refused("3 columns"):
        plot.density(ParzenDensity(1).fit(np.eye(3)), np.eye(3))


@pytest.mark.parametrize(
    ("clusters", "wrong", "legend"),
    [
        ([1, 1, 0, 0, 0, 0], [2], ["a", "b"]),
        ([7, 7, 7, 8, 9, 9], [3], ["a", "b", "cluster 8"]),
    ],
)
def test_errors_are_circled_after_matching(clusters, wrong, legend):
    ax = plot.errors(X, list("aaabbb"), clusters)
    assert_array_equal(ax.collections[-1].get_offsets(), X[wrong])
    assert [text.get_text() for text in ax.get_legend().get_texts()] == legend


def test_beta_must_be_square():
    with refused("shape (1, 2)"):
        plot.collaboration([[0, 1]])


def test_names_are_drawn_as_typed():
    frame = pd.DataFrame(X, columns=["$a_$", "<b>"])
    model = FuzzyCMeans(2, random_state=0).fit(frame)
    for ax in [
        plot.memberships(frame, model.memberships_),
        plot.membership_contours(model, frame),
        plot.density(ParzenDensity().fit(frame), frame),
        plot.errors(frame, ["$a_$"] * 6, model.labels_),
    ]:
        ax.figure.canvas.draw()
        assert (ax.get_xlabel(), ax.get_ylabel()) == ("$a_$", "<b>")
    ax = plot.collaboration(np.eye(2), site_names=frame.columns)
    ax.figure.canvas.draw()
    assert ax.get_xticklabels()[0].get_text() == "$a_$"
