"""Text grids as people post them.

Every line is accounted for, each shape in each dialect is a candidate, and the game's logic
chooses between candidates.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from sapper._base import Header, Mask, around, brief
from sapper.board import Board
from sapper.deduction import deduce
from sapper.errors import BudgetExceeded, FormatError, ImpossiblePosition, InvalidSpec
from sapper.formats import _cells
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, noted, with_total
from sapper.formats.posted._borders import borders
from sapper.formats.posted._dialects import Dialect, dialects_of, misfit
from sapper.formats.posted._sections import Section, account_for, paragraphs
from sapper.formats.posted._shapes import (
    LAST_RESORT,
    PLAIN,
    SECOND,
    UNLIKELY,
    Shape,
    numbers_in,
    shapes,
    side_by_side,
)
from sapper.position import Position

# A reading that this much work cannot rule out stays in.
_BUDGET = 2_000_000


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


def read_all(lines: list[Line], wanted: Wanted, required: bool = True) -> list[Reading]:
    """The boards in a text. There is at least one, if that is `required`."""
    sections, skipped, unused = account_for(lines, required)
    if required and (header := unused or (None if sections else wanted.header)):
        raise FormatError(
            f"the text is cut off: the header says {header.height} rows, but 0 follow"
        )
    if required and not sections:
        if not (written := [line for line in lines if line.text.strip()]):
            raise FormatError("the input is empty")
        text = brief(written[0].text.strip())
        raise FormatError(f"no board or position was found: line {written[0].number} is {text}")
    found: list[Reading] = []
    for section in sections:
        if len(sections) > 1 and len(section.lines) == 1 and not section.header:
            raise FormatError(f"line {section.lines[0].number} might be cells, but stands alone")
        if size := wanted.header:
            start = section.header.start if section.header else None
            total = section.total if size.mines is None else size.mines
            section = section._replace(header=Header(*size[:2], total, start), total=total)
        first, *more = _boards(section, wanted)
        if len(found) == 1:
            end = sections[0].lines[-1].number + 1
            first = noted(first, "{} is not a row, and is taken to end a board", [end])
        found += [noted(first, "skipped the words on {}", section.remarks), *more]
    return [noted(reading, "skipped {}", skipped) for reading in found[:1]] + found[1:]


def read(lines: list[Line], wanted: Wanted) -> Reading:
    """The grid inside a file of another format."""
    first, *more = read_all(lines, wanted)
    if more:
        raise FormatError(f"{len(more) + 1} grids follow line {lines[0].number}, where one belongs")
    return first


def require_no_cells(lines: list[Line]) -> list[int]:
    """The numbers of the lines that another format has no use for, which must hold no grid."""
    sections, skipped, _ = account_for(lines, required=False)
    if sections:
        raise FormatError(f"line {sections[0].lines[0].number} might be cells of another board")
    return skipped


def _is_possible(value: Board | Position, trust_flags: bool = False) -> bool:
    if isinstance(value, Position):
        if (value.clues > around(value.covered)).any():
            return False
        try:
            deduce(value, trust_flags=trust_flags, budget=_BUDGET)
        except ImpossiblePosition:
            return False
        except BudgetExceeded:
            pass
    return True


def _boards(section: Section, wanted: Wanted) -> list[Reading]:
    """One grid or several: an empty line may be a gap between two, a slip, or a row of zeros."""
    parts = paragraphs(section.lines)
    if len(parts) < 2:
        ends_file = parts and numbers_in(section.lines[-1].text) == [0, 0]
        return [_board(section._replace(lines=parts[0]) if ends_file else section, wanted)]
    faults: list[FormatError] = []
    whole: list[Reading] = []

    def attempt(*grids: list[Line], prove: bool = True) -> list[Reading]:
        try:
            sections = list(map(Section, grids))
            sections[-section.is_below] = section._replace(lines=grids[-section.is_below])
            return [_board(each, wanted, prove) for each in sections]
        except FormatError as fault:
            if fault.readings and (len(grids) > 1 or not prove) and not whole:
                raise
            faults.append(fault)
            return []

    gapless = [line for part in parts for line in part]
    has_empty = not all(line.text for line in section.lines)
    is_one = section.header is not None or (has_empty and len(gapless) == len(parts))
    if not has_empty and (found := attempt(section.lines, prove=False)):
        return found
    if is_one and (found := attempt(gapless, prove=False)):
        return found
    # An editor that strips a row of zeros strips the end of every row.
    is_stripped = has_empty and not any(line.text.endswith(" ") for line in section.lines)
    whole = attempt(section.lines) if is_stripped or section.header else []
    all_have_rows = min(map(len, parts)) > 1
    pack = attempt(*parts) if all_have_rows else []
    is_uniform = len({(each.value.width, each.value.height) for each in pack}) == 1
    if whole and (is_one or not is_uniform):
        return whole
    gap = parts[0][-1].number + 1
    joined = attempt(gapless) if all_have_rows and not (is_one or is_uniform) else []
    if bool(pack) + bool(whole) + bool(joined) == 1:
        pack[1:2] = [
            noted(each, "{} is empty, and is taken to end a board", [gap]) for each in pack[1:2]
        ]
        return pack or [noted(joined[0], "skipped {}, which is empty", [gap])]
    if not (has_empty or all_have_rows):
        raise faults[0]
    if pack or not (all_have_rows or is_one):
        raise FormatError(
            f"line {gap} is empty, with rows on both sides: for one grid, write its size above it, "
            "and for several, give each a title"
        )
    raise faults[0 if is_one else -2]


def _board(section: Section, wanted: Wanted, prove: bool = False) -> Reading:
    """One grid. Marks around all its rows are cells, unless the game speaks against that."""
    inside = []
    for rows, mark in borders(section.lines):
        with suppress(FormatError):
            inside.append((_best(section._replace(lines=rows), wanted, prove=True), rows, mark))
    if not inside:
        return _best(section, wanted, prove)
    inner, rows, mark = min(inside, key=lambda each: _unopened(each[0]))
    way = f"a grid in a border of {mark}"
    inner = noted(
        inner, f"took the outer {mark} for a border, from {{}}", [section.lines[0].number]
    )
    try:
        whole = _best(section, wanted, prove=True)
    except FormatError as fault:
        if fault.readings:
            raise
        return inner
    is_usual = isinstance(inner.value, Board) or any(mark in row.text for row in rows)
    if isinstance(whole.value, Board) or (is_usual and _unopened(whole) <= _unopened(inner)):
        return whole
    if _size(whole) == _size(inner):
        return whole  # Its marks were not taken for cells either.
    ways = {f"a grid whose outer {mark} are cells": whole, way: inner}
    raise _ambiguous([_Candidate(each, way, PLAIN, True) for way, each in ways.items()], sized=True)


def _best(section: Section, wanted: Wanted, prove: bool) -> Reading:
    found, faults = _candidates(section, wanted)
    found = [each for each in found if each.rank < LAST_RESORT] or found
    plain = [each for each in found if not (each.needs_proof or prove or section.remarks)]
    possible = found if len(found) == len(plain) == 1 else list(filter(_is_sound, found))
    if not possible and len(plain) == len({_size(each.reading) for each in found}) == 1:
        possible = plain  # It is left for analysis, which can say where its numbers clash.
    # A layout with a wrong count says more than a position in which nothing is covered.
    if faults and all(_is_all_open(each.reading.value) for each in possible):
        raise faults[0]
    if not possible:
        ways = " or as ".join(dict.fromkeys(each.way for each in found))
        raise FormatError(f"no layout fits the grid at line {section.lines[0].number}, as {ways}")
    best, *others = sorted(
        possible, key=lambda each: (each.rank, isinstance(each.reading.value, Position))
    )
    reading, rivals = best.reading, {best.reading.value: best}
    for other in others:
        if _is_won(best.reading, other.reading) or _is_won(other.reading, best.reading):
            reading = reading.but(other=reading.other or other.reading.value)
        elif other.rank == best.rank:
            rivals.setdefault(other.reading.value, other)
    if len(rivals) == 1:
        return reading
    if wanted.dialects and wanted.dialects[0].name in ("reddit", "exercism"):
        # Every space is a cell to these.
        return max((each.reading for each in rivals.values()), key=_size)
    raise _ambiguous(list(rivals.values()))


def _candidates(section: Section, wanted: Wanted) -> tuple[list[_Candidate], list[FormatError]]:
    """Each shape in each dialect that has its symbols, and why the likely ones among them fail."""
    cut = _sized_shapes(section)
    fits: list[tuple[Shape, int | None, Dialect]] = []
    for typical in (True, False) if wanted.dialects else (True,):
        fits = fits or [
            (shape, total, dialect)
            for shape, total in cut
            for dialect in dialects_of(shape, wanted.dialects, typical)
        ]
    found, faults = [], []
    start = section.header.start if section.header else None
    for shape, total, dialect in fits:
        way = dialect.described(shape)
        try:
            reading = with_total(dialect.read(shape, total, start, wanted.mines), wanted.mines)
        except (FormatError, InvalidSpec) as fault:
            if dialect.rank == PLAIN or wanted.dialects:
                how = "" if dialect.name == "text" else f", read as {way}"
                cause = f"{fault}{how}"
                if dialect.is_guess:
                    cause = f"{misfit(shape, wanted.dialects)} ({cause})"
                faults.append(FormatError(cause))
            continue
        rank, view = shape.rank + dialect.rank, reading.value
        needs_proof = bool(shape.assumed or (dialect.needs_proof and not wanted.dialects))
        if isinstance(view, Position):
            if not section.header and _has_gap(shape, view):
                faults.append(side_by_side(shape.rows[0]))
                continue
            if dialect.name == "stars" and 2 * _unseen(view).sum() > view.covered.sum():
                rank = shape.rank  # No layout has most of its mines out of sight of any number.
            # A zero opens its neighbours. Some programs show otherwise, but they write it as 0.
            closed = view.covered if shape.assumed else _unflagged(view)
            if "0" not in shape.symbols and (around(closed) * (view.clues == 0)).any():
                rank += UNLIKELY
        if rank < UNLIKELY or not shape.assumed or shape.rank >= LAST_RESORT:
            found.append(_Candidate(reading, way, rank, needs_proof))
        else:
            faults.append(FormatError(f"a zero would touch a covered cell, with {shape.assumed}"))
    if not (found or faults):
        likeliest = min((shape for shape, _ in cut), key=lambda shape: shape.rank)
        raise misfit(likeliest, wanted.dialects)
    return found, faults


def _sized_shapes(section: Section) -> list[tuple[Shape, int | None]]:
    """Each shape and its total. Numbers on top may be a row, a total or a size in any order."""
    lines, header, total = section[:3]
    found, fault = [], None
    try:
        found = [(shape, total) for shape in shapes(lines, header)]
    except FormatError as error:
        fault = error
    if not header and len(lines) > 2 - bool(fault) and (numbers := numbers_in(lines[0].text)):
        with suppress(FormatError):
            for shape in shapes(lines[1:], None):
                left = list((Counter(numbers) - Counter(shape.size)).elements())
                is_total = len(numbers) == 1 and shape.spaced and shape.size[0] > 1
                if is_total or len(left) == len(numbers) - 2:
                    rank = shape.rank + (PLAIN if fault else SECOND)
                    stated = numbers if is_total else left
                    found.append((shape._replace(rank=rank), stated[0] if stated else total))
    if fault and not found:
        raise fault
    return found


def _has_gap(shape: Shape, view: Position) -> bool:
    """Whether a blank column between others touches a covered cell, and so is not of zeros."""
    if " " not in shape.symbols:
        return False
    is_blank = np.array([list(row.text) for row in shape.rows]) == " "
    inked = np.flatnonzero(~is_blank.all(axis=0))
    touched = np.flatnonzero((is_blank & (view.clues == 0)).all(0) & around(view.covered).any(0))
    return bool(inked.size and ((inked[0] < touched) & (touched < inked[-1])).any())


def _is_sound(candidate: _Candidate) -> bool:
    # On the UC Irvine console `?` is a flag, which only the numbers can tell from a slip.
    trust_flags = candidate.needs_proof and candidate.reading.format == "uci"
    return _is_possible(candidate.reading.value, trust_flags)


def _size(reading: Reading) -> tuple[int, int]:
    return reading.value.width, reading.value.height


def _is_all_open(value: Board | Position) -> bool:
    return isinstance(value, Position) and not value.covered.any()


def _unopened(reading: Reading) -> int:
    """How many covered cells touch a zero, which would have opened them."""
    if (view := reading.position) is None:
        return 0
    return int((view.covered & (around(view.clues == 0) > 0)).sum())


def _unflagged(position: Position) -> Mask:
    unflagged: Mask = _cells.codes_of(position) == _cells.COVERED
    return unflagged


def _unseen(position: Position) -> Mask:
    """The covered cells that no number touches, and no flag."""
    unseen: Mask = _unflagged(position) & (around(~position.covered) == 0)
    return unseen


def _is_won(view: Reading, layout: Reading) -> bool:
    """Whether a position is a layout's with nothing left to play, so that both say the same."""
    position, board = view.value, layout.value
    return (
        isinstance(position, Position)
        and isinstance(board, Board)
        and np.array_equal(position.covered & (position.mines != 0), board.mines)
        and (position.mines == board.spec.mines or not _unseen(position).any())
    )


def _ambiguous(rivals: list[_Candidate], sized: bool = False) -> FormatError:
    """Carries the readings, each with the format that picks it."""
    readings = [each.reading.but(note=f"read as {each.way}") for each in rivals]
    ways = [each.way for each in rivals]
    if sized or len({each.format for each in readings}) < len(readings):
        sizes = ["{}x{}".format(*_size(each)) for each in readings]
        ways = [f"{way} of {size}" for way, size in zip(ways, sizes, strict=True)]
        readings = [
            each.but(format=f"{each.format}:{size}", note=f"read as {way}")
            for each, size, way in zip(readings, sizes, ways, strict=True)
        ]
    options = " or ".join(f"--from {each.format}" for each in readings)
    return FormatError(
        f"the grid could be {' or '.join(ways)}: choose with {options} (format= in Python)",
        readings=tuple(readings),
    )
