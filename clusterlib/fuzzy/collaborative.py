"""Collaborative fuzzy c-means, from the sites' tables to a result (chapters 11, 12)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix
from clusterlib._old.base import Clusterer
from clusterlib._old.cells import column_names, name_features
from clusterlib._old.driver import Run, best_run, warn_unsettled
from clusterlib._old.parameters import check_exponent, check_option, check_real
from clusterlib._old.seeding import Seed, as_generator
from clusterlib._old.warn import warn
from clusterlib.fuzzy.cmeans import (
    count_coinciding,
    fuzzy_c_means,
    fuzzy_starts,
    search_fuzzifier,
    warn_if_coinciding,
)
from clusterlib.fuzzy.coefficients import (
    check_beta,
    check_h1,
    correlate,
    density_profiles,
    warn_if_uninformative,
)
from clusterlib.fuzzy.matching import matched_centers
from clusterlib.fuzzy.rounds import HEAR, CollaborativeState, Tables, collaborate
from clusterlib.fuzzy.sites import check_sites


@dataclass(eq=False, repr=False)
class CollaborativeFuzzyCMeans(Clusterer):
    """Cluster the tables of several sites, which share results but not data.

    Each site runs `FuzzyCMeans`, the clusters are matched, and then the sites pull each
    other's memberships together. The vertical mode and ``beta="parzen"`` are our
    reconstructions; see the notes on the sources.

    Parameters
    ----------
    n_clusters : int, default 3
        The number of clusters at every site.
    beta : float, array of shape (P, P) or "parzen", optional
        How much a site listens to each other site, from 0 to 1e6. With 0 the sites keep
        their own results. The default for P sites is 1/(P − 1), so that the others
        together count as much as the site itself. In a matrix, row p is what site p
        hears, and the diagonal is ignored. "parzen" sets it from the densities at the
        centres, eq. (12.3).
    mode : {"horizontal", "vertical"}, default "horizontal"
        Horizontal sites have the same points, in the same order, and their own
        features. Vertical sites have the same features, and their own points;
        each must hold some points of every cluster.
    m : float, optional
        The fuzzifier, above 1 and at most 2. The published method has 2, which is the
        default unless centres then coincide, at any vertical site or most horizontal
        ones; if so, it is lowered as in `FuzzyCMeans`. A lower value uses our
        extension, eq. (11.10).
    h1 : float or one per site, optional
        With "parzen", the window's width is h1/√n, in the data's unit. By default it
        is Scott's width for the site's overall spread, eq. (10.11).
    init : {"k-means++", "random"} or list of arrays, default "k-means++"
        As for `FuzzyCMeans`, or the starting centres of each site.
    n_init, random_state
        As for `FuzzyCMeans`, at each site.
    max_iter, tol
        As for `FuzzyCMeans`, at each site and again for the rounds.

    Attributes
    ----------
    site_centers_, site_memberships_, site_labels_ : lists of ndarray
        Each site's result. A cluster has the same number at every site.
    memberships_ : ndarray
        The pooled result. Horizontal: the mean of the sites' memberships. Vertical:
        their rows, site after site.
    labels_ : ndarray
        The cluster of each point's greatest pooled membership.
    cluster_centers_ : ndarray
        Horizontal: the sites' centres side by side. Vertical: their mean, weighted by
        the cluster's total membership at each site.
    beta_ : ndarray, shape (P, P)
        The coefficients that were used.
    m_ : float
        The fuzzifier that was used.
    objective_, objective_history_, n_iter_, converged_
        As for `KMeans`, for the rounds. The objective is the sum of the sites', eq.
        (11.1), and can rise.
    n_features_in_, feature_names_in_
        The columns of `cluster_centers_`.

    Examples
    --------
    The second site cannot place the third point, and learns from the first.

    >>> from clusterlib import CollaborativeFuzzyCMeans
    >>> sites = [[[0], [0], [0], [9], [9]], [[0], [0], [5], [9], [9]]]
    >>> model = CollaborativeFuzzyCMeans(2, beta=0, random_state=0)
    >>> model.fit(sites).site_labels_[1].tolist()
    [1, 1, 0, 0, 0]
    >>> model.set_params(beta=1).fit(sites).site_labels_[1].tolist()
    [1, 1, 1, 0, 0]
    """

    n_clusters: int = 3
    beta: float | str | Data = None
    mode: str = "horizontal"
    _: KW_ONLY
    m: float | None = None
    h1: float | Data = None
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 1000
    tol: float = 1e-8
    random_state: Seed = None

    def fit(self, sites: Data, y: None = None) -> Self:
        """Cluster a list of tables, one per site, and return the estimator."""
        run, self.beta_, self.m_ = self._run(sites)
        self._record(run)
        self._mode, self._site_columns = self.mode, list(map(column_names, sites))
        self.memberships_ = run.last.memberships
        self.site_centers_ = run.last.site_centers
        self.site_memberships_ = list(run.last.site_memberships)
        self.site_labels_ = [U.argmax(axis=1) for U in self.site_memberships_]
        self._pool_centers(sites)
        products = [U.T @ U for U in self.site_memberships_]
        for p, table in enumerate(products):
            warn_if_coinciding(table, f"centres of sites[{p}]")
        if self.mode == "vertical" and not all(map(count_coinciding, products)):
            _warn_if_unlike(np.array(self.site_centers_), self.cluster_centers_)
        return self

    def steps(self, sites: Data) -> Iterator[CollaborativeState]:
        """Yield the state of each round; the first has the sites' own centres."""
        return self._run(sites)[0].replay()

    def predict_proba(self, sites: Data) -> Matrix:
        """Return the pooled memberships of new points, given one table per site."""
        return self._first_round(sites).memberships

    def predict(self, sites: Data) -> Labels:
        """Return the pooled labels of new points, given one table per site."""
        return self._first_round(sites).labels

    def _run(self, sites: Data) -> tuple[Run[CollaborativeState], Matrix, float]:
        mode, tol = check_option(self.mode, "mode", HEAR), check_real(self.tol, "tol")
        tables = check_sites(sites, mode)
        given, h1 = check_beta(self.beta, len(tables)), check_h1(self.h1, len(tables))
        if given is not None and self.h1 is not None:
            raise ValueError("h1 is the width for beta='parzen'. Pass that with it.")
        if self.m is not None and check_exponent(self.m, "m") > 2:
            raise ValueError(f"In a collaboration m must be at most 2, not {self.m}.")
        starts = self._starts(tables)
        follow = partial(best_run, max_iter=self.max_iter, quiet=True)

        def fit(m: float) -> tuple[Any, bool]:
            methods = (partial(fuzzy_c_means, X, m=m, tol=tol) for X in tables)
            alone: list[Run[Any]] = list(map(follow, methods, starts))
            centers = matched_centers([each.last for each in alone], mode)
            K: Any = density_profiles(tables, centers, h1) if given is None else None
            beta = correlate(K) if given is None else given
            rounds = partial(collaborate, tables, beta=beta, mode=mode, m=m, tol=tol)
            run: Run[Any] = follow(rounds, [centers])
            return (alone, K, beta, run), _has_collapsed(run.last)

        (alone, K, beta, run), m = search_fuzzifier(self.m, self.n_clusters, fit)
        if given is None:
            warn_if_uninformative(K)
        if not all(each.converged for each in [*alone, run]):
            warn_unsettled(self.max_iter)
        return run, beta, m

    def _starts(self, tables: Tables) -> list[Tables]:
        inits = [self.init] * len(tables) if isinstance(self.init, str) else self.init
        if not isinstance(inits, list | tuple) or len(inits) != len(tables):
            raise ValueError(
                f"init must be a name, or a list of {len(tables)} tables of centres."
            )
        k, rng = self.n_clusters, as_generator(self.random_state)
        return [
            list(fuzzy_starts(X, k, inits[p], self.n_init, rng, f"sites[{p}]"))
            for p, X in enumerate(tables)
        ]

    def _pool_centers(self, sites: Data) -> None:
        if self.mode == "horizontal":
            self.cluster_centers_ = np.hstack(self.site_centers_)
            names = [name for site in sites for name in name_features(site)]
        else:
            sizes = np.array([U.sum(axis=0) for U in self.site_memberships_])
            shares = sizes / sizes.sum(axis=0)
            self.cluster_centers_ = np.einsum("pc,pcj->cj", shares, self.site_centers_)
            names = name_features(sites[0])
        self._name_columns(len(names), names if all(self._site_columns) else None)

    def _first_round(self, sites: Data) -> CollaborativeState:
        self._check_fitted()
        tables = check_sites(sites, self._mode, whole=False)
        if len(tables) != len(self.beta_):
            raise ValueError(f"Got {len(tables)} sites, but fit saw {len(self.beta_)}.")
        for p, names in enumerate(self._site_columns):
            d = self.site_centers_[p].shape[1]
            self._check_columns(sites[p], tables[p], d, names, f"sites[{p}]")
        centers, beta = self.site_centers_, self.beta_
        return next(collaborate(tables, centers, beta, self._mode, self.m_, tol=0))


def _has_collapsed(state: CollaborativeState) -> bool:
    """Tell whether centres coincide at any vertical site, or most horizontal ones.

    A few horizontal sites may hold only noise, which a lower m would make confident.
    """
    collapsed = [count_coinciding(U.T @ U) > 0 for U in state.site_memberships]
    return bool(np.mean(collapsed) > (0.5 if state.mode == "horizontal" else 0))


def _warn_if_unlike(site_centers: Matrix, pooled: Matrix) -> None:
    """Warn if a cluster's centres differ more by site than the clusters do."""
    by_site = np.mean((site_centers - pooled) ** 2)
    if len(pooled) > 1 and by_site > pooled.var(axis=0).mean():
        warn(
            "The sites' centres differ more from site to site than from cluster to "
            "cluster, so the pooled result means little. With mode='vertical', every "
            "site must hold some points of every cluster. Use FuzzyCMeans at each site."
        )
