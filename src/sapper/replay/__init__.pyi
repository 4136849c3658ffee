from ._modes import STANDARD, mode_in_words, mode_named, mode_of_rule
from ._names import UndecodedName, name_in
from ._replay import MOST_CELL_SIZE, USUAL_CELL_SIZE, Replay, Result, Track
from ._statistics import Clicks, Scorekeeper, Statistics

__all__ = [
    "MOST_CELL_SIZE",
    "STANDARD",
    "USUAL_CELL_SIZE",
    "Clicks",
    "Replay",
    "Result",
    "Scorekeeper",
    "Statistics",
    "Track",
    "UndecodedName",
    "mode_in_words",
    "mode_named",
    "mode_of_rule",
    "name_in",
]
