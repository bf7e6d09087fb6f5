"""The book's sections, and the page that is being written."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx


@dataclass(frozen=True)
class Section:
    """A heading, and what stands under it before the next heading."""

    page: str
    anchor: str
    title: str
    body: list[nodes.Element]

    def find(self, kind: Any) -> Iterator[Any]:
        """Yield the section's nodes of one kind."""
        for part in self.body:
            yield from part.findall(kind)


@dataclass(frozen=True)
class Page:
    """A page's name, and the HTML of its text."""

    app: Sphinx
    name: str
    html: BeautifulSoup

    def link(self, page: str, anchor: str = "", kind: str = "reference") -> Tag:
        """Return an empty link from this page to a place in the book."""
        address = self.app.builder.get_relative_uri(self.name, page)
        return self.html.new_tag(
            "a", attrs={"href": f"{address}#{anchor}", "class": kind}
        )


@cache
def sections(app: Sphinx) -> list[Section]:
    """Return every section, with the chapters' first and in their order."""
    found = []
    for page in sorted(app.env.found_docs, key=lambda name: (not chapter(name), name)):
        for section in app.env.get_doctree(page).findall(nodes.section):
            heading, *rest = section.children
            title, anchor = app.env.titles[page].astext(), ""
            if isinstance(section.parent, nodes.section):
                title, anchor = f"{title} › {heading.astext()}", section["ids"][0]
            body = [part for part in rest if not isinstance(part, nodes.section)]
            found.append(Section(page, anchor, title, body))
    return found


def chapter(page: str) -> int | None:
    """Return a chapter's number, and None for any other page."""
    folder, _, name = page.partition("/")
    return int(name[:2]) if folder == "notebooks" else None
