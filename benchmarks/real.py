"""The bundled data sets as data frames, and shapes that played no part in tuning."""

from functools import partial

import fastcluster
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn import cluster
from sklearn import metrics as sk

from benchmarks import fuzzy, kmeans, shapes
from benchmarks.harness import Job
from benchmarks.shapes import usual_eps
from clusterlib import DBSCAN, datasets, hierarchical, metrics
from clusterlib.preprocessing import minmax_scale


def bundled():
    """Yield each set's name, its scaled frame and its classes."""
    for name in datasets.__all__:
        if name.startswith("load_"):
            found = getattr(datasets, name)()
            X = pd.DataFrame(minmax_scale(found.data), columns=found.feature_names)
            yield found.name, X, found.target


def with_k(inputs):
    """Yield the number of classes in place of the classes."""
    return ((case, X, int(y.max()) + 1) for case, X, y in inputs())


def unseen():
    """Yield long-tailed and correlated groups of unequal size, in unusual shapes."""
    rng = np.random.default_rng(2027)
    for n, d, k in [(3_300, 7, 4), (7_700, 3, 11), (4_400, 130, 9)]:
        y = rng.choice(k, n, p=np.arange(1, k + 1) / (k * (k + 1) / 2))
        noise = rng.standard_t(5, (n, d)) @ rng.normal(size=(d, d)) / np.sqrt(d)
        yield (
            f"{n:,} × {d}, k = {k}",
            50 + rng.normal(0, 4 / d**0.25, (k, d))[y] + noise,
            y,
        )


def unseen_large():
    """Yield evenly spread and skewed points for k-means, and k."""
    rng = np.random.default_rng(2027)
    yield from with_k(unseen)
    yield (
        "70,000 × 3, even, k = 16",
        rng.integers(256, size=(70_000, 3)) + rng.random(3),
        16,
    )
    yield "330,000 × 5, skewed, k = 4", rng.lognormal(0, 0.6, (330_000, 5)), 4
    yield "40,000 × 33, even, k = 12", rng.random((40_000, 33)), 12


def silhouettes(inputs):
    """Yield the silhouette of the classes."""
    for case, X, y in inputs():
        peers = {"scikit-learn": partial(sk.silhouette_score, X, y)}
        yield Job(case, partial(metrics.silhouette_score, X, y), peers)


def trees(inputs, method):
    """Yield trees. Real data has ties, so only their total heights must be close."""

    def height(linkage, X):
        return linkage(X, method)[:, 2].sum()

    for case, X, _ in inputs():
        peers = {"fastcluster": partial(height, fastcluster.linkage, X)}
        if method != "average" and X.shape[1] <= 30:
            peers["fastcluster vec."] = partial(height, fastcluster.linkage_vector, X)
        yield Job(
            case,
            partial(height, hierarchical.linkage, X),
            peers,
            partial(assert_allclose, rtol=0.02),
        )


def dbscan():
    """Yield DBSCAN with a usual radius."""
    for case, X, _ in unseen():
        eps = usual_eps(X)
        ours, theirs = (
            partial(shapes.labels, kind, X, eps=eps)
            for kind in (DBSCAN, cluster.DBSCAN)
        )
        yield Job(case, ours, {"scikit-learn": theirs}, shapes.alike(0.99))


FEATURES = {
    "KMeans, ten starts, real data": partial(kmeans.restarts, partial(with_k, bundled)),
    "silhouette_score, real data": partial(silhouettes, bundled),
    "linkage, ward, real data": partial(trees, bundled, "ward"),
    "unseen: KMeans, same start": partial(kmeans.same_start, unseen_large),
    "unseen: KMeans, ten starts": partial(kmeans.restarts, partial(with_k, unseen)),
    "unseen: silhouette_score": partial(silhouettes, unseen),
    **{
        f"unseen: linkage, {method}": partial(trees, unseen, method)
        for method in ("ward", "single", "average")
    },
    "unseen: FuzzyCMeans": partial(
        fuzzy.fuzzy_c_means, 2.0, [(3_300, 7, 4), (41_000, 3, 11), (4_400, 130, 9)]
    ),
    "unseen: DBSCAN": dbscan,
}
