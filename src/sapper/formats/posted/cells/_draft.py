"""One way to take the rows of a grid."""

from typing import Any, NamedTuple, Self

from sapper._base import Header
from sapper.errors import FormatError
from sapper.formats._lines import Line

# How far the cells of a row are parted.
PACKED, SPACED, TABLE = range(3)
# The doubt of a draft that counts only if no other can be read.
LAST_RESORT = 100


class Draft(NamedTuple):
    """Some rows and what is said of them. Once they are cut, each character of a row is a cell."""

    rows: list[Line]
    header: Header | None = None
    total: int | None = None
    mines_left: int | None = None
    notes: tuple[str, ...] = ()
    skipped: tuple[int, ...] = ()
    # It rests on an assumption, and so is taken only if some layout fits it.
    needs_proof: bool = False
    # How much it discards that could be cells.
    doubt: int = 0
    cut: int = PACKED
    # What is wrong with the rows, unless the blanks that make them even are zeros.
    ragged: str = ""
    # How many columns a ruler labels, or 0.
    labelled_columns: int = 0
    # Whether bars stand on both sides of every row, so that no blank column is a margin.
    is_ruled: bool = False

    def but(self, rows: list[Line], doubt: int = 0, note: str = "", **more: Any) -> Self:
        """A copy with other rows. The doubt and the note are added to those that it has."""
        return self._replace(rows=rows, doubt=self.doubt + doubt, notes=(*self.notes, note), **more)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height that the cells must have, or zeros."""
        if self.header:
            return self.header.width, self.header.height
        return (self.labelled_columns, len(self.rows)) if self.labelled_columns else (0, 0)

    @property
    def cells(self) -> str:
        return "".join(row.text for row in self.rows)


# What comes of one way to cut the rows: a rectangle, or the reason why it is none.
Outcome = Draft | FormatError
