"""Print the built book with Chromium: python book/tools/pdf.py SITE FILE."""

import os
import shutil
import sys
from io import BytesIO
from pathlib import Path

from paper import whole_book
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

# A formula cannot scroll on paper, so one that is too wide to break is made smaller.
FIT_FORMULAS = """() => document.querySelectorAll('div.math').forEach(box => {
    const ratio = box.clientWidth / box.scrollWidth;
    if (ratio < 1) box.style.fontSize = 98 * ratio + '%';
})"""
SET_PAGE_NUMBERS = """pages => document.querySelectorAll('nav a, a.see').forEach(
    link => link.dataset.page = pages[link.getAttribute('href').slice(1)] ?? '000'
)"""


def page_numbers(pdf: bytes) -> dict[str, int]:
    """Return the page of each place that a link leads to."""
    reader = PdfReader(BytesIO(pdf))
    return {
        name.lstrip("/"): reader.get_destination_page_number(place) + 1
        for name, place in reader.named_destinations.items()
    }


def print_book(site: Path, target: Path) -> None:
    """Print once to learn the page numbers, and again with those filled in."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        sys.exit("Put chromium on the PATH, or set CHROMIUM to a browser's path.")
    source = target.with_suffix(".html")
    source.write_text(whole_book(site), "utf-8")
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        page = playwright.chromium.launch(
            executable_path=program, args=offline
        ).new_page()
        page.goto(source.as_uri(), timeout=0)
        page.evaluate("MathJax.startup.promise")
        page.evaluate("document.fonts.ready")
        page.evaluate(FIT_FORMULAS)
        known: dict[str, int] = {}
        for _ in range(4):
            page.evaluate(SET_PAGE_NUMBERS, known)
            pdf = page.pdf(
                prefer_css_page_size=True,
                print_background=True,
                tagged=True,
                outline=True,
            )
            previous, known = known, page_numbers(pdf)
            if known == previous:
                target.write_bytes(pdf)
                return
    sys.exit("The page numbers did not settle.")


if __name__ == "__main__":
    print_book(*(Path(name).resolve() for name in sys.argv[1:]))
    print("Wrote", sys.argv[2])
