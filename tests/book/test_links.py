"""Finding one's way in the built book: links, search, the API and downloads."""

import re
from functools import cache
from importlib import import_module
from types import ModuleType
from urllib.parse import unquote, urlparse

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.built import KMEANS, PAGES, SITE, visit
from tests.common import PACKAGES, ROOT

pytestmark = pytest.mark.browser
API = [name for name in PAGES if name.startswith("book/api/")]


@cache
def article(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser").article


@cache
def anchors(path):
    return {tag["id"] for tag in article(path).select("[id]")}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_arrives(name):
    for url in (urlparse(a["href"]) for a in article(SITE / name).select("a[href]")):
        if not url.scheme:
            path = (SITE / name).parent / url.path if url.path else SITE / name
            assert path.exists(), url
            assert not url.fragment or unquote(url.fragment) in anchors(path.resolve())


@pytest.mark.parametrize("name", PAGES)
def test_every_mention_is_a_link(name):
    text = BeautifulSoup(str(article(SITE / name)), "html.parser")
    for tag in text.select("a, pre, code, .math, .label, .sig, summary, h1, h2, h3"):
        tag.replace_with("…")
    mention = r"(?i)\s\(\d+\.\d+\)|\b(?:chapter|exercise|figure|algorithm)s? \d+"
    assert re.findall(mention, text.get_text()) == []


def test_pointing_at_a_number_shows_its_equation_from_another_chapter(page):
    visit(page, "notebooks/07_agglomerative.html")
    link = page.get_by_role("link", name="(2.4)").first
    link.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)  # the page scrolls smoothly, and that hides a preview
    link.hover()
    expect(page.locator(".preview mjx-math")).to_be_in_viewport(ratio=1)
    page.mouse.move(5, 400)
    expect(page.locator(".preview")).to_have_count(0)
    link.click()
    page.locator("#equation-2-4 mjx-math").first.wait_for()
    expect(page.locator("#equation-2-4")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "first", "marked"),
    [
        ("k-means", "2. k-means", "k-means"),
        ("silhouette", "3. The silhouette", "silhouette"),
        ("cophenetic", "7. Agglomerative clustering › ", "cophenetic"),
        ("Lance-Williams", "7. Agglomerative clustering › ", "lance"),
        ("聚类", "1. Data", "clustering"),
        ("树状图", "7. Agglomerative clustering › The dendrogram", "dendrogram"),
        ("KMeans", "clusterlib.KMeans", "kmeans"),
    ],
)
def test_a_search_leads_to_the_place_and_marks_the_word(page, query, first, marked):
    visit(page, f"search.html?q={query}", 1280)
    hit = page.locator("#search-results a").first
    assert hit.inner_text().startswith(first)
    hit.click()
    page.wait_for_function(
        """word => [...document.querySelectorAll('article .highlighted')].some(mark => {
            const y = mark.getBoundingClientRect().top;
            return mark.textContent.toLowerCase().includes(word) && 0 < y && y < 800;
        })""",
        arg=marked,
    )


def test_a_query_stays_text(page):
    visit(page, "search.html?q=<img src=x>")
    expect(page.locator("#search-results")).to_have_text("Sections found: 0.")


def test_the_downloads(page):
    visit(page, KMEANS)
    page.get_by_role("button", name="Download").click()
    whole = page.get_by_role("link", name="The whole book").get_attribute("href")
    assert (SITE / "notebooks" / whole).read_bytes().startswith(b"%PDF")
    with page.expect_download() as download:
        page.get_by_role("link", name="This chapter").click()
    notebook = ROOT / "notebooks" / download.value.suggested_filename
    assert download.value.path().read_bytes() == notebook.read_bytes()


def test_a_copied_example_runs(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, "book/api/partitional.html")
    page.locator(".copybtn").first.click(force=True)
    names = {}
    exec(page.evaluate("navigator.clipboard.readText()"), names)
    assert isinstance(names["model"], names["KMeans"])


def test_every_public_name_has_an_entry():
    entries = {dt["id"] for name in API for dt in article(SITE / name).select("dt[id]")}
    for module in map(import_module, PACKAGES):
        for name in module.__all__:
            if not isinstance(getattr(module, name), ModuleType | list):
                assert f"{module.__name__}.{name}" in entries


@pytest.mark.parametrize("name", API)
def test_an_entry_has_a_lesson_and_no_name_in_place_of_a_type(name):
    for entry in article(SITE / name).select("section > dl.py:not(.data)"):
        assert entry.select_one(".lesson a[href*='notebooks/']"), entry.dt["id"]
    for kind in article(SITE / name).select(".field-list em"):
        assert not re.fullmatch(r"\w+_,?", kind.text.strip())


def test_names_in_a_chapter_lead_to_the_api():
    links = article(SITE / KMEANS).select("a[href$='#clusterlib.KMeans']")
    assert {bool(link.find_parent("pre")) for link in links} == {False, True}
