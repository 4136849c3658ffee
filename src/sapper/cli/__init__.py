"""The command line: see docs/cli.md."""

import glob
import sys
from collections.abc import Sequence

from sapper.cli._failures import exit_status

# Each is a module here, with a function of the same name and a string of EXAMPLES for its help.
# One whose syntax Typer cannot express has a function `rewritten`, which gets the arguments first.
COMMANDS: list[str] = [
    # In the order that the help lists them.
    "generate",
    "puzzle",
    "grade",
    "solve",
    "analyze",
    "review",
    "drill",
    "bench",
    "dataset",
    "convert",
    "play",
]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs `sapper` with these arguments, or else the process's, and returns the exit status."""

    def run() -> None:
        from sapper.cli import _app  # Late, so that Ctrl-C is handled while Typer loads.

        _app.run(COMMANDS, _own_arguments() if arguments is None else list(arguments))

    return exit_status(run)


def _own_arguments() -> list[str]:
    if sys.platform != "win32":
        return sys.argv[1:]
    # The shells of Windows leave `*.avf` for the program to expand.
    return [name for argument in sys.argv[1:] for name in _matches(argument) or [argument]]


def _matches(pattern: str) -> list[str]:
    # On Windows a bracket is a plain part of a name.
    return sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
