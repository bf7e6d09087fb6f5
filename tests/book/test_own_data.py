"""Chapter 21, run on other files than its own."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from clusterlib.datasets import load_iris, make_blobs
from clusterlib.metrics import adjusted_rand_score
from clusterlib.teach.handouts import make_handouts


def run_on(path):
    (text,) = (t for name, t in make_handouts([21]).items() if name.endswith(".ipynb"))
    notebook = nbformat.reads(text, as_version=4)
    (cell,) = (c for c in notebook.cells if c.source.startswith("PATH = EXAMPLE"))
    cell.source = cell.source.replace("EXAMPLE", repr(path.name), 1)
    NotebookClient(notebook, kernel_name="python3").execute(cwd=path.parent)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    return "".join(output.get("text", "") for output in outputs)


def verdict(printed):
    (found,) = re.findall(r"^table .*; p = .*: (.*)$", printed, re.MULTILINE)
    return found


@pytest.mark.parametrize(
    "noise",
    [
        np.random.default_rng(0).uniform(size=(200, 3)),
        -np.random.default_rng(0).lognormal(size=(200, 3)),  # gets no logarithm
    ],
    ids=["uniform", "skewed"],
)
def test_chapter_21_finds_no_groups_in_noise(tmp_path, noise):
    pd.DataFrame(noise, columns=list("abc")).to_csv(tmp_path / "mine.csv", index=False)
    assert verdict(run_on(tmp_path / "mine.csv")) == "no evidence of groups"


def test_chapter_21_needs_only_a_new_path(tmp_path):
    X, groups = make_blobs(90, centers=9 * np.eye(3), random_state=0)
    table = pd.DataFrame(X.round(3), columns=["<b>", "身高", "size"])
    table.insert(0, "id", [f"{i:04}" for i in range(7, 97)])
    table["note"], table["constant"] = [f"row {i}" for i in range(90)], 1
    table.loc[3, "size"] = np.nan
    table.to_csv(tmp_path / "mine.csv", index=False)
    with (tmp_path / "mine.csv").open("a") as file:
        file.write(",,,,,\n")
    printed = run_on(tmp_path / "mine.csv")
    assert "feature: <b> 身高 size\n" in printed
    assert verdict(printed) == "evidence of groups"
    saved = pd.read_csv(tmp_path / "mine_clusters_1.csv", dtype={"id": str})
    assert saved[table.columns].equals(table)
    assert adjusted_rand_score(groups, saved["cluster"]) > 0.95


def test_chapter_21_replaces_no_file(tmp_path):
    iris = load_iris()
    table = pd.DataFrame(iris.data).assign(species=iris.target_names[iris.target])
    table.to_csv(tmp_path / "iris.csv", index=False)
    (tmp_path / "iris_clusters_1.csv").write_text("my work")
    assert "iris_clusters_2.csv" in run_on(tmp_path / "iris.csv")
    assert (tmp_path / "iris_clusters_1.csv").read_text() == "my work"


def test_chapter_21_says_why_a_file_was_misread(tmp_path):
    pd.DataFrame(load_iris().data).to_csv(tmp_path / "mine.csv", sep=";", index=False)
    with pytest.raises(CellExecutionError, match="sep=';'"):
        run_on(tmp_path / "mine.csv")
