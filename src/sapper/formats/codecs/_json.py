"""JSON: Sapper's own, Metasweeper's array of rows, and Minegauler's `.mgb`."""

import json
import re
from typing import Any

import numpy as np

from sapper._base import brief, grid_of, whole_number
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, noted
from sapper.formats.posted import _lists, _posted
from sapper.formats.posted._choice import Wanted
from sapper.formats.replays import _json as _replay
from sapper.position import Position
from sapper.replay import Replay

_OPENING = re.compile(r'\s*(?:\{\s*(?:"|\}|$)|\[\s*(?:[\[{"]|$))')
# Minegauler names its size in a few bytes, whatever the size is.
_MAX_LISTED_CELLS = 1_000_000
# What Metasweeper and ms-toollib call the cells of a view. 14 to 16 are the marks after a loss.
_VIEW = {number: number for number in range(9)} | {10: _cells.COVERED, 12: _cells.COVERED}
_VIEW |= dict.fromkeys((11, 14, 15, 16), _cells.FLAG)


def is_whole(text: str) -> bool:
    """Whether one line is a document, as in JSON Lines."""
    return text.startswith(("{", "[[")) and text.rstrip().endswith(("}", "]]"))


def recognises(lines: list[Line]) -> bool:
    return any(_OPENING.match(line.text) for line in lines)


def read(lines: list[Line]) -> Reading:
    first = next((at for at, line in enumerate(lines) if _OPENING.match(line.text)), 0)
    above, lines = lines[:first], lines[first:]
    text = "\n".join(line.text for line in lines)
    try:
        document, end = json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError as error:
        if _lists.LIST.match(text) and not re.match(r'\s*\{\s*"', text):  # As Python writes one.
            return _posted.read(above + lines, Wanted())
        fault = "is cut off" if error.pos >= len(text.rstrip()) else f"is broken ({error.msg})"
        line = lines[0].number + error.lineno - 1
        raise FormatError(f"the JSON {fault} at line {line}, column {error.colno}") from None
    except (RecursionError, ValueError):
        raise FormatError("the JSON is nested too deeply, or holds a number too long") from None
    if more := re.search(r"[\[\]{}]", text[end:].replace("[/code]", "")):
        line = lines[0].number + text.count("\n", 0, end + more.start())
        raise FormatError(f"the JSON is followed by more, or by a cut-off part, at line {line}")
    below = lines[text.count("\n", 0, end) + 1 :]
    skipped = _posted.require_no_cells(above) + _posted.require_no_cells(below)
    reading = _of_object(document if isinstance(document, dict) else {"rows": document})
    return noted(reading, "skipped {}", skipped)


def write(value: Board | Position | Replay) -> str:
    if isinstance(value, Replay):
        fields = _replay.fields_of(value, _fields_of(value.board))
    else:
        fields = _fields_of(value)
    return json.dumps(fields, separators=(",", ":"))


def _fields_of(value: Board | Position) -> dict[str, object]:
    fields: dict[str, object] = {"width": value.width, "height": value.height}
    if isinstance(value, Board):
        fields |= {"start": value.start, "mines": value.mines.view(np.uint8).tolist()}
    else:
        fields |= {"mines": value.mines, "clues": value.clues.tolist(), "flags": value.flags}
        if value.is_part:
            fields |= {"cut_off": value.cut_off, "unseen": value.unseen}
    return fields


