"""JSON: Sapper's own, Minegauler's `.mgb`, and any array or object that holds a grid."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from sapper._base import brief, compact_json, whole_number
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats import posted
from sapper.formats._lines import Line
from sapper.formats._reading import Reading, noted
from sapper.formats.codecs import _json_grids, _topology
from sapper.formats.codecs._json_fields import json_fields
from sapper.formats.posted import Wanted
from sapper.formats.replays import _json as _replay
from sapper.position import Position
from sapper.replay import Replay
from sapper.topology import FIRST_WORD, Topology

_OPENING = re.compile(r'\s*(?:\{\s*(?:"|\'\w+\':|\}|$)|\[\s*(?:[\[{"]|$))')
_NUMPY = re.compile(r"\s*\[\[+ *-?[0-9.]+ +-?[0-9]")
_GEOMETRY = "neighbours", "outlines"
_OTHER_SHAPE = re.compile(
    r"(?i)(?:is_?)?(?:hex(?:agon\w*)?|triang\w+|knight|torus|toroidal|wrap\w*)(?: wrap)?"
)
# Minegauler names its size in a few bytes, whatever the size is.
_MAX_LISTED_CELLS = 1_000_000
_LONGEST_ANSWER, _LONGEST_PYTHON = 2_000, 1_000_000
# What has brackets but may follow a document: a forum's tag, or a sample answer.
_NO_JSON = re.compile(
    r"\[/code\]|(?<=[a-z:] )\{[^][{}]{0,200}\}|\[(?:\s*[(\[]\w+, ?\w+[)\]],?)+\s*\]"
)
_OF_A_BOARD = ("topology", "width", "height", "start", "mines")
_OF_A_POSITION = ("clues", "flags", "cut_off", "unseen")
_ANY = Wanted()


def is_whole(text: str) -> bool:
    """Whether one line is a document, as in JSON Lines."""
    return text.startswith(("{", "[[")) and text.rstrip().endswith(("}", "]]"))


def recognises(lines: list[Line]) -> bool:
    return any(_OPENING.match(line.text) for line in lines)


def is_answer(text: str) -> bool:
    """Whether a line is JSON that can hold only cells' coordinates, and no board."""
    if not text.startswith(("[", "{")) or len(text) > _LONGEST_ANSWER:
        return False
    rest = re.sub(r"\[ *\d+, *\d+ *\]", "", text)
    has_row = re.search(r"""\[\s*[-\w"']""", rest)
    return is_whole(text) and not has_row and not re.search('"(?:clues|width|x_size)"', text)


def read(lines: list[Line], wanted: Wanted = _ANY) -> Reading:
    first = next((at for at, line in enumerate(lines) if _OPENING.match(line.text)), 0)
    above, lines = lines[:first], lines[first:]
    text = "\n".join(line.text for line in lines)
    try:
        document, end = _decoded(text)
    except json.JSONDecodeError as error:
        if posted.starts_with_list(text) and not re.match(r"""\s*\{\s*["']""", text):
            return posted.read(above + lines, wanted)  # As another language writes one.
        if _NUMPY.match(text):
            raise FormatError(
                f"the array at line {lines[0].number} is shortened, or is not rows of cells: "
                "print array.squeeze().tolist() instead"
            ) from None
        fault = "is cut off" if error.pos >= len(text.rstrip()) else f"is broken ({error.msg})"
        line = lines[0].number + error.lineno - 1
        raise FormatError(f"the JSON {fault} at line {line}, column {error.colno}") from None
    except (RecursionError, ValueError):
        raise FormatError("the JSON is nested too deeply, or holds a number too long") from None
    if more := re.search(r"[\[\]{}]", _NO_JSON.sub(lambda tag: " " * len(tag[0]), text[end:])):
        line = lines[0].number + text.count("\n", 0, end + more.start())
        raise FormatError(f"the JSON is followed by more, or by a cut-off part, at line {line}")
    below = lines[text.count("\n", 0, end) + 1 :]
    skipped = posted.require_no_cells(above) + posted.require_no_cells(below)
    reading = _of_object(document if isinstance(document, dict) else {"rows": document}, wanted)
    return noted(reading, "skipped {}", skipped)


def _decoded(text: str) -> tuple[Any, int]:
    """The document that a text starts with, and where it ends. Python may have printed it."""
    try:
        return json.JSONDecoder().raw_decode(text, len(text) - len(text.lstrip()))
    except json.JSONDecodeError:
        if text.lstrip().startswith("{") and len(text) <= _LONGEST_PYTHON:
            with suppress(SyntaxError, ValueError, TypeError, MemoryError):
                as_json = json.dumps(ast.literal_eval(text.strip()))
                return json.loads(as_json), len(text)
        raise


def write(value: Board | Position | Replay) -> str:
    if isinstance(value, Replay):
        fields = _replay.fields_of(value, json_fields(value.board))
    else:
        fields = json_fields(value)
    return compact_json(fields)


