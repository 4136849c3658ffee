"""The grid in another program's JSON, under any key, with the masks and the total beside it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from sapper._base import Header, Mask, checked_sides, whole_number
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import _cells, posted
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.posted import Wanted
from sapper.position import Position

USUAL_KEYS = ("rows", "board", "grid")
_TOTAL_KEY = re.compile(r"(?i)(?:n|num|number_?of|total)?_?(?:mine|bomb)s?_?(?:count|total)?")
_LEFT_KEY = re.compile(r"(?i)mines_?(?:left|remaining)|remaining_?mines")


def is_grid(value: Any) -> bool:
    """Whether a value is a list of rows, each of them a list of cells."""
    return isinstance(value, list) and bool(value) and all(type(row) is list for row in value)


def only_inner_object(document: dict[str, Any]) -> dict[str, Any] | None:
    """The one object inside that has a grid, such as a `"state"`, with what stands beside it."""
    inner = [each for each in document.values() if isinstance(each, dict) and _grid_keys(each)]
    if len(inner) != 1 or _grid_keys(document):
        return None
    return {key: value for key, value in document.items() if value is not inner[0]} | inner[0]


def read(document: dict[str, Any], wanted: Wanted) -> Reading:
    if not _grid_keys(document):  # A grid may be one text, with newlines between its rows.
        texts = {key: value for key, value in document.items() if isinstance(value, str)}
        document = document | {key: text.split("\n") for key, text in texts.items() if "\n" in text}
    keys = _grid_keys(document)
    if not keys:
        raise FormatError(
            'the JSON is neither a board, with "width", "height" and rows of "mines", '
            'nor a position, with "clues", and it has no other grid'
        )
    fields = {key.lower(): value for key, value in document.items()}
    reading = _of_rows(document[keys[0]], _facts(document), _with_sides(wanted, fields))
    reading = replace(reading, format="json")
    if fields.get("start") is not None and isinstance(reading.value, Board):
        reading = replace(reading, value=Board(reading.value.mines, fields["start"]))
    if fields.get("unseen") and isinstance(view := reading.value, Position):
        view = Position(view.clues, view.mines, view.flags, view.cut_off, fields["unseen"])
        reading = replace(reading, value=view, other=None, best_guess=None)
    return with_masks(reading, document, keys[0])


def with_masks(reading: Reading, document: dict[str, Any], main: str | None) -> Reading:
    """Applies the masks beside the grid under the key `main`, and refuses any other grid there."""
    shape = reading.value.height, reading.value.width
    masks: dict[str, Mask] = {}
    beside = {key: value for key, value in document.items() if key.lower() != (main or "").lower()}
    for key, value in _lists_in(beside):
        if posted.is_mask_name(key) and (mask := _as_mask(value, shape)) is not None:
            masks[key] = mask
        elif main and _is_second_grid(key, value, reading):
            raise FormatError(
                f'the JSON has "{key}" beside "{main}", and Sapper does not know what it means: '
                "remove the one that is not the position or the layout"
            )
    if isinstance(reading.value, Board) and reading.position and masks:
        reading = replace(reading, other=None)
    return posted.seen_through(reading, masks) if masks else reading


def _lists_in(document: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    """Each list with its key. A mask counts in any inner object too, such as a `"player"`."""
    for key, value in document.items():
        if isinstance(value, dict):
            yield from (each for each in _lists_in(value) if posted.is_mask_name(each[0]))
        elif isinstance(value, list) and value:
            yield key, value


def _grid_keys(document: dict[str, Any]) -> list[str]:
    """The keys that may hold the grid, the usual ones first."""
    usual = [key for key in document if key.lower() in USUAL_KEYS and type(document[key]) is list]
    others = [key for key in document if _has_rows(document[key]) and not posted.is_mask_name(key)]
    return list(dict.fromkeys(usual + others))


def _has_rows(value: Any) -> bool:
    """Whether a value is rows of one length. Pairs are coordinates, and words are no rows."""
    if not (isinstance(value, list) and value and all(type(row) in (list, str) for row in value)):
        return False
    has_words = any(isinstance(row, str) and posted.has_words(row) for row in value)
    is_text = isinstance(value[0], str)
    is_even = len(set(map(len, value))) == 1 or is_text
    return is_even and len(value[-1]) > 2 and len(value) > is_text and not has_words


def _as_mask(value: list[Any], shape: tuple[int, int]) -> Mask | None:
    is_as_large = is_grid(value) and [len(row) for row in value] == [shape[1]] * shape[0]
    if is_as_large and all(cell in (0, 1) for row in value for cell in row):
        return np.array(value, np.bool_)
    return None


def _is_second_grid(key: str, value: list[Any], reading: Reading) -> bool:
    """Whether a list may say more of the cells. One that repeats a layout says nothing more."""
    says_what_is_open = posted.is_mask_name(key) and isinstance(reading.value, Board)
    shape = reading.value.height, reading.value.width
    is_as_large = is_grid(value) and (len(value), len(value[0])) == shape and shape[1] != 2
    if not (says_what_is_open or _has_rows(value) or is_as_large):
        return False
    board = reading.board
    repeats = (board.mines, board.numbers, np.where(board.mines, 9, board.numbers)) if board else ()
    return not any(value == each.tolist() for each in repeats)


def _facts(document: dict[str, Any]) -> list[str]:
    """The total or the counter, as a posted grid would state it."""
    facts = []
    for key, value in document.items():
        is_number = type(value) is int or (key.lower() == "mines" and not isinstance(value, list))
        if is_number and value is not None and _TOTAL_KEY.fullmatch(key):
            facts.append(f"Mines: {whole_number(value, 'the number of mines')}")
        elif type(value) is int and _LEFT_KEY.fullmatch(key):
            facts.append(f"Mines left: {value}")
    return facts


def _with_sides(wanted: Wanted, fields: dict[str, Any]) -> Wanted:
    if wanted.cut_off is None and fields.get("cut_off"):
        return wanted._replace(cut_off=checked_sides(fields["cut_off"]))
    return wanted


def _of_rows(rows: list[Any], facts: list[str], wanted: Wanted) -> Reading:
    """The rows are numbered as lines from 1, and read as a posted grid is."""
    if any(isinstance(row, dict) for row in rows):
        raise FormatError("the JSON is an array of objects, but a pack has one object a line")
    if not rows or not all(isinstance(row, str | list) for row in rows):
        raise FormatError("the JSON array must have rows, each of them text or an array")
    if any(dict in map(type, row) for row in rows if isinstance(row, list)):
        raise FormatError(
            "the JSON has an object for each cell: write its number, or ? if it is covered"
        )
    is_told_more = wanted.key or wanted.dialects or wanted.cut_off
    if not is_told_more and (usual := _as_usual_numbers(rows)):
        agreed = {f"Mines: {usual.board.spec.mines}"} if usual.board else set()
        if agreed.issuperset(facts):
            return usual
    if is_grid(rows) and rows[0] and not any(type(cell) is str for row in rows for cell in row):
        # Numbers alone have no labels or header among them.
        wanted = wanted._replace(header=Header(len(rows[0]), len(rows)))
    texts = [row if isinstance(row, str) else ",".join(map(str, row)) for row in rows]
    lines = [Line(*row) for row in enumerate([*texts, *facts], start=1)]
    reading = posted.read(lines, wanted)
    if wanted.cut_off is None:
        posted.require_cut_off_kept(lines, [reading])
    return reading


def _as_usual_numbers(rows: list[Any]) -> Reading | None:
    """The quick way through rows of 0 and 1, and Metasweeper's layouts and views."""
    with suppress(ValueError, FormatError):
        grid = np.array(rows)
        if grid.ndim != 2 or not grid.size or grid.dtype.kind not in "bi":
            return None
        if grid.min() == 0 and grid.max() == 1:
            return Reading(Board(grid), "json", "read as a JSON array: 1 mine, 0 safe")
        if grid.min() >= -1 and grid.max() <= 8:
            board = _cells.board_of(np.where(grid < 0, _cells.MINE, grid).astype(np.uint8))
            return Reading(board, "json", "read as Metasweeper's JSON array: -1 mine")
        covered, flags = np.isin(grid, posted.VIEW_COVERED), np.isin(grid, posted.VIEW_FLAGS)
        if (covered | flags | ((grid >= 0) & (grid <= 8))).all():
            codes = np.select([covered, flags], [_cells.COVERED, _cells.FLAG], grid)
            note = "read as Metasweeper's view in a JSON array: 10 covered, 11 flag"
            return Reading(_cells.position_of(codes.astype(np.uint8), None), "json", note)
    return None
