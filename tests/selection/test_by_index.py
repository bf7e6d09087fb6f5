from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn import cluster
from sklearn import metrics as sk

from clusterlib import KMeans, KMedoids, metrics
from clusterlib.core import Clusterer, best_run, starting_centers
from clusterlib.datasets import fourteen_points, load_iris, make_blobs
from clusterlib.metrics import (
    davies_bouldin_score,
    pairwise_distances,
    silhouette_score,
)
from clusterlib.preprocessing import minmax_scale
from clusterlib.selection import choose_k, gap_statistic, silhouette_sweep, stability
from tests.common import B, refused

HOUSES = fourteen_points()


@pytest.mark.parametrize("n", [900, 1100])
@pytest.mark.parametrize("ks", [range(2, 11), range(2, 25)])
def test_sweep_agrees_with_scikit_learn(ks, n):
    rng = np.random.default_rng(0)
    X, labelings = rng.normal(size=(n, 5)), [rng.integers(k, size=n) for k in ks]
    expected = [sk.silhouette_score(X, labels, metric="l1") for labels in labelings]
    assert_allclose(silhouette_sweep(X, iter(labelings), metric="l1"), expected)


def test_sweep_names_the_bad_labeling():
    with refused("labelings[1] has 1 cluster"):
        silhouette_sweep(B, [[0, 0, 0, 1, 1, 1], [0] * 6])
    with refused("empty"):
        silhouette_sweep(B, [])


def test_the_fourteen_points():
    choice = choose_k(
        HOUSES, [5, 4, 3, 2], estimator=KMeans(n_init=100), random_state=0
    )
    assert choice.scores.round(4).tolist() == [0.4711, 0.7215, 0.6444, 0.5548]
    assert choice.best_k == 3 and choice.models[3].inertia_ == pytest.approx(15.95)
    assert "Chosen: k = 3</p>" in choice._repr_html_()
    assert "the largest tried" in repr(choose_k(HOUSES, [2, 3], random_state=0))


def test_iris_with_thirty_single_starts():
    X = minmax_scale(load_iris().data)
    single = KMeans(init="random", n_init=1)
    runs = [
        choose_k(X, range(2, 9), estimator=single, random_state=s) for s in range(30)
    ]
    means = np.mean([run.scores for run in runs], axis=0)
    assert round(means[0], 3) == 0.630
    assert_allclose(means[1:], [0.50, 0.42, 0.39, 0.36, 0.34, 0.33], atol=0.025)


@pytest.mark.parametrize(
    "index",
    [metrics.calinski_harabasz_score, metrics.davies_bouldin_score, metrics.dunn_index],
)
def test_other_indices_in_their_own_direction(index):
    assert choose_k(HOUSES, range(2, 6), index=index, random_state=0).best_k == 3


@pytest.mark.parametrize("sweep", [choose_k, gap_statistic, stability])
def test_any_estimator_with_n_clusters_is_copied(sweep):
    ward = cluster.AgglomerativeClustering(n_clusters=7)
    assert sweep(HOUSES, [2, 3, 4], estimator=ward, random_state=0).best_k == 3
    assert ward.n_clusters == 7 and not hasattr(ward, "labels_")


@pytest.mark.parametrize("sweep", [choose_k, gap_statistic, stability])
def test_default_candidates_fit_a_small_table(sweep):
    assert sweep(B, estimator=KMeans(n_init=1), random_state=0).k_values[-1] == 5


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ({"k_values": [1, 2]}, "at least 2"),
        ({"k_values": []}, "empty"),
        ({"k_values": 5}, "range(2, 11)"),
        ({"k_values": [6]}, "only 6 distinct"),
        ({"index": sk.davies_bouldin_score}, "@better"),
        ({"index": metrics.better("lower")(lambda X, labels: np.nan)}, "NaN for k = 2"),
        ({"estimator": KMeans}, "n_clusters"),
        ({"estimator": cluster.DBSCAN()}, "n_clusters"),
    ],
)
def test_refusals(options, phrase):
    with refused(phrase):
        choose_k(B, **options)


def test_the_estimators_metric_is_the_one_that_is_scored():
    X = make_blobs(60, 3, centers=3, random_state=0)[0]
    D = pairwise_distances(X, metric="manhattan")
    on_points, on_distances = (
        KMedoids(metric="manhattan"),
        KMedoids(metric="precomputed"),
    )
    expected = silhouette_score(
        X, on_points.set_params(n_clusters=3).fit_predict(X), metric="manhattan"
    )
    assert_allclose(choose_k(X, [3], estimator=on_points).scores, expected)
    assert_allclose(choose_k(D, [3], estimator=on_distances).scores, expected)
    assert_allclose(
        stability(D, [4], estimator=on_distances, random_state=0).scores,
        stability(X, [4], estimator=on_points, random_state=0).scores,
    )
    with refused("needs the points"):
        choose_k(D, estimator=on_distances, index=davies_bouldin_score)
    with refused("needs the points"):
        gap_statistic(D, estimator=on_distances)


@dataclass
class SoftKMeans(Clusterer):
    n_clusters: int = 2

    def run(self, X):
        def states(centers):
            for _ in range(10):
                D2 = cdist(X, centers, "sqeuclidean")
                U = softmax(-D2, axis=1)
                yield SimpleNamespace(
                    centers=centers, memberships=U, objective=np.sum(U * D2)
                )
                centers = U.T @ X / U.sum(axis=0)[:, None]

        return best_run(states, starting_centers(X, self.n_clusters, random_state=0))


@dataclass
class SoftKMeansWithM(SoftKMeans):
    m: float = 1.5


def test_a_fuzzy_index_is_given_only_what_it_names():
    index = metrics.partition_coefficient
    choice = choose_k(HOUSES, [2, 3], index=index, estimator=SoftKMeans())
    assert choice.scores[1] == index(choice.models[3].memberships_)
    with refused("needs m,", "SoftKMeans"):
        choose_k(HOUSES, [3], index=metrics.xie_beni_index, estimator=SoftKMeans())


def test_the_parameter_m_serves_if_none_is_fitted():
    index = metrics.xie_beni_index
    choice = choose_k(HOUSES, [3], index=index, estimator=SoftKMeansWithM())
    fit = choice.models[3]
    assert choice.scores[0] == index(
        HOUSES, fit.memberships_, fit.cluster_centers_, 1.5
    )


@pytest.mark.parametrize("sweep", [choose_k, gap_statistic, stability])
def test_an_object_without_get_params_is_told_so(sweep):
    with refused("no get_params", "Subclass clusterlib.core.Clusterer"):
        sweep(HOUSES, estimator=SimpleNamespace(n_clusters=2))
