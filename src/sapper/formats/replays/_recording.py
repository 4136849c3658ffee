"""What a program stored of a game: its mines, and what the mouse did."""

from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.board import Board
from sapper.errors import FormatError
from sapper.replay import STANDARD, USUAL_CELL_SIZE, Result

Column = NDArray[np.int64]


class Event(IntEnum):
    """Numbered as in EVF, whose first seven are also those of RMV.

    Give NumPy a member's `value`. It would probe the member, and swallow a Ctrl-C there.
    """

    MOVE = 1
    LEFT_DOWN = 2
    LEFT_UP = 3
    RIGHT_DOWN = 4
    RIGHT_UP = 5
    MIDDLE_DOWN = 6
    MIDDLE_UP = 7
    EARLY_FLAG = 8  # Placed before the recording began.
    BOTH_DOWN = 9
    LEFT_CHANGES = 10
    RIGHT_CHANGES = 11
    MIDDLE_CHANGES = 12
    SHIFT_LEFT_DOWN = 13
    QUESTION_MARKS_TOGGLED = 14


class Events(NamedTuple):
    """A column each. `x` and `y` are pixels from the board's top left corner."""

    codes: Column
    milliseconds: Column
    x: Column
    y: Column

    @classmethod
    def of_rows(cls, rows: list[tuple[int, int, int, int]]) -> "Events":
        return cls(*np.array(rows, np.int64).reshape(-1, 4).T)


class Recording(NamedTuple):
    """`bbbv` and `result` are what the file itself says, which is how damage shows.

    `must_end` is set where a game left unfinished can only mean that the file is cut off.
    With `second_release_opens`, letting go of the left button after a chord opens a covered cell.
    """

    board: Board
    events: Events
    cell_size: int = USUAL_CELL_SIZE
    question_marks: bool = False
    player: str | None = None
    program: str | None = None
    mode: str = STANDARD
    date: datetime | None = None
    bbbv: int | None = None
    result: Result | None = None
    must_end: bool = False
    second_release_opens: bool = False


def other_rules(mode: str) -> FormatError:
    return FormatError(f"it was played in {mode}, whose rules Sapper does not have")
