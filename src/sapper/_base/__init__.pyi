from .arrays import (
    COVERED,
    NUMBERLESS,
    Mask,
    Numbers,
    Probabilities,
    frozen,
    grid_of,
    mask_of,
)
from .cells import (
    Cell,
    Cells,
    cells_of,
)
from .checks import (
    MAX_CELLS,
    board_size,
    cell_on_board,
    cell_pair,
    number_of_jobs,
    one_of,
    whole_number,
)
from .files import whole_file
from .intervals import Z_95, wilson_interval
from .json_grids import compact_json, json_in_pieces
from .machine import cores_at_hand, memory_at_hand, numpy_on_one_core, require_memory
from .parallel import map_in_order
from .progress import watched, watcher
from .sequential import DECISIVE_EVIDENCE, SequentialTest, Verdict
from .sides import SIDES, Sides, checked_sides, margins_of, sides_in_words
from .signals import ENDING_SIGNALS
from .text import REPR_CELLS, SIZE_PATTERN, TOTAL_PATTERN, Header
from .version import VERSION
from .wording import brief, counted, escaped, percent, spreadsheet_text
from .workers import stopped_by

__all__ = [
    "COVERED",
    "DECISIVE_EVIDENCE",
    "ENDING_SIGNALS",
    "MAX_CELLS",
    "NUMBERLESS",
    "REPR_CELLS",
    "SIDES",
    "SIZE_PATTERN",
    "TOTAL_PATTERN",
    "VERSION",
    "Z_95",
    "Cell",
    "Cells",
    "Header",
    "Mask",
    "Numbers",
    "Probabilities",
    "SequentialTest",
    "Sides",
    "Verdict",
    "board_size",
    "brief",
    "cell_on_board",
    "cell_pair",
    "cells_of",
    "checked_sides",
    "compact_json",
    "cores_at_hand",
    "counted",
    "escaped",
    "frozen",
    "grid_of",
    "json_in_pieces",
    "map_in_order",
    "margins_of",
    "mask_of",
    "memory_at_hand",
    "number_of_jobs",
    "numpy_on_one_core",
    "one_of",
    "percent",
    "require_memory",
    "sides_in_words",
    "spreadsheet_text",
    "stopped_by",
    "watched",
    "watcher",
    "whole_file",
    "whole_number",
    "wilson_interval",
]
