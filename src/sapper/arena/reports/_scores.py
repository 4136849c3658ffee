"""What is noted of each game, and the totals, which are the same however the games are split."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from sapper._base import Cell, Mask
from sapper.board import Board
from sapper.position import Position
from sapper.spec import Spec

# Risks are summed as whole numbers of this unit, since a sum of floats depends on its order.
RISK_UNIT = 1e-9

_MOVES = [("outcome", "u1"), ("guesses", "<i4"), ("trace", "<u8")]
_SUMMED = [
    "points",
    "avoidable_losses",
    "needless_guesses",
    "proven_mines",
    "weighed_guesses",
    "excess_risk",
]
_GAME = np.dtype(_MOVES + [(name, "<i8") for name in _SUMMED])


class Outcome(IntEnum):
    """Give NumPy a member's `value`. It would probe the member, and swallow a Ctrl-C there."""

    win = 0
    mine = 1
    illegal = 2
    crash = 3
    timeout = 4
    resigned = 5


class Forfeit(Exception):
    """A bot loses the game by something other than a mine."""

    def __init__(self, outcome: Outcome, message: str) -> None:
        super().__init__(message)
        self.outcome = outcome


class Loss(NamedTuple):
    """The last position of a lost game, the mine that was opened from it if one was, and its risk.

    The risk is None if there is no mine, or it was too hard to count. `opened` has every move.
    """

    position: Position
    cell: Cell | None
    risk: float | None
    board: Board
    opened: tuple[Cell, ...]
    by_agent: bool = False


class Scores:
    """One player's games on one chunk. `problems` and `losses` are keyed by place in the chunk."""

    def __init__(self, count: int) -> None:
        self.games = np.zeros(count, _GAME)
        self.decided: Counter[str] = Counter()
        self.missed: Counter[str] = Counter()  # The avoidable losses, by the pattern at hand.
        self.problems: dict[int, str] = {}
        self.losses: dict[int, Loss] = {}

    def put(self, places: list[int], part: "Scores") -> None:
        """Takes in the scores of the games at these places."""
        self.games[places] = part.games
        self.missed += part.missed
        self.problems |= {places[game]: text for game, text in part.problems.items()}
        self.losses |= {places[game]: loss for game, loss in part.losses.items()}


def course_points(spec: Spec) -> int:
    """What a win scores in UC Irvine's course, which looks at the dimensions alone."""
    return {(16, 16): 2, (30, 16): 3}.get((spec.width, spec.height), 1)


@dataclass(frozen=True)
class Totals:
    """One player's totals so far. Immutable, so that Ctrl-C never finds it half changed.

    `problems` has the first message of each outcome. The `unknown` counts do not cover all the
    games, since an older Sapper played some and counted those in another way or not at all.
    """

    games: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    decided: dict[str, int] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    fingerprint: int = 0
    seconds: float = 0.0
    unknown: Sequence[str] = ()

    def without(self, counts: Iterable[str]) -> "Totals":
        return replace(self, unknown=sorted({*self.unknown, *counts}))

    def after(
        self,
        scores: Scores,
        baseline: Scores,
        cleared: Mask | None,
        seconds: float,
        files: Sequence[str],
    ) -> "Totals":
        """The totals with the next chunk added. Stored boards have the names of their `files`."""
        games = scores.games
        won, baseline_won = (
            each.games["outcome"] == Outcome.win.value for each in (scores, baseline)
        )
        counts = Counter({name: int(games[name].sum()) for name in [*_SUMMED, "guesses"]})
        for outcome, count in enumerate(np.bincount(games["outcome"]).tolist()):
            counts[Outcome(outcome).name] = count
        counts.update({f"missed {name}": count for name, count in scores.missed.items()})
        counts["only_baseline"] = int((baseline_won & ~won).sum())
        counts["only_challenger"] = int((won & ~baseline_won).sum())
        if cleared is not None:
            counts["tried_by_logic"], counts["cleared"] = len(cleared), int(cleared.sum())
        problems = dict(self.problems)
        for place, message in sorted(scores.problems.items()):
            outcome_name = Outcome(games["outcome"][place]).name
            file = f" ({files[place]})" if files and files[place] else ""
            problems.setdefault(outcome_name, f"game {self.games + place}{file}: {message}")
        moves = games[[name for name, _ in _MOVES]].astype(_MOVES)
        return Totals(
            self.games + len(games),
            dict(counts + Counter(self.counts)),
            dict(scores.decided + Counter(self.decided)),
            problems,
            zlib.crc32(moves.tobytes(), self.fingerprint),
            self.seconds + seconds,
            self.unknown,
        )
