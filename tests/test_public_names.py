"""Every public name has an example that runs alone, and appears in a chapter."""

import doctest
import re
from importlib import import_module
from types import ModuleType

import pytest

from tests.common import NOTEBOOKS, PACKAGES, cells

CHAPTERS = "\n".join(cell.source for path in NOTEBOOKS for cell in cells(path))


@pytest.mark.parametrize("package", PACKAGES)
def test_a_packages_names(package):
    module = import_module(package)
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
    for name, item in names.items():
        for example in doctest.DocTestFinder().find(item, name, globs={}):
            assert doctest.DocTestRunner().run(example).failed == 0
