import hdbscan
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.optimize import minimize
from scipy.sparse import coo_array
from scipy.spatial.distance import cdist, squareform
from sklearn import cluster
from sklearn.metrics.pairwise import haversine_distances

from clusterlib import (
    DBSCAN,
    HDBSCAN,
    ConvergenceWarning,
    KMedoids,
    MeanShift,
    ParzenDensity,
)
from clusterlib.datasets import make_blobs
from clusterlib.metrics import adjusted_rand_score, pairwise_distances
from tests.common import B, assert_same_partition, labelled_tables, refused

X, _ = make_blobs(200, centers=4, random_state=3)


def test_the_flat_window_finds_scikit_learns_peaks():
    ours, theirs = MeanShift(2).fit(X), cluster.MeanShift(bandwidth=2).fit(X)
    assert len(ours.cluster_centers_) == len(theirs.cluster_centers_)
    assert cdist(ours.cluster_centers_, theirs.cluster_centers_).min(1).max() < 0.2
    assert adjusted_rand_score(ours.labels_, theirs.labels_) > 0.95
    assert_array_equal(ours.predict(X), ours.labels_)


def test_the_gaussian_window_climbs_to_maxima_of_the_parzen_density():
    model, density = MeanShift(1, "gaussian", tol=1e-8), ParzenDensity(1).fit(X)
    heights = [density.score_samples(places) for places in model.steps(X)]
    assert np.all(np.diff(heights, axis=0) > -1e-12)
    for peak in model.fit(X).cluster_centers_:
        assert_allclose(
            minimize(lambda x: -density.score([x]), peak + 0.05).x, peak, atol=1e-4
        )


@pytest.mark.parametrize("model", [MeanShift(), MeanShift(kernel="gaussian"), DBSCAN()])
@pytest.mark.parametrize(("d", "k"), [(2, 2), (2, 9), (10, 5), (20, 3)])
def test_the_default_widths_find_few_groups_and_many(model, d, k):
    corners = np.zeros((k, d))
    corners[:, :2] = 12 * np.transpose(np.divmod(range(k), 3))
    X, groups = make_blobs(450, centers=corners, random_state=0)
    assert adjusted_rand_score(groups, model.fit_predict(X)) > 0.9


@pytest.mark.parametrize("kernel", ["flat", "gaussian"])
def test_mean_shift_on_awkward_tables(kernel):
    model = MeanShift(kernel=kernel)
    assert_array_equal(model.fit_predict([[7]] * 3), 0)
    assert_same_partition(model.fit_predict([[0]] * 4 + [[4]] * 3), [0] * 4 + [1] * 3)
    assert_array_equal(model.predict([[-1e9], [1e9]]), [0, 1])
    with pytest.warns(ConvergenceWarning):
        MeanShift(kernel=kernel, max_iter=1).fit(X)


def assert_is_dbscan(X, eps, min_samples, **options):
    ours = DBSCAN(eps, min_samples, **options).fit(X)
    theirs = cluster.DBSCAN(eps, min_samples=min_samples, **options).fit(X)
    core = theirs.core_sample_indices_
    assert_array_equal(ours.core_sample_indices_, core)
    assert_array_equal(ours.labels_[core], theirs.labels_[core])
    assert_array_equal(ours.labels_ == -1, theirs.labels_ == -1)
    return ours


@given(labelled_tables(), st.floats(0.2, 1.2), st.integers(1, 8))
def test_dbscan_is_scikit_learns_and_borders_join_the_nearest_core(table, eps, size):
    X = table[0]
    ours = assert_is_dbscan(X, eps * X.shape[1] ** 0.5, size)
    core, placed = ours.core_sample_indices_, ours.labels_ >= 0
    if len(core):
        nearest = core[cdist(X[placed], X[core]).argmin(axis=1)]
        assert_array_equal(ours.labels_[placed], ours.labels_[nearest])


@pytest.mark.parametrize("eps", [0.08, 0.15, 0.6, 3])
@pytest.mark.parametrize("size", [1, 2, 5, 20, 50])
@pytest.mark.parametrize(("n", "metric"), [(7000, "euclidean"), (1800, "manhattan")])
def test_dbscan_over_many_patches(eps, size, n, metric):
    assert_is_dbscan(
        make_blobs(n, centers=6, random_state=0)[0], eps, size, metric=metric
    )


@pytest.mark.parametrize("n", [6, 12, 24, 60])
def test_the_default_bandwidth_suits_small_tables(n):
    X, groups = make_blobs(n, centers=[[0, 0], [12, 0]], random_state=0)
    assert adjusted_rand_score(groups, MeanShift().fit_predict(X)) > 0.7


