"""Describe clusters in the data's own terms (chapter 5)."""

from collections.abc import Sequence

import numpy as np

from clusterlib.core import validation
from clusterlib.core.arrays import Data, cluster_means
from clusterlib.core.table import Table
from clusterlib.core.validation import check_numbers, encode_labels, name_noise


def cluster_profile(
    X: Data, labels: Data, *, feature_names: Sequence[str] | None = None
) -> Table:
    """Tabulate each cluster's size and mean.

    Parameters
    ----------
    X : array, list of rows or data frame, shape (n, d)
        The points. Pass them unscaled, to read the means in their own units.
    labels : sequence, shape (n,)
        Each point's cluster, as a number or a name. The label −1 is listed last, as
        noise.
    feature_names : sequence of str, optional
        The columns' names. A data frame's own are the default.

    Returns
    -------
    Table
        One row per cluster: its label, its size and the mean of each feature.

    Examples
    --------
    >>> from clusterlib import cluster_profile
    >>> X = [[20, 1.5], [30, 1.7], [60, 1.8]]
    >>> cluster_profile(X, ["a", "a", "b"], feature_names=["age", "height"])
    cluster  size    age  height
          a     2  25.00   1.600
          b     1  60.00   1.800
    """
    data = check_numbers(X)
    codes, names, _ = name_noise(*encode_labels(labels, len(data)))
    columns = [names, np.bincount(codes), *cluster_means(data, codes).T]
    header = ["cluster", "size", *validation.name_features(X, feature_names)]
    return Table(header, zip(*columns, strict=True))
