"""The header line of Sapper's own text."""

import re
from typing import NamedTuple

from sapper._base.cells import Cell
from sapper._base.checks import board_size
from sapper._base.sides import Sides, checked_sides
from sapper.errors import FormatError, InvalidSpec

_TIMES = "x\N{MULTIPLICATION SIGN}"
SIZE_PATTERN = rf"([0-9]{{1,30}})\s*[{_TIMES}]\s*([0-9]{{1,30}})"
TOTAL_PATTERN = rf"\s*[/{_TIMES}]\s*([0-9]{{1,30}})"
_HEADER = re.compile(
    rf"{SIZE_PATTERN}(?:{TOTAL_PATTERN})?(?:\s+start\s+(-?[0-9]{{1,30}})\s*,\s*(-?[0-9]{{1,30}}))?"
    r"(?:\s+(?P<partial>partial))?(?:\s+cut[- ]off\s+(?P<sides>[a-z][a-z, ]*))?",
    re.IGNORECASE,
)
# Past this many cells, a repr is a summary, and a notebook, which stores its pictures, gets none.
REPR_CELLS = 10_000


class Header(NamedTuple):
    """`partial` announces the symbols for unseen cells and for open cells with no number.

    `topology` is the words for any but plain squares. `parse` takes no such header, so that a
    reader that knows only squares cannot drop them.
    """

    width: int
    height: int
    mines: int | None = None
    start: Cell | None = None
    partial: bool = False
    cut_off: Sides = ()
    topology: str = ""

    @classmethod
    def parse(cls, line: str) -> "Header | None":
        """The header that this line holds, or None if it is not one."""
        match = _HEADER.fullmatch(line.strip())
        if not match:
            return None
        width, height = board_size(int(match[1]), int(match[2]))
        start = (int(match[4]), int(match[5])) if match[4] else None
        total = int(match[3]) if match[3] else None
        try:
            cut_off = checked_sides(match["sides"] or ())
        except InvalidSpec as error:
            raise FormatError(f"in the header, {error}") from None
        return cls(width, height, total, start, bool(match["partial"]), cut_off)

    def __str__(self) -> str:
        total = "" if self.mines is None else f"/{self.mines}"
        start = "" if self.start is None else f" start {self.start[0]},{self.start[1]}"
        partial = " partial" if self.partial else ""
        cut_off = f" cut-off {','.join(self.cut_off)}" if self.cut_off else ""
        topology = f" {self.topology}" if self.topology else ""
        return f"{self.width}x{self.height}{total}{topology}{start}{partial}{cut_off}"
