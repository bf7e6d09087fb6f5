"""Make the index of terms from the glossary's table."""

import re
from itertools import groupby
from pathlib import Path

from pypinyin import lazy_pinyin
from sphinx.application import Sphinx

ROW = re.compile(r"^\| (.+) \| (.+) \| \[.*\]\((.+)\) \|$", re.MULTILINE)


def glossary(app: Sphinx) -> list[tuple[str, str, str]]:
    """Return each term in English and in Chinese, and the address of its section."""
    return ROW.findall(Path(app.srcdir, "book/glossary.md").read_text("utf-8"))


def fill_index(app: Sphinx, page: str, source: list[str]) -> None:
    """Put the two lists in the places that the index's page keeps for them."""
    if page == "book/terms":
        app.env.note_dependency("glossary.md")
        rows = glossary(app)
        english = [(term, zh, to) for en, zh, to in rows for term in en.split(", ")]
        chinese = [(term, en, to) for en, zh, to in rows for term in zh.split("，")]
        source[0] = source[0].replace("<!-- English -->", by_letter(english))
        source[0] = source[0].replace("<!-- Chinese -->", by_letter(chinese))


def spelling(entry: tuple[str, str, str]) -> str:
    """Return what an entry is sorted by: its letters, or its pinyin."""
    return " ".join(lazy_pinyin(entry[0].replace("β", "beta"))).upper()


def by_letter(entries: list[tuple[str, str, str]]) -> str:
    """Return a list in Markdown for each initial."""
    text = ""
    for letter, group in groupby(
        sorted(entries, key=spelling), lambda e: spelling(e)[0]
    ):
        lines = "\n".join(f"- [{term}]({to}) {other}" for term, other, to in group)
        text += f"**{letter}**\n\n{lines}\n\n"
    return f'<div class="terms">\n\n{text}</div>'
