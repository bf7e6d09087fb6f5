import re
import shutil
from pathlib import Path

import nbformat
import pytest

from clusterlib.__main__ import main
from tests.common import NOTEBOOKS, cells, tagged

FIRST = NOTEBOOKS[0].name
STORED = Path(__file__).parent / "stored"


def hand_out(folder, *options):
    assert main(["notebooks", str(folder), *options]) == 0
    return sorted(folder.glob("*.ipynb"))


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        change(cell)
    nbformat.write(notebook, path)


def test_a_handout_is_its_chapter_without_solutions_and_outputs(tmp_path):
    for handout, chapter in zip(hand_out(tmp_path), NOTEBOOKS, strict=True):
        expected = [cell for cell in cells(chapter) if not tagged(cell, "solution")]
        assert [cell.id for cell in cells(handout)] == [cell.id for cell in expected]
        assert not any(cell.get("outputs") for cell in cells(handout))
        assert "Solution" not in handout.read_text("utf-8")


def test_the_solutions_can_be_kept(tmp_path):
    (handout,) = hand_out(tmp_path, "--chapters", "1", "--solutions")
    assert len(cells(handout)) == len(cells(NOTEBOOKS[0]))


@pytest.mark.parametrize("options", [[], ["--chapters", "9", "12"]])
def test_every_link_leads_to_a_file_in_the_folder(tmp_path, options):
    hand_out(tmp_path, *options)
    links = [
        path.parent / target
        for path in tmp_path.rglob("*.*")
        for target in re.findall(
            r"\]\((?!http)([^)#]+\.\w+)[#)]", path.read_text("utf-8")
        )
    ]
    assert len(links) > 5 and [link for link in links if not link.exists()] == []


def test_a_students_work_is_replaced_only_on_request(tmp_path, capsys):
    (handout,) = hand_out(tmp_path, "--chapters", "1")
    fresh = handout.read_bytes()
    handout.write_text("my work")
    assert len(hand_out(tmp_path, "--chapters", "1", "2")) == 2
    assert handout.read_text() == "my work"
    assert f"Kept your {FIRST}" in capsys.readouterr().out
    hand_out(tmp_path, "--chapters", "1", "--overwrite")
    assert handout.read_bytes() == fresh


def test_an_unknown_chapter_is_refused_before_anything_is_written(tmp_path, capsys):
    with pytest.raises(SystemExit):
        hand_out(tmp_path, "--chapters", "1", "99")
    assert "no chapter 99" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_class_is_checked_by_the_books_own_checks(tmp_path, capsys):
    solutions = [
        c.source for c in cells(NOTEBOOKS[0]) if "\nassert exercise" in c.source
    ]
    right, other = (source.rpartition("\nassert")[0] for source in solutions)
    name = re.search(r"def (\w+)", other)[1]
    answers = {
        "a": [right, other],
        "b": ["1 / 0", f"def {name}(X): return 0"],
        "c": [right, f"def {name}(X):\n    while True: pass"],
        "d": ["import os; os._exit(1)", other],
    }
    for student, sources in answers.items():

        def fill_in(cell, sources=sources):
            # The lesson's own cells go, for speed, and the check is made to lie.
            cell.source = (
                sources.pop(0) if tagged(cell, "stub") else "import numpy as np"
            )
            cell.source += "\nprint('Exercise 1.5: passed.')"

        edit(*hand_out(tmp_path / student, "--chapters", "1"), fill_in)
    (tmp_path / "e.ipynb").write_text("not a notebook")
    capsys.readouterr()
    assert main(["check", str(tmp_path), "--seconds", "6"]) == 1
    output, errors = capsys.readouterr()
    assert re.findall(r"^  1\.\d: (.*)", output, re.MULTILINE) == [
        *["passed", "passed"],
        *["function not found", "not right yet"],
        *["passed", "out of time"],
        *["stopped: the kernel died or hung"] * 2,
    ]
    assert re.findall(r"ipynb +(\d) +2$", output, re.MULTILINE) == ["2", "0", "1", "0"]
    assert "e.ipynb is not a Jupyter notebook" in errors


def test_kept_solutions_do_not_count_as_the_students(tmp_path, capsys):
    (handout,) = hand_out(tmp_path, "--chapters", "1", "--solutions")
    before = handout.read_bytes()
    assert main(["check", str(handout)]) == 0
    assert capsys.readouterr().out.count("not attempted yet") == 2
    assert handout.read_bytes() == before


def test_a_handout_from_an_earlier_release_keeps_its_marks(tmp_path, capsys):
    # Made and marked by commit 0cbd88c. Its first cell imports a module that is gone,
    # and its right answer needs a name that the cell imports after that.
    shutil.copy(STORED / "17_mixtures.ipynb.json", tmp_path / "17_mixtures.ipynb")
    assert main(["check", str(tmp_path)]) == 0
    marks = capsys.readouterr().out.splitlines()[1:]
    assert marks == ["  17.3: passed", "  17.4: not right yet"]


def test_an_import_that_is_gone_costs_no_marks(tmp_path, capsys):
    answers = [c.source for c in cells(NOTEBOOKS[0]) if "\nassert exercise" in c.source]
    imports = [
        "%matplotlib inline\n"
        "from clusterlib.gone import (  # a comment\n    a,\n    b,\n)\n"
        "import clusterlib.gone  # (another\n"
        "from clusterlib import KMeans, \\\n    Gone\n",
        "import no_such_package\n",  # a student's own mistake still counts
    ]

    def fill_in(cell):
        is_stub = tagged(cell, "stub")
        answer = answers.pop(0).rpartition("\nassert")[0] if is_stub else ""
        cell.source = imports.pop(0) + answer if is_stub else ""

    edit(*hand_out(tmp_path, "--chapters", "1"), fill_in)
    assert main(["check", str(tmp_path)]) == 0
    marks = re.findall(r"^  1\.\d: (.*)", capsys.readouterr().out, re.MULTILINE)
    assert marks == ["passed", "function not found"]


def test_the_help_says_that_code_is_executed(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    assert "executes" in capsys.readouterr().out
