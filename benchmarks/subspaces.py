"""The jobs of Part IV."""

from functools import partial

from benchmarks.harness import Job
from clusterlib import KMeans
from clusterlib.datasets import (
    load_mfeat,
    load_spambase,
    load_waveform,
    load_wine,
    make_subspaces,
)
from clusterlib.preprocessing import minmax_scale
from clusterlib.subspace.comparison import METHODS


def iterations(method):
    """Yield fits beside plain k-means. No peer has them, so times are per iteration."""

    def fit(method, X, k, **options):
        return (
            method(k, init="random", n_init=1, random_state=0, **options).fit(X).n_iter_
        )

    loaders = [load_wine, load_waveform, load_spambase, load_mfeat]
    data = {load().name: load(return_X_y=True) for load in loaders}
    data["planted"] = make_subspaces(100_000, 20, centers=5, random_state=0)
    for name, (X, y) in data.items():
        X, k = minmax_scale(X), int(y.max()) + 1
        peers = {"our Lloyd": partial(fit, KMeans, X, k, algorithm="lloyd")}
        case = f"{name}, {len(X):,} × {X.shape[1]}"
        yield Job(case, partial(fit, method, X, k), peers, per_result=True)


FEATURES = {
    f"aside: {name}, per iteration beside our Lloyd": partial(iterations, method)
    for name, method in METHODS.items()
    if name != "k-means"
}
