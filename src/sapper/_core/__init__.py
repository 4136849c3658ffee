"""The compiled engine. Private: see docs/architecture.md."""

from sapper._core import _build_check  # noqa: F401
from sapper._core.base.grid import Grid
from sapper._core.base.meter import Meter
from sapper._core.base.rng import Rng
from sapper._core.clicks.annealer import Annealer
from sapper._core.clicks.units import Units
from sapper._core.clicks.zini import Zini
from sapper._core.count.logic import COMPLETE, Logic
from sapper._core.count.many import MoveWeigher, count_many
from sapper._core.count.sampler import Sampler
from sapper._core.count.verdicts import VERDICTS, CellJudge
from sapper._core.deal.batch import play_batch
from sapper._core.deal.board_source import BoardSource
from sapper._core.deal.dealer import GENERATORS, Dealer
from sapper._core.deal.grader import STEP_KINDS, count_bbbv, count_steps
from sapper._core.deal.planter import Planter
from sapper._core.deal.rater import RATING_SCORES, Rater
from sapper._core.deal.repair import Repairer
from sapper._core.deal.wish import Wish
from sapper._core.deduce.knowledge import METHODS, Knowledge
from sapper._core.game.minefield import Minefield
from sapper._core.game.onlooker import Onlooker
from sapper._core.game.plain_player import PlainPlayer
from sapper._core.game.records import (
    Choice,
    EnclosedGuess,
    FiftyFiftyGuess,
    Grounds,
    SearchedGuess,
    WeighedGuess,
)
from sapper._core.game.referee import Referee
from sapper._core.learn.episodes import EpisodeStepper
from sapper._core.learn.game_batch import GameBatch
from sapper._core.learn.playout import Playout
from sapper._core.puzzle.certainty import Certainty
from sapper._core.puzzle.puzzle_maker import PuzzleMaker
from sapper._core.puzzle.puzzle_rater import PuzzleRater
from sapper._core.search.features import network_inputs
from sapper._core.search.lookahead_player import LookaheadPlayer
from sapper._core.search.network import UNITS_A_BLOCK, part_shapes
from sapper._core.search.settings import SearchSettings

__all__ = [
    "COMPLETE",
    "GENERATORS",
    "METHODS",
    "RATING_SCORES",
    "STEP_KINDS",
    "UNITS_A_BLOCK",
    "VERDICTS",
    "Annealer",
    "BoardSource",
    "CellJudge",
    "Certainty",
    "Choice",
    "Dealer",
    "EnclosedGuess",
    "EpisodeStepper",
    "FiftyFiftyGuess",
    "GameBatch",
    "Grid",
    "Grounds",
    "Knowledge",
    "Logic",
    "LookaheadPlayer",
    "Meter",
    "Minefield",
    "MoveWeigher",
    "Onlooker",
    "PlainPlayer",
    "Planter",
    "Playout",
    "PuzzleMaker",
    "PuzzleRater",
    "Rater",
    "Referee",
    "Repairer",
    "Rng",
    "Sampler",
    "SearchSettings",
    "SearchedGuess",
    "Units",
    "WeighedGuess",
    "Wish",
    "Zini",
    "count_bbbv",
    "count_many",
    "count_steps",
    "network_inputs",
    "part_shapes",
    "play_batch",
]
