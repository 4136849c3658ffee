"""The board or the position that a draft is in one dialect, and how likely it is."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sapper._base import Mask, Sides
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, MINE, SAFE, Codes
from sapper.formats._key import in_symbols
from sapper.formats._reading import Reading, about, with_cut_off, with_total
from sapper.formats._squares import around
from sapper.formats.posted._symbols import DIGITS, written
from sapper.formats.posted.cells import SIDE_BY_SIDE, Draft
from sapper.formats.posted.meanings._dialect import Dialect, Wanted
from sapper.formats.posted.meanings._keys import ANY_KEY
from sapper.position import Position

# The rank of a zero that has not opened its neighbours, as only a few programs show one.
UNOPENED = 3
_CODINGAME_SHAPE, _CODINGAME_TOTAL = (16, 30), 99


class Candidate(NamedTuple):
    reading: Reading
    # The dialect and its key, in words.
    way: str
    # The lower, the likelier.
    rank: int
    # It rests on an assumption, and so is taken only if some layout fits it.
    needs_proof: bool
    # That layout must have a mine under every flag.
    trusts_flags: bool
    has_blanks: bool

    @property
    def area(self) -> int:
        return self.reading.value.width * self.reading.value.height


def candidate_of(draft: Draft, dialect: Dialect, used: set[str], wanted: Wanted) -> Candidate:
    """Raises `FormatError` if the cells cannot be so, as where a layout's numbers are wrong."""
    codes = _cells.decode(draft.rows, dialect.alphabet)
    blank = dialect.alphabet[" "] if " " in used else None
    _require_even_rows(draft, used, blank)
    if dialect.name == "mine" and not (draft.header or wanted.dialects):
        _require_no_letters_for_digits(draft)
    reading = _reading(draft, dialect, used, codes, wanted)
    rank = dialect.rank + _unlikeliness(draft, dialect, used, codes, reading)
    # Only the numbers can tell these flags from slips: `?` among dots, and `!` among blanks.
    has_odd_flags = dialect.name == "uci" or used >= {"!", " "}
    has_guessed_flags = any(dialect.alphabet[symbol] == FLAG for symbol in dialect.guessed)
    is_chosen = bool(wanted.dialects) or dialect.name == ANY_KEY.name
    trusts_flags = has_guessed_flags or (has_odd_flags and not is_chosen)
    is_cut_assumed = draft.needs_proof or draft.doubt or draft.ragged or (" " in used and rank)
    is_meaning_assumed = dialect.guessed or trusts_flags or (dialect.rank and not is_chosen)
    needs_proof = bool(is_cut_assumed or is_meaning_assumed)
    way = dialect.described(used)
    return Candidate(reading, way, rank + draft.doubt, needs_proof, trusts_flags, " " in used)


def out_of_sight(position: Position) -> Mask:
    """The covered cells that have no flag, and that no number touches."""
    return np.asarray((_cells.codes_of(position) == COVERED) & (around(~position.covered) == 0))


def _require_even_rows(draft: Draft, used: set[str], blank: int | None) -> None:
    """Short rows are filled out only with zeros, which numbers check, or where a total does."""
    is_counted = draft.header and draft.total and blank != COVERED
    if draft.ragged and (blank or used == {"*"}) and not is_counted:
        raise FormatError(draft.ragged)


def _require_no_letters_for_digits(draft: Draft) -> None:
    """A .mine file has a header. Without one, its O and I are more likely slips for 0 and 1."""
    for number, text in draft.rows:
        if letters := sorted(set(text) & set("OI")):
            raise FormatError(
                f"line {number} has the letter {letters[0]}: write the digit that was meant, "
                "or choose --from mine (format= in Python)"
            )


def _unlikeliness(
    draft: Draft, dialect: Dialect, used: set[str], codes: Codes, reading: Reading
) -> int:
    """What the cells themselves add to the dialect's rank."""
    view = reading.value
    blank = dialect.alphabet[" "] if " " in used else None
    if not isinstance(view, Position) or dialect.has(MINE):
        is_first_click = blank == SAFE and "1" in used and (codes == MINE).sum() == 1
        return int(is_first_click)  # A lone 1 in a sheet is more likely a clue than a mine.
    if (around(codes == 0) * view.covered).any():
        _require_true_blanks(draft, codes, blank)
        if any(dialect.alphabet[symbol] == 0 or symbol == " " for symbol in dialect.guessed):
            raise FormatError("a zero would touch a covered cell")
        return UNOPENED
    if dialect.name == "stars" and len(used) > 1:
        # No layout has most of its mines out of sight of any number.
        return -int(2 * out_of_sight(view).sum() > view.covered.sum())
    return 0


