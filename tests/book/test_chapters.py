"""The conventions that every chapter keeps."""

import re
from symtable import symtable

import pytest
import yaml

from tests.common import NOTEBOOKS, ROOT, cells, tagged

each_chapter = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def prose(path):
    return "\n".join(c.source for c in cells(path) if c.cell_type == "markdown")


def code_cells(path):
    return [cell for cell in cells(path) if cell.cell_type == "code"]


def equations(path):
    return re.findall(r"\\tag\{(.*?)\}", prose(path))


def numbered(path, count):
    return [f"{int(path.stem[:2])}.{i}" for i in range(1, count + 1)]


def test_the_contents_list_every_chapter_in_order_and_every_page():
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
    entries = [entry for part in toc["parts"] for entry in part["chapters"]]
    files = [page["file"] for e in entries for page in [e, *e.get("sections", [])]]
    chapters = [name for name in files if name.startswith("notebooks/")]
    assert chapters == [f"notebooks/{path.stem}" for path in NOTEBOOKS]
    pages = {p.relative_to(ROOT).as_posix()[:-3] for p in ROOT.glob("book/**/*.md")}
    assert {toc["root"], *files} - set(chapters) == pages


@each_chapter
def test_it_was_run_from_the_top_and_stores_only_text(path):
    code = code_cells(path)
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not any("nbval" in tag for tag in cell.metadata.get("tags", []))
        assert "NBVAL" not in cell.source
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert set(output.get("data", [])) <= {"text/plain", "text/markdown"}


@each_chapter
def test_equations_are_numbered_in_order(path):
    assert equations(path) and equations(path) == numbered(path, len(equations(path)))


@each_chapter
@pytest.mark.parametrize("kind", ["Figure", "Algorithm"])
def test_captions_and_boxes_are_numbered_in_order(path, kind):
    numbers = re.findall(rf"\*\*{kind} (\d+\.\d+)", prose(path))
    assert numbers == numbered(path, len(numbers))


@each_chapter
def test_one_figure_is_the_thumbnail(path):
    assert sum(tagged(cell, "thumbnail") for cell in cells(path)) == 1


def test_every_cited_equation_exists():
    known = {number for path in NOTEBOOKS for number in equations(path)}
    texts = {path: "\n".join(cell.source for cell in cells(path)) for path in NOTEBOOKS}
    for path in [*ROOT.glob("clusterlib/**/*.py"), *ROOT.glob("book/*.md")]:
        texts[path] = path.read_text("utf-8")
    for path, text in texts.items():
        # A citation stands after a space, which tells it from a call such as f(1.5).
        cited = set(re.findall(r"(?<=\s)\((\d+\.\d+)\)", text))
        assert cited <= known, f"{path.name} cites {cited - known}"


@each_chapter
def test_every_figure_has_alt_text(path):
    for cell in code_cells(path):
        if any("<Figure" in str(output.get("data")) for output in cell.outputs):
            assert len(cell.metadata["mystnb"]["image"]["alt"]) > 40


@each_chapter
def test_no_syntax_that_jupyterlab_shows_raw(path):
    assert not re.search(r"```\{|^:::|\{\w+\}`|\[\^", prose(path), re.MULTILINE)


@each_chapter
def test_exercises_of_every_kind_each_with_a_solution(path):
    heading = r"\*\*Exercise (\d+\.\d+) \((\w+)\)\.\*\*"
    exercises = []
    for cell in cells(path):
        if found := re.search(heading, cell.source):
            exercises.append((*found.groups(), []))
        elif exercises:
            roles = (
                role for role in ("stub", "check", "solution") if tagged(cell, role)
            )
            exercises[-1][2].extend(roles)
    numbers, kinds, _ = zip(*exercises, strict=True)
    assert list(numbers) == numbered(path, len(numbers))
    assert kinds.count("paper") >= 2 and kinds.count("code") >= 2 and "open" in kinds
    for _, kind, roles in exercises:
        if kind == "code":
            assert roles == ["stub", "check", "solution"]
        else:
            assert set(roles) == {"solution"}


@each_chapter
def test_each_stub_is_not_attempted_and_each_solution_passes(path):
    # nbval compares the stored output, and runs the assertion.
    code = code_cells(path)
    for i, cell in enumerate(code):
        if tagged(cell, "check"):
            assert cell.outputs[-1].data["text/plain"].endswith(": not attempted yet.")
            call = cell.source.splitlines()[-1]
            assert code[i + 1].source.endswith(f"\nassert {call}")


@each_chapter
def test_no_later_cell_changes_what_a_live_slider_draws(path):
    # A live slider calls its function after all the cells have run.
    tables = [symtable(cell.source, "cell", "exec") for cell in code_cells(path)]
    functions = {f.get_name(): f for table in tables for f in table.get_children()}

    def names_read(function):
        for name in function.get_globals():
            yield name
            if name in functions:
                yield from names_read(functions[name])

    for i, cell in enumerate(code_cells(path)):
        if re.search(r"^slider\(", cell.source, re.MULTILINE):
            read = {name for f in tables[i].get_children() for name in names_read(f)}
            later = [
                symbol for table in tables[i + 1 :] for symbol in table.get_symbols()
            ]
            assert not read & {s.get_name() for s in later if s.is_assigned()}
