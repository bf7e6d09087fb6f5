"""On a real cluster of two worker processes, which listens on this machine alone."""

import pickle

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster, futures_of
from numpy.testing import assert_allclose, assert_array_equal

from clusterlib import FuzzyCMeans, KMeans
from clusterlib.datasets import make_blobs
from clusterlib.distributed import DaskFuzzyCMeans, DaskKMeans
from tests.common import B, refused

X = make_blobs(3000, 4, centers=5, cluster_std=3, random_state=0)[0]
PAIRS = [(KMeans, DaskKMeans), (FuzzyCMeans, DaskFuzzyCMeans)]


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    options["scheduler_kwargs"] = {
        "dashboard": False,
        "dashboard_address": "127.0.0.1:0",
    }
    with (
        LocalCluster(n_workers=2, **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize(("plain", "on_dask"), PAIRS)
def test_two_workers_give_the_same_result_and_keep_their_rows(cluster, plain, on_dask):
    rng = da.random.default_rng(0)
    lazy = rng.normal(size=(200_000, 4), chunks=(25_000, 4)) + 3 * rng.integers(
        2, size=(200_000, 4), chunks=(25_000, 4)
    )
    points = lazy.compute(
        scheduler="sync"
    )  # the test's own copy, made again from the seed
    expected = plain(3, init=points[:3], tol=1e-3).fit(points)
    with dask.config.set(scheduler=cluster):
        array = cluster.persist(lazy)
        cluster.gather([cluster.submit(len, each) for each in futures_of(array)])
        model = on_dask(3, init=points[:3], tol=1e-3).fit(array)
        homes = [set(each) for each in cluster.who_has(futures_of(array)).values()]
        assert len(set.union(*homes)) == 2 and not set.intersection(*homes)
        assert_array_equal(model.labels_.compute(), expected.labels_)
        if plain is FuzzyCMeans:
            assert_allclose(model.memberships_.compute(), expected.memberships_)
    assert_allclose(model.cluster_centers_, expected.cluster_centers_)
    assert_allclose(model.objective_history_, expected.objective_history_)
    assert model.n_iter_ == expected.n_iter_ > 3


@pytest.mark.parametrize("on_dask", [DaskKMeans, DaskFuzzyCMeans])
def test_a_fit_fetches_far_less_than_a_block_at_a_time(on_dask):
    fetched = []

    def scheduler(graph, keys, **options):
        results = dask.get(graph, keys, **options)
        fetched.append(len(pickle.dumps(results)))
        return results

    with dask.config.set(scheduler=scheduler):
        on_dask(5, init=X[:5], tol=1e-3).fit(da.from_array(X, 750))
    assert len(fetched) > 3 and max(fetched) < X[:750].nbytes / 10


@pytest.mark.parametrize(("plain", "on_dask"), PAIRS)
@pytest.mark.parametrize("chunks", [((1, 0, 2000, 999), (4,)), (1500, 3)])
def test_no_layout_of_blocks_or_far_origin_changes_the_result(plain, on_dask, chunks):
    far = X + 1e9
    start = [*far[:2], far[2] + 1e6]  # k-means must refill the last
    model = on_dask(3, init=start, tol=1e-3).fit(da.from_array(far, chunks))
    expected = plain(3, init=start, tol=1e-3).fit(far)
    assert_array_equal(model.labels_.compute(), expected.labels_)
    assert_allclose(model.objective_, expected.objective_, rtol=1e-6)


@pytest.mark.parametrize(("plain", "on_dask"), PAIRS)
def test_a_start_is_found_on_a_sample_of_a_sorted_table(plain, on_dask):
    points, groups = make_blobs(
        30_000, centers=[[0, 0], [9, 0], [0, 9]], random_state=0
    )
    model = on_dask(3, random_state=0).fit(
        da.from_array(points[groups.argsort()], 7000)
    )
    assert_allclose(
        model.objective_, plain(3, random_state=0).fit(points).objective_, 1e-4
    )


@pytest.mark.parametrize(("plain", "on_dask"), PAIRS)
def test_an_outlier_in_the_first_row_costs_no_digits(plain, on_dask):
    points = np.vstack([[[1e20] * 4], X])
    options = {"n_clusters": 3, "init": points[:3], "tol": 1e-3}
    model = on_dask(**options).fit(da.from_array(points, 1000))
    assert_allclose(
        model.cluster_centers_, plain(**options).fit(points).cluster_centers_
    )


def test_bad_input_is_refused_with_its_place():
    gappy = X.copy()
    gappy[1003, 2] = np.nan
    array = da.from_array(B, 2)
    with refused("X[1000:2000]", "missing", "column 2, row 3"):
        DaskKMeans(3).fit(da.from_array(gappy, 1000))
    with refused("X[1000:2000]", "row 3"):
        DaskKMeans(3).fit(da.from_array(X)).predict(
            da.from_array(gappy, 1000)
        ).compute()
    with refused("must be a Dask array"):
        DaskKMeans(3).fit(X)
    with refused("compute_chunk_sizes"):
        DaskKMeans(2).fit(array[array[:, 0] > 0])
    with refused("2 distinct"):
        DaskKMeans(3).fit(array // 10)
    with refused("4 features", "expecting 1"):
        DaskKMeans(2).fit(array).predict(da.from_array(X))
    with refused("clusterlib.distributed"):
        KMeans(2).fit(array)


@pytest.mark.parametrize("on_dask", [DaskKMeans, DaskFuzzyCMeans])
def test_a_pickle_holds_the_centres_and_not_the_data(on_dask):
    points = np.random.default_rng(0).random((5000, 2))
    array = da.from_array(points, chunks=(2000, -1))
    model = on_dask(2, init=points[:2], tol=0.1).fit(array)
    saved = pickle.dumps(model)
    assert len(saved) < 2000
    assert_array_equal(pickle.loads(saved).predict(array), model.labels_)
