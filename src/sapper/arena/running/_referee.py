"""The referee of every outside bot. A bot that takes one position at a time has a batch of one.

It asks for moves, keeps the time, refuses illegal moves and scores the games. It knows nothing of
how a bot is reached: that is the job of a `Seat`.
"""

import hashlib
import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import nullcontext
from functools import lru_cache
from itertools import islice
from threading import Event
from typing import NamedTuple

import numpy as np

from sapper._base import COVERED, Cell, require_memory, watcher
from sapper._bridge import Games, Indices
from sapper.arena.bots import Answer, Question, Seat, checked_cell
from sapper.arena.reports import Forfeit, Loss, Outcome, Scores, course_points
from sapper.arena.running._audit import Audit, note_missed
from sapper.arena.running._limits import Limits
from sapper.board import Board
from sapper.position import Position
from sapper.topology import require_plain

_WON, _LOST = 1, -1  # As in `Games.outcomes`.


class Terms(NamedTuple):
    """How a bot plays. With a `batch` it is asked about up to so many positions at once.

    A course agent has no batch. It sees only the cells that it opens, since in the course's shell
    a zero opens no others, and it is asked once more after its last safe cell.
    """

    limits: Limits
    batch: int | None
    is_agent: bool


class Referee:
    """Plays some games of one size, in order. As one ends, the next takes its place in the batch.

    The work for each move is plain Python on lists, since NumPy is slow on a batch of one.
    A place is `row * width + column`.
    """

    def __init__(self, games: Games, starts: Sequence[Cell], terms: Terms) -> None:
        count, spec = len(starts), games.recipe.spec
        if terms.is_agent:
            require_plain(spec.topology, "a course agent")
        require_memory(spec.width, spec.height, 12 * min(terms.batch or 1, count))  # For risks.
        self._games, self._spec, self._terms = games, spec, terms
        self._audit = Audit(spec, count)
        self._shown = games.clues.copy() if terms.is_agent else games.clues
        self._shown_flat = self._shown.reshape(-1).data
        self._endings = (games.outcomes.copy() if terms.is_agent else games.outcomes).data
        self._seconds_left = [terms.limits.game] * count
        places = [row * spec.width + column for row, column in starts]
        self._opened = [[place] for place in places]
        self._forfeits: dict[int, Forfeit] = {}
        self._last_stream: int | None = None
        games.meter.begin(watcher())
        self._open(np.arange(count, dtype=np.int64), np.array(places, np.int64))

    def play(self, seat: Seat, seed: int, streams: Sequence[int], stop: Event) -> None:
        """Game i has the seed's random stream `streams[i]`, which games in a row may share."""
        self._seat, self._seed, self._streams = seat, seed, streams
        batch = self._terms.batch or 1
        waiting = self._waiting()
        playing: list[int] = []
        # A bot on this thread may want the engine for itself.
        with self._audit.holding_an_engine() if seat.is_apart else nullcontext():
            while playing := [*playing, *islice(waiting, batch - len(playing))]:
                if stop.is_set():
                    raise CancelledError
                playing = self._move(playing)

    def scores(self, keep_losses: bool) -> Scores:
        scores = Scores(len(self._opened))
        rows = scores.games
        rows["outcome"] = np.where(
            np.asarray(self._endings) == _WON, Outcome.win.value, Outcome.mine.value
        )
        for game, forfeit in self._forfeits.items():
            rows["outcome"][game], scores.problems[game] = forfeit.outcome, str(forfeit)
        won = rows["outcome"] == Outcome.win.value
        rows["points"] = won * course_points(self._spec)
        text = _text_of_place(self._spec.width)
        rows["trace"] = [zlib.crc32(b"".join(map(text, opened))) for opened in self._opened]
        rows["guesses"] = self._audit.record(rows)
        for game in np.flatnonzero(rows["avoidable_losses"]).tolist():
            note_missed(scores, self.position(game))
        if keep_losses:
            scores.losses = {game: self._loss(game) for game in np.flatnonzero(~won).tolist()}
        return scores

    def position(self, game: int) -> Position:
        """What the bot sees."""
        spec = self._spec
        return Position._adopt(self._shown[game].copy(), spec.mines, topology=spec.topology)

    def _waiting(self) -> Iterator[int]:
        """The games that the first click has not won."""
        for game, ending in enumerate(self._endings):
            if not ending:
                yield game
            elif self._terms.is_agent:
                self._ask_to_finish(game)

    def _move(self, games: list[int]) -> list[int]:
        """Makes a move in each of these games, and returns those that go on."""
        try:
            cells = self._ask("moves" if self._terms.batch else "move", games)
        except Forfeit as forfeit:
            if forfeit.outcome is Outcome.crash and len(games) > 1:
                # Only the positions that cause it lose their games.
                return [game for alone in games for game in self._move([alone])]
            self._forfeits |= dict.fromkeys(games, forfeit)
            return []
        moved, places = self._legal(games, cells)
        arrays = np.array(moved, np.int64), np.array(places, np.int64)
        self._judge(*arrays)
        self._open(*arrays)
        endings = self._endings
        if self._terms.is_agent and moved and endings[moved[0]] == _WON:
            self._ask_to_finish(moved[0])
        return [game for game in moved if not endings[game]]

    def _legal(self, games: list[int], cells: Answer) -> tuple[list[int], list[int]]:
        """Notes the moves that stand, and returns their games and places. The others forfeit."""
        width, height = self._spec.width, self._spec.height
        size = width * height
        shown, left, opened = self._shown_flat, self._seconds_left, self._opened
        moved, places = [], []
        for game, (row, column) in zip(games, cells, strict=True):
            place = row * width + column
            if left[game] < 0.0:
                self._forfeits[game] = self._terms.limits.game_too_long()
            elif (
                0 <= row < height and 0 <= column < width and shown[game * size + place] == COVERED
            ):
                opened[game].append(place)
                moved.append(game)
                places.append(place)
            else:
                self._forfeits[game] = self._illegal((row, column))
        return moved, places

    def _ask(self, kind: str, games: list[int]) -> Answer:
        """The games of a question share its time equally."""
        limits, left = self._terms.limits, self._seconds_left
        stream = self._streams[games[0]]
        seed = None if stream == self._last_stream else _seed_for_bot(self._seed, stream)
        self._last_stream = stream
        spec = self._spec
        question = Question(kind, self._shown.take(games, 0), spec.mines, seed, spec.topology)
        self._seat.prepare(question)
        if limits.game == math.inf:
            return limits.ask(self._seat, question, math.inf)[0]
        most = len(games) * max(left[game] for game in games)
        answer, seconds = limits.ask(self._seat, question, most)
        for game in games:
            left[game] -= seconds / len(games)
        return answer

    def _illegal(self, cell: Cell) -> Forfeit:
        try:
            checked_cell(cell, self._spec.topology)
        except Forfeit as forfeit:
            return forfeit
        return Forfeit(Outcome.illegal, f"the move {cell} is already open")

    def _judge(self, games: Indices, places: Indices) -> None:
        self._audit.judge(self._shown, games, places)

    def _open(self, games: Indices, places: Indices) -> None:
        self._games.open(games, places)
        if self._terms.is_agent:
            for game in games.tolist():
                self._show_last_cell(game)

    def _show_last_cell(self, game: int) -> None:
        """An agent's game ends by what it has opened itself, whatever zeros would have opened."""
        opened = self._opened[game]
        size = self._spec.cells
        cell = game * size + opened[-1]
        number = self._shown_flat[cell] = self._games.clues.item(cell)
        if number == COVERED:
            self._endings[game] = _LOST
        elif len(opened) == size - self._spec.mines:
            self._endings[game] = _WON

    def _ask_to_finish(self, game: int) -> None:
        try:
            self._ask("finish", [game])
        except Forfeit as forfeit:
            when = "after the last safe cell, when the course's shell asks again"
            self._forfeits[game] = Forfeit(forfeit.outcome, f"{when}: {forfeit}")

    def _loss(self, game: int) -> Loss:
        cells = tuple(divmod(place, self._spec.width) for place in self._opened[game])
        board = Board(self._games.mines[game], cells[0], self._spec.topology)
        on_mine = self._endings[game] == _LOST
        cell, risk = (cells[-1], self._audit.last_risk(game)) if on_mine else (None, None)
        return Loss(self.position(game), cell, risk, board, cells, self._terms.is_agent)


def _seed_for_bot(seed: int, stream: int) -> int:
    """It gives away nothing of the run's seed, which deals the boards."""
    return int.from_bytes(hashlib.blake2s(f"{seed} {stream}".encode(), digest_size=4).digest())


@lru_cache(maxsize=4)
def _text_of_place(width: int) -> Callable[[int], bytes]:
    """Writes a move as it goes into the checksum of a game."""
    return lru_cache(maxsize=10_000)(lambda place: b"%d,%d " % divmod(place, width))
