"""The jobs of Part V."""

import warnings
from functools import partial

import kmedoids
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy.spatial import KDTree
from sklearn import cluster, mixture
from sklearn.metrics import adjusted_rand_score

from benchmarks.harness import Job, tables
from clusterlib import (
    DBSCAN,
    HDBSCAN,
    GaussianMixture,
    KMedoids,
    MeanShift,
    SpectralClustering,
)
from clusterlib.metrics import gower_distances


def labels(estimator, X, **options):
    """Fit quietly, and return the labels."""
    with warnings.catch_warnings(action="ignore"):
        return estimator(**options).fit_predict(X)


def alike(least):
    """Return a check that two labelings have at least this ARI."""

    def check(ours, theirs):
        assert (ari := adjusted_rand_score(ours, theirs)) >= least, ari

    return check


def medoids(method):
    """Yield fits from the points. FasterPAM makes other swaps, and ends within 2%."""

    def cost(estimator, X, k, **options):
        return estimator(k, metric="euclidean", **options).fit(X).inertia_

    same = {"method": "fastpam1", "init": "build"}
    options = same if method == "fastpam1" else {"random_state": 0}
    agree = partial(assert_allclose, rtol=1e-6 if method == "fastpam1" else 0.02)
    for n, d, k in [(150, 4, 3), (2_000, 2, 6), (2_000, 50, 20), (6_000, 10, 6)]:
        case, X, _ = next(tables([(n, d)], k))
        peers = {method: partial(cost, kmedoids.KMedoids, X, k, **options)}
        yield Job(f"{case}, k = {k}", partial(cost, KMedoids, X, k), peers, agree)


def gower():
    """Yield mixed frames with gaps. No well-kept peer has the distance."""
    for case, X, y in tables([(200, 6), (5_000, 6)]):
        frame = pd.DataFrame(np.where(X > 12, np.nan, X)).assign(
            kind=y.astype(str) + "x"
        )
        yield Job(case, partial(gower_distances, frame))


def mixtures(shape):
    """Yield ten iterations from the same start."""

    def means(estimator, X, **options):
        with warnings.catch_warnings(action="ignore"):
            model = estimator(6, covariance_type=shape, tol=0, max_iter=10, **options)
            assert model.fit(X).n_iter_ == 10
        return model.means_

    for case, X, _ in tables(
        [(300, 2), (5_000, 21), (100_000, 2), (50_000, 16), (5_000, 100)], width=12
    ):
        first = GaussianMixture(6, shape, means_init=X[:6], tol=np.finfo(float).max)
        start = next(first.steps(X)).mixture
        C = start.covariances
        P = np.linalg.inv(C) if C.ndim == 3 else 1 / C
        theirs = {
            "init_params": "random_from_data",
            "reg_covar": 1e-12,
            "weights_init": start.weights,
            "means_init": start.means,
            "precisions_init": {"tied": P[0], "spherical": P[:, 0]}.get(shape, P),
        }
        peers = {"scikit-learn": partial(means, mixture.GaussianMixture, X, **theirs)}
        yield Job(case, partial(means, GaussianMixture, X, means_init=X[:6]), peers)


def mean_shift():
    """Yield the flat window, with every point as a seed."""
    for case, X, _ in tables([(300, 2), (1_000, 2), (1_000, 10)], k=4, width=1):
        h = 1.5 * np.sqrt(X.shape[1])
        peers = {"scikit-learn": partial(labels, cluster.MeanShift, X, bandwidth=h)}
        yield Job(case, partial(labels, MeanShift, X, bandwidth=h), peers, alike(0.95))


def usual_eps(X):
    """Return a radius just above the bend of the k-distance plot."""
    return np.percentile(KDTree(X).query(X[:2000], [5])[0], 95)


def default_scale(estimator, name, shapes):
    """Yield a fit that chooses its scale, beside our own fit with that scale given."""
    for case, X, _ in tables(shapes, width=1):
        given = {name: getattr(estimator().fit(X), f"{name}_")}
        peers = {"scale given": partial(labels, estimator, X, **given)}
        yield Job(case, partial(labels, estimator, X), peers)


def dbscan():
    """Yield a radius at which 95% of the points are core, and three times that."""
    shapes = [(300, 2), (20_000, 2), (200_000, 2), (50_000, 5), (10_000, 50)]
    for case, X, _ in tables(shapes, width=1):
        for factor in (1, 3) if X.shape[1] == 2 else (1,):
            eps = factor * usual_eps(X)
            peers = {"scikit-learn": partial(labels, cluster.DBSCAN, X, eps=eps)}
            ours = partial(labels, DBSCAN, X, eps=eps)
            yield Job(f"{case}, eps × {factor}", ours, peers, alike(0.999))


def hdbscan():
    """Yield fits with clusters of 25 points or more."""
    options = {"min_cluster_size": 25, "min_samples": 5}
    for case, X, _ in tables([(300, 2), (5_000, 2), (20_000, 3), (5_000, 50)], width=1):
        theirs = partial(labels, cluster.HDBSCAN, X, copy=True, **options)
        ours = partial(labels, HDBSCAN, X, **options)
        yield Job(case, ours, {"scikit-learn": theirs}, alike(0.98))


def spectral(shapes, **options):
    """Yield fits on overlapping groups, whose graph is in one piece."""
    options |= {"n_clusters": 4, "random_state": 0}
    for n, d in shapes:
        case, X, _ = next(tables([(n, d)], k=4, width=1.5 * d**0.5))
        theirs = partial(labels, cluster.SpectralClustering, X, **options)
        ours = partial(labels, SpectralClustering, X, **options)
        yield Job(case, ours, {"scikit-learn": theirs}, alike(0.95))


FEATURES = {
    "KMedoids": partial(medoids, "fastpam1"),
    "aside: KMedoids, beside FasterPAM": partial(medoids, "fasterpam"),
    "alone: gower_distances": gower,
    **{
        f"GaussianMixture, {shape}": partial(mixtures, shape)
        for shape in ("full", "tied", "diag", "spherical")
    },
    "MeanShift": mean_shift,
    "DBSCAN": dbscan,
    "aside: DBSCAN, choosing eps": partial(
        default_scale, DBSCAN, "eps", [(300, 2), (5_000, 2), (200_000, 2), (10_000, 50)]
    ),
    "aside: MeanShift, choosing the bandwidth": partial(
        default_scale, MeanShift, "bandwidth", [(300, 2), (2_000, 10), (10_000, 2)]
    ),
    "HDBSCAN": hdbscan,
    "SpectralClustering, neighbours": partial(
        spectral,
        [(300, 2), (20_000, 2), (10_000, 3), (4_000, 20)],
        affinity="nearest_neighbors",
    ),
    "SpectralClustering, rbf": partial(
        spectral, [(300, 2), (3_000, 2)], affinity="rbf", gamma=0.2
    ),
}
