"""Spectral clustering: a graph, its smoothest vectors, and k-means."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from scipy.sparse import diags_array

from clusterlib._old.arrays import Data, Labels, Matrix
from clusterlib._old.base import Clusterer
from clusterlib._old.cells import column_names
from clusterlib._old.checks import check_data
from clusterlib.fast.distances import LargeDistances as Distances
from clusterlib._old.graphs import graph_pieces, pieces, tidy_graph
from clusterlib._old.labels import in_order_of_appearance
from clusterlib._old.parameters import check_integer, check_n_clusters, check_option
from clusterlib._old.seeding import Seed
from clusterlib._old.warn import warn
from clusterlib.hierarchical.boruvka import join_fragments as prim
from clusterlib.partitional.kmeans import KMeans
from clusterlib.spectral.affinities import (
    check_affinities,
    gaussian_graph,
    neighbor_graph,
)
from clusterlib.spectral.laplacian import spectrum_by_piece


def join_pieces(piece_of: Labels, k: int, X: Matrix | None) -> Labels:
    """Make k clusters of more than k pieces, between which every cut is free.

    With points, the closest pieces join. With only a graph, the smallest do.
    """
    if X is None:
        ranks = np.argsort(-np.bincount(piece_of), kind="stable").argsort()
        return np.minimum(ranks, k - 1)[piece_of]
    edges = list(prim(Distances(X, "sqeuclidean"), piece_of))
    shortest = sorted(edges, key=lambda edge: edge[2])[: len(edges) + 1 - k]
    a, b = piece_of[np.array([edge[:2] for edge in shortest]).T]
    return pieces(len(edges) + 1, [(a, b)])[piece_of]


@dataclass(eq=False, repr=False)
class SpectralClustering(Clusterer):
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
        If the graph has more than k pieces. The closest are then joined, or for a
        precomputed graph the smallest.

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
        k = check_integer(self.n_clusters, "n_clusters")
        if self.gamma is not None and self.affinity != "rbf":
            raise ValueError("gamma is the width of affinity='rbf'. Pass that with it.")
        if self.n_neighbors is not None and self.affinity != "nearest_neighbors":
            raise ValueError(
                "n_neighbors applies only to affinity='nearest_neighbors'."
            )
        points, vertex_of, self.affinity_matrix_ = self._graph(X, k)
        W = tidy_graph(self.affinity_matrix_.copy())
        piece_of, copies = graph_pieces(W), np.bincount(vertex_of) - 1
        if copies.any():  # the edges among equal rows make a loop, which no cut severs
            W = W + diags_array(copies * W.sum() / len(copies))
        self.eigenvalues_, Y = spectrum_by_piece(W, piece_of, k)
        self.embedding_ = Y[vertex_of]
        if (count := piece_of.max() + 1) > k:
            labels = join_pieces(piece_of, k, points)[vertex_of]
            warn(
                f"The graph falls into {count} pieces, more than n_clusters={k}. The "
                f"{'smallest' if points is None else 'closest'} were joined. Ask for "
                "more clusters, or use a graph with more edges."
            )
        else:
            rounding = KMeans(k, n_init=self.n_init, random_state=self.random_state)
            labels = rounding.fit_predict(self.embedding_)
        self.labels_ = in_order_of_appearance(labels)
        self._name_columns((W if points is None else points).shape[1], column_names(X))
        return self

    def _graph(self, X: Data, k: int) -> tuple[Matrix | None, Labels, Any]:
        """Return the distinct points if there are any, each row's vertex, and W."""
        options = ["nearest_neighbors", "rbf", "precomputed"]
        if check_option(self.affinity, "affinity", options) == "precomputed":
            W = check_affinities(X)
            if k > W.shape[0]:
                raise ValueError(f"n_clusters={k}, but X has {W.shape[0]} row(s).")
            return None, np.arange(W.shape[0]), W
        data = check_data(X)
        check_n_clusters(k, data)
        _, first, same = np.unique(data, axis=0, return_index=True, return_inverse=True)
        points, vertex_of = data[np.sort(first)], in_order_of_appearance(same.ravel())
        if self.affinity == "rbf" or len(points) == 1:
            return points, vertex_of, gaussian_graph(points, self.gamma)
        default = min(10, max(len(points) // k, 2))
        m = default if self.n_neighbors is None else self.n_neighbors
        if check_integer(m, "n_neighbors", 2) > len(points):
            raise ValueError(f"n_neighbors={m}, but X has {len(points)} distinct rows.")
        return points, vertex_of, neighbor_graph(points, m)
