"""Clustering, step by step: the library behind the book."""

from clusterlib import (
    datasets,
    embedding,
    hierarchical,
    metrics,
    preprocessing,
    selection,
    spectral,
)
from clusterlib.core.base import ConvergenceWarning, NotFittedError
from clusterlib.core.table import Table
from clusterlib.density.dbscan import DBSCAN
from clusterlib.density.hdbscan import HDBSCAN
from clusterlib.density.mean_shift import MeanShift
from clusterlib.density.parzen import ParzenDensity
from clusterlib.fuzzy.cmeans import FuzzyCMeans
from clusterlib.fuzzy.collaborative import CollaborativeFuzzyCMeans
from clusterlib.hierarchical.agglomerative import AgglomerativeClustering
from clusterlib.partitional.kmeans import KMeans
from clusterlib.partitional.kmedoids import KMedoids
from clusterlib.partitional.minibatch import MiniBatchKMeans
from clusterlib.partitional.mixture import GaussianMixture
from clusterlib.profiles import cluster_profile
from clusterlib.spectral.laplacian import SpectralClustering
from clusterlib.subspace.estimators import ASC, EWKM, FSC, FWKM, SCFO, SubspaceKMeans
from clusterlib.subspace.rules import Rule

__all__ = [
    "ASC",
    "DBSCAN",
    "EWKM",
    "FSC",
    "FWKM",
    "HDBSCAN",
    "SCFO",
    "AgglomerativeClustering",
    "CollaborativeFuzzyCMeans",
    "ConvergenceWarning",
    "FuzzyCMeans",
    "GaussianMixture",
    "KMeans",
    "KMedoids",
    "MeanShift",
    "MiniBatchKMeans",
    "NotFittedError",
    "ParzenDensity",
    "Rule",
    "SpectralClustering",
    "SubspaceKMeans",
    "Table",
    "cluster_profile",
    "datasets",
    "embedding",
    "hierarchical",
    "metrics",
    "preprocessing",
    "selection",
    "spectral",
]
