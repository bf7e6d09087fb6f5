"""Show the code that the library runs."""

import ast
import inspect
import textwrap
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Source:
    """Python code that a notebook highlights and a terminal prints."""

    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"````python\n{self.code}\n````"


def show_source(*objects: Any, docstrings: bool = False) -> Source:
    """Show the source of functions or classes, as the last line of a notebook cell.

    Parameters
    ----------
    *objects
        Functions, methods or classes that are written in Python.
    docstrings : bool, default False
        Keep the docstrings. A chapter leaves them out, since its text says the same.

    Examples
    --------
    >>> from clusterlib.teach import show_source
    >>> from clusterlib.density.parzen import shrinking_bandwidth
    >>> show_source(shrinking_bandwidth)
    def shrinking_bandwidth(h1: float, n: int) -> float:
        return h1 / n**0.5
    """
    codes = [textwrap.dedent(inspect.getsource(item)).rstrip() for item in objects]
    return Source("\n\n\n".join(codes if docstrings else map(_undocumented, codes)))


def _undocumented(code: str) -> str:
    hidden: set[int] = set()
    node: Any
    for node in ast.walk(ast.parse(code)):
        has_body = isinstance(node, ast.FunctionDef | ast.ClassDef)
        # A body that is only a docstring keeps it, so that the code stays valid.
        if has_body and ast.get_docstring(node) and len(node.body) > 1:
            hidden.update(range(node.body[0].lineno, node.body[0].end_lineno + 1))
    lines = enumerate(code.splitlines(), start=1)
    return "\n".join(line for number, line in lines if number not in hidden)
