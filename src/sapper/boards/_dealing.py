"""Dealing boards."""

from sapper._base import Cell, whole_number
from sapper._bridge import (
    DEALING_METHODS,
    DIFFICULTIES,
    Range,
    Recipe,
    generator_name,
    random_start,
    seed_or_new,
)
from sapper._core import GENERATORS
from sapper.board import Board
from sapper.spec import Spec

__all__ = [
    "DEALING_METHODS",
    "DIFFICULTIES",
    "GENERATORS",
    "Range",
    "Recipe",
    "generate",
    "generator_name",
    "seed_or_new",
]


def generate(
    spec: Spec | str,
    generator: str | None = None,
    start: Cell | str | None = None,
    seed: int | None = None,
    *,
    method: str = "auto",
    difficulty: str | None = None,
    rating: int | Range | None = None,
    bbbv: int | Range | None = None,
    index: int = 0,
) -> Board:
    """Deals a board on which `start` is safe.

    - `classic`: the mines are uniform over the other cells. The default start is a corner.
    - `opening`: the start shows 0. The default start is the centre.
    - `no-guess`: an opening, from which logic alone clears the board.

    The default is `classic`, or `no-guess` if a difficulty, a rating or a method is given.
    `start` may be "random". `index` picks that board of the pack that the seed deals.

    Any board can be asked for by its 3BV, and a no-guess one by its `rating` or `difficulty`, as
    in `grade`. `bbbv` and `rating` are each one number, or a (least, most) pair.
    Its `method` is "rejection", which is exactly uniform; "repair", which is quick at any size and
    density; or "auto", for rejection wherever that is quick.

    Raises `InvalidSpec` if the mines do not fit, and `BudgetExceeded` if no board is found.
    """
    recipe = Recipe.checked(spec, generator, method, difficulty, rating, bbbv)
    fixed, seed = recipe.checked_start(start), seed_or_new(seed)
    index = whole_number(index, "the index")
    return recipe.deal(fixed or random_start(recipe, seed, index), seed, index)
