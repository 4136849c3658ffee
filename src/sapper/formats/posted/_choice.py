"""Giving each draft of a grid its meanings, and letting the game's logic choose between them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sapper._base import Header, Mask, around, brief
from sapper.board import Board
from sapper.errors import BudgetExceeded, FormatError, ImpossiblePosition, InvalidSpec
from sapper.formats import _cells
from sapper.formats._cells import COVERED, MINE, SAFE
from sapper.formats._reading import Reading, about, with_total
from sapper.formats.posted._cuts import SIDE_BY_SIDE, cuts
from sapper.formats.posted._dialects import DIALECTS, SYMBOLS, Dialect, spelling
from sapper.formats.posted._drafts import LAST_RESORT, Draft, drafts
from sapper.position import Position
from sapper.solver import deduce

# A reading that this much work cannot rule out stays in.
_BUDGET = 2_000_000
# The rank of a zero that has not opened its neighbours, as only a few programs show one.
_UNOPENED = 3
_ADVICE = ": a covered cell can be written as ?, a flag as F and a zero as 0"


class Wanted(NamedTuple):
    """What the caller knows of the grids. With no `dialects`, any will do."""

    dialects: Sequence[Dialect] = ()
    header: Header | None = None
    mines: int | None = None


class _Candidate(NamedTuple):
    reading: Reading
    way: str
    rank: int
    needs_proof: bool
    trusts_flags: bool


def choose(starts: list[Draft], wanted: Wanted) -> Reading:
    """The one reading that is left of some accounts of a grid, or an error that says why not."""
    found, faults = _candidates(starts, wanted)
    found.sort(key=lambda each: (each.rank, isinstance(each.reading.value, Position)))
    best = found[0] if len(found) == 1 and not found[0].needs_proof else _best(found)
    if best is None:
        ways = " or as ".join(dict.fromkeys(each.way for each in found))
        raise faults[0] if faults else FormatError(f"no layout fits the grid, as {ways}")
    reading, value = best.reading, best.reading.value
    if faults and isinstance(value, Position) and 0 <= value.clues.min() < value.clues.sum():
        raise faults[0]  # That says more than numbers with nothing covered.
    rivals = {value: best}
    for other in found:
        rival = other.reading.value
        uses_more = rival.width * rival.height > value.width * value.height
        if _is_won(value, rival) or _is_won(rival, value):
            reading = reading.but(other=reading.other or rival)
        elif rival not in rivals and (uses_more or other.rank == best.rank) and _is_possible(other):
            rivals[rival] = other
    if len(rivals) == 1:
        return reading
    if wanted.dialects and wanted.dialects[0].name in ("reddit", "exercism"):
        return rivals[max(rivals, key=lambda each: each.width)].reading  # All spaces are cells.
    raise _ambiguous(list(rivals.values()))


def _best(found: list[_Candidate]) -> _Candidate | None:
    """The first that is possible. Else the only plain one, so that analysis can say why."""
    plain = [each for each in found if not each.needs_proof]
    is_alone = len({each.reading.value for each in plain}) == 1
    return next(filter(_is_possible, found), plain[0] if is_alone else None)


def _candidates(starts: list[Draft], wanted: Wanted) -> tuple[list[_Candidate], list[FormatError]]:
    """Each cut of each draft in each dialect that has its symbols, and why likely ones fail."""
    outcomes = [each for draft in drafts(starts) for each in cuts(draft)]
    spelt = [
        (draft, dialect, used)
        for draft in outcomes
        if isinstance(draft, Draft) and (used := set("".join(row.text for row in draft.rows)))
        for dialect in spelling(used, draft.cut, wanted.dialects)
    ]
    spelt = [each for each in spelt if each[1].is_typical(each[2], each[0].cut)] or spelt
    found, faults = [], []
    for draft, dialect, used in [each for each in spelt if each[0].doubt < LAST_RESORT] or spelt:
        try:
            found.append(_candidate(draft, dialect, used, wanted))
        except (FormatError, InvalidSpec) as fault:
            if wanted.dialects or (used <= SYMBOLS and not dialect.rank):
                how = f", read as {dialect.described(used)}" if dialect.name != "text" else ""
                faults.append(FormatError(f"{fault}{how}"))
    # Where spaced cells make a rectangle that no dialect spells, the symbols are at fault.
    even = (each for each in outcomes if isinstance(each, Draft) and each.cut and not each.ragged)
    if isinstance(first := outcomes[0] if spelt else next(even, outcomes[0]), FormatError):
        return found, [*faults, first]
    return found, faults if faults or found else [_misfit(first, wanted)]


def _candidate(draft: Draft, dialect: Dialect, used: set[str], wanted: Wanted) -> _Candidate:
    codes = _cells.decode(draft.rows, dialect.alphabet)
    blank = dialect.alphabet[" "] if " " in used else None
    is_counted = draft.header and draft.total and blank != COVERED
    if draft.ragged and (blank or used == {"*"}) and not is_counted:
        raise FormatError(draft.ragged)  # Only the numbers, or a total, can vouch for the blanks.
    reading, rank = _reading(draft, dialect, used, codes, wanted.mines), dialect.rank
    if isinstance(view := reading.value, Position) and MINE not in dialect.alphabet.values():
        if (around(codes == 0) * view.covered).any():
            rank += _UNOPENED
            _require_true_blanks(draft, codes, blank)
        elif dialect.name == "stars" and len(used) > 1:
            # No layout has most of its mines out of sight of any number.
            rank -= int(2 * _unseen(view).sum() > view.covered.sum())
    elif blank == SAFE and "1" in used:
        rank += int((codes == MINE).sum() == 1)  # A lone 1 in a sheet is a first click.
    # Only the numbers can tell these flags from slips: `?` among dots, and `!` among blanks.
    trusts_flags = not wanted.dialects and (dialect.name == "uci" or used >= {"!", " "})
    is_assumed = draft.needs_proof or draft.doubt or draft.ragged or (" " in used and rank)
    needs_proof = bool(is_assumed or trusts_flags or (dialect.rank and not wanted.dialects))
    way = dialect.described(used)
    return _Candidate(reading, way, rank + draft.doubt, needs_proof, trusts_flags)


def _reading(
    draft: Draft, dialect: Dialect, used: set[str], codes: _cells.Codes, mines: int | None
) -> Reading:
    """The board or the position, with a note of all that was assumed."""
    total, start = draft.total, draft.header and draft.header.start
    note = f"read as {dialect.described(used)}"
    is_uncounted = total is None and mines is None
    if is_uncounted and dialect.name == "codingame" and draft.cut and codes.shape == (16, 30):
        total, note = 99, f"{note}, which always has 99 mines"
    elif is_uncounted and MINE in dialect.symbols and len(used) == 1:
        note += ": if it is all covered, give its total of mines"
    elif dialect.name == "text":
        note = ""
    if dialect.build and start is None:
        reading = dialect.build(draft.rows, total)
    elif COVERED not in dialect.symbols:
        reading = Reading(_cells.board_of(codes, total, start), dialect.name, note)
    elif start is not None:
        raise FormatError("the header names a start, which a board has and a position has not")
    elif MINE in dialect.symbols:  # A view that marks every mine.
        total = int(_cells.mines_in(codes).sum()) if total is None else total
        reading = _cells.view_and_layout(codes, total, dialect.name, note)
    else:
        reading = Reading(_cells.position_of(codes, total), dialect.name, note)
    notes = [reading.note, *draft.notes, about("skipped {}", sorted(draft.skipped))]
    return with_total(reading.but(note="; ".join(filter(None, notes)) or None), mines)


def _require_true_blanks(draft: Draft, codes: _cells.Codes, code: int | None) -> None:
    """Where a zero touches a covered cell, neither is a blank that may be a margin or a gap."""
    blank, touched = codes == code, around(codes == 0 if code else codes > 8) > 0
    is_gap = blank.all(axis=0) | blank.all(axis=1, keepdims=True)
    is_unsure = bool(draft.ragged or draft.needs_proof)  # As is the space before a remark.
    if (wrong := blank & touched & (is_gap | is_unsure)).any():
        number = draft.rows[_cells.first_cell(wrong)[0]].number
        advice = SIDE_BY_SIDE if is_gap.any() else " (a cell may be missing)"
        cause = f"with the blanks of line {number}, a zero would touch a covered cell{advice}"
        raise FormatError(draft.ragged or cause)


def _is_possible(candidate: _Candidate) -> bool:
    try:
        if isinstance(view := candidate.reading.value, Position):
            deduce(view, trust_flags=candidate.trusts_flags, budget=_BUDGET)
    except (ImpossiblePosition, BudgetExceeded) as error:
        return isinstance(error, BudgetExceeded)
    return True


def _unseen(position: Position) -> Mask:
    """The covered cells that have no flag, and that no number touches."""
    return np.asarray((_cells.codes_of(position) == COVERED) & (around(~position.covered) == 0))


def _is_won(position: Board | Position, board: Board | Position) -> bool:
    """Whether a position is a layout's with nothing left to play, so that both say the same."""
    return (
        isinstance(position, Position)
        and isinstance(board, Board)
        and np.array_equal(position.covered & (position.mines != 0), board.mines)
        and (position.mines == board.spec.mines or not _unseen(position).any())
    )


