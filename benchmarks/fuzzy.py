"""The jobs of Part III."""

import warnings
from functools import partial
from itertools import islice

import numpy as np
import pandas as pd
import skfuzzy
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist, pdist
from scipy.stats import gaussian_kde
from sklearn.neighbors import KernelDensity

from benchmarks.harness import Job, tables
from clusterlib import FuzzyCMeans, ParzenDensity, metrics
from clusterlib.fuzzy import cmeans
from clusterlib.fuzzy.rounds import collaborate
from clusterlib.metrics import xie_beni_index

ITERATIONS = 20


def fuzzy_c_means(m, shapes):
    """Yield 20 iterations from the same start, whether or not they settle."""

    def ours(X, start):
        with warnings.catch_warnings(action="ignore"):
            model = FuzzyCMeans(len(start), m, init=start, max_iter=ITERATIONS, tol=0)
            model.fit(X)
        assert model.n_iter_ == ITERATIONS
        return model.memberships_

    def theirs(X, U):
        return skfuzzy.cmeans(X.T, len(U), m, 0, ITERATIONS, init=U)[1].T

    for n, d, k in shapes:
        case, X, _ = next(tables([(n, d)], k))
        start = X[:k] + 0.5
        U = cdist(start, X) ** (-2 / (m - 1))
        peers = {"scikit-fuzzy": partial(theirs, X, U / U.sum(axis=0))}
        yield Job(f"{case}, k = {k}", partial(ours, X, start), peers)


def fuzzy_defaults():
    """Yield ten starts of our own, beside ten of the peer's, each until it settles."""

    def ours(frame):
        return FuzzyCMeans(3, random_state=0).fit(frame).objective_

    def theirs(frame):
        X = frame.to_numpy().T
        error = 1e-5 * np.sqrt(len(frame))  # ends about as close to the optimum as ours
        runs = (skfuzzy.cmeans(X, 3, 2, error, 1000, seed=s) for s in range(10))
        return min(run[4][-1] for run in runs)

    for case, X, _ in tables([(150, 4), (5_000, 21), (50_000, 2)], k=3):
        frame = pd.DataFrame(X)
        yield Job(case, partial(ours, frame), {"scikit-fuzzy": partial(theirs, frame)})


def fuzzy_weighted():
    """Yield a fit with counts as weights, beside the peer on the repeated rows."""

    def ours(X, counts, start):
        model = FuzzyCMeans(len(start), 2, init=start, max_iter=ITERATIONS, tol=0)
        with warnings.catch_warnings(action="ignore"):
            return model.fit(X, sample_weight=counts).cluster_centers_

    def theirs(X, U):  # each of its iterations begins with the centres
        return skfuzzy.cmeans(X.T, len(U), 2, 0, ITERATIONS, init=U)[0]

    for case, X, _ in tables([(5_000, 21), (50_000, 2)]):
        counts = np.random.default_rng(0).integers(1, 4, len(X))
        start, copies = X[:6] + 0.5, X.repeat(counts, axis=0)
        U = cdist(start, copies) ** -2
        peers = {"scikit-fuzzy": partial(theirs, copies, U / U.sum(axis=0))}
        yield Job(case, partial(ours, X, counts, start), peers)


def indices():
    """Yield XB beside its definition, since no peer has it."""

    def by_definition(X, U, V):
        scatter = np.sum(U**2 * cdist(X, V, "sqeuclidean"))
        return scatter / len(X) / pdist(V, "sqeuclidean").min()

    for case, X, _ in tables([(150, 4), (5_000, 21), (200_000, 16)]):
        model = FuzzyCMeans(6, 1.2, n_init=1, random_state=0).fit(X)
        arguments = X, model.memberships_, model.cluster_centers_
        peers = {"definition": partial(by_definition, *arguments)}
        yield Job(case, partial(xie_beni_index, *arguments, 2), peers)


