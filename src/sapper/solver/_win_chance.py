"""The chance of winning from a position, or after a move."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np

from sapper._base import (
    COVERED,
    Cell,
    Probabilities,
    brief,
    percent,
    whole_number,
)
from sapper._bridge import PLAYER_BUDGET, FirstMove, Recipe, exact_chances, generator_name, play_out
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import Position
from sapper.solver._analysis import analyze, awaits_first_click
from sapper.solver._deduction import require_exact
from sapper.solver._whole_games import first_click
from sapper.spec import Spec

_MOST_EFFORT = 10_000
# At an effort of 1: so many playouts, or fewer where they would pass so many covered cells.
_PLAYOUTS = 1000
_PLAYOUT_CELLS = 400_000
_FEWEST_PLAYOUTS = 16


@dataclass(frozen=True)
class WinChance:
    """An `estimate` with its 95% `interval`. If `exact`, it is the value of perfect play.

    Otherwise it is the mean of so many `playouts` by a quick form of `strong`.
    """

    estimate: float
    interval: tuple[float, float]
    exact: bool
    playouts: int = 0

    @classmethod
    def _known(cls, value: float) -> "WinChance":
        return cls(value, (value, value), True)

    @classmethod
    def _estimated(cls, mean: float, reach: float, playouts: int) -> "WinChance":
        mean = min(max(mean, 0.0), 1.0)
        return cls(mean, (max(mean - reach, 0.0), min(mean + reach, 1.0)), False, playouts)

    def __str__(self) -> str:
        low, high = self.interval
        if self.exact:
            return percent(self.estimate)
        if low == 0 or high == 1:  # Cut off, so it reaches farther on one side.
            return f"{percent(self.estimate)} ({low:.1%} to {high:.1%})"
        return f"{percent(self.estimate)} ± {50 * (high - low):.1f}"


def win_chance(
    position: Position,
    cell: Cell | None = None,
    *,
    effort: float = 1,
    seed: int = 0,
    trust_flags: bool = False,
    generator: str | None = None,
) -> WinChance:
    """The chance of winning with good play, or by opening `cell` first, its own risk included.

    Four times the `effort` takes four times as long, and halves the interval. `generator` matters
    only while nothing is open: without it the first click is as risky as any other.

    The position needs its total of mines. Raises as `analyze` does.
    """
    effort, seed = checked_effort(effort), checked_seed(seed)
    risks = risks_in(position, trust_flags)
    move = None if cell is None else covered_cell(position, cell)
    if generator is not None and awaits_first_click(position, generator):
        return _from_the_start(position, move, generator_name(generator), effort, seed)
    if move and risks[move] == 1:
        return WinChance._known(0.0)
    if exact := exact_chances(position, trust_flags, [move], effort):
        return WinChance._known(exact[0])
    scores = play_out(position, trust_flags, move, seed, range(playouts_for(position, effort)))
    reach = reach_of(len(scores), float(scores.sum()), float(np.square(scores).sum()))
    return WinChance._estimated(float(scores.mean()), reach, len(scores))


def _from_the_start(
    position: Position, move: FirstMove, generator: str, effort: float, seed: int
) -> WinChance:
    """The first click is safe, or shows a zero."""
    spec = Spec(position.width, position.height, position.mines or 0, position.topology)
    move = Recipe(spec, generator).check_start(move or first_click(spec, generator))
    if generator == "no-guess":
        return WinChance._known(1.0)
    clues = position.clues.copy()
    if generator == "opening":
        clues[move] = 0
        return win_chance(position._but(clues=clues, flags=()), effort=effort, seed=seed)
    risky = win_chance(position._but(flags=()), move, effort=effort, seed=seed)
    safety = (spec.cells - spec.mines) / spec.cells
    estimate, low, high = (min(x / safety, 1.0) for x in (risky.estimate, *risky.interval))
    return WinChance(estimate, (low, high), risky.exact, risky.playouts)


def checked_effort(effort: object, *, or_none: bool = False) -> float:
    if or_none and effort == 0:
        return 0
    if not (isinstance(effort, Real) and 0 < float(effort) <= _MOST_EFFORT):
        least = "at least 0" if or_none else "above 0"
        raise InvalidSpec(
            f"the effort must be {least} and at most {_MOST_EFFORT:,}, not {brief(effort)}"
        )
    return float(effort)


def checked_seed(seed: object) -> int:
    return whole_number(seed, "the seed", most=2**64 - 1)


def risks_in(position: Position, trust_flags: bool) -> Probabilities:
    """Also refuses a position that cannot be played out, since a player could not count it."""
    require_exact(position, "the chance of winning")
    risks = analyze(position, trust_flags=trust_flags, budget=PLAYER_BUDGET).mine_probability
    if risks is None:
        raise InvalidSpec("the chance of winning needs the total of mines")
    return risks


def covered_cell(position: Position, cell: object) -> Cell:
    checked = position.topology.checked(cell)
    if position.clues[checked] != COVERED:
        raise IllegalMove(f"{checked} is open already")
    return checked


def playouts_for(position: Position, effort: float) -> int:
    covered = max(1, int(np.count_nonzero(position.covered)))
    return max(_FEWEST_PLAYOUTS, math.ceil(effort * min(_PLAYOUTS, _PLAYOUT_CELLS / covered)))


def reach_of(count: int, total: float, squares: float) -> float:
    """Half the 95% interval of a mean, from the sum of its terms and the sum of their squares.

    One playout's worth of doubt is added, for a rare outcome that none of them has met.
    """
    return 1.96 * math.sqrt((max(squares - total**2 / count, 0) + 1) / (count * (count - 1)))
