"""Games of a policy that is asked about many positions at once."""

import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager
from functools import lru_cache
from threading import Event

import numpy as np
from numpy.typing import NDArray

from sapper._base import COVERED, Cell, require_memory, watcher
from sapper._bridge import Games, Indices, Recipe
from sapper.arena.bots import Ask, Question, legal_move
from sapper.arena.reports import Forfeit, Loss, Outcome, Scores, course_points
from sapper.arena.running._audit import Audit
from sapper.arena.running._limits import Limits
from sapper.arena.running._refereed import OUTCOMES, traced
from sapper.arena.running._series import Chunk, Dealt
from sapper.board import Board
from sapper.position import Position
from sapper.spec import Spec

Seat = Callable[[], AbstractContextManager[Ask]]


def play_batched(
    chunk: Chunk, seat: Seat, batch: int, limits: Limits, keep_losses: bool, stop: Event
) -> Scores:
    scores = Scores(len(chunk.games))
    starts = list(chunk.starts())
    for places, games in _by_size(chunk):
        table = _Table(games, [starts[place] for place in places], seat, limits, keep_losses)
        table.play(batch, stop)
        scores.games[places] = table.scores.games
        scores.problems |= {places[game]: text for game, text in table.scores.problems.items()}
        scores.losses |= {places[game]: loss for game, loss in table.scores.losses.items()}
    return scores


def _by_size(chunk: Chunk) -> Iterator[tuple[list[int], Games]]:
    """The places in the chunk of the boards of each size, and their games."""
    if isinstance(chunk, Dealt):
        games = Games(chunk.recipe, len(chunk.games))
        games.seeds[:], games.numbers[:] = (
            chunk.seed,
            np.arange(chunk.games.start, chunk.games.stop),
        )
        yield list(range(len(chunk.games))), games
        return
    boards: dict[Spec, dict[int, Board]] = {}
    for place, board in enumerate(chunk.boards()):
        boards.setdefault(board.spec, {})[place] = board
    for spec, alike in boards.items():
        games = Games(Recipe(spec, "classic"), len(alike))
        for game, board in enumerate(alike.values()):
            games.lay(game, board)
        yield list(alike), games


class _Table:
    """Games of one size. As one ends, the next takes its place in the batch."""

    def __init__(
        self, games: Games, starts: list[Cell], seat: Seat, limits: Limits, keep_losses: bool
    ) -> None:
        count, self._spec = len(starts), games.recipe.spec
        self._games, self._seat, self._limits = games, seat, limits
        self.scores = Scores(count)
        self._audit = Audit(self._spec, count)
        self._playing = np.ones(count, np.bool_)
        self._seconds = np.zeros(count)
        self._traces = np.zeros(count, np.uint32)
        self._opened: list[list[Cell]] = [[] for _ in starts] if keep_losses else []
        self._first = True
        games.meter.begin(watcher())
        self._open(np.arange(count, dtype=np.int64), self._places(np.array(starts, np.int64)))

    def play(self, batch: int, stop: Event) -> None:
        at_once = min(batch, len(self._playing))
        require_memory(self._spec.width, self._spec.height, 12 * at_once)  # For their risks.
        while len(games := self._playing.nonzero()[0][:batch].astype(np.int64)):
            if stop.is_set():
                raise CancelledError
            self._move(games)
        self._score()

    def _move(self, games: Indices) -> None:
        try:
            cells = self._ask(games)
        except Forfeit as forfeit:
            if forfeit.outcome is Outcome.crash and len(games) > 1:
                for alone in games[:, None]:  # Only the positions that cause it lose their games.
                    self._move(alone)
            else:
                for game in games.tolist():
                    self._forfeit(game, forfeit)
            return
        for game in games[self._seconds[games] > self._limits.game].tolist():
            self._forfeit(game, self._limits.game_too_long())
        clues, (rows, columns) = self._games.clues, cells.view(np.uint64).T  # A negative is huge.
        on_board = (rows < self._spec.height) & (columns < self._spec.width)
        places = self._places(cells) * on_board
        covered = clues.reshape(len(clues), -1)[games, places] == COVERED
        for index in (~(on_board & covered)).nonzero()[0].tolist():
            try:
                legal_move(cells[index].tolist(), clues[games[index]])
            except Forfeit as forfeit:
                self._forfeit(int(games[index]), forfeit)
        going_on = self._playing[games]
        games, places = games[going_on], places[going_on]
        self._audit.judge(clues, games, places)
        self._open(games, places)

    def _ask(self, games: Indices) -> NDArray[np.int64]:
        """The games of a call share its time equally."""
        question = Question("moves", self._games.clues[games], self._spec.mines, self._first)
        self._first = False
        with self._seat() as ask:
            cells, seconds = self._limits.ask(ask, question, self._limits.game * len(games))
        self._seconds[games] += seconds / len(games)
        return np.asarray(cells, np.int64)

    def _places(self, cells: NDArray[np.int64]) -> Indices:
        return cells[:, 0] * self._spec.width + cells[:, 1]

    def _open(self, games: Indices, places: Indices) -> None:
        self._games.open(games, places)
        self._playing[games] = self._games.outcomes[games] == 0
        texts = _traced_places(self._spec.width, self._spec.height)[places].tolist()
        self._traces[games] = list(map(zlib.crc32, texts, self._traces[games].tolist()))
        if self._opened:
            for game, place in zip(games.tolist(), places.tolist(), strict=True):
                self._opened[game].append(divmod(place, self._spec.width))

    def _forfeit(self, game: int, forfeit: Forfeit) -> None:
        self._playing[game] = False
        self.scores.games["outcome"][game] = forfeit.outcome
        self.scores.problems[game] = str(forfeit)

    def _score(self) -> None:
        games, rows = self._games, self.scores.games
        for ending, outcome in OUTCOMES.items():
            rows["outcome"][games.outcomes == ending] = outcome
        won = rows["outcome"] == Outcome.win
        rows["points"] = won * course_points(self._spec)
        rows["guesses"], rows["trace"] = self._audit.guesses, self._traces
        self._audit.record(rows)
        for game in np.flatnonzero(~won).tolist() if self._opened else ():
            position = Position(games.clues[game], self._spec.mines)
            cell, opened = games.exploded(game), tuple(self._opened[game])
            risk = self._audit.last_risk(game) if cell else None
            self.scores.losses[game] = Loss(position, cell, risk, Board(games.mines[game]), opened)


@lru_cache(maxsize=4)
def _traced_places(width: int, height: int) -> NDArray[np.object_]:
    return np.array([traced(divmod(place, width)) for place in range(width * height)], object)
