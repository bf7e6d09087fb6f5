from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

from clusterlib import FuzzyCMeans, KMeans
from clusterlib.datasets import make_blobs
from clusterlib.fast.products import Products
from clusterlib.partitional.hamerly import greatest_loss, hamerly, measure
from clusterlib.partitional.lloyd import lloyd

KINDS = {
    "plain": lambda X: X,
    "repeats": lambda X: X[np.arange(len(X)) // 2],
    "far": lambda X: X + 1e7,
    "tiny": lambda X: X * 1e-90,
    "huge": lambda X: X * 1e90,
    "outlier": lambda X: np.vstack([X, X[:1] + 1e12]),
    "two scales": lambda X: X + 1e6 * (np.arange(len(X)) % 2)[:, None],
}


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n, d = draw(st.sampled_from([(40, 1), (3000, 2), (1500, 9), (300, 70)]))
    return rng.normal(size=(n, d)), draw(st.sampled_from([1, 2, 5, 17])), rng


@pytest.mark.parametrize("kind", KINDS)
@given(problems())
def test_it_takes_lloyds_steps(kind, problem):
    X, k, rng = problem
    X = KINDS[kind](X)
    k = min(k, len(np.unique(X, axis=0)))
    start = rng.permutation(np.unique(X, axis=0))[:k]
    start[k // 2] += 100 * np.ptp(X[:9]) * rng.integers(2)  # to leave a cluster empty
    both = lloyd(X, start, 1e-9), hamerly(Products(X), start, 1e-9)
    for plain, bounded in zip(*(list(islice(run, 8)) for run in both), strict=True):
        assert_array_equal(bounded.labels, plain.labels)
        assert_allclose(
            bounded.centers, plain.centers, rtol=1e-12, atol=1e-12 * abs(X[:9, 0]).max()
        )
        assert_allclose(bounded.objective, plain.objective, rtol=1e-7)


@pytest.mark.parametrize("kind", KINDS)
@given(problems())
def test_the_margins(kind, problem):
    X, k, rng = problem
    X = KINDS[kind](X)
    centers = X[rng.choice(len(X), k + 1, replace=False)]
    rows = np.flatnonzero(rng.random(len(X)) < 0.9)
    labels, margins = measure(Products(X), centers, rows)
    D = cdist(X[rows], centers)
    first, second = np.sort(D)[:, :2].T
    assert_allclose(D[np.arange(len(rows)), labels], first, rtol=1e-9)
    assert_allclose(margins + first, second, rtol=1e-9)


@pytest.mark.parametrize("far", [99, 1e15, 1e99])
def test_a_far_start_is_refilled(far):
    X = make_blobs(9000, 3, random_state=0)[0]
    start = [X[0], X[1], [far] * 3]
    plain, bounded = (
        KMeans(3, init=start, algorithm=name).fit(X) for name in ("lloyd", "hamerly")
    )
    assert_array_equal(plain.labels_, bounded.labels_)


def test_the_loss_is_the_two_longest_moves():
    assert greatest_loss(np.zeros((3, 2)), np.array([[3, 4], [0, 1], [0, -2]])) == 7


@pytest.mark.parametrize(
    "model", [KMeans(9, n_init=1), KMeans(9, n_init=3), FuzzyCMeans(n_init=2)]
)
def test_the_number_of_threads_changes_nothing(model):
    X = make_blobs(150_000, 4, centers=9, random_state=0)[0]
    model.set_params(random_state=0, tol=1e-3)
    with threadpool_limits(1):
        alone = model.fit(X).cluster_centers_
    with threadpool_limits(3):
        assert_array_equal(model.fit(X).cluster_centers_, alone)
