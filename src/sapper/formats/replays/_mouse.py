"""From what the mouse did to the moves that it made, as the competitive programs take it."""

import numpy as np

from sapper._base import COVERED, Cell, Mask
from sapper.action import Action
from sapper.errors import FormatError
from sapper.formats.replays._recording import Event, Events, Recording
from sapper.replay import Clicks, Replay, Scorekeeper, Track

# A clock may be set back a little during a game. More than this is taken for damage.
_MOST_MILLISECONDS_BACK = 1_000
_MOST_BUTTON_EVENTS = 1_000_000


def replay_of(recording: Recording) -> Replay:
    events, size, board = recording.events, recording.cell_size, recording.board
    if size < 1:
        raise FormatError("it is damaged: its cells have no size")
    on_board = (events.x >= 0) & (events.x < size * board.width)
    on_board &= (events.y >= 0) & (events.y < size * board.height)
    buttons = np.flatnonzero(events.codes != Event.MOVE.value)
    if len(buttons) > _MOST_BUTTON_EVENTS:
        raise FormatError(f"it is past the limit of {_MOST_BUTTON_EVENTS:,} presses and releases")

    mouse = _Mouse(recording)
    columns = (events.codes, events.milliseconds, events.y // size, events.x // size, on_board)
    rows = zip(buttons.tolist(), *(column[buttons].tolist() for column in columns), strict=True)
    for index, code, milliseconds, row, column, inside in rows:
        mouse.handle(index, code, milliseconds, (row, column) if inside else None)
        if mouse.played.outcome:
            break

    track = None
    if mouse.first_open is not None:
        during = slice(mouse.first_open, mouse.last_click + 1)
        track = _track(Events(*(column[during] for column in events)), on_board[during], size)
    strays = Clicks(*mouse.strays.values())
    details = recording.player, recording.program, recording.mode, recording.date
    replay = Replay._adopt(mouse.played, strays, track, *details)
    _check_against(recording, replay)
    return replay


def _track(events: Events, on_board: Mask, cell_size: int) -> Track:
    clock = np.maximum.accumulate(events.milliseconds)
    if (back := int((clock - events.milliseconds).max())) > _MOST_MILLISECONDS_BACK:
        raise FormatError(f"it is damaged: its clock runs back by {back / 1000} s")
    samples = np.stack([each[on_board] for each in (clock - clock[0], events.x, events.y)], axis=1)
    return Track(samples, cell_size)


def _check_against(recording: Recording, replay: Replay) -> None:
    if recording.bbbv not in (None, replay.statistics.bbbv):
        raise FormatError(
            f"it is damaged: it gives a 3BV of {recording.bbbv}, "
            f"but its mines make {replay.statistics.bbbv}"
        )
    if recording.must_end and replay.result == "unfinished":
        raise FormatError("it is cut off or damaged: its clicks stop before the end of the game")
    if recording.result not in (None, replay.result):
        raise FormatError(
            f"it is damaged or cut off: it says that the game was {recording.result}, "
            f"but its clicks leave it {replay.result}"
        )


class _Mouse:
    """The state of the buttons. A cell is None off the board, where a click only counts."""

    def __init__(self, recording: Recording) -> None:
        self.played = Scorekeeper(recording.board, flags_stop_zeros=True)
        self.strays = {"open": 0, "flag": 0, "chord": 0}
        self.first_open: int | None = None  # Like `last_click`, the index of an event.
        self.last_click = 0
        self._index = self._now = self._zero = 0
        self._latest = 0.0  # The time of the last action.
        self._left = self._right = self._middle = self._shift = False
        self._armed = False  # Whether letting go of the left button would open.
        # A right press that changed nothing: it counts only if it does not become a chord.
        self._wasted: tuple[Cell | None, int] | None = None
        self._question_marks = recording.question_marks
        self._questioned: set[Cell] = set()
        self._second_release_opens = recording.second_release_opens

    def handle(self, index: int, code: int, milliseconds: int, cell: Cell | None) -> None:
        self._index, self._now = index, milliseconds
        _HANDLERS[code](self, cell)

    def _left_down(self, _: Cell | None) -> None:
        self._left = self._armed = True

    def _shift_left_down(self, _: Cell | None) -> None:
        self._left = self._armed = self._shift = True

    def _left_up(self, cell: Cell | None) -> None:
        if self._right or self._shift:
            self._click("chord", cell, self._now)
        elif self._armed or (self._second_release_opens and self._left and self._is_covered(cell)):
            self._click("open", cell, self._now)
        self._left = self._armed = self._shift = False
        self._wasted = None

    def _right_down(self, cell: Cell | None) -> None:
        if not self._left:
            if self._is_covered(cell):
                self._mark(cell)
            else:
                self._wasted = cell, self._now
        self._right = True

    def _right_up(self, cell: Cell | None) -> None:
        if self._left:
            self._click("chord", cell, self._now)
        elif self._wasted:
            self._click("flag", *self._wasted)
        self._right = self._armed = self._shift = False
        self._wasted = None

    def _middle_down(self, _: Cell | None) -> None:
        self._middle = True

    def _middle_up(self, cell: Cell | None) -> None:
        self._click("chord", cell, self._now)
        self._middle = False

    def _both_down(self, cell: Cell | None) -> None:
        if not self._left:
            self._left_down(cell)
        self._right = True

    def _left_changes(self, cell: Cell | None) -> None:
        (self._left_up if self._left else self._left_down)(cell)

    def _right_changes(self, cell: Cell | None) -> None:
        (self._right_up if self._right else self._right_down)(cell)

    def _middle_changes(self, cell: Cell | None) -> None:
        (self._middle_up if self._middle else self._middle_down)(cell)

    def _toggle_question_marks(self, _: Cell | None) -> None:
        self._question_marks = not self._question_marks

    def _mark(self, cell: Cell | None) -> None:
        """A question mark protects nothing, so to the game its cell is simply covered."""
        if cell in self._questioned:
            self._questioned.remove(cell)
            cell = None
        elif self._question_marks and cell in self.played.playfield.flags.cells:
            self._questioned.add(cell)
        self._click("flag", cell, self._now)

    def _is_covered(self, cell: Cell | None) -> bool:
        return cell is not None and self.played.playfield.number(cell) == COVERED

    def _click(self, kind: str, cell: Cell | None, milliseconds: int) -> None:
        if cell is None:
            self.strays[kind] += 1
            return
        self.last_click = self._index
        if self.first_open is None:  # The game's clock stands at 0 until then.
            self._zero = milliseconds
        self._latest = max(self._latest, (milliseconds - self._zero) / 1000)
        self.played.play(Action._adopt(kind, cell, self._latest))
        if self.first_open is None and self.played.first_open:
            self.first_open = self._index


_HANDLERS = {
    Event.LEFT_DOWN.value: _Mouse._left_down,
    Event.LEFT_UP.value: _Mouse._left_up,
    Event.RIGHT_DOWN.value: _Mouse._right_down,
    Event.RIGHT_UP.value: _Mouse._right_up,
    Event.MIDDLE_DOWN.value: _Mouse._middle_down,
    Event.MIDDLE_UP.value: _Mouse._middle_up,
    Event.EARLY_FLAG.value: _Mouse._mark,
    Event.BOTH_DOWN.value: _Mouse._both_down,
    Event.LEFT_CHANGES.value: _Mouse._left_changes,
    Event.RIGHT_CHANGES.value: _Mouse._right_changes,
    Event.MIDDLE_CHANGES.value: _Mouse._middle_changes,
    Event.SHIFT_LEFT_DOWN.value: _Mouse._shift_left_down,
    Event.QUESTION_MARKS_TOGGLED.value: _Mouse._toggle_question_marks,
}