def other_indices():
    """Yield the four that no peer has."""
    case, X, _ = next(tables([(200_000, 16)]))
    model = FuzzyCMeans(6, 1.2, n_init=1, random_state=0).fit(X)
    U, V = model.memberships_, model.cluster_centers_
    for index, *arguments in [
        (metrics.partition_coefficient, U),
        (metrics.classification_entropy, U),
        (metrics.partition_index, X, U, V, 2),
        (metrics.separation_index, X, U, V),
    ]:
        yield Job(f"{case}, {index.__name__}", partial(index, *arguments))


def parzen(logpdf):
    """Yield the log density at every point, with Scott's width.

    SciPy's logpdf is right in the tails, as ours is. Its pdf is faster, but underflows.
    """

    def ours(X, h):
        return ParzenDensity(h).fit(X).score_samples(X)

    def by_scipy(X, h):
        kde = gaussian_kde(X.T, h)
        return kde.logpdf(X.T) if logpdf else np.log(kde.pdf(X.T))

    def by_sklearn(X, h):
        return KernelDensity(bandwidth=h, rtol=1e-8).fit(X).score_samples(X)

    shapes = [(200, 1), (2_000, 2), (8_000, 1), (8_000, 6), (5_000, 30), (12_000, 3)]
    for case, X, _ in tables(shapes):
        # SciPy shapes its window by the covariance, so make that the identity.
        X = X @ np.linalg.cholesky(np.linalg.inv(np.atleast_2d(np.cov(X.T))))
        h = len(X) ** (-1 / (X.shape[1] + 4))
        peers = {"SciPy": partial(by_scipy, X, h)}
        if len(X) <= 2_000 and not logpdf:
            peers["scikit-learn"] = partial(by_sklearn, X, h)
        yield Job(case, partial(ours, X, h), peers, partial(assert_allclose, rtol=1e-6))


def rounds(mode):
    """Yield ten rounds, beside ten plain iterations at each site: our own FCM."""

    def ten(states):
        return [state.objective for state in islice(states, 10)]

    def together(sites, starts):
        return ten(collaborate(sites, starts, 0.5 - np.eye(len(sites)) / 2, mode, 2, 0))

    def apart(sites, starts):
        pairs = zip(sites, starts, strict=True)
        return [ten(cmeans.fuzzy_c_means(X, start, 2, 0)) for X, start in pairs]

    def both_ran(ours, theirs):
        assert {len(ours), *map(len, theirs)} == {10}

    shapes = [
        (4, 178, 6),
        (2, 5_000, 21),
        (4, 2_000, 100),
        (10, 5_000, 6),
        (3, 100_000, 4),
    ]
    for P, n, d in shapes:
        axis = 1 if mode == "horizontal" else 0
        _, X, _ = next(tables([(n, P * d) if axis else (P * n, d)]))
        sites = [np.ascontiguousarray(part) for part in np.split(X, P, axis)]
        starts = np.split(X[:6], P, axis) if axis else [X[:6]] * P
        peers = {"FCM at each site": partial(apart, sites, starts)}
        ours = partial(together, sites, starts)
        yield Job(f"{P} sites of {n:,} × {d}", ours, peers, both_ran)


FEATURES = {
    "FuzzyCMeans, m = 2": partial(
        fuzzy_c_means,
        2.0,
        [
            (150, 4, 3),
            (5_000, 21, 6),
            (2_000, 649, 10),
            (100_000, 2, 4),
            (200_000, 16, 6),
        ],
    ),
    "FuzzyCMeans, m = 1.7": partial(
        fuzzy_c_means, 1.7, [(5_000, 21, 6), (2_000, 649, 10), (100_000, 2, 4)]
    ),
    "FuzzyCMeans, ten starts": fuzzy_defaults,
    "aside: FuzzyCMeans, weighted, beside repeated rows": fuzzy_weighted,
    "alone: the other fuzzy indices": other_indices,
    "aside: xie_beni_index, beside its definition": indices,
    "aside: ParzenDensity, beside logpdf": partial(parzen, logpdf=True),
    "ParzenDensity": partial(parzen, logpdf=False),
    "aside: a horizontal round, beside our FCM": partial(rounds, "horizontal"),
    "aside: a vertical round, beside our FCM": partial(rounds, "vertical"),
}