def test_the_defaults_cope_with_rounded_and_repeated_rows():
    X, groups = make_blobs(900, centers=[[0, 0], [12, 0], [24, 0]], random_state=0)
    assert adjusted_rand_score(groups, DBSCAN().fit_predict(X.round())) > 0.98
    for model in (DBSCAN(), MeanShift()):
        assert_same_partition(model.fit_predict(10 * groups[:, None]), groups)


def test_a_distance_of_eps_on_paper_is_within_eps():
    assert_array_equal(DBSCAN(0.1, 3).fit_predict(0.1 * np.arange(30)[:, None]), 0)


@pytest.mark.parametrize("n", [40, 2500])
@pytest.mark.parametrize("size", [1, 5, 20, 35])
def test_the_tree_is_single_linkage_on_mutual_reachability(n, size):
    X, _ = make_blobs(n, random_state=0)
    D = cdist(X, X)
    cores = np.sort(D)[:, size - 1]
    R = squareform(np.maximum(D, np.maximum.outer(cores, cores)), checks=False)
    ours = HDBSCAN(min_samples=size).fit(X).linkage_matrix_
    assert_allclose(hierarchy.cophenet(ours), hierarchy.cophenet(hierarchy.single(R)))


@pytest.mark.parametrize("method", ["eom", "leaf"])
@given(labelled_tables(), st.integers(2, 6))
def test_without_ties_hdbscan_is_scikit_learns(method, table, size):
    options = {
        "min_cluster_size": size,
        "min_samples": 1,
        "cluster_selection_method": method,
    }
    ours, theirs = (
        HDBSCAN(**options).fit(table[0]),
        cluster.HDBSCAN(copy=True, **options).fit(table[0]),
    )
    assert_same_partition(ours.labels_, theirs.labels_)
    assert_array_equal(ours.labels_ == -1, theirs.labels_ == -1)


def test_with_ties_hdbscan_is_close_to_scikit_learns_and_ignores_the_row_order():
    ours, theirs = HDBSCAN(10).fit(X), cluster.HDBSCAN(10, copy=True).fit(X)
    assert adjusted_rand_score(ours.labels_, theirs.labels_) > 0.95
    assert np.median(abs(ours.probabilities_ - theirs.probabilities_)) < 1e-9
    grid = X.round()
    assert_same_partition(
        HDBSCAN().fit_predict(grid), HDBSCAN().fit_predict(grid[::-1])[::-1]
    )


def test_stabilities_by_hand():
    model = HDBSCAN(2, 1).fit([[0], [1], [5], [7], [17]])
    assert_allclose(np.sort(model.condensed_tree_.stabilities()), [0.5, 1.1, 1.5])
    assert_array_equal(model.labels_, [0, 0, 1, 1, -1])


def test_duplicates_give_finite_levels():
    model = HDBSCAN(3).fit([[0]] * 4 + [[4]] * 3)
    assert_array_equal(model.labels_, [0] * 4 + [1] * 3)
    assert_array_equal(model.probabilities_, 1)
    assert_array_equal(HDBSCAN().fit_predict([[1]] * 9), -1)


@pytest.mark.parametrize(
    ("model", "phrases"),
    [
        (MeanShift(0), ["bandwidth must be positive"]),
        (MeanShift(kernel="box"), ["kernel", "'flat'"]),
        (DBSCAN(-1), ["eps must be"]),
        (DBSCAN(1, 7), ["min_samples=7", "6 sample"]),
        (DBSCAN(1, 2.5), ["min_samples must be a whole"]),
        (HDBSCAN(1), ["min_cluster_size must be at least 2"]),
        (HDBSCAN(7), ["min_cluster_size=7", "6 sample"]),
        (HDBSCAN(cluster_selection_method="x"), ["'eom'"]),
    ],
)
def test_bad_parameters_are_refused(model, phrases):
    with refused(*phrases):
        model.fit(B)


@pytest.mark.parametrize("n", [300, 3000])
@pytest.mark.parametrize(
    "steps", [[0.25], [0.5, 0.5], [1, 1], [1, 0.4], [0.5, 0.2, 0.85]]
)
def test_hdbscan_keeps_the_groups_of_rounded_data(n, steps):
    centers = np.array([[0, 0, 0], [10, 0, 0], [22, 10, 5]])[:, : len(steps)]
    points, groups = make_blobs(n, centers=centers, random_state=0)
    points = (points / steps).round() * steps
    labels = HDBSCAN().fit_predict(points)
    assert adjusted_rand_score(groups, labels) > 0.95
    assert_same_partition(HDBSCAN().fit_predict(points[::-1] / 7)[::-1], labels)


