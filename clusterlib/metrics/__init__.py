"""Distances, and indices that judge a partition, and scores that compare two."""

from clusterlib.metrics.external import (
    adjusted_rand_score,
    contingency_matrix,
    matched_accuracy,
    normalized_mutual_info_score,
    rand_score,
)
from clusterlib.metrics.fuzzy import (
    classification_entropy,
    partition_coefficient,
    partition_index,
    separation_index,
    xie_beni_index,
)
from clusterlib.metrics.gower import gower_distances
from clusterlib.metrics.index import better
from clusterlib.metrics.internal import (
    calinski_harabasz_score,
    davies_bouldin_score,
    dunn_index,
)
from clusterlib.metrics.pairwise import pairwise_distances
from clusterlib.metrics.silhouette import silhouette_samples, silhouette_score

__all__ = [
    "adjusted_rand_score",
    "better",
    "calinski_harabasz_score",
    "classification_entropy",
    "contingency_matrix",
    "davies_bouldin_score",
    "dunn_index",
    "gower_distances",
    "matched_accuracy",
    "normalized_mutual_info_score",
    "pairwise_distances",
    "partition_coefficient",
    "partition_index",
    "rand_score",
    "separation_index",
    "silhouette_samples",
    "silhouette_score",
    "xie_beni_index",
]
