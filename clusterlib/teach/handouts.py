"""The students' copies of the chapters."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import nbformat

_PACKAGE = Path(__file__).parent.parent
# An installed copy carries the chapters with it; a clone has them beside the package.
HOME = _PACKAGE / "_book" if (_PACKAGE / "_book").is_dir() else _PACKAGE.parent
PICTURE = re.compile(r"!\[([^][]*)\]\([^)]*\)")
LINK = re.compile(r"\[([^][]*)\]\(((?:[\w./]*/)?([\w.]+\.(?:ipynb|md)))(#[\w-]*)?\)")


def chapters() -> dict[int, Path]:
    """Return the chapters' files by their numbers."""
    return {int(p.name[:2]): p for p in sorted(HOME.glob("notebooks/[0-9]*.ipynb"))}


def read_notebook(path: Path) -> Any:
    """Read a notebook in the current format."""
    return nbformat.reads(path.read_text("utf-8-sig"), as_version=4)


def has_tag(cell: Any, tag: str) -> bool:
    """Tell whether a cell has a role such as "check" or "solution"."""
    return tag in cell.metadata.get("tags", [])


def make_handouts(numbers: Collection[int], solutions: bool = False) -> dict[str, str]:
    """Return the text of each file for a class, by its path in the students' folder.

    The files are the chapters, and under ``book/`` the pages that they link to. A link
    to a chapter that is left out becomes plain text.
    """
    known = chapters()
    if unknown := sorted(set(numbers) - set(known)):
        raise ValueError(f"There is no chapter {unknown[0]}. They are {list(known)}.")
    chosen, pages = [known[n].name for n in sorted(set(numbers))], []

    def relink(text: str, up: str) -> str:
        def target(link: re.Match[str]) -> str:
            words, name, anchor = link[1], link[3], link[4] or ""
            if name.endswith(".md"):
                pages.append(name)
                return f"[{words}]({up}book/{name}{anchor})"
            return f"[{words}]({up}{name}{anchor})" if name in chosen else words

        return LINK.sub(target, PICTURE.sub(r"*(In the book: \1)*", text))

    files = {}
    for name in chosen:
        notebook = read_notebook(HOME / "notebooks" / name)
        notebook.metadata["clusterlib"] = {"chapter": int(name[:2])}
        if not solutions:
            notebook.cells = [c for c in notebook.cells if not has_tag(c, "solution")]
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            else:
                cell.source = relink(cell.source, up="")
        files[name] = nbformat.writes(notebook) + "\n"
    for name in pages:  # the list grows as pages link to others
        if f"book/{name}" not in files:
            text = (HOME / "book" / name).read_text("utf-8")
            files[f"book/{name}"] = relink(text, up="../")
    return files


def write_handouts(folder: Path, files: dict[str, str], overwrite: bool) -> list[str]:
    """Write the files, and return those that were left alone because they differ."""
    kept = []
    for name, text in files.items():
        path, content = folder / name, text.encode()
        path.parent.mkdir(parents=True, exist_ok=True)
        if overwrite or not path.exists():
            path.write_bytes(content)
        elif path.read_bytes() != content:
            kept.append(name)
    return kept
