import numpy as np
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy

from clusterlib import AgglomerativeClustering, plot
from clusterlib.hierarchical import linkage
from tests.common import refused

X = np.random.default_rng(0).normal(size=(25, 2))


def names(ax):
    return [text.get_text() for text in ax.get_xticklabels()]


@pytest.mark.parametrize("method", ["ward", "centroid"])
@pytest.mark.parametrize("leaves", [25, 8])
def test_the_dendrogram_has_scipys_layout(method, leaves):
    Z = linkage(X, method)
    ax = plot.dendrogram(Z, max_leaves=leaves)
    theirs = hierarchy.dendrogram(Z, leaves, "lastp", no_plot=True)
    assert names(ax) == theirs["ivl"]
    corners = np.stack(
        [(np.array(theirs["icoord"]) - 5) / 10, theirs["dcoord"]], axis=2
    )
    ours = np.array(ax.collections[0].get_segments())[: 2 * (leaves - 1)]
    assert_allclose(*(sorted(c.reshape(-1, 2).tolist()) for c in (ours, corners)))


def test_each_leaf_has_its_clusters_colour_and_the_line_is_at_the_cut():
    model = AgglomerativeClustering(4).fit(X)
    ax = plot.dendrogram(model)
    lines, rows = ax.collections[0], np.array(names(ax), dtype=int)
    colors = [to_hex(color).upper() for color in lines.get_colors()]
    for ((x, y), _), color in zip(lines.get_segments(), colors, strict=True):
        assert y > 0 or color == plot.COLORS[model.labels_[rows[int(x)]]]
    assert (
        colors.count("#AAAAAA") == 3 + 2
    )  # three spans, and the legs of the lower two
    assert model.distances_[-4] < ax.lines[0].get_ydata()[0] < model.distances_[-3]


def test_a_deep_tree_is_drawn_whole_or_truncated():
    Z = linkage(np.arange(1500)[:, None] ** 2, "single")
    whole, top = plot.dendrogram(Z, 3, max_leaves=None), plot.dendrogram(Z)
    whole.figure.canvas.draw()
    assert len(whole.collections[0].get_segments()) == 3 * 1499
    assert len(names(top)) == 30 and "(1471)" in names(top)


def test_one_point_and_identical_points():
    assert names(plot.dendrogram(linkage([[0]]))) == ["0"]
    assert plot.dendrogram(linkage(np.ones((3, 1))), 2).get_ylim() == (0, 1.05)


def test_names_stay_text():
    typed = ["$a_$", "<b>"]
    tree, table = plot.panels(2)
    plot.dendrogram(linkage([[0], [1]]), names=typed, ax=tree)
    plot.contingency(typed, typed, ax=table)
    tree.figure.canvas.draw()
    assert names(tree) == names(table) == typed


def test_the_heat_map_holds_the_counts():
    ax = plot.contingency(list("aaab"), [0, 0, 1, 2])
    assert_array_equal(ax.images[0].get_array(), [[2, 1, 0], [0, 0, 1]])
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("class", "cluster")
    large = plot.contingency(range(100), range(100))
    assert not large.texts and large.images[0].colorbar


def test_refusals():
    with refused("fitted"):
        plot.dendrogram(AgglomerativeClustering())
    with refused("names has 1 entries for 25"):
        plot.dendrogram(linkage(X), names=["a"])
    with refused("1,000 labels", "sparse=True"):
        plot.contingency(range(2000), range(2000))


def test_a_models_threshold_and_dates_are_drawn_as_given():
    model = AgglomerativeClustering(None, distance_threshold=1.5).fit(X)
    ax = plot.dendrogram(model, names=np.arange(25).astype("M8[D]").astype("M8[ns]"))
    assert ax.lines[0].get_ydata()[0] == 1.5
    assert all(name.startswith("1970-01-") for name in names(ax))


def test_tables_can_share_an_axis_whose_names_are_hidden():
    left, right = plot.panels(2, sharey=True)
    for ax in (left, right):
        plot.contingency(["a", "b"], [0, 1], ax=ax)
    assert [text.get_text() for text in left.get_yticklabels()] == ["a", "b"]
