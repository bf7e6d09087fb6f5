"""Spectral clustering: the smoothest vectors on a graph, rounded by k-means."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import diags_array

from clusterlib.core import validation
from clusterlib.core.arrays import Data, Labels, Matrix, Vector
from clusterlib.core.base import BaseClusterer
from clusterlib.core.validation import Seed, in_order_of_appearance, is_small
from clusterlib.fast.components import components
from clusterlib.fast.distances import LargeDistances
from clusterlib.fast.eigen import least_eigenpairs
from clusterlib.hierarchical.boruvka import join_fragments
from clusterlib.partitional.kmeans import KMeans
from clusterlib.spectral import affinities


def smoothest_vectors(W: Any, q: int, solve: Any = None) -> tuple[Vector, Matrix]:
    """Solve eq. (19.8) on a connected graph, by way of eq. (19.7): the q least λ.

    If it is given, ``solve(N, q)`` finds the eigenvectors of I − N in place of `eigh`.
    """
    scales = 1 / np.sqrt(W.sum(axis=1))
    N = W * scales * scales[:, None]
    if solve is None:
        eigenvalues, Z = eigh(np.eye(len(scales)) - N, subset_by_index=(0, q - 1))
    else:
        eigenvalues, Z = solve(N, q)
    return np.maximum(eigenvalues, 0), scales[:, None] * Z


def spectrum_by_component(
    W: Any, component_of: Labels, q: int, solve: Any = None
) -> tuple[Vector, Matrix]:
    """Solve each connected component by itself, and keep the q least λ of them all."""
    sizes, found = np.bincount(component_of), []
    wanted = max(q - len(sizes), 0) + 1  # every component has a λ of 0
    for c in np.argsort(-sizes, kind="stable")[:q]:
        rows = np.flatnonzero(component_of == c)
        part = W if len(sizes) == 1 else W[np.ix_(rows, rows)]
        if len(rows) == 1:  # a vertex with no edges
            values, Y = np.zeros(1), np.ones((1, 1))
        else:
            values, Y = smoothest_vectors(part, min(wanted, len(rows)), solve)
        values[0] = 0  # whatever rounding has made of it
        found += [(value, rows, y) for value, y in zip(values, Y.T, strict=True)]
    least = sorted(found, key=lambda entry: entry[0])[:q]
    Y = np.zeros((len(component_of), q))
    for m, (_, rows, y) in enumerate(least):
        Y[rows, m] = y * np.sign(y[abs(y).argmax()])  # its largest entry is positive
    return np.array([value for value, _, _ in least]), Y


def laplacian_spectrum(W: Data, q: int = 10) -> tuple[Vector, Matrix]:
    """Return the q least eigenvalues of a graph, eq. (19.8), and their vectors.

    Parameters
    ----------
    W : array or sparse matrix, shape (n, n)
        The affinities: symmetric, and none negative. The diagonal is ignored.
    q : int, default 10
        How many; at most n are returned.

    Returns
    -------
    eigenvalues : ndarray, shape (q,)
        Rising, from 0 to at most 2. Each connected component gives one zero.
    Y : ndarray, shape (n, q)
        One column for each.

    Examples
    --------
    >>> from clusterlib.spectral import laplacian_spectrum
    >>> laplacian_spectrum([[0, 1, 0], [1, 0, 1], [0, 1, 0]])[0].round(6)
    array([0., 1., 2.])
    """
    W = affinities.tidy_graph(affinities.check_affinities(W))
    q = min(validation.check_integer(q, "q"), W.shape[0])
    solve = None if is_small(W) else least_eigenpairs
    return spectrum_by_component(W, affinities.components(W), q, solve)


def join_components(component_of: Labels, k: int, X: Matrix | None) -> Labels:
    """Make k clusters of more than k components, between which every cut is free.

    With points, the closest components join. With only a graph, the smallest do.
    """
    if X is None:
        ranks = np.argsort(-np.bincount(component_of), kind="stable").argsort()
        return np.minimum(ranks, k - 1)[component_of]
    edges = list(join_fragments(LargeDistances(X, "sqeuclidean"), component_of))
    shortest = sorted(edges, key=lambda edge: edge[2])[: len(edges) + 1 - k]
    a, b = component_of[np.array([edge[:2] for edge in shortest]).T]
    return components(len(edges) + 1, a, b)[component_of]


@dataclass(eq=False, repr=False)
class SpectralClustering(BaseClusterer):
    """Cut a graph of the points into k parts, with little weight between them.

    Parameters
    ----------
    n_clusters : int, default 8
        The number of clusters, k; at most the number of distinct points.
    affinity : {"nearest_neighbors", "rbf", "precomputed"}, default "nearest_neighbors"
        The sparse graph of eq. (19.1); the dense one of eq. (19.2), for at most 20,000
        points; or X itself, a dense or sparse matrix of *similarities*.
    n_neighbors : int, optional
        As for `clusterlib.spectral.neighbor_graph`. By default 10, or the size of an
        average cluster if that is less.
    gamma : float, optional
        As for `clusterlib.spectral.gaussian_graph`.
    n_init, random_state
        As for `KMeans`, which makes the last step.

    Attributes
    ----------
    labels_ : ndarray, shape (n,)
        Each point's cluster.
    affinity_matrix_ : array or sparse array
        The graph. Equal rows of X are one vertex, in the place of the first.
    embedding_ : ndarray, shape (n, k)
        The k smoothest vectors, on which k-means ran.
    eigenvalues_ : ndarray, shape (k,)
        Their eigenvalues, eq. (19.8).
    n_features_in_, feature_names_in_
        As for `KMeans`.

    Warns
    -----
    UserWarning
        If the graph has more than k connected components. The closest are then joined,
        or for a precomputed graph the smallest.

    Examples
    --------
    >>> from clusterlib import SpectralClustering
    >>> SpectralClustering(2).fit_predict([[0], [1], [2], [10], [11], [12]])
    array([0, 0, 0, 1, 1, 1])
    """

    n_clusters: int = 8
    affinity: str = "nearest_neighbors"
    _: KW_ONLY
    n_neighbors: int | None = None
    gamma: float | None = None
    n_init: int = 10
    random_state: Seed = None

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        k = validation.check_integer(self.n_clusters, "n_clusters")
        points, vertex_of, self.affinity_matrix_ = self._graph(X, k)
        W = affinities.tidy_graph(self.affinity_matrix_)
        component_of, copies = affinities.components(W), np.bincount(vertex_of) - 1
        if copies.any():  # the edges among equal rows make a loop, which no cut severs
            W = W + diags_array(copies * W.sum() / len(copies))
        solve = None if is_small(W) else least_eigenpairs
        eigenvalues, Y = spectrum_by_component(W, component_of, k, solve)
        self.eigenvalues_, self.embedding_ = eigenvalues, Y[vertex_of]
        if (count := component_of.max() + 1) > k:
            labels = join_components(component_of, k, points)[vertex_of]
            validation.warn(
                f"The graph falls into {count} components, more than n_clusters={k}. "
                f"The {'smallest' if points is None else 'closest'} were joined. Ask "
                "for more clusters, or use a graph with more edges."
            )
        else:
            rounding = KMeans(k, n_init=self.n_init, random_state=self.random_state)
            labels = rounding.run(self.embedding_).last.labels
        self.labels_ = in_order_of_appearance(labels)
        return self.remember_columns(X)

    def _graph(self, X: Data, k: int) -> tuple[Matrix | None, Labels, Any]:
        """Return the distinct points if there are any, each row's vertex, and W."""
        options = ["nearest_neighbors", "rbf", "precomputed"]
        affinity = validation.check_option(self.affinity, "affinity", options)
        for name, owner in [("gamma", "rbf"), ("n_neighbors", "nearest_neighbors")]:
            if getattr(self, name) is not None and affinity != owner:
                raise ValueError(f"{name} applies only to affinity={owner!r}.")
        if affinity == "precomputed":
            W = affinities.check_affinities(X)
            if k > W.shape[0]:
                raise ValueError(f"n_clusters={k}, but X has {W.shape[0]} row(s).")
            return None, np.arange(W.shape[0]), W
        X = validation.check_data(X)
        validation.check_n_clusters(k, X)
        _, first, same = np.unique(X, axis=0, return_index=True, return_inverse=True)
        points, vertex_of = X[np.sort(first)], in_order_of_appearance(same.ravel())
        if affinity == "rbf" or len(points) == 1:
            return points, vertex_of, affinities.gaussian_graph(points, self.gamma)
        default = min(10, max(len(points) // k, 2))
        m = default if self.n_neighbors is None else self.n_neighbors
        return points, vertex_of, affinities.neighbor_graph(points, m)
