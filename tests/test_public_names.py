"""Every public name is in the API pages with an example, and appears in a chapter."""

import re
from importlib import import_module
from types import ModuleType

import pytest

from tests.common import NOTEBOOKS, ROOT, cells

PACKAGES = [
    "",
    *[
        "datasets",
        "distributed",
        "embedding",
        "hierarchical",
        "metrics",
        "plot",
        "preprocessing",
        "selection",
        "spectral",
        "teach",
    ],
]
CHAPTERS = "\n".join(cell.source for path in NOTEBOOKS for cell in cells(path))


@pytest.mark.parametrize(
    "package", [f"clusterlib.{name}".rstrip(".") for name in PACKAGES]
)
def test_a_packages_names(package):
    module = import_module(package)
    assert f"automodule:: {package}\n   :members:\n" in (
        ROOT / "book/api.md"
    ).read_text("utf-8")
    names = {name: getattr(module, name) for name in module.__all__}
    names = {
        name: item for name, item in names.items() if not isinstance(item, ModuleType)
    }
    assert [
        name
        for name, item in names.items()
        if callable(item) and ">>>" not in item.__doc__
    ] == []
    assert [name for name in names if not re.search(rf"\b{name}\b", CHAPTERS)] == []
