"""The command line: see docs/cli.md."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

from sapper.cli._failures import exit_status

# Each command with the first line of its help, so that `sapper --help` imports none of them.
# Each is a module in commands/, with a function of the same name, whose docstring is the rest of
# the help, and a string of EXAMPLES. One whose syntax Typer cannot express has a function
# `rewritten`, which gets the arguments first.
COMMANDS = {
    "generate": "Deal a board, or a pack of boards.",
    "puzzle": "Make a pencil puzzle with one solution, or a pack of them.",
    "grade": "Rate boards or puzzles from 1 to 10, by their hardest steps.",
    "solve": "Play a board to its end.",
    "analyze": "Find a position's safe cells, risks and best move.",
    "review": "Judge each guess of a recorded game, and say what to practise.",
    "drill": "Practise a pattern, on positions cut from real games.",
    "bench": "Measure players over many games, and compare them.",
    "dataset": "Write labelled positions, to train a bot on.",
    "tasks": "Write tasks with exact scores, for language models.",
    "score": "Score a model's replies to tasks, by kind, rating and pattern.",
    "convert": "Write a board, a position or a replay in another format.",
    "play": "Play, get hints and analyse positions in the browser.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs `sapper` with these arguments, or else the process's, and returns the exit status."""

    def run() -> None:
        from sapper.cli import _app  # Late, so that Ctrl-C is handled while Typer loads.

        _app.run(COMMANDS, _own_arguments() if arguments is None else list(arguments))

    return exit_status(run)


def script() -> int:
    """The installed command. Unlike `main`, it has the process to itself, and tunes it."""
    # Looking for cycles among what the imports make is a sixth of a quick command's time.
    gc.set_threshold(100_000)
    # NumPy starts a thread for each core, which would spin for 2**28 cycles before it slept.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    status = None

    @atexit.register  # Before any other, so that it runs last.
    def leave() -> None:
        # Python would now free each object in turn. A command has closed its files and flushed
        # its output, and a user's bot has a process of its own, so nothing waits for that.
        if status is not None:
            os._exit(status)

    status = main()
    return status


def _own_arguments() -> list[str]:
    if sys.platform != "win32":
        return sys.argv[1:]
    # The shells of Windows leave `*.avf` for the program to expand.
    return [name for argument in sys.argv[1:] for name in _matches(argument) or [argument]]


def _matches(pattern: str) -> list[str]:
    import glob  # Late: only Windows needs it.

    # On Windows a bracket is a plain part of a name.
    return sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
