"""Judges a move by what the player could know. Reviews, fair guesses and the arena all ask here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, cast

import numpy as np

from sapper._base import Cell, Cells, Mask, Numbers, Probabilities
from sapper._bridge import ANALYSIS_BUDGET, PLAYER_BUDGET, Engine, Indices, Playfield, grid_of
from sapper._core import COMPLETE, VERDICTS, CellJudge, MoveWeigher, Onlooker
from sapper.position import Position
from sapper.spec import Spec

# Only a review says "start", of a first click, which it does not judge.
Verdict = Literal[
    "start", "safe", "forced-guess", "unavoidable-guess", "needless-guess", "mine", "unknown"
]

_ALMOST_CERTAIN = float(np.nextafter(1, 0))


class Judgement(NamedTuple):
    """The facts about a move, which may open several cells. Flags are no evidence.

    `risk` is the chance of hitting any mine, or None if that is too hard to count, and `cell` is
    the riskiest cell. Unless the move is safe, `safe` has every cell that was proven safe. If each
    cell that it risks lies in a 50/50 that no clue can ever settle, `fifty_fifty` has their cells.
    """

    verdict: Verdict
    risk: float | None
    cell: Cell
    safe: Cells = ()
    fifty_fifty: Cells = ()


def judge_move(position: Position, cells: Sequence[Cell]) -> Judgement:
    """Of opening these covered cells in the position of a game."""
    with Engine.borrow(position.topology) as engine:
        engine.load(position)
        return _judgement(engine, cells)


def _judge_in(engine: Engine) -> CellJudge:
    if (key := (CellJudge, ANALYSIS_BUDGET)) not in engine.parts:
        engine.parts[key] = CellJudge(engine.logic(COMPLETE, ANALYSIS_BUDGET))
    judge: CellJudge = engine.parts[key]
    return judge


def _judgement(engine: Engine, cells: Sequence[Cell]) -> Judgement:
    judge = _judge_in(engine)
    judge.reason_fully()
    places = [engine.grid.cell(*cell) for cell in cells]
    verdict = cast(Verdict, VERDICTS[max(map(judge.verdict, places))])
    riskiest = max(places, key=judge.risk)
    found = Judgement(
        verdict, judge.risk(riskiest), engine.locate(riskiest), engine.known.proofs()[0]
    )
    if verdict == "unknown":
        return found._replace(risk=None)
    if verdict in ("safe", "mine"):
        return found
    risked = [place for place in places if judge.risk(place)]
    if len(risked) > 1:
        if not (all_safe := judge.chance_all_safe(risked)):
            return found._replace(verdict="mine", risk=1.0)
        found = found._replace(risk=min(1 - all_safe, _ALMOST_CERTAIN))
    return found._replace(fifty_fifty=_fifty_fifties_holding(judge, risked))


def _fifty_fifties_holding(judge: CellJudge, places: list[int]) -> Cells:
    """Their cells, or none if one of the places lies in no 50/50."""
    cells: set[Cell] = set()
    for place in places:
        if not judge.is_in_fifty_fifty(place):
            return ()
        cells.update(*judge.fifty_fifties.found())
    return tuple(sorted(cells))


class Judge:
    """Follows one game, and must be asked about each move before it is made.

    What is proven stays proven, so a safe move costs little on any board.
    """

    position: Position  # Before the last move that was not plainly safe.

    def __init__(
        self, playfield: Playfield, on_pulse: Callable[[float], object] | None = None
    ) -> None:
        self._playfield, self._on_pulse = playfield, on_pulse
        self._onlooker: Onlooker | None = None
        self._last_opened: Sequence[Cell] = ()
        self._safe: set[Cell] = set()  # Proven by counts that were past the onlooker's budget.

    def judge(self, cells: Sequence[Cell]) -> Judgement:
        onlooker = self._onlooker = self._onlooker or self._new_onlooker()
        for cell in self._last_opened:
            onlooker.see(self._playfield.field, *cell)
        self._last_opened = cells
        if all(cell in self._safe or onlooker.proves_safe(*cell) for cell in cells):
            return Judgement("safe", 0.0, cells[0])
        self.position = self._shown()
        found = judge_move(self.position, cells)
        self._safe.update(found.safe)
        return found

    def _shown(self) -> Position:
        return self._playfield.position(self._playfield.field.mines)

    def _new_onlooker(self) -> Onlooker:
        """It has an engine of its own, so the kept one stays free."""
        position = self._shown()
        engine = Engine(position.topology)
        engine.meter.begin(self._on_pulse)
        onlooker = Onlooker(engine.logic(COMPLETE, PLAYER_BUDGET), position.mines or 0)
        engine.load(position)
        return onlooker


class Guesses(NamedTuple):
    """Arrays with an item for each guess. They mean the same as those of `BatchJudge`."""

    games: Indices
    verdicts: Numbers
    risks: Probabilities
    least: Probabilities
    exact: Mask

    def were(self, verdict: Verdict) -> Mask:
        found: Mask = self.verdicts == VERDICTS.index(verdict)
        return found


class BatchJudge:
    """Follows some games of one size. The arrays are by game, and tell of its last guess.

    They have its risk, that of the safest cell, and whether those are `exact` or only estimates.
    """

    def __init__(self, spec: Spec, games: int) -> None:
        self._spec = spec
        self._held: CellJudge | None = None
        core = self._core = MoveWeigher(games, grid_of(spec.topology), spec.mines)
        self._guessed: Indices = np.empty(games, np.int64)
        self._verdicts = np.asarray(core.verdicts)
        self.risks: Probabilities = np.asarray(core.risks)
        self.least: Probabilities = np.asarray(core.least)
        self.exact: Mask = np.asarray(core.exact).view(np.bool_)

    @contextmanager
    def holding_an_engine(self) -> Iterator[None]:
        """Saves borrowing one for each move. Other work on this thread must then make its own."""
        with Engine.borrow(self._spec.topology) as engine:
            try:
                self._held = _judge_in(engine)
                yield
            finally:
                self._held = None

    def judge(self, clues: Numbers, games: Indices, places: Indices) -> Indices:
        """Gives those of the games in which the move is not proven safe. `clues` has all games.

        The next call overwrites the result.
        """
        guessed = self._guessed
        if self._held:
            return guessed[: self._core.weigh(self._held, clues, games, places, guessed)]
        with Engine.borrow(self._spec.topology) as engine:
            return guessed[: self._core.weigh(_judge_in(engine), clues, games, places, guessed)]

    def verdict(self, game: int) -> Verdict:
        """On the game's last guess, or "safe" if it has made none."""
        return cast(Verdict, VERDICTS[self._verdicts[game]])

    def last_guesses(self, games: Indices) -> Guesses:
        """A copy of what is known of the last guess in each of these games."""
        return Guesses(
            games.copy(),
            self._verdicts[games],
            self.risks[games],
            self.least[games],
            self.exact[games],
        )
