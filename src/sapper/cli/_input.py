"""Reading a FILE, a LINK or standard input."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sapper import formats
from sapper.cli._failures import Failure, describe
from sapper.cli._output import note
from sapper.cli._screenshot import in_words, show_reading
from sapper.errors import FormatError
from sapper.topology import Topology


def read(
    source: str,
    format: str | None = None,
    mines: int | None = None,
    symbols: str | None = None,
    cut_off: str | None = None,
    confirm: bool = False,
    topology: Topology | str | None = None,
) -> formats.Reading:
    """The one board or position in a source. Says on standard error how it was taken."""
    with reading_from(source):
        reading = formats.read_source(
            source, format, mines, symbols=symbols, cut_off=cut_off, topology=topology
        )
    say_how(reading)
    return confirmed(reading) if confirm else reading


def confirmed(reading: formats.Reading) -> formats.Reading:
    """The reading with all that it assumes taken for fact, on the user's word."""
    if not reading.assumptions:
        return replace(reading, edges_unstated=False)
    note(f"Confirmed: {in_words(reading.assumptions)}.")
    return replace(reading, value=reading.likely or reading.value)


def say_what_is_left_out(reading: formats.Reading) -> None:
    """For output that has no place for a second, likely answer."""
    if reading.assumptions:
        note(f"Only what is sure is written. Add --confirm if {in_words(reading.assumptions)}.")


def say_how(reading: formats.Reading) -> None:
    if reading.picture:
        show_reading(reading)
    elif reading.note:
        note(reading.note)


def files_within(folder: Path) -> list[Path]:
    """Of a folder and those within it, all but the hidden. A broken link is kept, to be named."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and (path.is_file() or not path.exists())
    ]


@contextmanager
def reading_from(source: str) -> Iterator[None]:
    """Makes a failure to read into bad input that names the file."""
    if source == "-" and sys.stdin is not None and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        note(f"Paste the board, then press {keys} on an empty line.")
    if not source:
        raise Failure("the name of the file is empty")
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot read {describe(error)}") from None
    except FormatError as error:
        if formats.is_link(source):
            raise
        raise Failure(f"{'standard input' if source == '-' else source}: {error}") from None