def _require_true_blanks(draft: Draft, codes: Codes, code: int | None) -> None:
    """Where a zero touches a covered cell, neither is a blank that may be a margin or a gap."""
    blank, touched = codes == code, around(codes == 0 if code else codes > 8) > 0
    is_gap = blank.all(axis=0) | blank.all(axis=1, keepdims=True)
    is_unsure = bool(draft.ragged or draft.needs_proof)  # As is the space before a remark.
    if (wrong := blank & touched & (is_gap | is_unsure)).any():
        row, column = _cells.first_cell(wrong)
        number = draft.rows[row].number
        where = f"line {number}, column {column + 1}"
        advice = SIDE_BY_SIDE if is_gap.any() else " (a cell may be missing)"
        cause = f"with the blanks at {where}, a zero would touch a covered cell{advice}"
        raise FormatError(draft.ragged or cause)


def _reading(
    draft: Draft, dialect: Dialect, used: set[str], codes: Codes, wanted: Wanted
) -> Reading:
    """The board or the position, with a note of all that was assumed."""
    stated_sides = draft.header.cut_off if draft.header else ()
    sides = stated_sides if wanted.cut_off is None else wanted.cut_off
    total, remark = (
        _total(draft, dialect, used, codes, sides) if wanted.mines is None else (draft.total, "")
    )
    note = f"read as {dialect.described(used)}" if dialect.name != "text" or remark else ""
    reading = _value(draft, dialect, codes, total, note + remark)
    notes = [reading.note, *draft.notes, about("skipped {}", sorted(draft.skipped))]
    reading = with_total(
        replace(reading, note="; ".join(filter(None, notes)) or None), wanted.mines
    )
    if dialect.name == ANY_KEY.name:
        key = {written(each): dialect.alphabet[each] for each in sorted(used - set(DIGITS))}
        shown = {symbol: code for symbol, code in key.items() if symbol.isprintable()}
        reading = replace(reading, symbols=in_symbols({**shown, **wanted.key}))
    view = reading.value
    if isinstance(view, Position) and view.mines is None and not draft.header:
        reading = replace(reading, edges_unstated=wanted.cut_off is None)
    return with_cut_off(reading, sides) if sides else reading


def _total(
    draft: Draft, dialect: Dialect, used: set[str], codes: Codes, sides: Sides
) -> tuple[int | None, str]:
    """The total that is stated or implied, and what the note says of it."""
    if draft.total is not None or sides:  # A part does not show all the flags.
        return draft.total, ""
    if draft.mines_left is not None and not dialect.has(MINE):
        flags = int(_cells.flags_in(codes).sum())
        total = draft.mines_left + flags
        return total, f", with {total} mines: {draft.mines_left} left and {flags} flagged"
    if dialect.name == "codingame" and draft.cut and codes.shape == _CODINGAME_SHAPE:
        return _CODINGAME_TOTAL, f", which always has {_CODINGAME_TOTAL} mines"
    if dialect.has(MINE) and len(used) == 1:
        return None, ": if it is all covered, give its total of mines"
    return None, ""


def _value(draft: Draft, dialect: Dialect, codes: Codes, total: int | None, note: str) -> Reading:
    start = draft.header.start if draft.header else None
    if dialect.build and start is None:
        return dialect.build(draft.rows, total)
    if dialect.is_of_layouts:
        return Reading(_cells.board_of(codes, total, start), dialect.name, note)
    if start is not None:
        raise FormatError("the header names a start, which a board has and a position has not")
    if dialect.has(MINE):  # A view that marks every mine.
        total = int(_cells.mines_in(codes).sum()) if total is None else total
        return _cells.view_and_layout(codes, total, dialect.name, note)
    return Reading(_cells.position_of(codes, total), dialect.name, note)
