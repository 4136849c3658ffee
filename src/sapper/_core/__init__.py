"""The compiled engine. Private: see docs/architecture.md."""

from sapper._core import _build_check  # noqa: F401
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.count.logic import COMPLETE, Logic
from sapper._core.deal.batch import play_batch
from sapper._core.deal.dealer import GENERATORS, Dealer
from sapper._core.deal.grader import KINDS, count_steps, fewest_clicks
from sapper._core.deal.repair import Repairer
from sapper._core.deal.source import Source
from sapper._core.deduce.knowledge import METHODS, Knowledge
from sapper._core.game.minefield import Minefield
from sapper._core.game.onlooker import Onlooker
from sapper._core.game.player import Player
from sapper._core.game.referee import Referee
from sapper._core.learn.playout import Playout
from sapper._core.search.strategist import BASES, Strategist
from sapper._core.search.style import Style

__all__ = [
    "BASES",
    "COMPLETE",
    "GENERATORS",
    "KINDS",
    "METHODS",
    "Dealer",
    "Grid",
    "Knowledge",
    "Logic",
    "Meter",
    "Minefield",
    "Onlooker",
    "Player",
    "Playout",
    "Referee",
    "Repairer",
    "Source",
    "Strategist",
    "Style",
    "count_steps",
    "fewest_clicks",
    "play_batch",
]
