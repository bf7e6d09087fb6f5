"""Files as people save them, read in the wrong way and then in the right one."""

import re
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from clusterlib import datasets
from clusterlib.core.validation import check_data
from clusterlib.metrics import gower_distances, pairwise_distances
from tests.common import refused

VALUES = np.random.default_rng(0).uniform([1, 1100], [9, 9000], (12, 2)).round(1)
FRAME = pd.DataFrame(VALUES, columns=["size", "cost"])
CSV = FRAME.to_csv(index=False)
HEAD, *LINES = CSV.splitlines()


def read(text, **options):
    return pd.read_csv(StringIO(text), **options)


def saved(**options):
    return FRAME.to_csv(index=False, **options)


def costs(form):
    return FRAME.assign(cost=FRAME.cost.map(form)).to_csv(index=False, sep=";")


# The file, the wrong options, words of the message, and the options that it advises.
ROUTES = [
    (saved(sep=";"), {}, ["'size;cost'", "sep=';'"], {"sep": ";"}),
    (saved(sep="\t"), {}, ["sep='\\t'"], {"sep": "\t"}),
    (saved(sep="|"), {}, ["sep='|'"], {"sep": "|"}),
    (CSV, {"sep": ";"}, ["'size,cost'", "sep=','"], {}),
    (saved(sep=" "), {}, ["'size cost'", "`sep`"], {"sep": r"\s+"}),
    (saved(sep=";", decimal=","), {}, ["sep=';'"], {"sep": ";", "decimal": ","}),
    (
        saved(sep=";", decimal=","),
        {"sep": ";"},
        ["'size'", "decimal=','"],
        {"sep": ";", "decimal": ","},
    ),
    (
        saved(sep=";"),
        {"sep": ";", "decimal": ","},
        ["'size'", "decimal"],
        {"sep": ";"},
    ),
    (
        costs("{:,}".format),
        {"sep": ";"},
        ["'cost'", "thousands=','"],
        {"sep": ";", "thousands": ","},
    ),
    (
        costs(lambda x: f"{x:,}".replace(",", " ")),
        {"sep": ";"},
        ["'cost'", "thousands=' '"],
        {"sep": ";", "thousands": " "},
    ),
    ("Sales\n" + CSV, {}, ["'Sales'", "skiprows"], {"skiprows": 1}),
    ("Sales,\n" + CSV, {}, ["'Unnamed: 1'", "skiprows"], {"skiprows": 1}),
    ("Sales, 2026\n" + CSV, {}, ["'Sales'", "skiprows"], {"skiprows": 1}),
    (CSV, {"header": None}, ["text 'size'", "header"], {}),
    (
        "\n".join([HEAD, "cm,EUR", *LINES]),
        {},
        ["'size'", "skiprows"],
        {"skiprows": [1]},
    ),
    (FRAME.to_csv(), {}, ["'Unnamed: 0'", "index_col=0"], {"index_col": 0}),
    (
        HEAD + "\n" + ",\n".join([*LINES, ""]),
        {},
        ["'cost'", "index_col=False"],
        {"index_col": False},
    ),
]


@pytest.mark.parametrize(("text", "wrong", "phrases", "right"), ROUTES)
def test_a_misread_file_is_refused_and_the_advice_mends_it(text, wrong, phrases, right):
    with refused(*phrases):
        check_data(read(text, **wrong))
    assert_allclose(check_data(read(text, **right)), VALUES)


@pytest.mark.parametrize(
    ("cell", "phrase"),
    [
        ("?", "na_values=['?']"),
        ("-", "na_values=['-']"),
        ("#DIV/0!", "na_values"),
        ("1.234,5", "thousands"),
        ("12 kg", "unit"),
        ("45%", "unit"),
        ("€3.50", "unit"),
        ("<0.1", "mark"),
        ("1\xa0234,5", "mark"),
        ("−3.2", "mark"),
        ("缺失", "na_values"),
        ("2026-03-01", "date"),
        ("1.3.2026", "date"),
        ("cost", "heading"),
        ("north", "gower_distances"),
        ("{x}", "names"),
    ],
)
def test_a_stray_cell_is_named_with_its_likely_cause(cell, phrase):
    with refused(repr(cell), "column 'cost', row 12", phrase):
        check_data(read(f'{CSV}1,"{cell}"\n'))


def test_a_stray_cell_among_decimal_commas_is_the_one_named():
    with refused("'?'", "row 1"):
        check_data(read("a;b\n1;2,5\n2;?", sep=";", decimal=","))


def test_a_footer_is_named():
    with refused("row 12", "skipfooter"):
        check_data(read(CSV + "Source: survey 2020; own work"))


def test_an_empty_row_is_named():
    with refused("row 12", "Drop that row"):
        check_data(read(CSV + ",\n"))


@pytest.mark.parametrize("use", [check_data, gower_distances])
@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (read("\n".join(LINES)), "'6.1'.*header=None"),
        (read("\n".join(["1.5,1.5", *LINES])), "'1.5'.*header=None"),
        (read(HEAD + "\n" + "\n".join(LINES).replace(".", ",")), "'size'.*`decimal`"),
        (FRAME.assign(no=range(101, 113)), "(?=.*'no').*ID numbers"),
        (FRAME.assign(CustomerID=np.arange(12) ** 2), "(?=.*'CustomerID').*ID numbers"),
        (pd.concat([FRAME, FRAME.sum().to_frame().T]), "(?=.*'size').*total"),
    ],
)
def test_a_misread_that_leaves_only_numbers_gets_a_warning(use, frame, words):
    with pytest.warns(UserWarning) as caught:
        use(frame)
    assert re.search(words, str(caught[0].message))


def test_a_column_of_ids_is_no_category():
    with pytest.warns(UserWarning, match="(?=.*'member id').*ID"):
        gower_distances(FRAME.assign(**{"member id": list("abcdefghijkl")}))


@pytest.mark.parametrize(
    "frame",
    [
        FRAME.set_axis(["2025", "2026"], axis=1),
        FRAME.set_axis(["1990", "2000"], axis=1),
        FRAME[["size"]].set_axis(["size,cm"], axis=1),
        FRAME.set_axis(["acid", "mass index"], axis=1),
        pd.concat([FRAME, FRAME], keys=["a", "b"]),
        FRAME.assign(flag=[1, *[0] * 10, 1]),
        read(pd.DataFrame(VALUES).to_csv(index=False)),
        pd.DataFrame({"day": range(20)}),
        pd.DataFrame(pairwise_distances(VALUES), columns=VALUES[:, 0].astype(str)),
        *(
            pd.DataFrame(load().data, columns=load().feature_names)
            for name, load in vars(datasets).items()
            if name.startswith("load_")
        ),
    ],
)
def test_a_sound_table_gets_no_warning(frame):
    assert_allclose(check_data(frame), frame)
