"""polars and Arrow tables are read as pandas' are."""

from datetime import date, datetime, time, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from clusterlib import CollaborativeFuzzyCMeans, KMeans, cluster_profile, plot
from clusterlib.core import check_data
from clusterlib.metrics import gower_distances
from tests.common import B_LABELS, refused

COLUMNS = {"age": [0, 1, 2, 10, 11, 12], "height": [1.5, 1.6, 1.7, 0.2, 0.3, 0.4]}
pytestmark = pytest.mark.parametrize("frame", [pl.DataFrame, pa.table, pa.record_batch])


@pytest.mark.parametrize(
    "value", [date(2024, 1, 2), datetime(2024, 1, 2, 3), timedelta(days=2), time(3)]
)
def test_a_date_or_a_duration_is_refused_by_name(frame, value):
    for others in (COLUMNS, {}):
        with refused("column 'when', row 0", "Convert"):
            check_data(frame(others | {"when": [value] * 6}))


def test_a_gap_or_a_word_is_refused_by_name(frame):
    with refused("missing", "column 'b', row 1"):
        check_data(frame({"a": [1, 2], "b": [1, None]}))
    with refused("text 'x'", "column 'b', row 0"):
        check_data(frame({"a": [1, 2], "b": ["x", "y"]}))


def test_the_columns_keep_their_names(frame):
    table, swapped = frame(COLUMNS), frame(dict(reversed(COLUMNS.items())))
    model = KMeans(2).fit(table)
    assert list(model.feature_names_in_) == list(COLUMNS)
    with refused("same columns in the same order"):
        model.predict(swapped)
    expected = cluster_profile(pd.DataFrame(COLUMNS), B_LABELS)
    assert repr(cluster_profile(table, B_LABELS)) == repr(expected)
    assert plot.clusters(table, B_LABELS).get_ylabel() == "height"
    model = CollaborativeFuzzyCMeans(2, random_state=0).fit([table, swapped])
    assert list(model.feature_names_in_) == ["age", "height", "height", "age"]
    with refused("'height'"):
        model.set_params(mode="vertical").fit([table, swapped])


def test_headings_that_look_like_data_are_warned_of(frame):
    values = np.random.default_rng(0).random((2, 20))
    with pytest.warns(UserWarning, match="'0.5'.*header=None"):
        check_data(frame(dict(zip(["0.5", "0.3"], values, strict=True))))


@pytest.mark.parametrize(
    "options", [{"categorical": ["age"]}, {"weights": {"height": 3}}], ids=str
)
def test_gowers_distance_takes_their_names(frame, options):
    columns = COLUMNS | {"by": ["bus", "bus", None, "car", "car", "bus"]}
    expected = gower_distances(pd.DataFrame(columns), **options)
    assert_array_equal(gower_distances(frame(columns), **options), expected)
