"""Sapper's own text, exactly as it is written. Any untidy copy is read as a posted grid."""

import re

from sapper.board import Board
from sapper.errors import SapperError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.position import Position

_REPR = re.compile(r"""\s*(?:sapper\.)?(?:Board|Position)\.parse\((['"])(.*)\1\)\s*""")


def read_exact(lines: list[Line]) -> Reading | None:
    """The quick way through packs and huge boards. It finds what the slow way would, or nothing."""
    texts = [line.text for line in lines if line.text]
    if len(texts) == 1 and (literal := _REPR.fullmatch(texts[0])):
        texts = literal[2].split("\\n")
    if len(texts) < 2 or not texts[0].startswith(f"{len(texts[1])}x"):
        return None
    kind = Board if "." in texts[1] or "*" in texts[1] else Position
    try:
        return Reading(kind.parse("\n".join(texts)), "text")
    except SapperError:
        return None


def write(value: Board | Position) -> str:
    return str(value)
