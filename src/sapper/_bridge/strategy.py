"""What a look-ahead player found on the way to its move, put into cells and words."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sapper._base import Cell, Cells, percent
from sapper._bridge.engine import Engine
from sapper._core import BASES, Strategist

_RUNNERS_UP = 4


@dataclass(frozen=True)
class Candidate:
    """A cell that a player weighed. `win_probability` is exact, or None."""

    cell: Cell
    mine_probability: float
    win_probability: float | None = None


@dataclass(frozen=True)
class Guess:
    why: str
    win_probability: float | None = None
    runners_up: tuple[Candidate, ...] = ()


def describe_guess(engine: Engine, player: Strategist, cell: Cell, least_risk: float) -> Guess:
    """The grounds of the guess that the player has just made."""
    basis = BASES[player.basis]
    risk = percent(player.risk)
    lead = f"no cell is safer than its risk of {risk}, and"
    if player.risk > least_risk + 1e-9:
        lead = f"its risk of {risk} is above the lowest, {percent(least_risk)}, but"
    if basis == "fifty-fifty":
        what = "it is part of" if player.risk > 0.5 - 1e-9 else "it is either safe or part of"
        return Guess(f"{what} a 50/50 that no clue can ever settle, so waiting gains nothing")
    if basis == "enclosed":
        table = player.endgame.table
        return Guess(
            "nothing outside its region can ever tell more about it, and starting here wins "
            f"{player.endgame.wins:,} of the region's {table.count:,} layouts, the most possible"
        )
    if basis == "endgame":
        wins, layouts = player.endgame.wins, player.endgame.table.count
        why = f"{lead} perfect play from it wins {wins:,} of {layouts:,} layouts, the most possible"
        return Guess(why, wins / layouts, _searched_rivals(engine, player))
    look = player.lookahead
    ranked = sorted(range(look.count), key=lambda index: -look.scores[index])
    chosen = next(index for index in ranked if engine.locate(look.cells[index]) == cell)
    progress = look.progress[chosen] / look.safeties[chosen]
    if look.stakes[chosen] > 0.06:
        merit = (
            f"it heads off a 50/50 that has a {percent(look.stakes[chosen], 0)} chance of forming"
        )
    elif progress >= 0.005:
        often = percent(round(progress, 9), 0)  # A ratio of sums may fall a hair short of 1.
        merit = f"if it is safe, its number gives a safe move {often} of the time"
    else:
        merit = "its number leaves the best next guess"
    rivals = [
        Candidate(engine.locate(look.cells[index]), 1 - look.safeties[index])
        for index in ranked
        if index != chosen
    ]
    return Guess(f"{lead} {merit}", None, tuple(rivals[:_RUNNERS_UP]))


def _searched_rivals(engine: Engine, player: Strategist) -> tuple[Candidate, ...]:
    """The best of the safest other cells, as far as the search's budget reaches."""
    endgame, table = player.endgame, player.endgame.table
    others = [column for column in range(table.cells.size) if column != endgame.column]
    rivals = []
    for column in sorted(others, key=table.mines_at)[: 3 * _RUNNERS_UP]:
        wins = endgame.wins_after(column)
        cell = engine.locate(table.cells.items[column])
        risk = table.mines_at(column) / table.count
        rivals.append(Candidate(cell, risk, None if wins < 0 else wins / table.count))
    rivals.sort(key=lambda rival: -(rival.win_probability or 0))
    return tuple(rivals[:_RUNNERS_UP])


def win_probability(engine: Engine, player: Strategist) -> float | None:
    """Of the loaded position under perfect play, if the search can finish."""
    if player.search():
        return player.endgame.wins / player.endgame.table.count
    return None if engine.known.undecided else 1.0


def least_risk(engine: Engine, player: Strategist) -> float:
    """Of the counted position."""
    chances = np.empty((engine.height, engine.width))
    player.logic.counter.write_chances(chances)
    return float(np.nanmin(chances))


def fifty_fifties(engine: Engine, player: Strategist) -> tuple[Cells, ...]:
    """Of the counted position."""
    player.chains.find()
    cells = [engine.locate(cell) for cell in player.chains.cells.array().tolist()]
    ends = [0, *player.chains.ends.array().tolist()]
    return tuple(sorted(tuple(sorted(cells[first:end])) for first, end in pairwise(ends)))


def dead_cells(engine: Engine, player: Strategist) -> Cells:
    """Of the counted position, which this spoils."""
    return tuple(engine.locate(cell) for cell in player.lookahead.dead_cells())
