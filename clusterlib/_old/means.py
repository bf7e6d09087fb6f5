"""The sums and means of clusters, right however far they are from the origin."""

import numpy as np
from scipy.sparse import csc_array
from scipy.spatial.distance import cdist

from clusterlib._old.arrays import Labels, Matrix, Vector, few_rows
from clusterlib._old.weights import Weights, weighted


def indicator(labels: Labels, k: int, weights: Weights = None) -> csc_array:
    """Return the sparse (k, n) matrix with point i's weight at (its cluster, i)."""
    n = len(labels)
    return csc_array(
        (weighted(np.ones(n), weights), labels, np.arange(n + 1)), shape=(k, n)
    )


def cluster_sums(X: Matrix, labels: Labels, k: int, weights: Weights = None) -> Matrix:
    """Return the (k, d) sums of the clusters' rows."""
    # On a small table, building a sparse matrix takes longer than using a dense one.
    if k * X.size < 2**16:
        return (labels == np.arange(k)[:, None]) @ weighted(X, weights)
    return indicator(labels, k, weights) @ X


def cluster_means(X: Matrix, labels: Labels, weights: Weights = None) -> Matrix:
    """Return the (k, d) means of k non-empty clusters, right far from the origin."""
    sizes = np.bincount(labels, weights)[:, None]
    k = len(sizes)
    means = cluster_sums(X, labels, k, weights) / sizes
    # A long sum drops the digits that tell its terms apart, if they agree in most.
    member = np.empty(k, dtype=np.intp)
    member[labels] = np.arange(len(X))
    if (abs(X[member] - means).max(axis=1) < 1e-5 * abs(means).max(axis=1)).any():
        means += cluster_sums(X - means[labels], labels, k, weights) / sizes
    return means


def weighted_means(X: Matrix, W: Matrix) -> Matrix:
    """Return a mean of X for each column of weights, right far from the origin."""
    totals = W.sum(axis=0)
    means = (X.T @ W / totals).T  # quicker than W.T @ X
    # As in cluster_means, but any point that agrees with a mean stands for a member.
    gaps = cdist(means, few_rows(X), "chebyshev").min(axis=1)
    for c in np.flatnonzero(gaps < 1e-5 * abs(means).max(axis=1)):
        means[c] += W[:, c] @ (X - means[c]) / totals[c]
    return means


def overall_mean(X: Matrix) -> Matrix:
    """Return the mean of all points as one row, right far from the origin."""
    return cluster_means(X, np.zeros(len(X), dtype=np.intp))


def squared_errors(X: Matrix, labels: Labels, centers: Matrix) -> Vector:
    """Return each point's squared distance to the centre of its own cluster."""
    errors = centers.take(labels, axis=0)
    errors -= X
    return np.einsum("ij,ij->i", errors, errors)
