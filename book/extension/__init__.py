"""A Sphinx extension that adds to the built pages what plain Markdown cannot say.

The notebooks must look right in JupyterLab, so they hold no MyST: numbers, captions and
boxes are typed. Each module here rewrites one kind of thing in a page's HTML.
"""

import os
from base64 import b64encode
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from book.extension import api, gallery, maths, mentions, search, terms
from book.extension.outline import Page


def rewrite_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Rewrite a page's HTML, and tell the templates what it offers to download."""
    context["has_pdf"] = "WITH_PDF" in os.environ  # the Makefile prints it afterwards
    if doctree is None:
        return
    page = Page(app, name, BeautifulSoup(context["body"], "html.parser"))
    mentions.mark_targets(page)
    mentions.link_mentions(page)
    maths.set_displays(page)
    maths.set_inline(page)
    api.link_names(page)
    api.link_lessons(page)
    gallery.add_pictures(page)
    context["body"] = str(page.html)
    source = Path(app.env.doc2path(name))
    if source.suffix == ".ipynb":
        # A page opened from disk may save what it holds, but not another file.
        context["notebook"] = source.name, b64encode(source.read_bytes()).decode()


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the extension."""
    app.connect("source-read", terms.fill_index)
    app.connect("html-page-context", rewrite_page)
    app.connect("build-finished", search.write_sections)
    return {"parallel_read_safe": True}
