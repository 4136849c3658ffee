"""A single game of an outside bot, to be watched or explained."""

from contextlib import closing
from threading import Event

from sapper._base import Cell
from sapper.arena.reports import BotSolution
from sapper.arena.running._chunks import Worker
from sapper.arena.running._outside import Outsider, seed_of_game
from sapper.arena.running._refereed import RefereedGame
from sapper.board import Board


def play_one(bot: Outsider, board: Board, start: Cell, seed: int) -> BotSolution:
    game, worker = RefereedGame(board, start, bot.is_agent, bot.limits), Worker(0, Event())
    with closing(bot), bot.seated(seed_of_game(seed, 0), worker) as ask:
        outcome = game.play(ask, worker.stop)
    ending = game.position, outcome, game.problem
    return BotSolution(board, bot.name, bot.is_agent, game.moves, *ending)
