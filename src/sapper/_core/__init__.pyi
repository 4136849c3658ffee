from .base.grid import Grid
from .base.meter import Meter
from .base.rng import Rng
from .clicks.annealer import Annealer
from .clicks.units import Units
from .clicks.zini import Zini
from .count.logic import COMPLETE, Logic
from .count.many import MoveWeigher, count_many
from .count.rungs import add_rung
from .count.sampler import Sampler
from .count.verdicts import VERDICTS, CellJudge
from .deal.batch import play_batch
from .deal.board_source import BoardSource
from .deal.dealer import GENERATORS, Dealer
from .deal.grader import STEP_KINDS, count_bbbv, count_steps
from .deal.planter import Planter
from .deal.rater import RATING_SCORES, Rater
from .deal.repair import Repairer
from .deal.wish import Wish
from .deduce.knowledge import METHODS, Knowledge
from .game.minefield import Minefield
from .game.onlooker import Onlooker
from .game.plain_player import PlainPlayer
from .game.records import (
    Choice,
    EnclosedGuess,
    FiftyFiftyGuess,
    Grounds,
    SearchedGuess,
    WeighedGuess,
)
from .game.referee import Referee
from .learn.episodes import EpisodeStepper
from .learn.game_batch import GameBatch
from .learn.playout import Playout
from .prove.chooser import shortest_plan
from .prove.clues import Clues, Facts, Neighbours, Reason
from .prove.gatherer import Gatherer
from .puzzle.certainty import Certainty
from .puzzle.puzzle_maker import PuzzleMaker
from .puzzle.puzzle_rater import PuzzleRater
from .search.correction import correction_shapes
from .search.features import network_inputs
from .search.layer import UNITS_A_BLOCK
from .search.lookahead_player import LookaheadPlayer
from .search.network import part_shapes
from .search.score_terms import term_names
from .search.settings import SearchSettings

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
    "Clues",
    "Dealer",
    "EnclosedGuess",
    "EpisodeStepper",
    "Facts",
    "FiftyFiftyGuess",
    "GameBatch",
    "Gatherer",
    "Grid",
    "Grounds",
    "Knowledge",
    "Logic",
    "LookaheadPlayer",
    "Meter",
    "Minefield",
    "MoveWeigher",
    "Neighbours",
    "Onlooker",
    "PlainPlayer",
    "Planter",
    "Playout",
    "PuzzleMaker",
    "PuzzleRater",
    "Rater",
    "Reason",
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
    "add_rung",
    "correction_shapes",
    "count_bbbv",
    "count_many",
    "count_steps",
    "network_inputs",
    "part_shapes",
    "play_batch",
    "shortest_plan",
    "term_names",
]
