"""What the commands say about a position that was read from a screenshot."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import sapper
from sapper import Analysis, Position
from sapper._base import Cell, Cells
from sapper.cli._output import note
from sapper.cli._report import Facts, listed
from sapper.formats import Reading


class Caveats(NamedTuple):
    """What an analysis adds about a screenshot: in words, and as keys of its JSON."""

    facts: Facts
    fields: Mapping[str, object]
    cut_off: bool


def show_reading(reading: Reading) -> None:
    """On standard error: the grid, with its doubtful cells in brackets, and the notes."""
    assert reading.picture is not None
    first, *rest = reading.picture.notes
    note(first)
    doubtful = set(reading.doubtful)
    note("   " + "".join(f"{column:>2} " for column in range(reading.value.width)).rstrip())
    for row, symbols in enumerate(str(reading.value).splitlines()[1:]):
        cells = (
            f"[{symbol}]" if (row, column) in doubtful else f" {symbol} "
            for column, symbol in enumerate(symbols)
        )
        note(f"{row:>2} {''.join(cells)}".rstrip())
    for line in rest:
        note(line)


def rest_on_total(reading: Reading, certain: Iterable[Cell], trust_flags: bool) -> Cells:
    """Those of the certain cells whose proofs need a total that is only assumed."""
    position = reading.position
    if position is None or reading.picture is None or not reading.picture.total_is_assumed:
        return ()
    without = Position(position.clues, None, position.flags)
    found: sapper.Deduction | sapper.BudgetExceeded
    try:
        found = sapper.deduce(without, trust_flags=trust_flags)
    except sapper.BudgetExceeded as error:
        found = error
    return tuple(sorted(set(certain) - {*found.safe, *found.mines}))


def caveats(reading: Reading, analysis: Analysis, trust_flags: bool) -> Caveats:
    picture = reading.picture
    if picture is None:
        return Caveats([], {}, False)
    resting = rest_on_total(reading, analysis.safe + analysis.mines, trust_flags)
    facts = []
    if reading.doubtful:
        facts.append(("Doubtful", f"{listed(reading.doubtful)} (check them against the picture)"))
    if picture.cut_off:
        facts.append(("Cut off", "Risks and guesses need a screenshot of the whole board."))
    if picture.total_is_assumed:
        cells = f"So do the proofs of {listed(resting)}." if resting else "No certain cell does."
        risks = "The risks, and the choice of any guess, rest on it."
        facts.append(("Assumed", f"The total. {risks} {cells} Give the true one with --mines N."))
    fields = {"doubtful": reading.doubtful, "picture": picture, "rest_on_total": resting}
    return Caveats(facts, fields, bool(picture.cut_off))
