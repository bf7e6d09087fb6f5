"""k-means: its iterations, its seeding, its restarts, and its forms for large data."""

from functools import partial

import dask.array
import faiss
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn import cluster

from benchmarks.harness import Job, tables
from clusterlib import FuzzyCMeans, KMeans, MiniBatchKMeans
from clusterlib.core import starting_centers
from clusterlib.distributed import DaskFuzzyCMeans, DaskKMeans


def varied(largest):
    """Yield a name, points and k: few and many features, groups apart and mixed."""
    for n, d, k, width in [
        (150, 4, 3, 4),
        (5_000, 2, 6, 4),
        (5_000, 21, 6, 4),
        (2_000, 649, 6, 4),
        (20_000, 50, 50, 8),
        (100_000, 2, 6, 4),
        (100_000, 3, 20, 0.5),
        (200_000, 16, 6, 12),
        (1_000_000, 2, 6, 4),
    ]:
        if n <= largest:
            case, X, _ = next(tables([(n, d)], k, width))
            yield f"{case}, k = {k}", X, k
    case, X, _ = next(tables([(50_000, 3)]))
    yield f"{case}, 200 distinct rows", X[np.arange(len(X)) % 200], 6


def sse(estimator, X, k, weights=None, **options):
    """Fit, and return the SSE."""
    return estimator(k, **options).fit(X, sample_weight=weights).inertia_


def counts(X):
    """Return a weight for each row: mostly small, some large, as in a histogram."""
    return np.random.default_rng(0).lognormal(1, 1.5, len(X)).round() + 1


def no_worse(ours, theirs):
    """Allow for different random draws."""
    assert ours <= 1.05 * theirs, (ours, theirs)


def same_start(inputs, algorithm="auto", weigh=lambda X: None):
    """Yield runs to convergence from the same start."""
    for case, X, k in inputs():
        options = {"init": np.asarray(X)[:k], "n_init": 1, "tol": 0}
        options["weights"] = weigh(X)
        peers = {
            f"sklearn {name}": partial(
                sse, cluster.KMeans, X, k, algorithm=name, **options
            )
            for name in ("lloyd", "elkan")
        }
        yield Job(
            case, partial(sse, KMeans, X, k, algorithm=algorithm, **options), peers
        )


def restarts(inputs, theirs=10):
    """Yield our defaults on a data frame, beside this many starts of the peer."""
    for case, X, k in inputs():
        frame = pd.DataFrame(X)
        peer = partial(sse, cluster.KMeans, frame, k, n_init=theirs, random_state=0)
        ours = partial(sse, KMeans, frame, k, random_state=0)
        yield Job(case, ours, {"scikit-learn": peer}, no_worse)


def seeding():
    """Yield ten draws of greedy k-means++."""

    def ours(X, k):
        return [start.shape for start in starting_centers(X, k, "k-means++", 10, 0)]

    def theirs(X, k):
        return [
            cluster.kmeans_plusplus(X, k, random_state=s)[0].shape for s in range(10)
        ]

    for case, X, k in varied(200_000):
        yield Job(case, partial(ours, X, k), {"scikit-learn": partial(theirs, X, k)})


def predict():
    """Yield the labels of points, for given centres."""
    for case, X, k in varied(1_000_000):
        ours = KMeans(k, n_init=1, tol=0.1, random_state=0).fit(X)
        theirs = cluster.KMeans(k, init=ours.cluster_centers_, max_iter=1).fit(X)
        theirs.cluster_centers_ = ours.cluster_centers_.copy()
        peers = {"scikit-learn": partial(theirs.predict, X)}
        yield Job(case, partial(ours.predict, X), peers)


def beside_faiss():
    """Yield as many iterations of faiss as we need, on all rows and in its float32."""

    def theirs(X, start, count):
        model = faiss.Kmeans(
            X.shape[1],
            len(start),
            niter=count,
            min_points_per_centroid=1,
            max_points_per_centroid=len(X),
        )
        return model.train(X, init_centroids=start)

    for case, X, k in varied(200_000):
        options = {"init": X[:k], "tol": 0}
        count, single = KMeans(k, **options).fit(X).n_iter_, X.astype(np.float32)
        peers = {"faiss": partial(theirs, single, single[:k], count)}
        ours = partial(sse, KMeans, X, k, **options)
        yield Job(case, ours, peers, partial(assert_allclose, rtol=0.01))


def mini_batches(weigh=lambda X: None):
    """Yield whole fits with the defaults of each."""
    for case, X, _ in tables([(5_000, 21), (200_000, 16), (200_000, 2), (20_000, 200)]):
        ours, theirs = (
            partial(sse, kind, X, 6, weigh(X), random_state=0)
            for kind in (MiniBatchKMeans, cluster.MiniBatchKMeans)
        )
        yield Job(case, ours, {"scikit-learn": theirs}, no_worse)


def chunks():
    """Yield fifty calls of partial_fit."""

    def stream(kind, X, **options):
        model = kind(6, init=X[:6], n_init=1, **options)
        for chunk in np.split(X, 50):
            model.partial_fit(chunk)
        return model.cluster_centers_

    for case, X, _ in tables([(50_000, 21), (1_000_000, 2), (500_000, 16)]):
        theirs = partial(stream, cluster.MiniBatchKMeans, X, reassignment_ratio=0)
        yield Job(case, partial(stream, MiniBatchKMeans, X), {"scikit-learn": theirs})


def on_dask():
    """Yield fits on Dask's threads, beside the same in memory."""

    def objective(kind, X, start):
        return kind(6, init=start, tol=0.01).fit(X).objective_

    case, X, _ = next(tables([(1_000_000, 8)]))
    array = dask.array.from_array(X, (125_000, -1)).persist()
    for ours, plain in [(DaskKMeans, KMeans), (DaskFuzzyCMeans, FuzzyCMeans)]:
        peers = {"ours, in memory": partial(objective, plain, X, X[:6])}
        yield Job(
            f"{case}, {ours.__name__}", partial(objective, ours, array, X[:6]), peers
        )


FEATURES = {
    "KMeans, same start": partial(same_start, partial(varied, 1_000_000)),
    "KMeans, weighted": partial(same_start, partial(varied, 200_000), weigh=counts),
    "KMeans, ten starts": partial(restarts, partial(varied, 200_000)),
    "KMeans, seeding": seeding,
    "KMeans.predict": predict,
    "MiniBatchKMeans": mini_batches,
    "MiniBatchKMeans, weighted": partial(mini_batches, counts),
    "MiniBatchKMeans.partial_fit": chunks,
    "aside: KMeans, our ten starts beside the peer's one": partial(
        restarts, partial(varied, 100_000), 1
    ),
    "aside: KMeans, plain Lloyd": partial(same_start, partial(varied, 20_000), "lloyd"),
    "aside: KMeans, beside faiss in float32": beside_faiss,
    "aside: Dask, beside our fit in memory": on_dask,
}