def _misfit(draft: Draft, wanted: Wanted) -> FormatError:
    """Names the first symbol that is foreign to the dialect in which most cells are."""
    kept: set[str] = set()
    # Blanks come last, since a short line of anything else is filled out with them.
    counts = Counter("".join(row.text for row in draft.rows))
    for symbol in sorted(counts, key=lambda each: (each == " ", -counts[each])):
        if any(dialect.spells(kept | {symbol}) for dialect in wanted.dialects or DIALECTS):
            kept.add(symbol)
    for allowed, advice in (({*kept, " "}, _ADVICE * (not wanted.dialects)), (kept, SIDE_BY_SIDE)):
        try:
            _cells.decode(draft.rows, dict.fromkeys(allowed, 0))
        except FormatError as fault:
            return FormatError(f"{fault}{advice}")
    grid = f"the symbols {brief(''.join(sorted(kept)))} of the grid at line {draft.rows[0].number}"
    return FormatError(f"{grid} fit no one dialect: choose one with --from (format= in Python)")


def _ambiguous(rivals: list[_Candidate]) -> FormatError:
    """Carries the readings, each with the format that picks it."""
    is_sized = len({each.reading.format for each in rivals}) < len(rivals)
    readings, ways = [], []
    for reading, way, *_ in rivals:
        size = f"{reading.value.width}x{reading.value.height}"
        ways.append(f"{way} of {size}" if is_sized else way)
        format = f"{reading.format}:{size}" if is_sized else reading.format
        readings.append(reading.but(format=format, note=f"read as {ways[-1]}"))
    options = " or ".join(f"--from {each.format}" for each in readings)
    message = f"the grid could be {' or '.join(ways)}: choose with {options} (format= in Python)"
    return FormatError(message, readings=tuple(readings))
