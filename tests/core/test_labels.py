import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from clusterlib.core.arrays import cluster_means
from clusterlib.core.validation import encode_labels
from tests.common import refused


@pytest.mark.parametrize(
    ("labels", "codes", "names"),
    [
        (["b", "a", "b"], [1, 0, 1], ["a", "b"]),
        (np.array([10**12, -1, 10**12]), [1, 0, 1], [-1, 10**12]),
        ([1, "1", 1], [0, 1, 0], [1, "1"]),
        ([(1, 2), (0, 5), (1, 2)], [1, 0, 1], [(0, 5), (1, 2)]),
        (pd.Series(["y", "x", "y"], dtype="category"), [1, 0, 1], ["x", "y"]),
    ],
)
def test_any_hashable_labels(labels, codes, names):
    found, found_names = encode_labels(labels)
    assert (found.tolist(), found_names) == (codes, names)


@pytest.mark.parametrize(
    "labels",
    [
        ["a", None, "b"],
        ["a", float("nan"), "b"],
        np.array([0, np.nan, 1]),
        pd.array(["a", None, "b"], "string"),
        pd.Series([1, None, 2], dtype="Int64"),
        np.ma.array([0, 1, 2], mask=[0, 1, 0]),
    ],
)
def test_a_missing_label_is_refused(labels):
    with refused("missing value in row 1"):
        encode_labels(labels)


def test_labels_of_the_wrong_shape_are_refused():
    with refused("2 entries for 3 points"):
        encode_labels([0, 1], 3)
    with refused("1-D", "ravel"):
        encode_labels(np.zeros((3, 1)))
    with refused("one number or name per point"):
        encode_labels([[0], [1]])


def test_means_of_many_points_far_from_the_origin():
    labels = np.arange(200_000) % 2
    X = 1e12 + np.where(labels, 0.25, 3.75)[:, None]
    assert_allclose(cluster_means(X, labels) - 1e12, [[3.75], [0.25]], atol=1e-3)
