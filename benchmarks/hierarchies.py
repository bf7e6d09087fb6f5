"""The jobs of Part II."""

from functools import partial

import fastcluster
import numpy as np
from scipy.cluster import hierarchy
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist
from sklearn import cluster
from sklearn import metrics as sk
from sklearn.feature_extraction.image import grid_to_graph

from benchmarks.harness import Job, assert_close, tables
from clusterlib import AgglomerativeClustering, hierarchical, metrics

SHAPES = [
    (2_000, 3),
    (2_000, 30),
    (4_000, 200),
    (6_000, 2),
    (6_000, 10),
    (12_000, 5),
    (12_000, 50),
]


def trees(method, shapes):
    """Yield whole trees, beside every implementation that has the memory for them."""
    for case, X, _ in tables(shapes):
        peers = {}
        if len(X) <= 20_000:
            peers["SciPy"] = partial(hierarchy.linkage, X, method)
            peers["fastcluster"] = partial(fastcluster.linkage, X, method)
        # Its version without a matrix is the fastest peer only in few dimensions.
        if method in ("single", "ward", "centroid") and X.shape[1] <= 30:
            peers["fastcluster vec."] = partial(fastcluster.linkage_vector, X, method)
        yield Job(case, partial(hierarchical.linkage, X, method), peers)


def very_large():
    """Yield the trees that no peer builds in reasonable time."""
    case, X, _ = next(tables([(200_000, 2)]))
    for method in ("ward", "single"):
        yield Job(f"{case}, {method}", partial(hierarchical.linkage, X, method))


def estimator():
    """Yield Ward's linkage through the estimator, free and on a grid."""

    def same_partition(ours, theirs):
        assert_close(sk.adjusted_rand_score(ours, theirs), 1)

    for side, graph in [(12, None), (70, None), (100, grid_to_graph(100, 100))]:
        case, X, _ = next(tables([(side**2, 3)]))
        ours, theirs = (
            partial(kind(6, connectivity=graph).fit_predict, X)
            for kind in (AgglomerativeClustering, cluster.AgglomerativeClustering)
        )
        case += "" if graph is None else ", on a grid"
        yield Job(case, ours, {"scikit-learn": theirs}, same_partition)


def cophenetic():
    """Yield the cophenetic correlation, the distances included."""

    def theirs(Z, X):
        return hierarchy.cophenet(Z, pdist(X))[0]

    for case, X, _ in tables([(150, 4), (5_000, 10)]):
        Z = hierarchical.linkage(X)
        ours = partial(hierarchical.cophenetic_correlation, Z, X)
        yield Job(case, ours, {"SciPy": partial(theirs, Z, X)})


def comparisons(ours, theirs, most=100_000):
    """Yield a million labels that agree half the time."""
    rng, n = np.random.default_rng(0), 10**6
    for k, kind in [(10, int), (300, int), (most, int), (10, str)]:
        first = rng.integers(k, size=n)
        second = np.where(rng.random(n) < 0.5, first, rng.integers(k, size=n))
        both = first.astype(kind), second
        peers = {"scikit-learn": partial(theirs, *both)}
        yield Job(f"{n:,}, {k:,} {kind.__name__} labels", partial(ours, *both), peers)


def accuracy_by_scipy(first, second):
    """Match the rows and columns of scikit-learn's table."""
    N = sk.cluster.contingency_matrix(first, second)
    return N[linear_sum_assignment(N, maximize=True)].sum() / len(first)


FEATURES = {
    "adjusted_rand_score": partial(
        comparisons, metrics.adjusted_rand_score, sk.adjusted_rand_score
    ),
    "rand_score": partial(comparisons, metrics.rand_score, sk.rand_score),
    "contingency_matrix": partial(
        comparisons, metrics.contingency_matrix, sk.cluster.contingency_matrix, 3_000
    ),
    "normalized_mutual_info_score": partial(
        comparisons,
        metrics.normalized_mutual_info_score,
        sk.normalized_mutual_info_score,
    ),
    "matched_accuracy": partial(
        comparisons, metrics.matched_accuracy, accuracy_by_scipy, 3_000
    ),
    "linkage, ward": partial(trees, "ward", [*SHAPES, (30_000, 4)]),
    "linkage, single": partial(trees, "single", [*SHAPES, (30_000, 4)]),
    "linkage, average": partial(trees, "average", SHAPES),
    "linkage, complete": partial(trees, "complete", SHAPES),
    "linkage, centroid": partial(trees, "centroid", SHAPES[:4]),
    "alone: Ward and single linkage": very_large,
    "AgglomerativeClustering": estimator,
    "cophenetic_correlation": cophenetic,
}
