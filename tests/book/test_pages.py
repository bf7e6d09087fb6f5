"""The built book, opened from disk in Chromium with every other request blocked."""

import os
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.common import NOTEBOOKS, ROOT

pytestmark = pytest.mark.browser
SITE = ROOT / "_build" / "html"
PAGES = [
    f"{p.parent.name}/{p.stem}.html" for p in [*NOTEBOOKS, *ROOT.glob("book/*.md")]
]


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert faults == []
    page.close()


@pytest.mark.parametrize("name", sorted(PAGES))
def test_a_page_is_whole_on_a_phone(page, name):
    page.goto((SITE / name).as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate("document.fonts.ready")
    assert page.locator(".math:not(:has(mjx-container)), [data-mjx-error]").count() == 0
    assert "$" not in "".join(page.locator("article p").all_inner_texts())
    assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for link in map(urlparse, page.evaluate("[...document.links].map(a => a.href)")):
        assert link.scheme != "file" or os.path.exists(url2pathname(link.path))


def test_a_stepper_steps_and_a_solution_unfolds(page):
    page.goto((SITE / "notebooks/02_kmeans.html").as_uri())
    stepper = page.locator(".stepper")
    shown = stepper.locator("img:visible")
    stepper.get_by_text("Next").click()
    assert "Frame 2." in shown.get_attribute("alt")
    stepper.get_by_role("slider").press("End")
    assert "J = 15.95" in shown.get_attribute("alt")
    answer = page.get_by_text("The run did find the global optimum")
    expect(answer).to_be_hidden()
    page.get_by_text("Solution", exact=True).first.click()
    expect(answer).to_be_visible()


def test_search(page):
    page.goto((SITE / "search.html").as_uri() + "?q=silhouette")
    results = page.locator("#search-results")
    expect(results.get_by_text("3. The silhouette", exact=True).first).to_be_visible()
