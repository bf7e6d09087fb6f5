"""What must hold wherever a `metric` can be passed."""

import numpy as np
import pytest
from numpy.linalg import eigh
from numpy.testing import assert_allclose

import clusterlib as cl
from clusterlib.core.validation import METRICS, YES_NO_METRICS
from clusterlib.embedding import classical_mds
from clusterlib.hierarchical import cophenetic_correlation, linkage
from clusterlib.metrics import dunn_index, silhouette_score
from tests.common import B, refused, treat_as_large

USES = {
    "average": lambda X, metric: linkage(X, "average", metric),
    "single": lambda X, metric: linkage(X, "single", metric)[:, 2],
    "DBSCAN": lambda X, metric: cl.DBSCAN(metric=metric).fit_predict(X),
    "HDBSCAN": lambda X, metric: cl.HDBSCAN(metric=metric).fit(X).probabilities_,
    "KMedoids": lambda X, metric: cl.KMedoids(2, metric).fit(X).inertia_,
    "MDS": lambda X, metric: classical_mds(X, 2, metric),
    "silhouette": lambda X, metric: silhouette_score(X, halves(X), metric=metric),
    "Dunn": lambda X, metric: dunn_index(X, halves(X), metric=metric),
    "cophenetic": lambda X, metric: cophenetic_correlation(any_tree(X), X, metric),
}


def halves(X):
    return np.arange(len(X)) % 2


def any_tree(X):
    return linkage(np.c_[: len(X)] ** 2)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("cells", "value", "phrase"),
    [
        ((0, 1), 9, "not symmetric"),
        (([0, 1], [1, 0]), -1, "negative"),
        ((1, 1), 1, "diagonal"),
    ],
)
def test_a_matrix_that_holds_no_distances_is_refused(use, cells, value, phrase):
    D = abs(B - B.T)
    D[cells] = value
    with refused(phrase):
        USES[use](D, "precomputed")


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("metric", sorted(set(METRICS) - {"precomputed"}))
def test_no_block_size_changes_a_result(use, metric, monkeypatch):
    table = np.random.default_rng(0).random((45, 12)).round(2)
    table = table > 0.5 if metric in YES_NO_METRICS else table
    table = table[:, :2] if metric == "haversine" else table
    if use == "average" and metric in ("hamming", "russellrao"):
        # Means of twelfths tie, up to rounding, so compare one algorithm with itself.
        treat_as_large(monkeypatch, tile=100)
    expected = USES[use](table, metric)
    treat_as_large(monkeypatch, tile=7)
    # Mahalanobis distances tie all the eigenvalues, so two solvers turn the map apart.
    monkeypatch.setattr("clusterlib.embedding.largest_eigenpairs", lambda G, q: eigh(G))
    assert_allclose(USES[use](table, metric), expected, atol=1e-9)