@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
def test_a_heap_of_copies_is_a_cluster_and_blurs_no_other(metric):
    centers, widths = [[0, 0], [1, 0], [20, 0]], [0.05, 0.05, 2]
    points, groups = make_blobs(
        [50, 50, 300], centers=centers, cluster_std=widths, random_state=0
    )
    points, groups = np.vstack([points, [[0, 30]] * 40]), np.append(groups, [3] * 40)
    table = cdist(points, points) if metric == "precomputed" else points
    assert_same_partition(HDBSCAN(15, metric=metric).fit_predict(table), groups)


@pytest.mark.parametrize("size", [5, 25, 40])
def test_rounded_groups_survive_any_least_size(size):
    points, groups = make_blobs(900, centers=[[0, 0], [10, 0], [20, 0]], random_state=0)
    assert adjusted_rand_score(groups, HDBSCAN(size).fit_predict(points.round())) > 0.95


@pytest.mark.parametrize("places", [np.c_[:11], np.eye(16), X[:30]])
def test_without_epsilon_each_repeated_row_is_a_cluster(places):
    copies = np.arange(30 * len(places)) // 30
    model = HDBSCAN(cluster_selection_epsilon=0)
    assert_same_partition(model.fit_predict(places[copies]), copies)


def assert_is_hdbscan(X, size, **options):
    """With min_samples=1 no heights tie, so the two must agree exactly."""
    ours = HDBSCAN(size, 1, **options).fit_predict(X)
    theirs = cluster.HDBSCAN(size, 1, copy=True, **options).fit_predict(X)
    assert_same_partition(ours, theirs)
    assert_array_equal(ours == -1, theirs == -1)


@pytest.mark.parametrize("method", ["eom", "leaf"])
@pytest.mark.parametrize("epsilon", [0.3, 0.5, 0.8, 1.2])
def test_the_selection_epsilon_is_the_hdbscan_packages(method, epsilon):
    # scikit-learn's own code for it fails under NumPy 2.4.
    options = {"cluster_selection_epsilon": epsilon, "cluster_selection_method": method}
    theirs = hdbscan.HDBSCAN(3, 1, algorithm="generic", **options).fit_predict(X)
    ours = HDBSCAN(3, 1, **options).fit_predict(X)
    assert_same_partition(ours, theirs)
    assert_array_equal(ours == -1, theirs == -1)


@pytest.mark.parametrize("epsilon", [0.0, 1.5])
@pytest.mark.parametrize("seed", range(4))
def test_a_single_cluster_is_scikit_learns(epsilon, seed):
    points = np.vstack([np.random.default_rng(seed).normal(size=(100, 2)), [[30, 30]]])
    options = {"allow_single_cluster": True, "cluster_selection_epsilon": epsilon}
    assert_is_hdbscan(points, 10, **options)
    labels = HDBSCAN(10, **options).fit_predict(points)
    assert labels.max() == 0 and labels[-1] == -1


def test_haversine_joins_places_across_longitude_180():
    rng = np.random.default_rng(0)
    degrees = rng.normal(np.repeat([[-17, 180], [50, 10]], 700, axis=0))
    degrees[:, 1] = (degrees[:, 1] + 180) % 360 - 180
    places, options = np.radians(degrees), {"metric": "haversine"}
    assert assert_is_dbscan(places, 0.02, 5, **options).labels_.max() == 1
    assert_is_dbscan(places, 0.002, 5, **options)
    assert_is_hdbscan(places[::5], 10, **options)
    assert DBSCAN(**options).fit_predict(places).max() == 1
    assert_allclose(
        pairwise_distances(places, **options), haversine_distances(places), atol=1e-9
    )
    with refused("radians", "column 0, row 0"):
        DBSCAN(**options).fit(degrees)
    with refused("two columns"):
        DBSCAN(**options).fit(B)


@pytest.mark.parametrize("model", [DBSCAN(0.5, 2), HDBSCAN(2), KMedoids(2)])
def test_sparse_distances_are_refused_without_harmful_advice(model):
    D = coo_array(([0.4, 0.4, 0.3, 0.3], ([1, 2, 3, 4], [2, 1, 4, 3])), shape=(5, 5))
    with refused("sparse", "not zeros") as error:
        model.set_params(metric="precomputed").fit(D.tocsr())
    assert "toarray" not in str(error.value)
