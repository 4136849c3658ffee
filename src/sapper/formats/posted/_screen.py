"""What `sapper` draws on a terminal, copied as text: a board, the end of a game or a heat map.

Each row is its number, then cells of one to three characters: a symbol or a two-digit risk and,
where there is room, a badge. The report under the drawing gives the total and the start.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sapper._base import Header
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, MINE, SAFE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted._posted import require_no_cells
from sapper.formats.posted._prose import has_words

_BARS = "▁▂▃▄▅▆▇█"
_SYMBOL = f"[.1-8?F*oXS<{_BARS}a-h]"
_BADGE = "[ <!=F-]"
_CELLS = {3: f"(?:[0-9]{{2}}| {_SYMBOL}){_BADGE}", 2: f"[0-9]{{2}}|{_SYMBOL}{_BADGE}", 1: _SYMBOL}
_ROW = re.compile(r"\s*([0-9]{1,3}) (.*)")
_BOARD_LINE = re.compile(
    r"\bBoard(?: [0-9,]+)? ([0-9]{1,9})x([0-9]{1,9})/([0-9]{1,18}), start ([0-9]{1,9}),([0-9]{1,9})"
)
_POSITION_LINE = re.compile(
    r"\bPosition:? ([0-9]{1,9})x([0-9]{1,9}), (?:([0-9][0-9,]{0,17}) mines?|total unknown)"
)
_LEGEND_OF_A_GAME = re.compile(r"(?:mine|hit) (?:< )?start\b")

_OF_A_BOARD = _cells.alphabet({0: ".", MINE: "*FX", SAFE: "?S"})
# A proven mine or safe cell is a finding about a covered cell, and X is a wrong flag.
_OF_A_HEAT_MAP = {**_cells.DIGITS, ".": 0, "F": FLAG, "X": FLAG}
_OF_A_HEAT_MAP |= dict.fromkeys(f"?*o<{_BARS}abcdefgh", COVERED)


class _Drawing(NamedTuple):
    symbols: list[Line]
    badges: list[str]


def read_all(lines: list[Line]) -> list[Reading]:
    """Each drawing with the report under it, or none if the text is not of Sapper's drawing."""
    drawings = _drawings(lines)
    marks = "".join(
        "".join(row.text for row in rows) + "".join(badges) for rows, badges in drawings
    )
    signs = (_BOARD_LINE, _POSITION_LINE, _LEGEND_OF_A_GAME)
    if not drawings or not (set(marks) & set("S<") or any(s.search(_words(lines)) for s in signs)):
        return []
    starts = [0, *(drawing.symbols[0].number for drawing in drawings[1:]), lines[-1].number + 1]
    readings = [
        _read(drawing, [line for line in lines if start <= line.number < end])
        for drawing, (start, end) in zip(drawings, pairwise(starts), strict=True)
    ]
    # The column numbers stand above row 0, and a legend or a report has figures among its words.
    drawn = {row.number - up for rows, _ in drawings for row in rows for up in (0, 1)}
    require_no_cells([Line(n, "" if n in drawn or _is_told(text) else text) for n, text in lines])
    return readings


def _read(drawing: _Drawing, lines: list[Line]) -> Reading:
    symbols, badges = drawing
    size = len(symbols[0].text), len(symbols)
    for line in lines:
        row = _ROW.match(line.text)
        if line.number == symbols[-1].number + 1 and row:
            raise FormatError(f"the row at line {line.number} is cut off or damaged")
    words = _words(lines)
    header = _header(words) or Header(*size)
    if (header.width, header.height) != size:
        raise FormatError(f"the drawing is {size[0]}x{size[1]}, but the report says {header}")
    shown = np.array([list(row.text) for row in symbols])
    badged = np.array(list(map(list, badges)))
    # In a heat map, `<` is on the best move, which is covered.
    start = (shown == "S") | (badged == "<") & np.isin(shown, list(".12345678"))
    if header.start or start.any() or _LEGEND_OF_A_GAME.search(words):
        cell = header.start or (_cells.first_cell(start) if start.any() else None)
        board = _cells.board_of(_cells.decode(symbols, _OF_A_BOARD), header.mines, cell)
        return Reading(board, "text", "read as Sapper's drawing of a board")
    codes = _cells.decode(symbols, _OF_A_HEAT_MAP)
    flagged = np.where((badged == "F") & (codes == COVERED), np.uint8(FLAG), codes)
    return Reading(_cells.position_of(flagged, header.mines), "text", "read as Sapper's heat map")


def _is_told(text: str) -> bool:
    return has_words(text) or "%" in text or text.startswith(" " * 6)


def _words(lines: list[Line]) -> str:
    """The text with its wrapping undone."""
    return " ".join(" ".join(line.text for line in lines).split())


def _header(words: str) -> Header | None:
    if found := _BOARD_LINE.search(words):
        width, height, mines, row, column = map(int, found.groups())
        return Header(width, height, mines, (row, column))
    if found := _POSITION_LINE.search(words):
        total = int(found[3].replace(",", "")) if found[3] else None
        return Header(int(found[1]), int(found[2]), total)
    return None


def _drawings(lines: list[Line]) -> list[_Drawing]:
    found = []
    for index, line in enumerate(lines):
        # The line of column numbers starts with 0 too, and has row 0 right under it.
        if _label(line) == 0 and 0 not in map(_label, lines[index + 1 : index + 2]):
            drawings = filter(None, (_drawing(lines, index, each) for each in _CELLS))
            found += sorted(drawings, key=lambda drawing: -len(drawing.symbols))[:1]
    return found


def _label(line: Line) -> int | None:
    row = _ROW.match(line.text)
    return int(row[1]) if row else None


def _drawing(lines: list[Line], first: int, each: int) -> _Drawing | None:
    """The rows from `first` on that are numbered in order and have `each` characters to a cell."""
    symbols: list[Line] = []
    badges = []
    for index in range(first, len(lines)):
        row = _ROW.match(lines[index].text)
        if not row or int(row[1]) != len(symbols):
            break
        text = row[2].rstrip()
        text += " " * (-len(text) % each)
        cells = re.findall(_CELLS[each], text)
        if not cells or len(cells) * each != len(text):
            break
        if symbols and len(cells) != len(symbols[0].text):
            break
        faces = {cell: _face(cell) for cell in set(cells)}
        symbols.append(Line(lines[index].number, "".join(map(faces.__getitem__, cells))))
        badges.append(text[each - 1 :: each] if each > 1 else " " * len(cells))
    return _Drawing(symbols, badges) if symbols else None


def _face(cell: str) -> str:
    """A cell's symbol. One that shows a percentage is covered."""
    face = cell if cell.isdigit() else cell[: max(len(cell) - 1, 1)].strip()
    return face if len(face) == 1 else "?"
