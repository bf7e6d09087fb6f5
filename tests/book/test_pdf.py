"""The PDF that `make pdf` has built."""

import re

import pytest
from pypdf import PdfReader

from tests.common import NOTEBOOKS, ROOT, cells

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def sheets():
    return list(PdfReader(ROOT / "_build" / "clustering.pdf").pages)


@pytest.fixture(scope="module")
def texts(sheets):
    return [
        re.sub(r"\s", "", page.extract_text()).replace("ﬁ", "fi") for page in sheets
    ]


def test_the_contents_give_each_chapters_page_which_shows_its_number(texts):
    contents = "".join(texts[1:9])
    for path in NOTEBOOKS:
        title = cells(path)[0].source.splitlines()[0].lstrip("#").replace(" ", "")
        digits = re.search(re.escape(title) + r"(\d+)", contents)[1]
        assert (
            texts[int(digits) - 1].count(title) == 2
        )  # the heading and the running head
        assert digits in texts[int(digits) - 1]


def test_each_exercise_points_to_the_page_of_its_solution(texts):
    pointers = re.findall(r"Exercise(\d+\.\d)\(.*?Solution,page(\d{3})", "".join(texts))
    expected = sum(
        cell.source.count("**Exercise ") for path in NOTEBOOKS for cell in cells(path)
    )
    assert len(pointers) == expected
    for number, page in pointers:
        assert f"Exercise{number}" in texts[int(page) - 1]


def test_the_maths_is_set_and_the_figures_are_there(sheets, texts):
    assert not re.search(r"\\(mathbf|frac|tag|sum)", "".join(texts))
    assert sum(len(page.images) for page in sheets) > 200
