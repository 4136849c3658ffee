"""What the commands say about a position that was read from a screenshot."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sapper.cli._output import note

if TYPE_CHECKING:
    from sapper.formats import Assumption, Reading


def show_reading(reading: Reading) -> None:
    """On standard error: the likely grid, with its doubtful cells in brackets, and the notes."""
    assert reading.picture is not None
    first, *rest = reading.picture.notes
    note(first)
    doubtful = set(reading.doubtful)
    note("   " + "".join(f"{column:>2} " for column in range(reading.value.width)).rstrip())
    for row, symbols in enumerate(str(reading.likely).splitlines()[1:]):
        cells = (
            f"[{symbol}]" if (row, column) in doubtful else f" {symbol} "
            for column, symbol in enumerate(symbols)
        )
        note(f"{row:>2} {''.join(cells)}".rstrip())
    if doubtful:
        rest.append("The cells in brackets are doubtful: check them against the picture.")
    for line in rest:
        note(line)


def in_words(assumptions: Iterable[Assumption]) -> str:
    *first, last = (each.text for each in assumptions)
    return f"{', '.join(first)} and {last}" if first else last
