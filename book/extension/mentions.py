"""Link every mention of an equation, figure, algorithm, exercise or chapter."""

import re
from functools import cache

from bs4 import NavigableString
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from book.extension.maths import TAG, untagged
from book.extension.outline import Page, chapter, sections

LABEL = re.compile(r"(Figure|Algorithm|Exercise) (\d+\.\d+)")
NUMBER = r"\d+(?:\.\d+)?"
MENTION = re.compile(
    r"(?<![\w\]])\((?P<equation>\d+\.\d+)\)"
    rf"|\b(?P<kind>chapter|figure|algorithm|exercise)\s{NUMBER}"
    rf"|\b(?P<kinds>chapter|figure|algorithm|exercise)s\s"
    rf"{NUMBER}(?:(?:,|,?\sand|\sor|\sto)\s{NUMBER})*",
    re.IGNORECASE,
)
NOT_PROSE = "a, code, .math, .label, .sig, h1, h2, h3, summary, script, style"


@cache
def targets(app: Sphinx) -> dict[str, tuple[str, str, str]]:
    """Return the page, anchor and formula of each thing, as of "equation 2.3"."""
    found = {}
    for section in sections(app):
        if number := chapter(section.page):
            found[f"chapter {number}"] = section.page, "", ""
        things = {
            f"equation {tag[1]}": untagged(block.astext())
            for block in section.find(nodes.math_block)
            if (tag := TAG.search(block.astext()))
        } | {
            label[0].lower(): ""
            for bold in section.find(nodes.strong)
            if (label := LABEL.match(bold.astext()))
        }
        for name, formula in things.items():
            found[name] = section.page, anchor(name), formula
    return found


def anchor(name: str) -> str:
    """Turn "Figure 2.3" into "figure-2-3"."""
    return re.sub(r"\W", "-", name.lower())


def mark_targets(page: Page) -> None:
    """Give captions, boxes, exercises and asides their anchors and classes."""
    for bold in page.html.select("p > strong:first-child"):
        if label := LABEL.match(bold.text):
            bold["class"] = "label"
            block = bold.find_parent(class_="algorithm") or bold.parent
            # A box loses its own style, which is for JupyterLab.
            block.attrs = {"id": anchor(label[0]), "class": label[1].lower()}
        elif bold.text.startswith("In clusterlib"):
            bold.find_parent("blockquote")["class"] = "aside"


def link_mentions(page: Page) -> None:
    """Link the mentions in the prose, and those in the comments of code."""
    for text in page.html.find_all(string=MENTION):
        is_code = text.find_parent("pre") and text.parent.get("class") != ["c1"]
        if not (is_code or text.parent.css.closest(NOT_PROSE)):
            text.replace_with(*linked(page, text))


def linked(page: Page, text: str) -> list[NavigableString]:
    """Cut a text into plain parts and links."""
    parts, done = [], 0
    for mention in MENTION.finditer(text):
        kind = (mention["kind"] or mention["kinds"] or "equation").lower()
        for number in re.compile(NUMBER).finditer(text, *mention.span()):
            name = f"{kind} {number[0]}"
            if name not in targets(page.app):
                getLogger(__name__).warning(f"There is no {name}.", location=page.name)
                continue
            home, place, formula = targets(page.app)[name]
            link = page.link(home, place)
            if formula:
                link["data-formula"] = formula
            start, end = (number if mention["kinds"] else mention).span()
            link.string = text[start:end]
            parts += [text[done:start], link]
            done = end
    return [*parts, text[done:]]
