from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist, squareform

from clusterlib.datasets import make_blobs
from clusterlib.fast import threads
from clusterlib.fast.distances import LargeDistances
from clusterlib.hierarchical import agglomerative, linkage
from clusterlib.hierarchical.closest_pair import Clusters, merge_closest_pairs
from clusterlib.hierarchical.reciprocal import ManyClusters, follow_chain
from clusterlib.hierarchical.rules import RULES, SQUARED
from clusterlib.hierarchical.spanning_tree import prim
from clusterlib.hierarchical.tree import build_tree
from clusterlib.hierarchical.ward import WardClusters
from tests.common import B, labelled_tables, refused

each_linkage = pytest.mark.parametrize("method", RULES)
FAST = ["single", "complete", "average", "weighted", "ward"]
AWKWARD = {
    "identical": lambda n: np.full((n, 2), 0.1),
    "duplicates": lambda n: np.random.default_rng(0).integers(0, 4, (n, 2)) / 10,
    "line": lambda n: np.arange(n)[:, None] / 10,
    "chain": lambda n: np.arange(n)[::-1, None] ** 2.0,
    "grid": lambda n: np.column_stack(np.divmod(np.arange(n), 20)) * 1.0,
    "binary": lambda n: np.random.default_rng(0).integers(0, 2, (n, 9)) * 1.0,
    "equidistant": lambda n: np.eye(n),
}
awkward = pytest.mark.parametrize("name", AWKWARD)


@pytest.fixture(params=["plain", "fast"])
def both_routes(request, monkeypatch):
    """Run a test with the chapter's algorithm, and with those for large tables."""
    monkeypatch.setattr(agglomerative, "is_small", lambda X: request.param == "plain")


def matrix_clusters(X, method):
    D = cdist(X, X, "sqeuclidean" if method in SQUARED else "euclidean")
    return Clusters(D, RULES[method])


def as_tree(merges, X, method, sort=False):
    Z = build_tree(merges, len(X), sort=sort)
    Z[:, 2] **= 0.5 if method in SQUARED else 1
    return Z


def textbook(X, method):
    return as_tree(merge_closest_pairs(matrix_clusters(X, method)), X, method)


def assert_each_merge_is_a_closest_pair(Z, X, method):
    """Replay the tree on a plain matrix. Under ties, more than one tree is right."""
    assert hierarchy.is_valid_linkage(Z)
    power = 2 if method in SQUARED else 1
    D, sizes, place = cdist(X, X) ** power, np.ones(len(X)), list(range(len(X)))
    np.fill_diagonal(D, np.nan)
    for left, right, height, size in Z:
        a, b = place[int(left)], place[int(right)]
        assert_allclose([D[a, b], np.nanmin(D)], height**power, rtol=1e-9, atol=1e-15)
        D[a] = D[:, a] = RULES[method](D[a], D[b], D[a, b], sizes[a], sizes[b], sizes)
        D[b] = D[:, b] = np.nan
        sizes[a] += sizes[b]
        place.append(a)
        assert sizes[a] == size


@each_linkage
@given(labelled_tables())
def test_agrees_with_scipy_and_with_the_textbook_rule(method, table):
    X = table[0]
    X.flags.writeable = False
    Z = linkage(X, method)
    assert_allclose(Z, hierarchy.linkage(X, method))
    assert_allclose(Z, textbook(X, method))


@each_linkage
@pytest.mark.parametrize("d", [1, 2, 3, 40])
def test_large_enough_for_trees_blocks_and_threads(method, d):
    X, _ = make_blobs(
        1500, d, centers=5, cluster_std=[0.01, 0.3, 1, 1, 4], random_state=0
    )
    assert_allclose(linkage(X, method), hierarchy.linkage(X, method), rtol=1e-6)


@pytest.mark.parametrize("method", FAST)
@pytest.mark.usefixtures("both_routes")
def test_any_block_size_gives_the_same_tree(method, monkeypatch):
    X = np.random.default_rng(0).normal(size=(400, 5))
    monkeypatch.setattr(threads, "BLOCK_CELLS", 64)
    assert_allclose(linkage(X, method), hierarchy.linkage(X, method))


@given(labelled_tables())
def test_the_chain_and_prim_alone_equal_the_textbook_rule(table):
    X = table[0]
    for method in FAST:
        merges = follow_chain(matrix_clusters(X, method))
        assert_allclose(as_tree(merges, X, method, sort=True), textbook(X, method))
    edges = prim(cdist(X, X))
    assert_allclose(as_tree(edges, X, "single", sort=True), textbook(X, "single"))


@each_linkage
@awkward
@pytest.mark.usefixtures("both_routes")
def test_ties_duplicates_and_chains(method, name):
    X = AWKWARD[name](320)
    assert_each_merge_is_a_closest_pair(linkage(X, method), X, method)


