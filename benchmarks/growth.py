"""How time and memory grow: each job on a table, and on one four times as long."""

from functools import partial

import clusterlib
from benchmarks.harness import Job, tables
from benchmarks.shapes import labels
from clusterlib import metrics


def fit(name, **options):
    """Return a job that fits an estimator, with defaults but for these options."""
    return lambda X, y: labels(getattr(clusterlib, name), X, **options)


def collaborate(X, y):
    """Fit two sites."""
    return clusterlib.CollaborativeFuzzyCMeans(4, random_state=0).fit(
        [X[:, :2], X[:, 2:]]
    )


def two_sizes(job, n):
    """Yield the job on four groups in four features."""
    for case, X, y in tables([(n // 4, 4), (n, 4)], k=4, width=1):
        yield Job(case, partial(job, X, y))


ITERATIVE = [
    "KMeans",
    "MiniBatchKMeans",
    "FuzzyCMeans",
    "FSC",
    "FWKM",
    "EWKM",
    "ASC",
    "SCFO",
]
JOBS = {
    **{name: (fit(name, n_clusters=4, random_state=0), 100_000) for name in ITERATIVE},
    "CollaborativeFuzzyCMeans": (collaborate, 40_000),
    "GaussianMixture": (
        fit("GaussianMixture", n_components=4, random_state=0),
        100_000,
    ),
    "KMedoids": (fit("KMedoids", n_clusters=4), 8_000),
    **{
        f"{method} linkage": (fit("AgglomerativeClustering", linkage=method), n)
        for method, n in [("ward", 80_000), ("single", 80_000), ("average", 8_000)]
    },
    "MeanShift": (fit("MeanShift"), 4_000),
    "DBSCAN": (fit("DBSCAN"), 80_000),
    "HDBSCAN": (fit("HDBSCAN"), 40_000),
    "SpectralClustering": (
        fit("SpectralClustering", n_clusters=4, random_state=0),
        40_000,
    ),
    "ParzenDensity": (lambda X, y: clusterlib.ParzenDensity().fit(X).score(X), 12_000),
    "silhouette_score": (metrics.silhouette_score, 20_000),
    "dunn_index": (metrics.dunn_index, 20_000),
}
FEATURES = {f"growth: {name}": partial(two_sizes, *job) for name, job in JOBS.items()}