def _of_object(document: dict[str, Any], wanted: Wanted) -> Reading:
    fields = {key.lower(): value for key, value in document.items()}
    if _replay.recognises(fields):
        reading = _of_object({key: fields.get(key) for key in _OF_A_BOARD if key in fields}, wanted)
        replay = _replay.replay_of(fields, reading.value)
        return replace(reading, value=replay.board, replay=replay)
    _require_no_other_shape(fields)
    if (topology := _topology.topology_in(fields)) and not topology.is_plain:
        return Reading(_on_other_topology(fields, topology), "json")
    for key in ("board", "position"):  # A report holds what it is about.
        if isinstance(fields.get(key), dict):
            others = {name: value for name, value in document.items() if name.lower() != key}
            return _json_grids.with_masks(_of_object(fields[key], wanted), others, None)
    _require_no_holes_or_spec(fields)
    if "mine_coords" in fields:
        return Reading(_minegauler(fields), "json", "read as a Minegauler board")
    if "clues" in fields and not wanted.key and _is_sappers_position(fields):
        flags, cut_off, unseen = (fields.get(key) or () for key in _OF_A_POSITION[1:])
        position = Position(fields["clues"], fields.get("mines"), flags, cut_off, unseen)
        others = {
            key: value for key, value in document.items() if key.lower() not in _OF_A_POSITION
        }
        reading = _json_grids.with_masks(Reading(position, "json"), others, "clues")
    elif isinstance(fields.get("mines"), list) and _is_sappers_board(fields):
        board = Board(fields["mines"], fields.get("start"))
        known = _GEOMETRY if _has_geometry(fields) else ()
        others = {key: value for key, value in document.items() if key not in known}
        reading = _json_grids.with_masks(Reading(board, "json"), others, "mines")
    elif inner := _json_grids.only_inner_object(document):
        return _of_object(inner, wanted)
    else:
        reading = _json_grids.read(document, wanted)
    for key, actual in (("width", reading.value.width), ("height", reading.value.height)):
        if fields.get(key, actual) != actual:
            raise FormatError(f'"{key}" is {brief(fields[key])}, but the rows make {actual}')
    return reading


def _require_no_other_shape(fields: dict[str, Any]) -> None:
    """Another program's `"wrap": true` or `"shape": "hex"` must not be read as plain squares."""
    has_own_keys = "clues" in fields or isinstance(fields.get("mines"), list)
    for key, value in fields.items():
        if key == "topology" and (has_own_keys or not isinstance(value, str)):
            continue
        said = key if value is True else value
        if isinstance(said, str) and _OTHER_SHAPE.fullmatch(said):
            raise _not_plain(key)


def _has_geometry(fields: dict[str, Any]) -> bool:
    """Whether these are Sapper's own details of a board, which list each cell's geometry."""
    return {"numbers", *_GEOMETRY} <= fields.keys()


def _require_no_holes_or_spec(fields: dict[str, Any]) -> None:
    """Of a grid that is about to be read as plain squares, since it has no "topology"."""
    if isinstance(fields.get("holes"), list) and fields["holes"]:
        raise _not_plain("holes")
    for key in "neighbours", "neighbors":
        if isinstance(fields.get(key), list) and not _has_geometry(fields):
            raise _not_plain(key)
    spec = fields.get("spec")
    words = spec.lower().split() if isinstance(spec, str) else ()
    if any(word != "square" and re.fullmatch(FIRST_WORD, word) for word in words):
        raise _not_plain("spec")


def _not_plain(key: str) -> FormatError:
    return FormatError(
        f'"{key}" speaks of a board that is not plain squares. Such a board is read only '
        'with a "topology" such as "hex wrap", beside "clues" or rows of "mines"'
    )


def _on_other_topology(fields: dict[str, Any], topology: Topology) -> Board | Position:
    """Only Sapper's own keys will do, since other programs' grids are told apart as squares."""
    if "clues" in fields:
        flags, cut_off, unseen = (fields.get(key) or () for key in _OF_A_POSITION[1:])
        return Position(fields["clues"], fields.get("mines"), flags, cut_off, unseen, topology)
    if not isinstance(fields.get("mines"), list):
        raise FormatError('beside a "topology", the JSON needs "clues" or rows of "mines"')
    return Board(fields["mines"], fields.get("start"), topology)


def _is_sappers_position(fields: dict[str, Any]) -> bool:
    """Sapper's -2 is an open cell. That of a program that gives no "width" may be covered."""
    rows = fields["clues"]
    if "width" in fields or fields.keys() & {"cut_off", "unseen"} or not _json_grids.is_grid(rows):
        return True
    cells = [cell for row in rows for cell in row]
    is_in_range = all(isinstance(cell, int | float) and -2 <= cell <= 8 for cell in cells)
    return is_in_range and (-1 in cells or -2 not in cells)


def _is_sappers_board(fields: dict[str, Any]) -> bool:
    return {"width", "height"} <= fields.keys() and not any(
        isinstance(fields.get(key), list) for key in _json_grids.USUAL_KEYS
    )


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
