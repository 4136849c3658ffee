"""Sapper: a Minesweeper engine that deals, solves, explains and measures."""

from importlib import import_module
from typing import TYPE_CHECKING

from sapper._base import VERSION, watched
from sapper._stored_paths import register_stored_paths
from sapper.action import Action
from sapper.board import Board
from sapper.boards import (
    DIFFICULTIES,
    GENERATORS,
    GUESSING_RULES,
    Grade,
    Measures,
    Puzzle,
    PuzzleGrade,
    fewest_clicks,
    generate,
    generate_many,
    grade,
    measure,
    puzzle,
    puzzle_many,
    sample,
)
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
from sapper.position import Position
from sapper.replay import Replay, Statistics
from sapper.solver import (
    PLAYERS,
    Advice,
    Analysis,
    Candidate,
    Deduction,
    Move,
    RankedMove,
    Solution,
    WinChance,
    analyze,
    best_move,
    deduce,
    first_click,
    probabilities,
    rank_moves,
    solve,
    think,
    win_chance,
)
from sapper.spec import Spec
from sapper.topology import TOPOLOGIES, Topology

# These take as long to load as all the rest, so each is loaded when it is first used.
_LATE = {
    "arena": ("Comparison", "Report", "bench", "compare"),
    "coach": (
        *("Claim", "Frame", "Group", "Hint", "Step", "Turn", "explain", "hint", "narrate"),
        *("PATTERNS", "Drill", "Pattern", "drill", "GameRecord"),
        *("Pause", "Review", "ReviewedMove", "Summary", "review", "summarize"),
    ),
    "formats": ("dumps", "load", "load_all", "load_replay", "loads"),
}

if TYPE_CHECKING:
    from sapper.arena import Comparison, Report, bench, compare
    from sapper.coach import (
        PATTERNS,
        Claim,
        Drill,
        Frame,
        GameRecord,
        Group,
        Hint,
        Pattern,
        Pause,
        Review,
        ReviewedMove,
        Step,
        Summary,
        Turn,
        drill,
        explain,
        hint,
        narrate,
        review,
        summarize,
    )
    from sapper.formats import dumps, load, load_all, load_replay, loads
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

register_stored_paths()

__all__ = [
    "DIFFICULTIES",
    "GENERATORS",
    "GUESSING_RULES",
    "PATTERNS",
    "PLAYERS",
    "TOPOLOGIES",
    "Action",
    "Advice",
    "Analysis",
    "Board",
    "BudgetExceeded",
    "Candidate",
    "Claim",
    "Comparison",
    "Deduction",
    "Drill",
    "FormatError",
    "Frame",
    "Game",
    "GameRecord",
    "Grade",
    "Group",
    "Hint",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidSpec",
    "Measures",
    "Move",
    "Pattern",
    "Pause",
    "Position",
    "Puzzle",
    "PuzzleGrade",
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
    "Topology",
    "Turn",
    "UncertainCell",
    "WinChance",
    "analyze",
    "bench",
    "best_move",
    "compare",
    "deduce",
    "drill",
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
    "puzzle",
    "puzzle_many",
    "rank_moves",
    "review",
    "sample",
    "solve",
    "summarize",
    "think",
    "watched",
    "win_chance",
]
