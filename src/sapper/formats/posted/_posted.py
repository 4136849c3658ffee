"""Text grids as people post them: trying each shape in each dialect, and settling on one."""

from collections import Counter
from typing import NamedTuple

from sapper._base import brief
from sapper.board import Board
from sapper.deduction import deduce
from sapper.errors import BudgetExceeded, FormatError, ImpossiblePosition, InvalidSpec
from sapper.formats import _cells
from sapper.formats._cells import MINE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, with_total
from sapper.formats.posted import _grid, _mine, _shapes
from sapper.formats.posted._dialects import DIALECTS, Dialect
from sapper.formats.posted._grid import Posting
from sapper.formats.posted._shapes import Shape
from sapper.position import Position

# A reading that this much work cannot rule out stays in.
_BUDGET = 2_000_000
_CODINGAME_SIZE, _CODINGAME_TOTAL = (30, 16), 99


class _Fit(NamedTuple):
    """A shape, a dialect that has all its symbols, and the two in words."""

    shape: Shape
    dialect: Dialect
    description: str


def read(lines: list[Line], format: str | None, mines: int | None) -> Reading:
    posting = _grid.find(lines)
    shapes = _shapes.shapes(posting.lines, posting.header)
    dialects = [dialect for dialect in DIALECTS if format in (None, dialect.name)]
    fits = _fits(shapes, dialects, typical=True)
    if format and not fits:
        fits = _fits(shapes, dialects, typical=False)
    if not fits:
        raise _misfit(shapes, dialects)
    readings: dict[Board | Position, tuple[Reading, str]] = {}
    faults = []
    for fit in fits:
        try:
            reading = _reading(fit, posting, mines)
            if not format:
                _check_if_doubtful(fit, reading.value)
        except (FormatError, InvalidSpec) as fault:
            how = "" if fit.dialect.name == "text" else f", read as {fit.description}"
            faults.append(FormatError(f"{fault}{how}"))
        else:
            readings.setdefault(reading.value, (reading, fit.description))
    # A layout with a wrong count says more than a position in which nothing is covered.
    if faults and all(isinstance(each, Position) and not each.covered.any() for each in readings):
        raise faults[0]
    return _settled(list(readings.values()))


def _fits(shapes: list[Shape], dialects: list[Dialect], typical: bool) -> list[_Fit]:
    fits: list[_Fit] = []
    for shape in shapes:
        used = set().union(*(row.text for row in shape.rows))
        by_meaning: dict[tuple[int, ...], _Fit] = {}
        for dialect in dialects:
            if dialect.spells(used) and (not typical or dialect.is_typical(used, shape.spaced)):
                meaning = tuple(dialect.alphabet[symbol] for symbol in used)
                by_meaning.setdefault(meaning, _Fit(shape, dialect, dialect.described(used)))
        fits += by_meaning.values()
    return [fit for fit in fits if not fit.shape.last_resort] or fits


def _misfit(shapes: list[Shape], dialects: list[Dialect]) -> FormatError:
    """Names the first symbol that is foreign to the dialect in which most cells are."""
    rows = next((shape for shape in shapes if not shape.last_resort), shapes[0]).rows
    kept: set[str] = set()
    for symbol, _ in Counter("".join(row.text for row in rows)).most_common():
        if any(dialect.spells(kept | {symbol}) for dialect in dialects):
            kept.add(symbol)
    try:
        _cells.decode(rows, dict.fromkeys(kept, 0))
    except FormatError as fault:
        return fault
    return FormatError(
        f"the symbols {brief(''.join(sorted(kept)))} of the grid at line {rows[0].number} "
        "do not show its dialect: choose one with --from (format= in Python)"
    )


def _reading(fit: _Fit, posting: Posting, mines: int | None) -> Reading:
    shape, dialect, description = fit
    start, total = posting.header and posting.header.start, posting.total
    note = f"read as {description}" + (", with short rows filled out" if shape.filled else "")
    is_codingame = dialect.name == "codingame" and shape.spaced and shape.size == _CODINGAME_SIZE
    if is_codingame and total is None and mines is None:
        total = _CODINGAME_TOTAL
        note += f", which always has {total} mines"
    codes = _cells.decode(shape.rows, dialect.alphabet)
    if MINE in dialect.symbols:
        reading = Reading(_cells.board_of(codes, total, start), dialect.name, note)
    elif start is not None:
        raise FormatError("the header names a start, which a board has and a position has not")
    elif dialect.name == "mine":
        reading = _mine.read_rows(shape.rows, total)
    else:
        reading = Reading(_cells.position_of(codes, total), dialect.name, note)
    return with_total(reading._replace(note=None) if dialect.name == "text" else reading, mines)


def _check_if_doubtful(fit: _Fit, value: Board | Position) -> None:
    """Two readings are too easily made of a damaged grid to be taken unless they are possible."""
    is_console = fit.dialect.name == "uci"
    if (fit.shape.filled or is_console) and not _is_possible(value, trust_flags=is_console):
        raise FormatError(f"no layout fits the grid at line {fit.shape.rows[0].number}")


def _is_possible(value: Board | Position, trust_flags: bool) -> bool:
    if isinstance(value, Position):
        try:
            deduce(value, trust_flags=trust_flags, budget=_BUDGET)
        except ImpossiblePosition:
            return False
        except BudgetExceeded:
            pass
    return True


def _settled(rivals: list[tuple[Reading, str]]) -> Reading:
    """The one reading that is possible. A lone one is left for analysis to judge, and explain."""
    if len(rivals) > 1:
        possible = [rival for rival in rivals if _is_possible(rival[0].value, trust_flags=False)]
        if not possible:
            raise FormatError(f"no layout fits the grid, be it {_choices(rivals)}")
        rivals = possible
    first, *others = (reading for reading, _ in rivals)
    if not others:
        return first
    if len(others) == 1 and _say_the_same(first.value, others[0].value):
        return first._replace(other=others[0].value)
    raise FormatError(f"the grid could be {_choices(rivals)}")


def _say_the_same(first: Board | Position, second: Board | Position) -> bool:
    """Whether a position's total leaves it no layout but this one: a mine in every covered cell."""
    return (
        isinstance(first, Position)
        and isinstance(second, Board)
        and first.mines == second.spec.mines
        and first.clues.shape == second.mines.shape
        and bool((first.covered == second.mines).all())
    )


def _choices(rivals: list[tuple[Reading, str]]) -> str:
    if len({reading.format for reading, _ in rivals}) < len(rivals):
        sizes = dict.fromkeys(f"{each.value.width}x{each.value.height}" for each, _ in rivals)
        return (
            f"{' or '.join(sizes)}, as its edges may be labels or margins: "
            "choose by writing the size on a line above it"
        )
    descriptions = " or ".join(description for _, description in rivals)
    options = " or ".join(f"--from {reading.format}" for reading, _ in rivals)
    return f"{descriptions}: choose with {options} (format= in Python)"
