"""The command line: see docs/cli.md."""

import sys
from collections.abc import Sequence

from sapper.cli._failures import exit_status

# Each is a module here, with a function of the same name and a string of EXAMPLES for its help.
# One whose syntax Typer cannot express has a function `rewritten`, which gets the arguments first.
COMMANDS: list[str] = [
    # In the order that the help lists them.
    "generate",
    "grade",
    "solve",
    "analyze",
    "review",
    "bench",
    "dataset",
    "convert",
    "play",
]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs `sapper` with these arguments, or else the process's, and returns the exit status."""

    def run() -> None:
        from sapper.cli import _app  # Late, so that Ctrl-C is handled while Typer loads.

        _app.run(COMMANDS, list(sys.argv[1:] if arguments is None else arguments))

    return exit_status(run)
