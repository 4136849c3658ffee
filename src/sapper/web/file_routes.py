"""The routes for files and links. They take and give content, and never a path."""

import base64
import io

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from sapper import Board, FormatError, Position, formats
from sapper.formats._opening import after_start
from sapper.formats._registry import FORMATS
from sapper.solving import safe_start
from sapper.web import limits, links
from sapper.web.position_routes import parse_position
from sapper.web.work import Json, think

router = APIRouter()

FORMATS_FOR = {
    kind: [name for name, entry in FORMATS.items() if kind in entry.holds]
    for kind in ("board", "position")
}


class Subject(BaseModel):
    """The code of a board, or the text of a position."""

    board: str | None = None
    position: str | None = None

    def value(self) -> Board | Position:
        if self.board is not None and self.position is None:
            return links.decode_board(self.board)
        if self.position is not None and self.board is None:
            return parse_position(self.position)
        raise FormatError("give either a board or a position")


class Download(Subject):
    format: str


@router.post("/read")
async def read(request: Request) -> Response:
    data = await request.body()

    def job() -> Json:
        if len(data.splitlines()) > limits.LINES:
            raise FormatError(f"the page reads {limits.LINES:,} lines at most")
        reading = formats.read(data)
        limits.check_size(reading.value.width, reading.value.height)
        board, position = reading.board, reading.position
        if board is not None:
            board = Board(board.mines, safe_start(board))
            position = position or after_start(board)
        return {
            "position": str(position),
            "board": board and links.encode(board),
            "format": reading.format,
            "note": reading.note,
        }

    return await think(request, job)


@router.post("/write")
async def write(request: Request, wanted: Download) -> Response:
    def job() -> Json:
        value = wanted.value()
        file = io.BytesIO()
        formats.dump_all([value], file, wanted.format)
        return {
            "name": type(value).__name__.lower() + formats.SUFFIXES[wanted.format],
            "base64": base64.b64encode(file.getvalue()).decode(),
            "losses": formats.losses(value, wanted.format),
        }

    return await think(request, job)


@router.post("/link")
async def link(request: Request, subject: Subject) -> Response:
    return await think(request, lambda: {"code": links.encode(subject.value())}, quick=True)
