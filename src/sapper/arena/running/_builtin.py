"""Built-in players in the arena. Their games run inside the core."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sapper._bridge import Engine, PlayerFile, cells_by_method, play_games
from sapper._core import SearchSettings
from sapper.arena.reports import Loss, Outcome, Scores, course_points
from sapper.arena.running._audit import Audit, note_missed
from sapper.arena.running._chunks import Worker
from sapper.arena.running._logic import Logic
from sapper.arena.running._series import Chunk, Dealt
from sapper.board import Board
from sapper.game import Game
from sapper.solver import UNPROVEN, safe_start, solved_by


@dataclass(frozen=True)
class BuiltIn:
    """To be `audited` it plays each game again, move by move, which is many times slower."""

    name: str
    audited: bool
    file: PlayerFile | None = None  # If so, `name` is its path.

    @property
    def settings(self) -> SearchSettings | None:
        return self.file.settings if self.file else None

    @property
    def inputs(self) -> tuple[Path, ...]:
        return (Path(self.name),) if self.settings else ()

    @property
    def identity(self) -> str:
        if self.file is None:
            return self.name
        return f"settings {self.file.checksum_in_0_2():08x}/{self.file.settings.checksum():08x}"

    @property
    def parts(self) -> list[str]:
        return [f"the player {self.file.like if self.file else self.name}"]

    @property
    def logic(self) -> Logic:
        if self.settings or self.name in ("safest", "strong", "best"):
            return "complete"
        return "solved apart" if self.audited or self.name == "tank" else "skipped"

    def games_a_chunk(self, remote: bool) -> None:
        return None

    def close(self) -> None:
        pass

    def play(self, chunk: Chunk, keep_losses: bool, worker: Worker) -> Scores:
        scores = Scores(len(chunk.games))
        if isinstance(chunk, Dealt):
            self._play_dealt(chunk, scores)
        else:
            for place, board in enumerate(chunk.boards()):
                self._play_board(board, scores, place)
        if self.audited:
            for place, board in enumerate(chunk.boards()):
                loss = self._audit(board, scores, place)
                if loss and keep_losses:
                    scores.losses[place] = loss
        return scores

    def _play_dealt(self, chunk: Dealt, scores: Scores) -> None:
        batch = play_games(
            chunk.recipe, self.settings or self.name, chunk.start, chunk.seed, chunk.games
        )
        scores.games["outcome"] = np.where(batch.won, Outcome.win.value, Outcome.mine.value)
        scores.games["points"] = batch.won * course_points(chunk.spec)
        scores.games["guesses"] = batch.guesses
        scores.games["trace"] = batch.traces
        scores.decided.update(batch.decided)

    def _play_board(self, board: Board, scores: Scores, place: int) -> None:
        game = scores.games[place]
        with Engine.borrow(board.topology) as engine:
            referee = engine.referee(self.settings or self.name)
            engine.field.lay(board.mines.reshape(-1).view(np.uint8))
            won = referee.play_game(engine.grid.cell(*safe_start(board)), True)
            game["outcome"] = Outcome.win if won else Outcome.mine
            game["points"] = won * course_points(board.spec)
            game["guesses"] = referee.guesses
            game["trace"] = referee.trace
            scores.decided.update(cells_by_method(engine.known.decided_by))

    def _audit(self, board: Board, scores: Scores, place: int) -> Loss | None:
        audit, game = Audit(board.spec), Game.from_board(board)
        moves = solved_by(board, self.name, safe_start(board), self.settings).moves
        for move in moves:
            if move.method in UNPROVEN:
                place_of_move = np.array([move.cell[0] * board.width + move.cell[1]], np.int64)
                audit.judge_one(game.position.clues[None], place_of_move)
            game.open(move.cell)
        audit.record(scores.games[place : place + 1])
        if scores.games["avoidable_losses"][place]:
            note_missed(scores, game.position)
        if not game.exploded:
            return None
        cells = tuple(move.cell for move in moves)
        return Loss(game.position, game.exploded, audit.last_risk(), board, cells)
