"""The book that `make pdf` has built."""

from tests.common import NOTEBOOKS, ROOT

SITE = ROOT / "_build" / "html"
CHAPTERS = [f"notebooks/{path.stem}.html" for path in NOTEBOOKS]
PAGES = CHAPTERS + sorted(
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for path in ROOT.glob("book/**/*.md")
)
KMEANS = "notebooks/02_kmeans.html"


def visit(page, address, width=390):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{SITE.as_uri()}/{address}")
    page.evaluate("window.MathJax?.startup?.promise")
    page.evaluate("document.fonts.ready")
