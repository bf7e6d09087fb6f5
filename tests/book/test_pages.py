"""How the built pages look, opened from disk in Chromium with scrollbars shown."""

import os
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.book.built import CHAPTERS, KMEANS, PAGES, SITE, visit

pytestmark = pytest.mark.browser
SCROLLING = """selector => [...document.querySelectorAll(selector)].filter(box => {
    const style = getComputedStyle(box), scrolls = /auto|scroll/;
    return scrolls.test(style.overflowX) && box.scrollWidth > box.clientWidth
        || scrolls.test(style.overflowY) && box.scrollHeight > box.clientHeight;
}).map(box => box.textContent)"""
# Text that touches a formula is inside it, where the line cannot break.
LOOSE_PUNCTUATION = """[...document.querySelectorAll('span.math')].filter(s =>
    getComputedStyle(s).whiteSpace != 'nowrap' || /^[.,;:)]/.test(s.nextSibling?.data)
).length"""
BLURRED = """[...document.querySelectorAll('article img')]
    .filter(i => i.naturalWidth < 1.99 * i.offsetWidth).map(i => i.alt)"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_whole_on_a_phone_and_on_a_laptop(page, name):
    visit(page, name)
    page.evaluate(
        "document.querySelectorAll('article details').forEach(d => d.open = 1)"
    )
    assert page.locator(".math:not(:has(mjx-container)), [data-mjx-error]").count() == 0
    assert "$" not in "".join(page.locator("article p").all_inner_texts())
    assert page.evaluate("[...document.images].every(i => i.naturalWidth && i.alt)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(SCROLLING, "span.math, mjx-container") == []
    assert len(page.evaluate(SCROLLING, "div.math")) <= 2  # fractions cannot be broken
    assert page.evaluate(LOOSE_PUNCTUATION) == 0
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.evaluate(SCROLLING, "article *") == []
    assert page.evaluate(BLURRED) == []


@pytest.mark.parametrize("name", [*CHAPTERS, "book/welcome.html"])
def test_a_page_is_light(page, name):
    page.goto((SITE / name).as_uri())
    sources = map(urlparse, page.evaluate("[...document.images].map(i => i.src)"))
    files = [url2pathname(url.path) for url in sources if url.scheme == "file"]
    assert sum(map(os.path.getsize, [SITE / name, *files])) < 3e6


def test_a_long_equation_breaks_on_a_phone_and_only_there(page):
    visit(page, "notebooks/13_feature_weights.html")
    formula = page.locator("#equation-13-3 .math")
    assert page.evaluate(SCROLLING, "#equation-13-3 .math") == []
    broken = formula.bounding_box()["height"]
    page.set_viewport_size({"width": 1280, "height": 800})
    assert formula.bounding_box()["height"] < broken - 15


def test_an_unbreakable_equation_opens_at_its_start_with_a_shadow_at_its_end(page):
    visit(page, "notebooks/07_agglomerative.html")
    formula = page.locator("#equation-7-9 .math")
    assert page.evaluate(SCROLLING, "#equation-7-9 .math")
    lefts = [piece.bounding_box()["x"] for piece in formula.locator("mjx-math").all()]
    assert min(lefts) >= formula.bounding_box()["x"]
    assert "gradient" in formula.evaluate(
        "box => getComputedStyle(box).backgroundImage"
    )


@pytest.mark.parametrize("width", [390, 768, 900])
@pytest.mark.parametrize(
    ("button", "entry"),
    [("primary", "3. The silhouette"), ("secondary", "Why it stops")],
)
def test_a_menu_opens(page, width, button, entry):
    visit(page, KMEANS, width)
    link = page.locator(f".bd-sidebar-{button}").get_by_role("link", name=entry)
    expect(link).not_to_be_in_viewport()
    page.locator(f".{button}-toggle").click()
    expect(link).to_be_in_viewport()


def test_a_wide_screen_has_one_search_box_and_no_empty_bar(page):
    visit(page, KMEANS, 1280)
    expect(page.locator(".search-button__button:visible")).to_have_count(1)
    expect(page.locator("header.bd-header")).to_be_hidden()


def test_a_stepper_steps_and_a_solution_unfolds(page):
    visit(page, KMEANS)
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


def test_boxes_captions_and_asides_follow_the_theme(page):
    looks = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        visit(page, KMEANS)
        looks.append(
            [
                page.locator(block).first.evaluate(f"b => getComputedStyle(b).{colour}")
                for block, colour in [
                    (".algorithm", "backgroundColor"),
                    ("p.figure", "color"),
                    (".aside", "borderTopColor"),
                ]
            ]
        )
    assert all(light != dark for light, dark in zip(*looks, strict=True))


def test_the_welcome_page_has_a_picture_for_each_chapter(page):
    visit(page, "book/welcome.html")
    cards = page.locator(".chapters a:has(img)").all()
    assert [card.get_attribute("href") for card in cards] == [
        f"../{c}" for c in CHAPTERS
    ]
