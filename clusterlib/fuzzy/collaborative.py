"""Collaborative fuzzy c-means, from the sites' tables to a result (chapters 11, 12)."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Self

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix
from clusterlib.core.base import Clusterer, check_columns, warn_unconverged
from clusterlib.core.distances import squared_distances
from clusterlib.core.iteration import Run, best_run
from clusterlib.core.seeding import starting_centers
from clusterlib.fast.products import Products
from clusterlib.fuzzy import cmeans, coefficients
from clusterlib.fuzzy.matching import matched_centers
from clusterlib.fuzzy.rounds import CollaborativeState, Tables, collaborate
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
    m_, mode_
        The fuzzifier and the mode that were used.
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
    random_state: validation.Seed = None
    site_centers_: Tables = field(init=False)
    beta_: Matrix = field(init=False)
    m_: float = field(init=False)
    mode_: str = field(init=False)

    def run(self, sites: Data) -> Run:
        """Cluster each site alone, match the clusters, and return the run of rounds."""
        mode = validation.check_option(self.mode, "mode", ["horizontal", "vertical"])
        tol, tables = validation.check_real(self.tol, "tol"), check_sites(sites, mode)
        given = coefficients.check_beta(self.beta, len(tables))
        h1 = coefficients.check_h1(self.h1, len(tables))
        if given is not None and self.h1 is not None:
            raise ValueError("h1 is the width for beta='parzen'. Pass that with it.")
        if self.m is not None and validation.check_exponent(self.m, "m") > 2:
            raise ValueError(f"In a collaboration m must be at most 2, not {self.m}.")
        starts, measures = list(self._starts(tables)), list(map(_measure, tables))
        profiles = partial(coefficients.density_profiles, tables, h1=h1)
        rounds = partial(collaborate, tables, mode=mode, tol=tol, measures=measures)
        alone: dict[int, Run] = {}  # for the last m that was tried

        def fit(m: float) -> Run:
            for p, X in enumerate(tables):
                fcm = partial(cmeans.fuzzy_c_means, X, tol=tol, measure=measures[p])
                alone[p] = best_run(partial(fcm, m=m), starts[p], self.max_iter)
            centers = matched_centers([each.last for each in alone.values()], mode)
            beta = coefficients.correlate(profiles(centers)) if given is None else given
            method = partial(rounds, beta=beta, m=m)
            return best_run(method, [centers], self.max_iter)

        run = cmeans.search_fuzzifier(self.m, self.n_clusters, fit, _has_collapsed)
        if given is None:
            coefficients.warn_if_uninformative(profiles(run.start))
        if run.converged and not all(each.converged for each in alone.values()):
            warn_unconverged(self.max_iter)  # for the rounds, `record` warns
        return run

    def fit(self, sites: Data, y: None = None) -> Self:
        """Cluster a list of tables, one per site, and return the estimator."""
        self.record(run := self.run(sites))
        self._site_columns = list(map(validation.column_names, sites))
        V, U = run.last.site_centers, run.last.site_memberships
        self.memberships_ = run.last.memberships
        self.site_labels_ = [table.argmax(axis=1) for table in U]
        products = [table.T @ table for table in U]
        for p, table in enumerate(products):
            cmeans.warn_if_coinciding(table, f"centres of sites[{p}]")
        if self.mode == "horizontal":
            self.cluster_centers_ = np.hstack(V)
            names = [name for site in self._site_columns for name in site]
        else:
            sizes = np.array([table.sum(axis=0) for table in U])
            shares = sizes / sizes.sum(axis=0)
            self.cluster_centers_ = np.einsum("pc,pcj->cj", shares, V)
            names = self._site_columns[0]
            if not all(map(cmeans.count_coinciding, products)):
                _warn_if_unlike(np.array(V), self.cluster_centers_)
        self.remember_columns(self.cluster_centers_)
        if all(self._site_columns):
            self.feature_names_in_ = np.array(names, dtype=object)
        return self

    def steps(self, sites: Data) -> Iterator[CollaborativeState]:
        """Yield the state of each round; the first has the sites' own centres."""
        return self.run(sites).replay()

    def predict_proba(self, sites: Data) -> Matrix:
        """Return the pooled memberships of new points, given one table per site."""
        self.check_fitted()
        V, beta, mode = self.site_centers_, self.beta_, self.mode_
        tables = check_sites(sites, mode, whole=False)
        if len(tables) != len(V):
            raise ValueError(f"Got {len(tables)} sites, but fit saw {len(V)}.")
        for p, names in enumerate(self._site_columns):
            check_columns(sites[p], V[p].shape[1], names, f"sites[{p}]")
        return next(collaborate(tables, V, beta, mode, self.m_, tol=0)).memberships

    def predict(self, sites: Data) -> Labels:
        """Return the pooled labels of new points, given one table per site."""
        return self.predict_proba(sites).argmax(axis=1)

    def _starts(self, tables: Tables) -> Iterator[Tables]:
        drawn, P = isinstance(self.init, str), len(tables)
        inits = [self.init] * P if drawn else self.init
        if not isinstance(inits, list | tuple) or len(inits) != P:
            raise ValueError(f"init must be a name, or a list of {P} tables.")
        rng = validation.as_generator(self.random_state)
        for p, X in enumerate(tables):
            k = validation.check_n_clusters(self.n_clusters, X, f"sites[{p}]")
            starts = starting_centers(X, k, inits[p], self.n_init, rng)
            yield [cmeans.move_off_rows(X, V) if drawn else V for V in starts]


def _measure(X: Matrix) -> Any:
    return partial(squared_distances, X) if validation.is_small(X) else Products(X)


def _has_collapsed(state: CollaborativeState) -> bool:
    """Tell whether centres coincide at any vertical site, or most horizontal ones.

    A few horizontal sites may hold only noise, which a lower m would make confident.
    """
    collapsed = [cmeans.count_coinciding(U.T @ U) > 0 for U in state.site_memberships]
    return bool(np.mean(collapsed) > (0.5 if state.mode == "horizontal" else 0))


def _warn_if_unlike(site_centers: Matrix, pooled: Matrix) -> None:
    """Warn if a cluster's centres differ more by site than the clusters do."""
    by_site = np.mean((site_centers - pooled) ** 2)
    if len(pooled) > 1 and by_site > pooled.var(axis=0).mean():
        validation.warn(
            "The centres differ more by site than by cluster. Vertical sites must "
            "each hold some points of every cluster. Use FuzzyCMeans at each site."
        )
