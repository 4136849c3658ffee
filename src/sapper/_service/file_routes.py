"""The routes for files and links. They take and give content, and never a path."""

import base64
import io
import re
import warnings

import numpy as np
from numpy.typing import NDArray

from sapper import formats
from sapper._base import cells_of
from sapper._service import limits, records, requests, topology_routes
from sapper._service.games import resumed
from sapper._service.refusals import Json, Refusal
from sapper._service.results import as_json
from sapper._service.stored import StoredGame
from sapper._service.subjects import board_or_position
from sapper.board import Board
from sapper.errors import FormatError
from sapper.position import Position
from sapper.replay import Replay
from sapper.solver import safe_start

# These hide the mines from whoever passes them on, so they are sent to be played.
_PUZZLES = ("link", "pttacg", "tatham", "discord")

# Text that is no board or position, but has one of these, is a topology's own JSON.
_TOPOLOGY_KEY = re.compile(rb'"(?:neighbours|polygons|holes|wrap)"\s*:')

# A reply lists the losses itself.
warnings.filterwarnings("ignore", category=formats.LossWarning, module=__name__)


def read(data: bytes, format: str | None = None, symbols: str | None = None) -> Json:
    """`symbols` is a JSON object: the key that `formats.read` takes."""
    if not limits.is_picture(data) and len(data.splitlines()) > limits.LINES:
        raise FormatError(f"the page reads {limits.LINES:,} lines at most")
    if format in topology_routes.FILES:
        return topology_routes.read_file(data, format)
    key = None if symbols is None else requests.parse(symbols.encode())
    try:
        return _described(formats.read(data, format, symbols=key))
    except FormatError as error:
        if not error.readings:
            if format is None and _TOPOLOGY_KEY.search(data):
                return topology_routes.read_file(data, "topology")
            raise
        choices = [
            _described(each)
            | {"mines": each.board and cells_of(each.board.mines), "symbols": each.symbols}
            for each in error.readings
        ]
        raise Refusal(422, "FormatError", str(error), readings=choices) from None


def read_pixels(pixels: NDArray[np.uint8], is_mask: bool = False) -> Json:
    """As `read`, for a caller that has decoded a picture itself, into RGBA."""
    if is_mask:
        return topology_routes.with_holes(formats.load_holes(pixels))
    return _described(formats.read_pixels(pixels))


def _described(reading: formats.Reading) -> Json:
    limits.check_topology(reading.value.topology)
    board, position = reading.board, reading.position
    is_begun = bool(board and position and not position.covered.all())
    if board is not None:
        board = Board(board.mines, safe_start(board), board.topology)
        position = position or formats.after_start(board)
    code = board and formats.encode_link(board)
    return {
        "position": str(position),
        "likely": str(reading.likely or position),
        "edges_unstated": reading.edges_unstated,
        "board": code,
        "marks": [records.mark_of_layout(code)] if code else [],
        "is_begun": is_begun,
        "is_puzzle": bool(board) and not is_begun and reading.format in _PUZZLES,
        "game": reading.replay and StoredGame.of_replay(reading.replay).as_json(),
        "format": reading.format,
        "note": reading.note,
        "doubtful": reading.doubtful,
        "picture": reading.picture and as_json(reading.picture),
    }


def write(
    *,
    board: str | None = None,
    position: str | None = None,
    game: StoredGame | None = None,
    format: str,
) -> Json:
    subject: Board | Position | Replay
    if game is None:
        subject = board_or_position(board, position)
    else:
        with resumed(game) as live:
            subject = live.replay
    file = io.BytesIO()
    formats.dump_all([subject], file, format)
    return {
        "name": type(subject).__name__.lower() + formats.FORMATS[format].suffix,
        "base64": base64.b64encode(file.getvalue()).decode(),
        "losses": formats.losses(subject, format),
    }


def link(board: str | None = None, position: str | None = None) -> Json:
    return {"code": formats.encode_link(board_or_position(board, position))}
