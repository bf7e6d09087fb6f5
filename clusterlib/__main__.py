"""The command `clusterlib`: write the students' notebooks, and check them."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from clusterlib.core.table import Table


def write(arguments: argparse.Namespace) -> int:
    """Write the handouts."""
    from clusterlib.teach.handouts import chapters, make_handouts, write_handouts

    files = make_handouts(arguments.chapters or chapters(), arguments.solutions)
    kept = write_handouts(arguments.folder, files, arguments.overwrite)
    for name in kept:
        print(f"Kept your {name}, which differs. To replace it, pass --overwrite.")
    count = sum(name.endswith(".ipynb") and name not in kept for name in files)
    print(f"{count} fresh notebook(s) are in {arguments.folder}.")
    return 0


def check(arguments: argparse.Namespace) -> int:
    """Check the handouts, and return 1 if one of them could not be run."""
    from clusterlib.teach.marking import mark

    if arguments.seconds < 1:
        raise ValueError("--seconds must be at least 1.")
    paths = [
        path
        for given in arguments.notebooks
        for path in (sorted(given.rglob("*.ipynb")) if given.is_dir() else [given])
        if path == given or ".ipynb_checkpoints" not in path.relative_to(given).parts
    ]
    if not paths:
        raise ValueError("There are no notebooks in that folder.")
    totals = []
    for path in paths:
        try:
            outcomes = mark(path, arguments.seconds)
        except ValueError as error:
            print(f"{path} {error}.", file=sys.stderr)
            continue
        lines = (f"  {number}: {outcome}" for number, outcome in outcomes.items())
        print(path, *lines, sep="\n", flush=True)
        totals.append((str(path), [*outcomes.values()].count("passed"), len(outcomes)))
    if len(totals) > 1:
        print(f"\n{Table(['notebook', 'passed', 'of'], totals)}")
    return int(len(totals) < len(paths))


def make_parser() -> argparse.ArgumentParser:
    """Describe both commands."""
    parser = argparse.ArgumentParser(prog="clusterlib")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    about = "Write the students' copies of the chapters, without their solutions."
    command = commands.add_parser("notebooks", help=about, description=about)
    command.set_defaults(run=write)
    add = command.add_argument
    add("folder", type=Path, metavar="FOLDER")
    add("--chapters", type=int, nargs="+", metavar="N", help="only these chapters")
    add("--solutions", action="store_true", help="keep the solutions")
    add("--overwrite", action="store_true", help="replace files, and any work in them")

    about = (
        "Run completed handouts, and print which exercises pass. This executes the "
        "notebooks' code with your permissions, so run only work that you trust."
    )
    command = commands.add_parser("check", help=about, description=about)
    command.set_defaults(run=check)
    add = command.add_argument
    add("notebooks", type=Path, nargs="+", metavar="NOTEBOOK", help="file or folder")
    add("--seconds", type=int, default=120, help="the limit for one cell (default 120)")
    return parser


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = make_parser()
    arguments = parser.parse_args(argv)
    if not all(map(find_spec, ["nbformat", "nbclient", "ipykernel"])):
        parser.error('the extra "class" is missing; in a clone: pip install ".[class]"')
    try:
        return arguments.run(arguments)
    except (OSError, ValueError) as error:
        parser.exit(1, f"clusterlib: {error}\n")


if __name__ == "__main__":
    sys.exit(main())
