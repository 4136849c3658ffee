"""Stage 2: each way to cut a grid's rows into a rectangle of cells."""

from sapper.formats.posted.cells._cuts import SIDE_BY_SIDE, cuts_of
from sapper.formats.posted.cells._draft import LAST_RESORT, PACKED, SPACED, TABLE, Draft, Outcome
from sapper.formats.posted.cells._fields import unknown_symbols
from sapper.formats.posted.cells._sizes import with_numbers_on_top

__all__ = [
    "LAST_RESORT",
    "PACKED",
    "SIDE_BY_SIDE",
    "SPACED",
    "TABLE",
    "Draft",
    "Outcome",
    "cuts_of",
    "unknown_symbols",
    "with_numbers_on_top",
]
