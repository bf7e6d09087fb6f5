"""Let formulas break where a typesetter would, since MathJax 3 never breaks them."""

import re
from itertools import pairwise

from bs4 import NavigableString, Tag

from book.extension.outline import Page

TAG = re.compile(r"\\tag\{(.*?)\}")
TOKEN = re.compile(r"[_^][-+]|\\[a-zA-Z]+|\\.|\S")
OPENS = {*"{([", r"\{", r"\left", r"\begin", r"\lVert", r"\lvert"}
CLOSES = {*"})]", r"\}", r"\right", r"\end", r"\rVert", r"\rvert"}
SPACES = {r"\quad", r"\qquad"}
RELATIONS = {*"=<>", r"\le", r"\ge", r"\approx", r"\propto", r"\leftarrow"}
SHORT = 40  # characters of TeX that fit on any screen
STUB = 16  # and that are too few to have a line of their own


def untagged(tex: str) -> str:
    """Return a displayed formula without its number and its delimiters."""
    outer = r"^\s*\\\[|\\\]\s*$|\\(begin|end)\{equation\*\}"
    return re.sub(outer, "", TAG.sub("", tex)).strip()


def split(tex: str, signs: set[str]) -> list[str]:
    """Cut a formula before each of the signs that stands outside all brackets."""
    cuts, depth, before = [0], 0, "="
    for token in TOKEN.finditer(tex):
        is_binary = before not in RELATIONS | SPACES
        if token[0] in signs and depth == 0 and is_binary and token.start() > STUB:
            cuts.append(token.start())
        depth += (token[0] in OPENS) - (token[0] in CLOSES)
        before = token[0]
    return [tex[start:end] for start, end in pairwise([*cuts, len(tex)])]


def pieces(page: Page, tex: str, levels: list[set[str]]) -> Tag:
    """Nest a formula's pieces in boxes that wrap, so that the outer cuts open first."""
    box = page.html.new_tag("span")
    if levels and len(tex) > SHORT:
        for i, part in enumerate(split(tex, levels[0])):
            if space := re.match(r"\\q?quad\b", part):
                box.append(pieces(page, part[space.end() :], levels[1:]))
                box["class"] = "spaced"
            else:
                box.append(pieces(page, "{}" * (i > 0) + part, levels[1:]))
    else:
        box.string = rf"\(\displaystyle {tex}\)"
    return box


def set_displays(page: Page) -> None:
    """Put each displayed formula in a row, beside a number that never scrolls away."""
    for box in page.html.select("div.math"):
        tag, tex = TAG.search(box.text), untagged(box.text)
        row = box.wrap(page.html.new_tag("div", attrs={"class": "equation"}))
        box.clear()
        box.append(pieces(page, tex, [SPACES, RELATIONS, {"+", "-"}]))
        if tag:
            row["id"] = "equation-" + tag[1].replace(".", "-")
            row.append(page.link(page.name, row["id"]))
            row.a.string = f"({tag[1]})"


def set_inline(page: Page) -> None:
    """Break a long inline formula at its relations, and never at what touches it."""
    for formula in page.html.select("span.math"):
        tex = formula.text[2:-2]
        parts = split(tex, RELATIONS | {"+"}) if len(tex) > SHORT else [tex]
        boxes = [page.html.new_tag("span", attrs={"class": "math"}) for _ in parts]
        for i, (box, part) in enumerate(zip(boxes, parts, strict=True)):
            box.string = rf"\({'{}' * (i > 0)}{part}\)"
        formula.replace_with(*boxes)
        if isinstance(text := boxes[0].previous_sibling, NavigableString):
            touching = re.search(r"\S*\Z", text)
            boxes[0].insert(0, touching[0])
            text.replace_with(text[: touching.start()])
        if isinstance(text := boxes[-1].next_sibling, NavigableString):
            touching = re.match(r"\S*", text)
            boxes[-1].append(touching[0])
            text.replace_with(text[touching.end() :])
