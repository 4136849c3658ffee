"""A game as it was played: a board, and its actions."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sapper._base import Cell, brief, frozen, whole_number
from sapper._bridge import Playfield
from sapper.action import Action
from sapper.board import Board
from sapper.boards import check_fit
from sapper.errors import InvalidSpec
from sapper.position import Position
from sapper.replay._modes import STANDARD
from sapper.replay._statistics import Clicks, Scorekeeper, Statistics

Result = Literal["won", "lost", "unfinished"]

USUAL_CELL_SIZE = 16
MOST_CELL_SIZE = 10_000
_RESULT_BY_OUTCOME: dict[int, Result] = {1: "won", -1: "lost", 0: "unfinished"}
_NO_CLICKS = Clicks()


class Track:
    """Where the pointer went on the board, from the first open to the last click. Immutable.

    Each row of `samples` is milliseconds, x and y, in pixels from the board's top left corner.
    """

    __slots__ = ("_cell_size", "_samples")

    def __init__(self, samples: ArrayLike, cell_size: int = USUAL_CELL_SIZE) -> None:
        fault = InvalidSpec("a track must be rows of three whole numbers: milliseconds, x and y")
        try:
            rows = np.asarray(samples)
        except ValueError:
            raise fault from None
        if rows.dtype.kind not in "iu" or rows.shape[1:] != (3,):
            raise fault
        self._samples = frozen(rows.astype(np.int64))
        self._cell_size = whole_number(cell_size, "the size of a cell", 1, MOST_CELL_SIZE)

    @property
    def samples(self) -> NDArray[np.int64]:
        return self._samples

    @property
    def cell_size(self) -> int:
        return self._cell_size

    @property
    def length(self) -> float:
        """In pixels, as if a cell were 16 wide."""
        across, down = (np.diff(self._samples[:, axis]).astype(float) for axis in (1, 2))
        steps = np.sqrt(across * across + down * down)
        # An exact sum, so that samples in which the pointer rests cannot change the last digit.
        return math.fsum(steps.tolist()) * USUAL_CELL_SIZE / self._cell_size

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Track):
            return NotImplemented
        return self._cell_size == other._cell_size and np.array_equal(self._samples, other._samples)

    def __hash__(self) -> int:
        return hash((self._cell_size, self._samples.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Track, (self._samples, self._cell_size)

    def __repr__(self) -> str:
        return f"<Track of {len(self._samples):,} samples>"


@dataclass(frozen=True, init=False, repr=False)
class Replay:
    """A `board` and every one of its `actions`, idle ones too. Immutable.

    The board's start is the first cell opened, unless the game began in a `first_position`.
    If its `mode` moved the mines during play, the board has them where they ended up.
    The rest describes a game from another program: there `flags_stop_zeros` from spreading, and
    `stray_clicks` count though they are no action, being off the board or only clearing a
    question mark. `date` is when it was played. It has no time zone, since most files name none.

    Raises `IllegalMove` if an action has an effect after the end of the game.
    """

    board: Board
    actions: tuple[Action, ...]
    first_position: Position | None
    flags_stop_zeros: bool
    stray_clicks: Clicks
    track: Track | None
    player: str | None
    program: str | None
    mode: str = STANDARD  # Also for the pickles of 0.2.0, which have none.
    date: datetime | None = field(default=None, compare=False)
    result: Result = field(init=False, compare=False)
    exploded: Cell | None = field(init=False, compare=False)
    statistics: Statistics = field(init=False, compare=False)

    def __init__(
        self,
        board: Board,
        actions: Iterable[Action],
        *,
        first_position: Position | None = None,
        flags_stop_zeros: bool = False,
        stray_clicks: tuple[int, int, int] = _NO_CLICKS,
        track: Track | None = None,
        player: str | None = None,
        program: str | None = None,
        mode: str = STANDARD,
        date: datetime | None = None,
    ) -> None:
        for name, value, kind, wanted in (
            ("the board", board, Board, "a Board"),
            ("the actions", actions, Iterable, "a list of Actions"),
            ("flags_stop_zeros", flags_stop_zeros, bool, "true or false"),
            ("the track", track, Track | None, "a Track"),
            ("the player", player, str | None, "text"),
            ("the program", program, str | None, "text"),
            ("the mode", mode, str, "text"),
            ("the date", date, datetime | None, "a datetime"),
        ):
            if not isinstance(value, kind):
                raise InvalidSpec(f"{name} must be {wanted}, not {brief(value)}")
        if not isinstance(stray_clicks, tuple | list) or len(stray_clicks) != len(_NO_CLICKS):
            raise InvalidSpec(f"the stray clicks must be three counts, not {brief(stray_clicks)}")
        strays = Clicks(
            *(whole_number(n, "a count of stray clicks", 0, 10**6) for n in stray_clicks)
        )
        if first_position is not None:
            check_fit(board, first_position)
        played = Scorekeeper(board, flags_stop_zeros, first_position)
        for action in actions:
            played.check(action)
            played.play(action)
        self._take(played, strays, track, player, program, mode, date)

    @classmethod
    def _adopt(cls, played: Scorekeeper, *details: Any) -> "Replay":
        """The replay of a game that a reader has had to play through already."""
        replay = cls.__new__(cls)
        replay._take(played, *details)
        return replay

    def _take(
        self,
        played: Scorekeeper,
        stray_clicks: Clicks,
        track: Track | None,
        player: str | None,
        program: str | None,
        mode: str,
        date: datetime | None,
    ) -> None:
        board = played.board
        if played.first_position is None and (first := played.first_open):
            start = None if board.mines[first.cell] else first.cell
            board = Board._adopt(board.mines, board.spec, start)
        vars(self).update(
            board=board,
            actions=tuple(played.actions),
            first_position=played.first_position,
            flags_stop_zeros=played.flags_stop_zeros,
            stray_clicks=stray_clicks,
            track=track,
            player=player,
            program=program,
            mode=mode,
            date=date.astimezone(UTC).replace(tzinfo=None) if date and date.tzinfo else date,
            result=_RESULT_BY_OUTCOME[played.outcome],
            exploded=played.playfield.exploded,
            statistics=played.statistics(stray_clicks, track.length if track else None),
        )

    @property
    def won(self) -> bool:
        return self.result == "won"

    def position_after(self, count: int) -> Position:
        """What the player saw after so many actions, which is before `actions[count]`."""
        count = whole_number(count, "the number of actions", 0, len(self.actions))
        playfield = self._at_start()
        for action in self.actions[:count]:
            playfield.play(action)
        return playfield.position(self.board.spec.mines)

    def _at_start(self) -> Playfield:
        return Playfield.of(self.board, self.flags_stop_zeros, self.first_position)

    def __repr__(self) -> str:
        spec = self.board.spec.label
        return f"<Replay {spec}, {self.result}, {len(self.actions):,} actions>"