def _of_object(document: dict[str, Any]) -> Reading:
    fields = {key.lower(): value for key, value in document.items()}
    if _replay.recognises(fields):
        reading = _of_object(fields | {"format": None})
        replay = _replay.replay_of(fields, reading.value)
        return reading.but(value=replay.board, replay=replay)
    for key in ("board", "position"):  # A report holds what it is about.
        if isinstance(fields.get(key), dict):
            return _of_object(fields[key])
    if "mine_coords" in fields:
        return Reading(_minegauler(fields), "json", "read as a Minegauler board")
    mines, note, other = fields.get("mines"), None, None
    value: Board | Position
    if "clues" in fields:
        notes = (fields.get(key) or () for key in ("flags", "cut_off", "unseen"))
        flags, cut_off, unseen = notes
        value = Position(fields["clues"], mines, flags, cut_off, unseen)
    elif grids := [fields[k] for k in ("rows", "board", "grid") if type(fields.get(k)) is list]:
        total = None if mines is None else whole_number(mines, "the number of mines")
        value, _, note, other = _of_rows(grids[0], total)
        if fields.get("start") is not None and isinstance(value, Board):
            value = Board(value.mines, fields["start"])
    elif isinstance(mines, list) and {"width", "height"} <= fields.keys():
        value = Board(mines, fields.get("start"))
    else:
        raise FormatError(
            'the JSON is neither a board, with "width", "height" and rows of "mines", '
            'nor a position, with "clues"'
        )
    for key, actual in (("width", value.width), ("height", value.height)):
        if fields.get(key, actual) != actual:
            raise FormatError(f'"{key}" is {brief(fields[key])}, but the rows make {actual}')
    return Reading(value, "json", note, other)


def _of_rows(rows: list[Any], mines: int | None) -> Reading:
    cells = (row if isinstance(row, list) else [row] for row in rows)
    if any(str in map(type, row) for row in cells):
        if not all(isinstance(row, str | list) for row in rows):
            raise FormatError("the JSON array has a row that is neither text nor an array")
        texts = (row if isinstance(row, str) else ",".join(map(str, row)) for row in rows)
        lines = [Line(*row) for row in enumerate(texts, start=1)]
        return _posted.read(lines, Wanted(mines=mines)).but(format="json")
    if any(isinstance(row, dict) for row in rows):
        raise FormatError("the JSON is an array of objects, but a pack has one object a line")
    grid = grid_of(rows, "the JSON array", -1, max(_VIEW))
    if grid.max() > 8:
        if (unknown := ~np.isin(grid, list(_VIEW))).any():
            cell = _cells.first_cell(unknown)
            raise FormatError(f"the JSON array has {grid[cell]} at {cell}, which no view has")
        codes = np.array([_VIEW.get(code, 0) for code in range(max(_VIEW) + 1)], np.uint8)[grid]
        note = "read as Metasweeper's view in a JSON array: 10 covered, 11 flag"
        return Reading(_cells.position_of(codes, mines), "json", note)
    if grid.min() == 0 and grid.max() == 1:
        return Reading(Board(grid), "json", "read as a JSON array: 1 mine, 0 safe")
    try:
        board = _cells.board_of(np.where(grid < 0, _cells.MINE, grid).astype(np.uint8))
    except FormatError as fault:
        raise FormatError(f'{fault}: if -1 is a covered cell, write {{"clues": ...}}') from None
    return Reading(board, "json", "read as Metasweeper's JSON array: -1 mine")


def _minegauler(fields: dict[str, Any]) -> Board:
    if fields.get("reach", 8) != 8:
        raise FormatError(
            f"reach is {brief(fields['reach'])}, and Sapper plays only the 8 neighbours"
        )
    if fields.get("type", "regular") != "regular":
        raise FormatError(f"type is {brief(fields['type'])}, and Sapper plays only regular cells")
    width, height = (whole_number(fields.get(key), f'"{key}"', 1) for key in ("x_size", "y_size"))
    if width * height > _MAX_LISTED_CELLS:
        raise FormatError(
            f"{width}x{height} is past the limit of {_MAX_LISTED_CELLS:,} cells for Minegauler"
        )
    if not isinstance(fields["mine_coords"], list):
        raise FormatError('"mine_coords" must be a list of [x, y] pairs')
    mines = np.zeros((height, width), np.bool_)
    for index, pair in enumerate(fields["mine_coords"], start=1):
        place = f'mine {index} of "mine_coords", {brief(pair)},'
        if not isinstance(pair, list) or [type(part) for part in pair] != [int, int]:
            raise FormatError(f"{place} is not an [x, y] pair")
        x, y = pair
        if not (0 <= x < width and 0 <= y < height):
            raise FormatError(f"{place} is off the {width}x{height} board")
        if mines[y, x]:
            raise FormatError(f"{place} is repeated, and Sapper plays one mine to a cell")
        mines[y, x] = True
    return Board(mines)
