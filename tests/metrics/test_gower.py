import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from clusterlib.metrics import gower_distances
from tests.common import refused

PEOPLE = pd.DataFrame(
    {
        "age": pd.array([20, 30, 60, None], dtype="Int64"),
        "travel": ["bus", "bus", "car", "bike"],
        "member": [True, False, True, True],
        "size": pd.Categorical(["S", "L", None, "M"], ["S", "M", "L"], ordered=True),
    }
)


def test_gower_by_hand():
    D = gower_distances(PEOPLE)
    assert_allclose(D[0], [0, 2.25 / 4, 2 / 3, 1.5 / 3])
    assert_allclose(D[2, 3], 1 / 2)
    assert_array_equal(D, D.T)
    assert_allclose(gower_distances(PEOPLE, weights=[4, 1, 0, 1])[0, 1], 2 / 6)
    by_name = pd.Series({"member": 0, "age": 4})
    assert_allclose(gower_distances(PEOPLE, weights=by_name)[0, 1], 2 / 6)
    assert_allclose(gower_distances(PEOPLE, categorical=["age"])[0, 1], 3 / 4)


def test_gower_is_manhattan_and_hamming_on_plain_tables():
    X = np.random.default_rng(0).integers(5, size=(700, 4))
    assert_allclose(
        gower_distances(X * 1e300), cdist(X, X, "cityblock") / 16, atol=1e-15
    )
    assert_allclose(gower_distances(X, categorical=range(4)), cdist(X, X, "hamming"))


@pytest.mark.parametrize(
    ("X", "options", "phrases"),
    [
        (
            PEOPLE.assign(age=["1,5", "2,5", "3", "4"]),
            {},
            ["'1,5'", "'age'", "decimal"],
        ),
        (PEOPLE.assign(age=["1", "2", "?", "4"]), {}, ["'?'", "row 2", "categorical"]),
        (PEOPLE.assign(age=[1, np.inf, 2, 3]), {}, ["infinity", "row 1"]),
        (PEOPLE.assign(age=pd.Timestamp(0)), {}, ["Timestamp", "'age'"]),
        (PEOPLE, {"categorical": ["city"]}, ["'city'"]),
        (PEOPLE, {"weights": [1, 2]}, ["4 numbers"]),
        ([[1, None], [None, 2]], {}, ["Rows 0 and 1", "no feature in common"]),
        ([[1, 2], [None, None]], {}, ["Row 1", "no values"]),
        ([[1, 2]], {"categorical": [False, True]}, ["categorical names False"]),
        ([1, 2], {}, ["1-D"]),
    ],
)
def test_gower_refuses_what_it_would_misread(X, options, phrases):
    with refused(*phrases):
        gower_distances(X, **options)
