"""Ranks moves by their chances of winning, on layouts that they share."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from sapper._base import Cell, Probabilities, brief, map_in_order, number_of_jobs
from sapper._bridge import exact_chances, play_out, weighed_cells
from sapper.errors import IllegalMove, InvalidSpec
from sapper.position import Position
from sapper.solver._advice import best_move
from sapper.solver._players import DEFAULT_PLAYER
from sapper.solver._win_chance import (
    WinChance,
    checked_effort,
    checked_seed,
    covered_cell,
    playouts_for,
    reach_of,
    risks_in,
)

_MOST_CELLS = 500
_EFFORT_A_ROUND = 1 / 8
# A move is dropped once it trails by so many times its interval's reach: three standard errors.
# The usual two would drop too many, since the moves are compared after every round.
_CLEARLY = 1.5


@dataclass(frozen=True)
class RankedMove:
    """`cost` is how far the move's chance of winning is below the first move's.

    Its 95% interval is narrower than those of the chances, since the moves meet the same layouts.
    Only if the move is `worse` is the cost beyond the noise. Just one move is `recommended`:
    that of `best_move`, unless it is `worse` or the cells were given, and then the first.
    """

    cell: Cell
    mine_probability: float
    win_chance: WinChance
    cost: float
    cost_interval: tuple[float, float]
    worse: bool
    recommended: bool = False


Ranking = tuple[RankedMove, ...]


def rank_moves(
    position: Position,
    cells: Iterable[Cell] | None = None,
    *,
    effort: float = 1,
    seed: int = 0,
    trust_flags: bool = False,
    jobs: int = 1,
    player: str = DEFAULT_PLAYER,
) -> Ranking:
    """The `cells`, or else `player`'s move and those that `best` weighs, the likeliest first.

    Each gets the `effort` of `win_chance`, but is dropped once it is clearly behind. `jobs` is
    the number of threads, which never changes the result.
    """
    rankings = _rankings(position, cells, checked_effort(effort), seed, trust_flags, jobs, player)
    return deque(rankings, maxlen=1)[0]


def think(
    position: Position,
    cells: Iterable[Cell] | None = None,
    *,
    seed: int = 0,
    trust_flags: bool = False,
    jobs: int = 1,
    player: str = DEFAULT_PLAYER,
) -> Iterator[Ranking]:
    """Yields ever surer results of `rank_moves`, some times a second, for as long as it is asked.

    It ends by itself only with exact chances, or with one move clearly ahead of all the others.
    """
    return _rankings(position, cells, None, seed, trust_flags, jobs, player)


def _rankings(
    position: Position,
    cells: Iterable[Cell] | None,
    effort: float | None,
    seed: int,
    trust_flags: bool,
    jobs: int,
    player: str,
) -> Iterator[Ranking]:
    seed, jobs = checked_seed(seed), number_of_jobs(jobs)
    risks = risks_in(position, trust_flags)
    moves = _moves(position, cells, risks, trust_flags, player)
    advised = moves[0] if cells is None else None
    if exact := exact_chances(position, trust_flags, moves, effort or 1):
        yield _with_recommendation(_exact_ranking(moves, exact, risks), advised)
        return

    def play(task: tuple[Cell, range], _: Event) -> Probabilities:
        return play_out(position, trust_flags, task[0], seed, task[1])

    race, played = _Race(moves, risks), 0
    enough, a_round = playouts_for(position, effort or 1), playouts_for(position, _EFFORT_A_ROUND)
    while played < enough or (effort is None and len(race.running) > 1):
        games = range(played, min(played + a_round, enough) if effort else played + a_round)
        size = math.ceil(len(games) / jobs)
        parts = [games[first : first + size] for first in range(0, len(games), size)]
        tasks = [(moves[index], part) for index in race.running for part in parts]
        scores = np.concatenate([each for _, each in map_in_order(play, tasks, jobs)])
        race.add(scores.reshape(len(race.running), len(games)))
        played = games.stop
        yield _with_recommendation(race.ranking(), advised)


def _with_recommendation(ranking: Ranking, advised: Cell | None) -> Ranking:
    """Noise alone does not overturn the advice."""
    chosen = next((move for move in ranking if move.cell == advised and not move.worse), ranking[0])
    return tuple(replace(move, recommended=move is chosen) for move in ranking)


def _moves(
    position: Position,
    cells: Iterable[Cell] | None,
    risks: Probabilities,
    trust_flags: bool,
    player: str,
) -> list[Cell]:
    if cells is None:
        if not (risks < 1).any():
            raise IllegalMove("no move is left: every covered cell is a mine")
        advised = best_move(position, player, trust_flags=trust_flags).cell
        return list(dict.fromkeys([advised, *weighed_cells(position, trust_flags)]))
    if not isinstance(cells, Iterable):
        raise InvalidSpec(f"the cells must be a list, not {brief(cells)}")
    moves = list(dict.fromkeys(covered_cell(position, cell) for cell in cells))
    if not 1 <= len(moves) <= _MOST_CELLS:
        raise InvalidSpec(f"give 1 to {_MOST_CELLS} cells to rank, not {len(moves):,}")
    return moves


def _exact_ranking(moves: list[Cell], chances: list[float], risks: Probabilities) -> Ranking:
    ranked = []
    for cell, chance in sorted(zip(moves, chances, strict=True), key=lambda pair: -pair[1]):
        cost = max(chances) - chance
        known = WinChance._known(chance)
        ranked.append(RankedMove(cell, float(risks[cell]), known, cost, (cost, cost), cost > 0))
    return tuple(ranked)


class _Race:
    """Sums over the playouts: of each move's scores, and of the gaps between each two moves."""

    def __init__(self, moves: list[Cell], risks: Probabilities) -> None:
        self._moves, self._risks = moves, risks
        self.running = list(range(len(moves)))
        self._played = np.zeros(len(moves), int)
        self._totals, self._squares = np.zeros((2, len(moves)))
        self._gaps, self._gap_squares = np.zeros((2, len(moves), len(moves)))
        self._leader = 0

    def add(self, scores: Probabilities) -> None:
        """Takes a row of scores for each move that is still running."""
        running = self.running
        self._played[running] += scores.shape[1]
        self._totals[running] += scores.sum(axis=1)
        self._squares[running] += np.square(scores).sum(axis=1)
        for index, row in zip(running, scores, strict=True):
            self._gaps[index, running] += (scores - row).sum(axis=1)
            self._gap_squares[index, running] += np.square(scores - row).sum(axis=1)
        self._leader = max(running, key=lambda index: self._totals[index])
        costs = {index: self._cost(index) for index in running}
        self.running = [index for index, (cost, reach) in costs.items() if cost <= _CLEARLY * reach]

    def _cost(self, index: int) -> tuple[float, float]:
        """How far a move trails the leader on the layouts that both met, and the reach of that."""
        if index == self._leader:
            return 0.0, 0.0
        pair, played = (index, self._leader), int(self._played[index])
        gap = float(self._gaps[pair])
        return gap / played, reach_of(played, gap, float(self._gap_squares[pair]))

    def _mean(self, index: int) -> tuple[float, float]:
        played, total = int(self._played[index]), float(self._totals[index])
        return total / played, reach_of(played, total, float(self._squares[index]))

    def _ranked(self, index: int) -> RankedMove:
        cell, worse = self._moves[index], index not in self.running
        cost, cost_reach = self._cost(index)
        mean, reach = self._mean(self._leader if worse else index)
        if worse:  # Its own mean is over fewer layouts, and could seem to beat the leader's.
            mean, reach = mean - cost, math.hypot(reach, cost_reach)
        risk = float(self._risks[cell])
        chance = WinChance._estimated(mean, reach, int(self._played[index]))
        interval = cost - cost_reach, cost + cost_reach
        return RankedMove(
            cell, risk, chance if risk < 1 else WinChance._known(0.0), cost, interval, worse
        )

    def ranking(self) -> Ranking:
        ranked = map(self._ranked, range(len(self._moves)))
        return tuple(sorted(ranked, key=lambda move: (move.worse, move.cost)))
