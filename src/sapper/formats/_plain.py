"""Sapper's own text, exactly as it is written. Untidy copies are read as posted grids."""

from sapper.board import Board
from sapper.formats._reading import Reading
from sapper.position import Position


def read(text: str) -> Reading:
    kind = Board if "." in text or "*" in text else Position
    return Reading(kind.parse(text), "text")


def write(value: Board | Position) -> str:
    return str(value)
