"""Making boards and measuring them: dealing, packs, samples, ratings, 3BV and clicks."""

from sapper.boards._dealing import (
    DEALING_METHODS,
    DIFFICULTIES,
    GENERATORS,
    Range,
    Recipe,
    generate,
    generator_name,
    seed_or_new,
)
from sapper.boards._measures import Measures, fewest_clicks, measure
from sapper.boards._moving_mines import GUESSING_RULES, RULE_BY_NAME, GuessingRule, MovingMines
from sapper.boards._packs import generate_many
from sapper.boards._puzzle_rating import PuzzleGrade
from sapper.boards._puzzles import Puzzle, puzzle, puzzle_many
from sapper.boards._rating import Grade, grade
from sapper.boards._sampling import check_fit, sample

__all__ = [
    "DEALING_METHODS",
    "DIFFICULTIES",
    "GENERATORS",
    "GUESSING_RULES",
    "RULE_BY_NAME",
    "Grade",
    "GuessingRule",
    "Measures",
    "MovingMines",
    "Puzzle",
    "PuzzleGrade",
    "Range",
    "Recipe",
    "check_fit",
    "fewest_clicks",
    "generate",
    "generate_many",
    "generator_name",
    "grade",
    "measure",
    "puzzle",
    "puzzle_many",
    "sample",
    "seed_or_new",
]
