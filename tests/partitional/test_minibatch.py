import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import cluster

from clusterlib import ConvergenceWarning, KMeans, MiniBatchKMeans
from clusterlib.datasets import make_blobs
from tests.common import B, refused

X = make_blobs(20_000, 5, centers=6, cluster_std=2, random_state=0)[0]


def test_chunk_by_chunk_it_agrees_with_scikit_learn():
    ours = MiniBatchKMeans(6, init=X[:6])
    theirs = cluster.MiniBatchKMeans(6, init=X[:6], n_init=1, reassignment_ratio=0)
    for chunk in np.split(X, 10):
        ours.partial_fit(chunk), theirs.partial_fit(chunk)
        assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)
        assert_array_equal(ours.labels_, theirs.labels_)
        assert_allclose(ours.inertia_, theirs.inertia_)
    assert ours.n_steps_ == 10 and ours.counts_.sum() == len(X)


@pytest.mark.parametrize("seed", range(5))
def test_a_fit_comes_close_to_k_means(seed):
    model = MiniBatchKMeans(6, random_state=seed).fit(X)
    assert model.inertia_ < 1.01 * KMeans(6, random_state=0).fit(X).inertia_
    assert_array_equal(model.predict(X), model.labels_)
    assert_allclose(-model.score(X), model.inertia_)
    *_, last = model.steps(X)
    assert_array_equal(last.centers, model.cluster_centers_)


def test_a_file_is_clustered_a_chunk_at_a_time(tmp_path):
    pd.DataFrame(X, columns=list("abcde")).to_csv(tmp_path / "x.csv", index=False)
    model = MiniBatchKMeans(6, random_state=0)
    for chunk in pd.read_csv(tmp_path / "x.csv", chunksize=1999):  # ends with 10 rows
        model.partial_fit(chunk)
    assert -model.score(X) < 1.01 * KMeans(6, random_state=0).fit(X).inertia_
    before = model.cluster_centers_
    with refused("same order"):
        model.partial_fit(chunk[list("edcba")])
    assert model.cluster_centers_ is before


def test_a_centre_that_gets_nothing_is_moved():
    model = MiniBatchKMeans(3, init=[[1], [11], [99]], random_state=0).fit(B)
    assert set(model.labels_) == {0, 1, 2}


def test_a_centre_that_a_batch_misses_is_kept():
    model = MiniBatchKMeans(3, init=[[0], [10], [20]]).partial_fit([[0.5]])
    assert model.cluster_centers_.tolist() == [[0.5], [10], [20]]
    with refused("n_clusters was 3"):
        model.set_params(n_clusters=5).partial_fit([[1]])


def test_a_constant_column_of_timestamps_changes_nothing_or_is_refused():
    with refused("round to zero", "1.7e+18", "constant column"):
        MiniBatchKMeans(6).fit(np.c_[X, np.full(len(X), 1.7e18)])  # in nanoseconds
    stamped = np.c_[X, np.full(len(X), 1.7e12)]
    assert_allclose(
        *(
            MiniBatchKMeans(6, random_state=0).fit(each).inertia_
            for each in (X, stamped)
        ),
        rtol=1e-3,
    )


def test_rare_distinct_rows_are_found_for_the_start():
    rare = np.zeros((50_000, 1))
    rare[:2, 0] = 1, 2
    assert MiniBatchKMeans(3, random_state=0).fit(rare).inertia_ == 0


def test_it_warns_when_cut_short():
    with pytest.warns(ConvergenceWarning):
        assert MiniBatchKMeans(6, max_iter=1, batch_size=10_000).fit(X).n_steps_ == 2
