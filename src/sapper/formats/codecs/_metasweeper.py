"""Metasweeper's `.board`: fields, then the layout in `[real]` and what is seen in `[view]`."""

import re
from collections.abc import Mapping

from sapper._base import Header, brief
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells, posted
from sapper.formats._cells import COVERED, FLAG, MINE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _fields
from sapper.formats.posted import METASWEEPER, Dialect, Wanted
from sapper.position import Position

_REAL = Dialect("metasweeper", "a Metasweeper layout", _cells.alphabet({MINE: "*💣"}), mixes=True)
_SIGNATURE = "MINESWEEPER-BOARD"
_SECTION = re.compile(r"\s*\[([a-z]{2,})\]\s*", re.IGNORECASE)


def recognises(lines: list[Line]) -> bool:
    return any(
        line.text.strip().lower() in ("[real]", "[view]")
        or line.text.lstrip("# \t").upper().startswith(f"{_SIGNATURE} V")
        for line in lines
    )


def read(lines: list[Line]) -> Reading:
    fields, sections = _split(lines)
    if not sections.keys() & {"real", "view"}:
        raise FormatError("the Metasweeper board is cut off: it has no [real] or [view] section")
    posted.require_no_cells([line for line in fields if not line.text.startswith("#")])
    header = Header(*_fields.size(fields, "columns", "rows"), _fields.number(fields, "mines"))
    note = "read as a Metasweeper board"
    board = None
    if "real" in sections:
        board = _grid(sections["real"], header, _REAL).board
        if board and "view" not in sections:
            return Reading(board, "metasweeper", note)
    view = _cells.codes_of(_grid(sections["view"], header, METASWEEPER).value)
    position = _cells.position_of(view, board.spec.mines if board else header.mines)
    if board and (wrong := (view <= 8) & (view != _cells.numbered(board))).any():
        raise FormatError(f"[view] and [real] disagree at the cell {_cells.first_cell(wrong)}")
    if board and (view == COVERED).all():
        return Reading(board, "metasweeper", note)
    return Reading(position, "metasweeper", note, board)


def write(value: Board | Position) -> str:
    return _written(value, "ascii", {COVERED: "U", FLAG: "F", MINE: "*"})


def write_emoji(value: Board | Position) -> str:
    keycaps = {number: f"{number}\ufe0f\u20e3" for number in range(9)}
    return _written(value, "emoji", keycaps | {COVERED: "⬜", FLAG: "🚩", MINE: "💣"})


def _written(value: Board | Position, render: str, symbols: Mapping[int, str]) -> str:
    if isinstance(value, Board):
        section, total, codes = "real", value.spec.mines, _cells.numbered(value)
    else:
        section, total, codes = "view", value.mines or 0, _cells.codes_of(value)
    head = (
        f"# {_SIGNATURE} v0.1\n# Render: {render}\n"
        f"rows: {value.height}\ncolumns: {value.width}\nmines: {total}\n"
        f"game_mode: classic\n[{section}]"
    )
    return "\n".join([head, *_cells.encode(codes, symbols)])


def _split(lines: list[Line]) -> tuple[list[Line], dict[str, list[Line]]]:
    fields: list[Line] = []
    sections: dict[str, list[Line]] = {}
    current = fields
    for line in lines:
        if (heading := _SECTION.fullmatch(line.text)) and heading[1] != "code":
            if heading[1].lower() in sections:
                raise FormatError(f"line {line.number} repeats {brief(heading[0])}")
            current = sections[heading[1].lower()] = []
        elif re.match(r"\s*\[(?!/|code)", line.text):
            raise FormatError(f"the name of the section at line {line.number} is cut off or broken")
        else:
            current.append(line)
    return fields, sections


def _grid(lines: list[Line], header: Header, dialect: Dialect) -> Reading:
    def is_comment(text: str) -> bool:
        # A row can start with a wrong flag, which is `#` too.
        cells = "".join(text.split())
        is_row = len(cells) == header.width and set(cells) <= dialect.alphabet.keys()
        return cells.startswith("#") and not is_row

    rows = [line for line in lines if not is_comment(line.text)]
    return posted.read(rows, Wanted([dialect], header))
