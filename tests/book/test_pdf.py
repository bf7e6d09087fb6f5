"""The PDF that `make pdf` has built."""

import re

import pytest
from pypdf import PdfReader

from tests.common import NOTEBOOKS, ROOT, cells

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def reader():
    return PdfReader(ROOT / "_build" / "clustering.pdf")


@pytest.fixture(scope="module")
def sheets(reader):
    return list(reader.pages)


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


def test_it_has_a_cover_and_asks_for_nothing_that_needs_a_screen(sheets, texts):
    assert len(sheets[0].images) == 1 and "StepbyStep" in texts[0]
    assert not re.search(
        "(?i)(move|drag)(the|a)slider|pointatanequation", "".join(texts)
    )


def test_a_mention_leads_to_the_page_of_its_equation(reader, sheets, texts):
    place = reader.named_destinations["/02_kmeans--equation-2-4"]
    assert "(2.4)" in texts[reader.get_destination_page_number(place)]
    citing = [
        text
        for sheet, text in zip(sheets, texts, strict=True)
        for link in sheet.get("/Annots", [])
        if link.get_object().get("/Dest") == place.title
    ]
    assert any("7.Agglomerativeclustering" in text for text in citing)


def test_the_index_gives_the_page_of_a_section(texts):
    index = "".join(texts[-12:])
    (english,) = re.findall(r"dendrogram树状图(\d+)", index)
    (chinese,) = re.findall(r"树状图dendrogram(\d+)", index)
    assert english == chinese and "Thedendrogram" in texts[int(english) - 1]


def test_the_maths_is_set_and_the_figures_are_there(sheets, texts):
    assert not re.search(r"\\(mathbf|frac|tag|sum)", "".join(texts))
    assert sum(len(page.images) for page in sheets) > 200
