"""The jobs of Part I, but for k-means."""

from functools import partial

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform
from sklearn import cluster, decomposition, manifold
from sklearn import metrics as sk
from sklearn import preprocessing as sk_preprocessing

from benchmarks.harness import Job, assert_close, tables
from clusterlib import KMeans, cluster_profile, metrics, preprocessing, selection
from clusterlib.embedding import classical_mds

QUADRATIC = [(5_000, 2), (5_000, 21), (8_000, 8), (10_000, 64), (10_000, 256)]
LINEAR = [(150, 4), (5_000, 21), (200_000, 16)]


def same_call(ours, theirs, shapes, labelled=True, peer="scikit-learn"):
    """Yield jobs for two functions that take the same arguments."""
    for case, X, y in tables(shapes):
        arguments = (X, y) if labelled else (X,)
        yield Job(
            case,
            partial(ours, *arguments),
            {peer: partial(theirs, *arguments)},
        )


def silhouette_other_inputs():
    """Yield small tables, other metrics, a data frame and very many clusters."""
    yield from same_call(
        metrics.silhouette_score, sk.silhouette_score, [(150, 4), (1_000, 13)]
    )
    _, X, y = next(tables([(4_000, 30)]))
    for case, arguments, metric in [
        ("data frame, text labels", (pd.DataFrame(X), pd.Series(y).astype(str)), "l2"),
        ("manhattan", (X, y), "manhattan"),
        ("cosine", (X, y), "cosine"),
        ("precomputed", (squareform(pdist(X)), y), "precomputed"),
        ("1,000 clusters", (X, np.arange(len(X)) % 1_000), "l2"),
        ("40 distinct rows", (X[np.arange(len(X)) % 40], y), "l2"),
    ]:
        ours = partial(metrics.silhouette_score, *arguments, metric=metric)
        theirs = partial(sk.silhouette_score, *arguments, metric=metric)
        yield Job(f"4,000 × 30, {case}", ours, {"scikit-learn": theirs})


def sweep():
    """Yield the silhouettes of the k-means partitions for k = 2 … 10."""

    def one_by_one(X, labelings):
        return [sk.silhouette_score(X, labels) for labels in labelings]

    for case, X, _ in tables(QUADRATIC):
        fits = (KMeans(k, n_init=1, random_state=0).fit(X) for k in range(2, 11))
        labelings = [fit.labels_ for fit in fits]
        ours = partial(selection.silhouette_sweep, X, labelings)
        yield Job(case, ours, {"scikit-learn": partial(one_by_one, X, labelings)})


def choose_k():
    """Yield the whole sweep, fits included."""

    def ours(X):
        return selection.choose_k(X, random_state=0).best_k

    def theirs(X):
        def score(k):
            labels = cluster.KMeans(k, n_init=10, random_state=0).fit_predict(X)
            return sk.silhouette_score(X, labels)

        return max(range(2, 11), key=score)

    for case, X, _ in tables([(150, 4), (5_000, 21)], width=1):
        yield Job(case, partial(ours, X), {"scikit-learn": partial(theirs, X)})


def dunn():
    """Yield Dunn's index beside its definition, since no peer has it."""

    def by_definition(X, labels):
        D, together = sk.pairwise_distances(X), labels[:, None] == labels
        return D[~together].min() / D[together].max()

    return same_call(
        metrics.dunn_index,
        by_definition,
        [(150, 4), (5_000, 2), (5_000, 64)],
        peer="full matrix",
    )


def mds():
    """Yield maps. For Euclidean distances the fastest peer is PCA."""

    def up_to_sign(ours, theirs):
        assert_close(abs(ours), abs(theirs))

    for case, X, _ in tables(LINEAR):
        peers = {"sklearn PCA": partial(decomposition.PCA(2).fit_transform, X)}
        yield Job(case, partial(classical_mds, X), peers, up_to_sign)
    for case, X, _ in tables([(150, 4), (2_000, 21)]):
        peer = partial(manifold.ClassicalMDS(metric="manhattan").fit_transform, X)
        ours = partial(classical_mds, X, metric="manhattan")
        yield Job(f"{case}, manhattan", ours, {"scikit-learn": peer}, up_to_sign)


def profile():
    """Yield profile tables of data frames."""

    def by_pandas(frame, labels):
        groups = frame.groupby(labels)
        return np.column_stack([groups.size().index, groups.size(), groups.mean()])

    def same_rows(ours, theirs):
        assert_close(ours.rows, theirs)

    for case, X, y in tables(LINEAR):
        frame = pd.DataFrame(X)
        peers = {"pandas": partial(by_pandas, frame, y)}
        yield Job(case, partial(cluster_profile, frame, y), peers, same_rows)


def alone(function, shapes):
    """Yield jobs for a function that no peer has."""
    for case, X, _ in tables(shapes):
        yield Job(case, partial(function, X, random_state=0))


FEATURES = {
    "silhouette_score": partial(
        same_call, metrics.silhouette_score, sk.silhouette_score, QUADRATIC
    ),
    "silhouette_score, other inputs": silhouette_other_inputs,
    "silhouette_sweep": sweep,
    "choose_k": choose_k,
    "calinski_harabasz_score": partial(
        same_call, metrics.calinski_harabasz_score, sk.calinski_harabasz_score, LINEAR
    ),
    "davies_bouldin_score": partial(
        same_call, metrics.davies_bouldin_score, sk.davies_bouldin_score, LINEAR
    ),
    "aside: dunn_index, beside its definition": dunn,
    "pairwise_distances": partial(
        same_call,
        metrics.pairwise_distances,
        sk.pairwise_distances,
        [(150, 4), (5_000, 2), (5_000, 64)],
        labelled=False,
    ),
    "classical_mds": mds,
    "minmax_scale": partial(
        same_call,
        preprocessing.minmax_scale,
        sk_preprocessing.minmax_scale,
        LINEAR,
        labelled=False,
    ),
    "standardize": partial(
        same_call,
        preprocessing.standardize,
        sk_preprocessing.scale,
        LINEAR,
        labelled=False,
    ),
    "cluster_profile": profile,
    "alone: gap_statistic": partial(
        alone, selection.gap_statistic, [(150, 4), (1_000, 13)]
    ),
    "alone: stability": partial(alone, selection.stability, [(150, 4), (1_000, 13)]),
    "alone: hopkins": partial(
        alone, selection.hopkins, [(150, 4), (5_000, 21), (200_000, 2)]
    ),
}
