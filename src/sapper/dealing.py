"""Dealing boards."""

from sapper._base import Cell
from sapper._bridge import DEALING_METHODS, DIFFICULTIES, Recipe, generator_name, seed_or_new
from sapper._core import GENERATORS
from sapper.board import Board
from sapper.spec import Spec

__all__ = [
    "DEALING_METHODS",
    "DIFFICULTIES",
    "GENERATORS",
    "Recipe",
    "generate",
    "generator_name",
    "seed_or_new",
]


def generate(
    spec: Spec | str,
    generator: str | None = None,
    start: Cell | None = None,
    seed: int | None = None,
    *,
    method: str = "auto",
    difficulty: str | None = None,
) -> Board:
    """Deals a board on which `start` is safe.

    - `classic`: the mines are uniform over the other cells. The default start is a corner.
    - `opening`: the start shows 0. The default start is the centre.
    - `no-guess`: an opening, from which logic alone clears the board.

    The default is `classic`, or `no-guess` if a difficulty or a method is given.

    A no-guess board can be asked for by `difficulty`: "easy", "medium" or "hard", as in `grade`.
    Its `method` is "rejection", which is exactly uniform; "repair", which is quick at any size and
    density; or "auto", for rejection wherever that is quick.

    Raises `InvalidSpec` if the mines do not fit, and `BudgetExceeded` if no board is found.
    """
    recipe = Recipe.checked(spec, generator, method, difficulty)
    start = recipe.check_start(recipe.default_start() if start is None else start)
    return recipe.deal(start, seed_or_new(seed))
