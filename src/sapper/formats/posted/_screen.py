"""What `sapper` draws on a terminal, copied as text: a board, the end of a game or a heat map.

Each row is its number, then cells of one to three characters: a symbol or a two-digit risk and,
where there is room, a badge. The report under the drawing gives the total and the start.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from sapper._base import Header
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, MINE, NUMBERLESS, SAFE, UNSEEN
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted._read import require_no_cells
from sapper.formats.posted.lines import has_words, sides_named_in

_RISKS = "▁▂▃▄▅▆▇█abcdefgh"
_SYMBOL, _BADGE = f"[.1-8?F*oXSN_<{_RISKS}]", "[ <!=F-]"
_CELLS = {3: f"(?:[0-9]{{2}}| {_SYMBOL}){_BADGE}", 2: f"[0-9]{{2}}|{_SYMBOL}{_BADGE}", 1: _SYMBOL}
_ROW = re.compile(r"\s*([0-9]{1,3}) (.*)")
_BOARD_LINE = re.compile(r"\bBoard(?: [0-9,]+)? (\d{1,9}x\d{1,9}/\d+),( start \d+,\d+)")
_POSITION_LINE = re.compile(r"\bPosition:? (\d{1,9}x\d{1,9}), (?:([\d,]+) mines?|total unknown)")
_LEGEND_OF_A_GAME = re.compile(r"(?:mine|hit) (?:< )?start\b")
_LEGEND_OF_A_PART = re.compile(r"\bN unseen\b|_ open, number unknown")
_ASSUMES = re.compile(r"From the picture alone|add --confirm")
_OF_A_BOARD = _cells.alphabet({0: ".", MINE: "*FX", SAFE: "?S<"})
# A proven mine or safe cell is a finding about a covered cell, and X is a wrong flag.
_OF_A_HEAT_MAP = _cells.alphabet({0: ".", FLAG: "FX"}) | dict.fromkeys(f"?*o<{_RISKS}", COVERED)
_OF_A_HEAT_MAP |= {"N": UNSEEN, "_": NUMBERLESS}


def read_drawings(lines: list[Line]) -> list[Reading]:
    """Each drawing with the report under it, or none if the text is not of Sapper's drawing."""
    drawings = list(_drawings(lines))
    is_marked = any(set("S<") & set(row.text) for rows in drawings for row in rows)
    signs = (_BOARD_LINE, _POSITION_LINE, _LEGEND_OF_A_GAME, _LEGEND_OF_A_PART)
    if not drawings or not (is_marked or any(sign.search(_words(lines)) for sign in signs)):
        return []
    if _ASSUMES.search(_words(lines)):
        raise FormatError(
            f"the map at line {drawings[0][0].number} may rest on guesses about a screenshot: "
            "give Sapper the screenshot itself"
        )
    starts = [0, *(rows[0].number for rows in drawings[1:]), lines[-1].number + 1]
    readings = [
        _read(rows, [line for line in lines if start <= line.number < end])
        for rows, (start, end) in zip(drawings, pairwise(starts), strict=True)
    ]
    # The column numbers stand above row 0, and a legend or a report has figures among its words.
    told = {row.number - up for rows in drawings for row in rows for up in (0, 1)}
    told |= {n for n, text in lines if has_words(text) or "%" in text or text.startswith(" " * 6)}
    require_no_cells([Line(number, "" if number in told else text) for number, text in lines])
    return readings


def _read(rows: list[Line], lines: list[Line]) -> Reading:
    after, width, words = rows[-1].number + 1, len(rows[0].text), _words(lines)
    if any(number == after and _ROW.match(text) for number, text in lines):
        raise FormatError(f"the row at line {after} is cut off or damaged")
    board_line, found = _BOARD_LINE.search(words), _POSITION_LINE.search(words)
    stated = "/".join(filter(None, found.groups())).replace(",", "") if found else ""
    stated = "".join(board_line.groups()) if board_line else stated
    header = Header.parse(stated) or Header(width, len(rows))
    if header[:2] != (width, len(rows)):
        raise FormatError(f"the drawing is {width}x{len(rows)}, but the report says {header}")
    marked = next(((at, text.index("S")) for at, (_, text) in enumerate(rows) if "S" in text), None)
    if (start := header.start or marked) or _LEGEND_OF_A_GAME.search(words):
        board = _cells.board_of(_cells.decode(rows, _OF_A_BOARD), header.mines, start)
        return Reading(board, "text", "read as Sapper's drawing of a board")
    if not found and _LEGEND_OF_A_PART.search(words):
        raise FormatError(
            f"the map at line {rows[0].number} is of a part of a board: "
            "copy the report under it too, which says where the board may go on"
        )
    codes = _cells.decode(rows, _OF_A_HEAT_MAP)
    position = _cells.position_of(codes, header.mines, sides_named_in(words))
    return Reading(position, "text", "read as Sapper's heat map")


def _words(lines: list[Line]) -> str:
    """The text with its wrapping undone."""
    return " ".join(" ".join(line.text for line in lines).split())


def _drawings(lines: list[Line]) -> Iterator[list[Line]]:
    is_zero = [(row := _ROW.match(text)) and int(row[1]) == 0 for _, text in lines]
    # The line of column numbers starts with 0 too, and has row 0 right under it.
    for first, (this, below) in enumerate(pairwise([*is_zero, False])):
        if this and not below:
            yield from filter(None, [max((_drawing(lines, first, n) for n in _CELLS), key=len)])


def _drawing(lines: list[Line], first: int, each: int) -> list[Line]:
    """The rows from `first` on that are numbered in order and have `each` characters to a cell."""
    rows: list[Line] = []
    for number, line in map(lines.__getitem__, range(first, len(lines))):
        row = _ROW.match(line)
        text = row[2].rstrip() if row and int(row[1]) == len(rows) else ""
        text += " " * (-len(text) % each)
        cells = re.findall(_CELLS[each], text)
        width = len(rows[0].text) if rows else max(len(cells), 1)
        if len(cells) != width or len(text) != width * each:
            break
        faces = {cell: _face(cell) for cell in set(cells)}
        rows.append(Line(number, "".join(map(faces.__getitem__, cells))))
    return rows


def _face(cell: str) -> str:
    """A cell's symbol. A percentage is covered, and `<` marks the start or the best move."""
    badge = "" if len(cell) == 1 or cell.isdigit() else cell[-1]
    symbol = cell.removesuffix(badge).strip()
    if len(symbol) == 1 and symbol in ".12345678":
        return "S" if badge == "<" else symbol
    if badge == "F" or (badge == "<" and symbol not in "*FXS"):
        return badge
    return symbol if len(symbol) == 1 else "?"
