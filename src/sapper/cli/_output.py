"""Results go to standard output; notes go to standard error."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from sapper import _base, formats
from sapper._base import escaped

if TYPE_CHECKING:
    from rich.console import Console


def on_terminal() -> bool:
    return sys.stdout.isatty()


def console(stderr: bool = False) -> "Console":
    """A Rich console that takes text as it is: no markup, no emoji, no highlighting."""
    from rich.console import Console  # Late: a pipe needs none of it.

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    """One line on standard error."""
    if sys.stderr is not None:
        print(escaped(message), file=sys.stderr, flush=True)


@contextmanager
def destination(path: str | Path | None) -> Iterator[IO[bytes]]:
    """Where `-o` points: a file, written whole or not at all, or standard output for None or -."""
    if path is None or str(path) == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
    else:
        with formats.whole_file(path) as file:
            yield file


def is_folder(path: str | None) -> bool:
    """Whether `-o` names a folder: one that exists, or a name that ends in a slash."""
    if path is None or path == "-":
        return False
    return path.endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112


@contextmanager
def board_writer(
    path: str | None, format: str, first: int = 1
) -> Iterator[Callable[[Iterable[Any]], int]]:
    """A function that writes boards where `-o` points. A folder's are numbered from `first`."""
    if path and is_folder(path):
        yield lambda boards: formats.dump_folder(boards, path, format, first)
    else:
        with destination(path) as file:
            yield lambda boards: formats.dump_all(boards, file, format)


def print_json(value: object) -> None:
    """Strict JSON on one line. Records become objects keyed by attribute, and NaN becomes null."""
    from sapper.cli._json import plain  # Late: `sapper --help` needs no NumPy.

    sys.stdout.writelines(_base.json_in_pieces(plain(value)))
    print()
