from ._dealing import (
    DEALING_METHODS,
    DIFFICULTIES,
    GENERATORS,
    Range,
    Recipe,
    generate,
    generator_name,
    seed_or_new,
)
from ._measures import Measures, fewest_clicks, measure
from ._moving_mines import GUESSING_RULES, RULE_BY_NAME, GuessingRule, MovingMines
from ._packs import deal_pack, generate_many
from ._puzzle_rating import PuzzleGrade, simplest_cells
from ._puzzles import Puzzle, puzzle, puzzle_many
from ._rating import Grade, grade, grade_and_numbers, grade_without_steps
from ._sampling import check_fit, sample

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
    "deal_pack",
    "fewest_clicks",
    "generate",
    "generate_many",
    "generator_name",
    "grade",
    "grade_and_numbers",
    "grade_without_steps",
    "measure",
    "puzzle",
    "puzzle_many",
    "sample",
    "seed_or_new",
    "simplest_cells",
]
