"""Grids as people post them and programs print them. A text goes through four stages.

1. `lines` accounts for every line. It is a sentence, a fact or a rule, or else it is a row.
2. `cells` lists each way to cut the rows into a rectangle of cells. Each way is a draft.
3. `meanings` lists what a draft's symbols may mean. Each meaning makes a candidate.
4. `choice` lets the game's logic strike candidates out. One survivor is the answer.

`_read` leads a text through them. What Sapper itself draws on a terminal is read by `_screen`.
"""

from sapper.formats.posted._masks import is_mask_name, seen_through
from sapper.formats.posted._read import read, read_all, require_no_cells
from sapper.formats.posted._screen import read_drawings
from sapper.formats.posted.lines import (
    has_words,
    is_stroke,
    require_cut_off_kept,
    starts_with_list,
)
from sapper.formats.posted.meanings import (
    ANY_KEY,
    DIALECTS,
    METASWEEPER,
    VIEW_COVERED,
    VIEW_FLAGS,
    Dialect,
    Wanted,
)

__all__ = [
    "ANY_KEY",
    "DIALECTS",
    "METASWEEPER",
    "VIEW_COVERED",
    "VIEW_FLAGS",
    "Dialect",
    "Wanted",
    "has_words",
    "is_mask_name",
    "is_stroke",
    "read",
    "read_all",
    "read_drawings",
    "require_cut_off_kept",
    "require_no_cells",
    "seen_through",
    "starts_with_list",
]
