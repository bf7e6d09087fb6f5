from decimal import Decimal
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy.sparse import csr_array

from clusterlib.core.validation import check_data
from tests.common import B, refused

CLEAN = np.array([[1.0, 0], [0, 1], [1, 1]])
READ_ONLY = CLEAN.copy()
READ_ONLY.flags.writeable = False


def read(text, **options):
    return pd.read_csv(StringIO(text), **options)


@pytest.mark.parametrize(
    "X",
    [
        *(CLEAN.astype(kind) for kind in (int, np.uint8, bool, np.float32, object)),
        READ_ONLY,
        np.asfortranarray(CLEAN),
        CLEAN.tolist(),
        np.ma.array(CLEAN),
        [[Decimal(1), 0], [0, True], [1, 1]],
        pd.DataFrame({"a": [True, False, True], "b": pd.array([0, 1, 1], "Int64")}),
    ],
)
def test_numbers_of_any_type_become_float64(X):
    data = check_data(X)
    assert type(data) is np.ndarray and data.dtype == float and data.flags.c_contiguous
    assert_array_equal(data, CLEAN)


@pytest.mark.parametrize(
    ("X", "phrases"),
    [
        (read("a,b\n1,2\n3,"), ["missing", "column 'b', row 1"]),
        (read("a,b\n1,2\n3,").convert_dtypes(), ["missing", "column 'b', row 1"]),
        (read("a,b\n1,\n3,"), ["column 'b'", "drop it"]),
        (read("a,b\n1,2\ninf,4"), ["infinity", "column 'a', row 1"]),
        (read("a,b\n1,x\n3,y"), ["text 'x'", "column 'b', row 0"]),
        (read("a,b\n1,2\n3,4\n5,?"), ["text '?'", "column 'b', row 2"]),
        (read("a;b\n1;2\n3;1,5", sep=";"), ["'1,5'", "column 'b', row 1", "decimal"]),
        (read("a,b\n1,2", dtype=str), ["text '1'", "column 'a', row 0", "astype"]),
        (read("a;b\n1,5;2,5\n3,5;4,5"), ["one column", "sep=';'"]),
        (read(",a\n0,2\n1,4"), ["'Unnamed: 0'", "index_col=0"]),
        (read("Sales,\na,b\n1,2"), ["'Unnamed: 1'", "skiprows"]),
        (read("id,a\np,1\nq,", index_col=0), ["column 'a', row 1 (index q)"]),
        (read("t,a\n2020-01-01,1", parse_dates=["t"]), ["Timestamp", "column 't'"]),
        (np.ones((2, 1), "m8[ns]"), ["timedelta64", "column 0, row 0"]),
        ([[1, 2], [3, "x"]], ["text 'x'", "column 1, row 1"]),
        ([[1, 2], [None, 4]], ["missing", "column 0, row 1"]),
        (np.ma.array(CLEAN, mask=CLEAN == 0), ["missing", "column 0, row 1"]),
        ([[1j]], ["complex"]),
        ([[1, 2], [3, 4], [5]], ["Row 2", "length 1", "length 2"]),
        ([[1, [2]], [3, 4]], ["list", "column 1, row 0"]),
        ([1, 2, 3], ["1-D", "reshape"]),
        (np.ones((2, 3, 4)), ["3-D", "reshape"]),
        (np.ones((0, 3)), ["empty"]),
        ([], ["empty"]),
        ("table.csv", ["not str", "read_csv"]),
        (csr_array(CLEAN), ["sparse", "toarray"]),
        (B * 1e170, ["column 0, row 1", "overflow", "unit"]),
        (B * 1e-170, ["round to zero", "standardize"]),
        (np.c_[B * 1e-170, np.ones(6)], ["round to zero"]),
    ],
)
def test_a_bad_table_is_refused_with_cause_and_place(X, phrases):
    with refused(*phrases):
        check_data(X)
