"""Sapper's own text, exactly as it is written. Any untidy copy is read as a posted grid."""

from typing import TYPE_CHECKING

from sapper._text import HOLE
from sapper.board import Board
from sapper.errors import SapperError
from sapper.position import Position

if TYPE_CHECKING:
    from sapper.formats._lines import Line


def read_exact(lines: "list[Line]") -> Board | Position | None:
    """The quick way through packs and huge boards. It finds what the slow way would, or nothing."""
    texts = [line.text for line in lines if line.text]
    if len(texts) < 2 or not texts[0].startswith(f"{len(texts[1])}x"):
        return None
    is_binary = not any(text.strip("01") for text in texts[1:]) and "1" in "".join(texts[1:])
    if is_binary and "cut" not in texts[0]:
        return None  # No whole position has a 1 and nothing covered, so this is a layout.
    # Without its word in the header, an S or an N may be some other program's mark for a mine.
    if "partial" not in texts[0] and any(mark in text for text in texts[1:] for mark in "SNsn"):
        return None
    row = next((text for text in texts[1:] if text.strip(HOLE)), "")
    kind = Board if "." in row or "*" in row else Position
    try:
        return kind.parse("\n".join(texts))
    except SapperError:
        return None


def write(value: Board | Position) -> str:
    return str(value)
