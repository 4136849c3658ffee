"""Game IDs of Simon Tatham's Mines, alone, in a link or in a saved game."""

import hashlib
import re
from collections.abc import Iterator
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from sapper._base import board_size, brief
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading

Bytes = NDArray[np.uint8]

_FEWEST_CELLS, _LONGEST_SIDE = 9, 32_767
_PARAMS = (
    r"(?P<width>[0-9]{1,18})(?:x(?P<height>[0-9]{1,18}))?(?:n(?P<mines>[0-9]{1,18}))?"
    r"a?(?:x[0-9]+y[0-9]+)?a?"
)
_ID = re.compile(
    rf"(?:^|[\s#<>(\]\"']){_PARAMS}(?P<mark>[:#])(?P<description>[^\s<>)\[\]\"']*)", re.IGNORECASE
)
_DESCRIPTION = re.compile(r"(?:([0-9]{1,18}),([0-9]{1,18}),)?([mu]?)(.*)")
_SAVED_FIELD = re.compile(r"\s*(GAME|PARAMS|DESC|SEED) *:[0-9]+:(.*)", re.IGNORECASE)


def is_whole(text: str) -> bool:
    """Whether one line is an ID, as in a pack."""
    return _looks_like_id(text, 2) and not _SAVED_FIELD.match(text)


def recognises(lines: list[Line]) -> bool:
    return _is_saved_game(lines) or any(_looks_like_id(line.text, len(lines)) for line in lines)


def read(lines: list[Line]) -> Reading:
    texts = [_id_of_saved_game(lines)] if _is_saved_game(lines) else [line.text for line in lines]
    texts = [text for text in texts if _looks_like_id(text, len(texts))] or texts
    found = next(filter(None, (_ID.search(unquote(text)) for text in texts)), None)
    if not found:
        raise FormatError("this is not a Tatham game ID, which looks like 5x4:0,0,m1a724")
    description = found["description"].lower().rstrip(".,;!")
    if found["mark"] == "#" or description.startswith("r"):
        raise FormatError(
            f"the Tatham ID holds only a random seed after its {found['mark']!r}, and no layout: "
            "make the first click, then copy the game ID from Game > Specific"
        )
    width, height = board_size(int(found["width"]), int(found["height"] or found["width"]))
    board = _board(description, width, height)
    if found["mines"] and int(found["mines"]) != board.spec.mines:
        raise FormatError(
            f"the Tatham ID says n{found['mines']}, but its layout holds {board.spec.mines} mines"
        )
    if _is_saved_game(lines):
        return Reading(board, "tatham", "read as the layout of a Tatham saved game, without moves")
    return Reading(board, "tatham", "read as a Tatham game ID")


def write(board: Board) -> str:
    cells = board.spec.cells
    data = np.packbits(board.mines)
    _stir_first_half(data)
    _stir_second_half(data, cells)
    start = "" if board.start is None else f"{board.start[1]},{board.start[0]},"
    return f"{board.width}x{board.height}:{start}m{data.tobytes().hex()[: -(-cells // 4)]}"


def losses(board: Board) -> Iterator[str]:
    if board.spec.cells < _FEWEST_CELLS or max(board.width, board.height) > _LONGEST_SIDE:
        yield (
            f"Tatham's Mines will not open this ID: it needs {_FEWEST_CELLS} cells or more, "
            f"and sides of {_LONGEST_SIDE:,} at most"
        )


def _looks_like_id(text: str, lines: int) -> bool:
    """Tells an ID from a time of day, a labelled row such as `3:00121`, and a row such as `1#`."""
    if not (":" in text or "#" in text or "%" in text):
        return False
    found = _ID.search(unquote(text))
    if not found:
        return False
    if "mines.html#" in text.lower() or found["mines"]:
        return True
    if found["height"]:
        return bool(found["description"])
    if found["mark"] == "#":
        return False
    marked = re.fullmatch(r"([0-9]+,[0-9]+,[mu]?|[mu])[0-9a-f]{3,}", found["description"].lower())
    return marked is not None or (lines == 1 and len(found["description"]) > 2)


def _is_saved_game(lines: list[Line]) -> bool:
    return any(line.text.lstrip().upper().startswith("SAVEFILE:") for line in lines[:5])


def _id_of_saved_game(lines: list[Line]) -> str:
    matches = filter(None, (_SAVED_FIELD.match(line.text) for line in lines))
    fields = {match[1].upper(): match[2].strip() for match in matches}
    if fields.get("GAME", "Mines").lower() != "mines":
        raise FormatError(f"this saved game is of {brief(fields['GAME'])}, not of Mines")
    for key in ("PARAMS", "DESC"):
        if key not in fields:
            raise FormatError(f"the Tatham saved game is cut off: it has no {key} line")
    # The layout decides the count: a game begun from a bare size need not have saved its own.
    return re.sub("[nN][0-9]+", "", fields["PARAMS"]) + ":" + fields["DESC"]


def _board(description: str, width: int, height: int) -> Board:
    parts = _DESCRIPTION.fullmatch(description)
    assert parts  # Every part of the pattern may be empty.
    x, y, style, digits = parts.groups()
    cells = width * height
    length = -(-cells // 4)
    if wrong := re.search("[^0-9a-f]", digits):
        raise FormatError(f"{wrong[0]!r} at digit {wrong.end()} of the Tatham layout is not hex")
    if len(digits) != length:
        fault = "is cut off after" if len(digits) < length else "has"
        raise FormatError(
            f"the Tatham layout {fault} {len(digits)} digits, where {width}x{height} needs {length}"
        )
    data = np.frombuffer(bytes.fromhex(digits + "0" * (length % 2)), np.uint8).copy()
    if style == "m":
        _stir_second_half(data, cells)
        _stir_first_half(data)
    bits = np.unpackbits(data)
    if bits[cells:].any():
        raise FormatError("the last digit of the Tatham layout puts a mine off the board")
    return Board(bits[:cells].reshape(height, width), (int(y), int(x)) if x else None)


def _stir_first_half(data: Bytes) -> None:
    middle = len(data) // 2
    data[:middle] ^= _stream(data[middle:], middle)


def _stir_second_half(data: Bytes, cells: int) -> None:
    middle = len(data) // 2
    data[middle:] ^= _stream(data[:middle], len(data) - middle)
    data[-1] &= 0xFF << -cells % 8 & 0xFF


def _stream(seed: Bytes, length: int) -> Bytes:
    """SHA-1 of the seed followed by "0", then by "1", and so on."""
    seeded = hashlib.sha1(seed.tobytes(), usedforsecurity=False)
    stream = bytearray()
    for counter in range(-(-length // seeded.digest_size)):
        block = seeded.copy()
        block.update(b"%d" % counter)
        stream += block.digest()
    return np.frombuffer(stream, np.uint8)[:length]
