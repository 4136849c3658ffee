"""Sapper: a Minesweeper engine that deals, solves, explains and measures."""

from importlib import import_module
from typing import TYPE_CHECKING

from sapper._base import VERSION, watched
from sapper.action import Action
from sapper.advice import Advice, Candidate, best_move
from sapper.analysis import Analysis, analyze
from sapper.board import Board
from sapper.dealing import DIFFICULTIES, GENERATORS, generate
from sapper.deduction import Deduction, deduce
from sapper.errors import (
    BudgetExceeded,
    FormatError,
    IllegalMove,
    ImpossiblePosition,
    InvalidSpec,
    SapperError,
    UncertainCell,
)
from sapper.game import Game, Status
from sapper.grading import Grade, grade
from sapper.guessing import GUESSING_RULES
from sapper.labels import probabilities
from sapper.measuring import Measures, fewest_clicks, measure
from sapper.packs import generate_many
from sapper.players import PLAYERS
from sapper.position import Position
from sapper.ranking import RankedMove, rank_moves, think
from sapper.replay import Replay
from sapper.sampling import sample
from sapper.scoring import Statistics
from sapper.solving import Move, Solution, first_click, solve
from sapper.spec import Spec
from sapper.winning import WinChance, win_chance

# These take as long to load as all the rest, so each is loaded when it is first used.
_LATE = {
    "arena": ("Comparison", "Report", "bench", "compare"),
    "explanations": ("Group", "Hint", "Step", "Turn", "explain", "hint", "narrate"),
    "formats": ("dumps", "load", "load_all", "load_replay", "loads"),
    "reviewing": ("Pause", "Review", "ReviewedMove", "Summary", "review", "summarize"),
}

if TYPE_CHECKING:
    from sapper.arena import Comparison, Report, bench, compare
    from sapper.explanations import Group, Hint, Step, Turn, explain, hint, narrate
    from sapper.formats import dumps, load, load_all, load_replay, loads
    from sapper.reviewing import Pause, Review, ReviewedMove, Summary, review, summarize
else:

    def __getattr__(name: str) -> object:
        if name in _LATE:
            return import_module(f"sapper.{name}")
        for module, names in _LATE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"sapper.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'sapper' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, *_LATE})


__version__ = VERSION

__all__ = [
    "DIFFICULTIES",
    "GENERATORS",
    "GUESSING_RULES",
    "PLAYERS",
    "Action",
    "Advice",
    "Analysis",
    "Board",
    "BudgetExceeded",
    "Candidate",
    "Comparison",
    "Deduction",
    "FormatError",
    "Game",
    "Grade",
    "Group",
    "Hint",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidSpec",
    "Measures",
    "Move",
    "Pause",
    "Position",
    "RankedMove",
    "Replay",
    "Report",
    "Review",
    "ReviewedMove",
    "SapperError",
    "Solution",
    "Spec",
    "Statistics",
    "Status",
    "Step",
    "Summary",
    "Turn",
    "UncertainCell",
    "WinChance",
    "analyze",
    "bench",
    "best_move",
    "compare",
    "deduce",
    "dumps",
    "explain",
    "fewest_clicks",
    "first_click",
    "generate",
    "generate_many",
    "grade",
    "hint",
    "load",
    "load_all",
    "load_replay",
    "loads",
    "measure",
    "narrate",
    "probabilities",
    "rank_moves",
    "review",
    "sample",
    "solve",
    "summarize",
    "think",
    "watched",
    "win_chance",
]
