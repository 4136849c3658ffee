"""The statistics by which players compare games."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from sapper._base import Cell, brief
from sapper._bridge import Playfield
from sapper._core import Units, count_bbbv
from sapper.action import Action
from sapper.board import Board
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import Position
from sapper.spec import Spec

_STNB_FACTORS = {Spec(8, 8, 10): 36, Spec(16, 16, 40): 162, Spec(30, 16, 99): 435}


class Clicks(NamedTuple):
    """Counts of opens, flags and chords, under the names that players give them."""

    left: int = 0
    right: int = 0
    double: int = 0


@dataclass(frozen=True)
class Statistics:
    """How fast and how cleanly a game was played. docs/replays.md defines each figure.

    A figure is None where it cannot be had: the game was not timed, the pointer was not recorded,
    or a ratio would divide by zero.
    """

    time: float | None
    bbbv: int
    bbbv_solved: int
    openings: int
    islands: int
    left: int
    right: int
    double: int
    clicks: int
    effective: int
    bbbv_per_second: float | None
    estimated_time: float | None
    efficiency: float | None
    throughput: float | None
    correctness: float | None
    stnb: float | None
    rqp: float | None
    path: float | None


class Scorekeeper:
    """Plays a game through, action by action, and counts its clicks."""

    def __init__(
        self, board: Board, flags_stop_zeros: bool, first_position: Position | None = None
    ) -> None:
        self.board = board
        self.flags_stop_zeros = flags_stop_zeros
        self.first_position = first_position
        self.playfield = Playfield.of(board, flags_stop_zeros, first_position)
        self._left_at_first = Units(self.playfield.field).unsolved() if first_position else None
        self.actions: list[Action] = []
        self.first_open: Action | None = None
        self.outcome = self.playfield.field.outcome()
        self._last: Action | None = None  # Of those up to the end of the game.
        self._clock = -math.inf
        self._clicks = {"open": 0, "flag": 0, "chord": 0}
        self._openers = 0
        self._ever_flagged: set[Cell] = set()

    def check(self, action: Action) -> None:
        """Refuses an action that cannot come next."""
        if not isinstance(action, Action):
            raise InvalidSpec(f"expected an Action, not {brief(action)}")
        self.board.topology.checked(action.cell)
        if action.time is not None and action.time < self._clock:
            raise InvalidSpec(f"the clock runs backwards: {action} comes after {self._clock} s")
        if self.outcome and self.playfield.targets(action):
            raise IllegalMove(f"the game is over before {action}")

    def play(self, action: Action) -> None:
        self.actions.append(action)
        if action.time is not None:
            self._clock = action.time
        if self.outcome:
            return
        self._last = action
        self._clicks[action.kind] += 1
        if not self.playfield.play(action):
            return
        if action.kind == "flag":
            self._ever_flagged.add(action.cell)
            return
        self.first_open = self.first_open or action
        self.outcome = self.playfield.field.outcome()
        self._openers += self.outcome >= 0 or action.kind == "chord"

    def statistics(self, stray_clicks: Clicks, path: float | None) -> Statistics:
        units = Units(self.playfield.field)
        bbbv = self._left_at_first
        if bbbv is None:
            bbbv = count_bbbv(Playfield.of(self.board).field)
        solved, time = bbbv - units.unsolved(), self._time()
        left, right, double = map(sum, zip(self._clicks.values(), stray_clicks, strict=True))
        clicks = left + right + double
        mines = self.board.mines
        effective = self._openers + sum(1 for cell in self._ever_flagged if mines[cell])
        stnb = None
        if time and bbbv and (factor := _STNB_FACTORS.get(self.board.spec)):
            stnb = _ratio(factor * solved * math.sqrt(solved / bbbv), time**1.7)
        return Statistics(
            time=time,
            bbbv=bbbv,
            bbbv_solved=solved,
            openings=units.openings,
            islands=units.islands,
            left=left,
            right=right,
            double=double,
            clicks=clicks,
            effective=effective,
            bbbv_per_second=_ratio(solved, time),
            estimated_time=None if time is None else _ratio(time * bbbv, solved),
            efficiency=_ratio(solved, clicks),
            throughput=_ratio(solved, effective),
            correctness=_ratio(effective, clicks),
            stnb=stnb,
            rqp=None if time is None else _ratio(time**2, solved),
            path=path,
        )

    def _time(self) -> float | None:
        start, end = (each.time if each else None for each in (self.first_open, self._last))
        return None if start is None or end is None else round(end - start, 9)


def _ratio(above: float, below: float | None) -> float | None:
    return above / below if below else None
