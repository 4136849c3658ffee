from ._masks import is_mask_name, seen_through
from ._read import read, read_all, require_no_cells
from ._screen import read_drawings
from .lines import (
    has_words,
    is_stroke,
    require_cut_off_kept,
    starts_with_list,
)
from .meanings import (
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
