"""Link the library's names to the API, and each entry to the lesson that teaches it."""

import ast
import re
from collections import Counter
from functools import cache
from itertools import chain
from pkgutil import resolve_name
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from book.extension.outline import Page, Section, chapter, sections

NAME = r"@?([\w.]+)(\(.*\))?"  # as in `KMeans`, `plot.clusters` or `KMeans(3)`


@cache
def entries(app: Sphinx) -> dict[Any, tuple[str, str]]:
    """Return the page and anchor of each documented function and class."""
    return {
        resolve_name(name): (entry.docname, entry.node_id)
        for name, entry in app.env.get_domain("py").objects.items()
        if entry.objtype in ("function", "class", "exception")
    }


def code_cells(section: Section) -> list[ast.Module]:
    """Return the syntax trees of a section's cells."""
    return [
        ast.parse(block.astext())
        for block in section.find(nodes.literal_block)
        if "cell_input" in block.parent["classes"]
    ]


@cache
def imported(app: Sphinx, page: str) -> dict[str, Any]:
    """Return the documented objects that a page's cells can name, by those names."""
    cells = [cell for s in sections(app) if s.page == page for cell in code_cells(s)]
    names = {}
    for line in (line for cell in cells for line in cell.body):
        if isinstance(line, ast.ImportFrom) and line.module.startswith("clusterlib"):
            for alias in line.names:
                name = alias.asname or alias.name
                names[name] = item = resolve_name(f"{line.module}.{alias.name}")
                members = getattr(item, "__dict__", {}).items()
                names |= {f"{name}.{key}": member for key, member in members}
    return {
        n: item for n, item in names.items() if callable(item) and item in entries(app)
    }


@cache
def vocabulary(app: Sphinx, page: str) -> dict[str, Any]:
    """Return the documented objects that a page's prose can name, by those names."""
    counts = Counter(item.__name__ for item in entries(app))
    names = {}
    for item, (_, path) in entries(app).items():
        names[path] = names[".".join(path.split(".")[-2:])] = item
        # A plain word such as `gap` may be a variable, unless the page imports it.
        if counts[item.__name__] == 1 and re.search("[A-Z_]", item.__name__):
            names[item.__name__] = item
    own = imported(app, page)
    return names | {name.split(".")[-1]: item for name, item in own.items()} | own


def link_names(page: Page) -> None:
    """Link the names in backticks, and the imported names in the cells."""
    known = entries(page.app)
    for code in page.html.select("code.literal:not(a *, .sig *, h1 *, h2 *, h3 *)"):
        name = re.fullmatch(NAME, code.text)
        if item := name and vocabulary(page.app, page.name).get(name[1]):
            code.wrap(page.link(*known[item], kind="api"))
    for token in page.html.select(".cell_input .n"):
        dot, after, name = token.previous_sibling, token.next_sibling, token.text
        if dot and dot.text == ".":
            name = f"{dot.previous_sibling.text}.{name}"
        item = imported(page.app, page.name).get(name)
        if item and after.text != "=":
            token.string.wrap(page.link(*known[item], kind="api"))


def appearances(app: Sphinx, section: Section) -> list[set[Any]]:
    """Return what a section shows the source of, introduces, names, and calls."""
    code = [node for cell in code_cells(section) for node in ast.walk(cell)]
    shown = [
        ast.unparse(argument)
        for node in code
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "show_source"
        for argument in node.args
    ]
    introduced = [section.title.split(" › ")[-1]]
    introduced += [node.astext() for node in section.find(nodes.strong)]
    named = [re.sub(NAME, r"\1", node.astext()) for node in section.find(nodes.literal)]
    called = [ast.unparse(n) for n in code if isinstance(n, ast.Name | ast.Attribute)]
    in_code, in_prose = imported(app, section.page), vocabulary(app, section.page)
    return [
        set(map(in_code.get, shown)),
        {in_prose.get(name) for name in introduced if not name.islower()},
        set(map(in_prose.get, named)),
        set(map(in_code.get, called)),
    ]


@cache
def lessons(app: Sphinx) -> dict[Any, Section]:
    """Return the section that teaches each entry.

    The choice is the section that shows its source, or else has the first equation that
    its docstring cites, or else is the first of its other `appearances`. An entry that
    no chapter mentions shares the lesson of its module.
    """
    chapters = [(s, appearances(app, s)) for s in sections(app) if chapter(s.page)]
    found = {}
    for item in entries(app):
        cited = re.search(r"\s\((\d+\.\d+)\)", item.__doc__.split("---")[0])
        shown, *others = (
            [s for s, seen in chapters if item in seen[i]] for i in range(4)
        )
        derived = [
            section
            for section, _ in chapters
            for formula in section.find(nodes.math_block)
            if cited and rf"\tag{{{cited[1]}}}" in formula.astext()
        ]
        if candidates := [*shown, *derived, *chain(*others)]:
            found[item] = candidates[0]
    of_module = {item.__module__: section for item, section in reversed(found.items())}
    return {
        item: found.get(item, of_module.get(item.__module__)) for item in entries(app)
    }


def link_lessons(page: Page) -> None:
    """Put a link to its lesson under the first line of each entry."""
    for item, (home, anchor) in entries(page.app).items():
        if home == page.name and (section := lessons(page.app).get(item)):
            line = page.html.new_tag("p", attrs={"class": "lesson"})
            line.extend(["Taught in ", page.link(section.page, section.anchor)])
            line.a.string = section.title
            page.html.find(id=anchor).find_next_sibling("dd").p.insert_after(line)
