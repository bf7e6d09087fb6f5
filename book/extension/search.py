"""Write the text of every section, for search.js to look through.

Sphinx's own search knows only whole pages, splits Chinese at spaces, and cannot quote a
page that was opened from disk.
"""

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from book.extension.api import entries
from book.extension.outline import Section, sections
from book.extension.terms import glossary


def words(node: nodes.Node) -> str:
    """Return a node's prose, with dots in place of a formula that is not plain text."""
    if isinstance(node, nodes.math | nodes.math_block):
        return "…" if re.search(r"[\\_^]", node.astext()) else node.astext()
    if isinstance(node, nodes.literal_block | nodes.raw | addnodes.desc):
        return ""
    if isinstance(node, nodes.Text):
        return node.astext()
    return "".join(map(words, node.children)) + " " * (
        not isinstance(node, nodes.Inline)
    )


def records(app: Sphinx, section: Section) -> list[dict[str, object]]:
    """Return a record for a section, and one for each API entry in it."""
    address = f"../{section.page}.ipynb#{section.anchor}".removesuffix("#")
    terms = {
        term: english.split(", ")[0]
        for english, chinese, to in glossary(app)
        if to == address
        for term in [*english.split(", "), *chinese.split("，")]
    }
    found = [(section.anchor, section.title, terms, section.body)]
    anchors = {anchor for _, anchor in entries(app).values()}
    for signature, *_, content in section.find(addnodes.desc):
        for path in anchors.intersection(signature["ids"]):
            found.append((path, path, {path.split(".")[-1]: path}, [content]))
    return [
        {
            "page": f"{section.page}.html",
            "anchor": anchor,
            "title": title,
            "terms": terms,
            "text": " ".join("".join(map(words, body)).split()),
        }
        for anchor, title, terms, body in found
    ]


def write_sections(app: Sphinx, error: Exception | None) -> None:
    """Write the records as a script, the one kind of file that such a page may load."""
    if error is None:
        kept = [s for s in sections(app) if s.page != "book/terms"]
        data = json.dumps(
            [r for s in kept for r in records(app, s)], ensure_ascii=False
        )
        target = Path(app.outdir, "_static/sections.js")
        target.write_text(f"const SECTIONS = {data};", "utf-8")
