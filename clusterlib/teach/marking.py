"""Run a completed handout, and report which of its exercises pass."""

import re
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from clusterlib.teach.handouts import chapters, has_tag, read_notebook

IMPORTS = "import numpy as np\nfrom clusterlib.teach import Case, Exercise\n"
ENDINGS = {"KeyboardInterrupt": "out of time", "NameError": "function not found"}
# A whole top-level import from the library, which may go on over several lines.
LIBRARY_IMPORT = re.compile(r"(?m)^(from|import) clusterlib\b(#.*|\\\n|\([^)]*\)|.)*")


def mark(path: Path, seconds: int) -> dict[str, str]:
    """Return the outcome of each exercise in code, by its number.

    The student's cells run first, whatever errors they raise, and then the book's own
    checks, so that an edited or deleted check changes nothing. A cell is interrupted
    after `seconds`. The file is not changed.
    """
    theirs, chapter = _read_handout(path)
    checks = {
        re.findall(r"exercise (\d+\.\d+)", cell.source)[0]: new_code_cell(
            IMPORTS + cell.source
        )
        for cell in read_notebook(chapter).cells
        if has_tag(cell, "check")
    }
    cells = [
        new_code_cell(_skip_failed_imports(cell.source))
        for cell in theirs.cells
        if cell.cell_type == "code"
        and not (has_tag(cell, "check") or has_tag(cell, "solution"))
    ]
    client = NotebookClient(
        new_notebook(cells=[*cells, *checks.values()]),
        kernel_name="python3",
        timeout=seconds,
        interrupt_on_timeout=True,
        allow_errors=True,
        shutdown_kernel="immediate",
    )
    client.log.disabled = True  # the outcome says what timed out
    with suppress(DeadKernelError, CellTimeoutError):
        client.execute(cwd=path.parent, stdout=DEVNULL, stderr=DEVNULL)
    return {number: _outcome(cell) for number, cell in checks.items()}


def _skip_failed_imports(source: str) -> str:
    """Let a cell go on if it imports a name that only an earlier release had."""
    return LIBRARY_IMPORT.sub(r"try: \g<0>\nexcept ImportError: pass", source)


def _read_handout(path: Path) -> tuple[Any, Path]:
    try:
        notebook = read_notebook(path)
    except OSError as error:
        raise ValueError(f"cannot be read ({error.strerror})") from error
    except Exception as error:  # nbformat raises many kinds
        raise ValueError("is not a Jupyter notebook") from error
    number = notebook.metadata.get("clusterlib", {}).get("chapter")
    if number not in chapters():
        raise ValueError("is not a handout made by `clusterlib notebooks`")
    return notebook, chapters()[number]


def _outcome(cell: Any) -> str:
    for output in cell.outputs:
        if output.output_type == "error":
            return ENDINGS.get(output.ename, f"raised {output.ename}")
        if output.output_type == "execute_result":
            return output.data["text/plain"].splitlines()[0].split(": ")[-1].rstrip(".")
    return "stopped: the kernel died or hung"
