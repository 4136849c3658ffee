"""Follows one game for what a player can practise: patterns, hesitation and wasted clicks."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median

from sapper._base import Cell
from sapper._bridge import Playfield
from sapper.action import Action
from sapper.coach._moves import ReviewedMove
from sapper.replay import Replay

# Fast players begin by clicking around for an opening, and start again if they hit a mine.
FIRST_SECOND = 1.0
WASTES = {
    "idle-open": "clicks on a cell that was open or flagged",
    "idle-chord": "chords that opened nothing",
    "idle-flag": "right clicks on an open cell",
    "flag-taken-off": "clicks to put a flag on and take it off",
    "unused-flag": "flags that no chord used",
    "stray": "clicks off the board or on a question mark",
}


@dataclass(frozen=True)
class Met:
    """How often a pattern was `at_hand` in a game, and `missed`. The game may be `lost` to it.

    `wait` is the median of the seconds before the `timed` moves that found it.
    """

    at_hand: int
    missed: int
    lost: int
    timed: int
    wait: float


@dataclass(frozen=True)
class Wasted:
    clicks: int
    seconds: float


@dataclass(frozen=True)
class Habits:
    """`pace` is the median wait before a move. Patterns and wastes that never came are left out.

    The guesses of the first second are counted apart, and miss no pattern. Nor does a chord
    beside a wrong flag.
    """

    pace: float | None = None
    patterns: dict[str, Met] = field(default_factory=dict)
    wasted: dict[str, Wasted] = field(default_factory=dict)
    first_second_guesses: int = 0
    lost_in_first_second: bool = False
    lost_to_wrong_flag: bool = False


class HabitWatcher:
    """Must be shown each action before it is made, and then the move that it was, if any."""

    def __init__(self, replay: Replay, playfield: Playfield) -> None:
        self._replay, self._playfield = replay, playfield
        self._began: float | None = None
        self._last_click: float | None = None
        self._last_change: float | None = None
        # Flags come between the thought and the move, so its wait is the longest since the last.
        self._wait: float | None = None
        self._moves: list[tuple[ReviewedMove, float | None]] = []
        self._first_second: list[ReviewedMove] = []
        self._wasted: dict[str, list[float]] = defaultdict(list)
        self._unused_flags: dict[Cell, float] = {}

    def see_action(self, action: Action, targets: list[Cell]) -> None:
        if self._playfield.field.outcome():
            return
        took = _between(self._last_click, action.time) or 0.0
        self._last_click = action.time
        if not targets:
            self._wasted[f"idle-{action.kind}"].append(took)
            return
        if (gap := _between(self._last_change, action.time)) is not None:
            self._wait = max(gap, self._wait or 0.0)
        self._last_change = action.time
        if action.kind == "chord":
            for cell in self._replay.board.topology.neighbours(action.cell):
                self._unused_flags.pop(cell, None)
        elif action.kind == "flag" and action.cell not in self._playfield.flags.cells:
            self._unused_flags[action.cell] = took
        elif action.kind == "flag":
            put_on = self._unused_flags.pop(action.cell, None)
            self._wasted["flag-taken-off"] += [took] if put_on is None else [put_on, took]

    def see_move(self, move: ReviewedMove) -> None:
        wait, self._wait = self._wait, None
        if move.verdict == "start":
            self._began = move.time
            return
        since = _between(self._began, move.time)
        if move.verdict != "safe" and since is not None and since < FIRST_SECOND:
            self._first_second.append(move)
        else:
            self._moves.append((move, wait))

    def habits(self) -> Habits:
        waits = [wait for _, wait in self._moves if wait]
        pace = round(median(waits), 3) if waits else None
        wasted = self._wasted | {"stray": [0.0] * sum(self._replay.stray_clicks)}
        if self._replay.won:  # In another game, their chords may have been still to come.
            wasted["unused-flag"] = list(self._unused_flags.values())
        return Habits(
            pace,
            self._patterns(),
            {
                # More time than the pace was spent on thought, not on the click.
                kind: Wasted(len(times), round(sum(min(time, pace or 0) for time in times), 3))
                for kind in WASTES
                if (times := wasted.get(kind))
            },
            len(self._first_second),
            any(move.exploded for move in self._first_second),
            any(move.wrong_flags for move, _ in self._moves),
        )

    def _patterns(self) -> dict[str, Met]:
        at_hand, missed, lost = Counter[str](), Counter[str](), Counter[str]()
        waits = defaultdict(list)
        for move, wait in self._moves:
            if move.pattern and not move.wrong_flags:
                at_hand[move.pattern] += 1
                missed[move.pattern] += move.verdict != "safe"
                lost[move.pattern] += move.exploded
                if move.verdict == "safe" and wait:
                    waits[move.pattern].append(wait)
        return {
            name: Met(
                count,
                missed[name],
                lost[name],
                len(waits[name]),
                round(median(waits[name] or [0]), 3),
            )
            for name, count in at_hand.items()
        }


def _between(start: float | None, end: float | None) -> float | None:
    return None if start is None or end is None else end - start
