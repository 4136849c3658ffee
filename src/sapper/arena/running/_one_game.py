"""A single game of an outside bot, to be watched or explained."""

from contextlib import closing
from threading import Event

from sapper._base import Cell
from sapper._bridge import Indices
from sapper.arena.reports import BotSolution, Outcome
from sapper.arena.running._chunks import Worker
from sapper.arena.running._outside import Outsider
from sapper.arena.running._referee import Referee, Terms
from sapper.arena.running._sizes import games_on
from sapper.board import Board
from sapper.solver import Move


def play_one(bot: Outsider, board: Board, start: Cell, seed: int) -> BotSolution:
    worker = Worker(0, Event())
    with closing(bot), bot.seated(worker) as seat:
        referee = _NotingReferee(board, start, bot.terms)
        referee.play(seat, seed, [0], worker.stop)
    scores = referee.scores(keep_losses=False)
    ending = referee.position(0), Outcome(scores.games["outcome"][0]), scores.problems.get(0)
    return BotSolution(board, bot.name, bot.terms.is_agent, referee.moves, *ending)


class _NotingReferee(Referee):
    """Also keeps the `moves` of its one game, each with its verdict."""

    def __init__(self, board: Board, start: Cell, terms: Terms) -> None:
        super().__init__(games_on([board]), [start], terms)
        self.moves = [Move(start, "start", 0.0)]

    def _judge(self, games: Indices, places: Indices) -> None:
        if len(places):
            self.moves.append(self._audit.judge_one(self._shown, places))