@awkward
@pytest.mark.usefixtures("both_routes")
def test_the_tie_rule_where_no_rounding_interferes(name):
    X = np.round(AWKWARD[name](60) * 10)
    D, groups, expected = cdist(X, X), {i: [i] for i in range(60)}, []
    while len(groups) > 1:
        height, _, _, a, b = min(
            (D[np.ix_(A, B)].max(), *sorted([min(A), min(B)]), a, b)
            for (a, A), (b, B) in combinations(groups.items(), 2)
        )
        groups[60 + len(expected)] = merged = groups.pop(a) + groups.pop(b)
        expected.append([a, b, height, len(merged)])
    assert_allclose(textbook(X, "complete"), expected)
    assert_allclose(linkage(X, "complete"), expected)
    joins = [
        hierarchy.cophenet(Z) for Z in (linkage(X, "single"), textbook(X, "single"))
    ]
    assert_allclose(*joins)


@pytest.mark.parametrize("method", ["single", "average", "ward"])
@awkward
@pytest.mark.usefixtures("both_routes")
def test_the_distances_read_stay_quadratic(method, name, monkeypatch):
    read = []

    def count(owner, function, cells):
        original = getattr(owner, function)

        def counted(*arguments):
            read.append(cells(*arguments))
            return original(*arguments)

        monkeypatch.setattr(owner, function, counted)

    count(ManyClusters, "nearest", lambda self: len(self.sizes) ** 2)
    count(WardClusters, "search_everywhere", lambda s, rows: len(rows) * len(s.sizes))
    count(Clusters, "distances", lambda self, a: len(self.sizes))
    count(LargeDistances, "nearest", lambda self, a, b: len(a) * len(b))
    linkage(AWKWARD[name](500), method)
    assert sum(read) < 12 * 500**2


@pytest.mark.parametrize("method", FAST[:4])
@pytest.mark.parametrize(
    "metric", ["cityblock", "cosine", "sqeuclidean", "mahalanobis"]
)
@pytest.mark.usefixtures("both_routes")
def test_any_metric_a_callable_or_precomputed(method, metric):
    X = np.random.default_rng(0).normal(size=(70, 3))
    expected, D = (
        hierarchy.linkage(X, method, metric),
        squareform(pdist(X, metric)),
    )
    D.flags.writeable = False
    assert_allclose(linkage(X, method, metric), expected)
    assert_allclose(linkage(D, method, "precomputed"), expected)
    by_row = linkage(np.c_[:70], method, lambda i, j: D[int(i[0]), int(j[0])])
    assert_allclose(by_row, expected)


@each_linkage
@pytest.mark.usefixtures("both_routes")
def test_far_huge_and_tiny(method):
    X = np.random.default_rng(0).integers(0, 10**6, (400, 7)) * 1.0
    Z = linkage(X, method)
    assert_allclose(linkage(X + 1e15, method), Z)
    for unit in (1e-90, 1e90):
        assert_allclose(linkage(X * unit, method), Z * [1, 1, unit, 1])
    X[200:] += 1e12
    assert_allclose(linkage(X, method), hierarchy.linkage(X, method))


@each_linkage
@pytest.mark.usefixtures("both_routes")
def test_one_point_and_two(method):
    assert linkage([[3]], method).shape == (0, 4)
    assert_array_equal(linkage([[3], [5]], method), [[0, 1, 2, 2]])


def test_wards_heights_add_up_to_the_scatter_past_the_matrix_limit():
    X = np.random.default_rng(0).normal(size=(30_000, 2)).round(2)
    assert_allclose(np.sum(linkage(X)[:, 2] ** 2) / 2, len(X) * X.var(axis=0).sum())
    assert hierarchy.is_valid_linkage(linkage(X, "single"))


@pytest.mark.parametrize("method", sorted(SQUARED))
@pytest.mark.parametrize("metric", ["manhattan", "precomputed", np.dot])
def test_means_need_euclidean_points(method, metric):
    with refused(method, "metric='euclidean'"):
        linkage(B, method, metric)


def test_refusals():
    with refused("average linkage", "320.0 GB", "Ward"):
        linkage(np.zeros((200_000, 2)), "average")
    with refused("1-D", "reshape"):
        linkage(pdist(B))
    with refused("linkage must be one of", "'ward'"):
        linkage(B, "Ward")
    with refused("method='ward'", "['linkage']"):
        linkage(B, linkage="average")


@each_linkage
@pytest.mark.usefixtures("both_routes")
def test_small_values_among_many_huge_ones(method):
    X = np.c_[[0, 1e-5, 3e-5, 1e20, 1e20, 1e20, 1e20]]
    assert_allclose(linkage(X, method)[:, 2], hierarchy.linkage(X, method)[:, 2])
