"""`.mine` positions: WIDTHxHEIGHTxMINES, then rows in the JavaScript or the Java spelling."""

from sapper.board import Board
from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, FLAGGED_MINE, MINE
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.position import Position

ALPHABET = _cells.alphabet({COVERED: "H", MINE: "?IM", FLAGGED_MINE: "F", FLAG: "O"})
_JAVA = ALPHABET | {"M": FLAGGED_MINE}
_WRITTEN = {COVERED: "H", FLAG: "F", MINE: "?"}


def read_rows(rows: list[Line], total: int | None) -> Reading:
    """`M` is a flag to the Java tools, and a covered mine to JSMinesweeper.

    JSMinesweeper has no lower case, writes flags as `F`, and marks every mine if it uses `M`.
    """
    cells = "".join(row.text for row in rows)
    marks_all = sum(map(cells.count, "M?")) == total
    java = "h" in cells or "m" in cells or not (marks_all or "F" in cells)
    note = "read as a .mine position"
    if "M" in cells:
        note += ": M flag, as in Java" if java else ": M covered mine, as in JavaScript"
    codes = _cells.decode(rows, _JAVA if java else ALPHABET)
    return _cells.view_and_layout(codes, total, "mine", note)


def write(value: Board | Position) -> str:
    total = value.spec.mines if isinstance(value, Board) else value.mines
    rows = _cells.encode(_cells.codes_of(value), _WRITTEN)
    return "\n".join([f"{value.width}x{value.height}x{total}", *rows])
