import numpy as np
import pytest

from clusterlib import Table
from tests.common import refused


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([96.75556, 3.0], ["96.76", "3.00"]),
        ([51.5074, 51.509], ["51.5074", "51.5090"]),
        ([1e10 + 1, 1e10 + 11], ["10000000001", "10000000011"]),
        ([1.0, -1e-17], ["1.000", "0.000"]),
        ([1.5e-20, 2e-19], ["1.5e-20", "2e-19"]),
        ([0.35, 250_000.0], ["0.35", "250000"]),
        ([-3.54, 9.97, 0.0, 2500.0], ["-3.5", "10", "0", "2500"]),
        ([2.0, 0.0042, 3e-9], ["2.000", "0.0042", "3.0e-09"]),
        ([np.inf, 0.5], ["inf", "0.5000"]),
    ],
)
def test_numbers_show_the_digits_that_tell_them_apart(values, shown):
    assert repr(Table(["x"], zip(values))).split()[1:] == shown


def test_text_stays_text():
    table = Table(["<b>", "$a_$", "身高"], [("<i>", "x", 1)], title="a < b")
    html = table._repr_html_()
    assert "<b>" not in html and "<i>" not in html and "a &lt; b" in html
    assert "<th>$a_$</th><th>身高</th>" in html and "mathjax_ignore" in html
    assert repr(table).splitlines()[1:] == ["<b>  $a_$  身高", "<i>     x     1"]


def test_a_long_table_is_cut_only_when_shown():
    table = Table(["i", "x"], [(i, i / 3) for i in range(100)])
    assert repr(table).splitlines()[-1].split() == ["40", "more", "…"]
    assert table.to_frame()["x"].tolist() == [i / 3 for i in range(100)]


def test_mistakes_are_named():
    with refused("Row 0 has 1 values for 2 columns"):
        Table(["a", "b"], [[1]])
    with pytest.raises(KeyError, match="exactly one"):
        Table(["a", "a"], [[1, 2]])["a"]
