"""Puts together the parts of the core that deal a recipe's boards, and sets their budgets."""

from typing import TYPE_CHECKING

from sapper._base import require_memory
from sapper._bridge.engine import PLAYER_BUDGET, Engine
from sapper._bridge.ratings import RATINGS, band_of, rater_of, scores_of
from sapper._bridge.rejection import LOGIC, NEEDED, rejection_is_quick
from sapper._core import (
    COMPLETE,
    BoardSource,
    Dealer,
    Knowledge,
    Logic,
    PlainPlayer,
    Planter,
    Referee,
    Repairer,
    Wish,
)
from sapper.spec import Spec

if TYPE_CHECKING:
    from sapper._bridge.recipe import Recipe

# The hard places that are planted for each least rating.
_PLACES = {7: 1, 8: 2, 9: 3, 10: 5}

# Each method gives up once it has been over this many cells: a few seconds.
_REJECTION_CELLS = 100_000_000
_RATED_REJECTION_CELLS = 20_000_000
_LUCKY_CELLS = 1_000_000
_REPAIR_CELLS = 15_000_000
_PLANTING_CELLS = 12_000_000
_MOVING_CELLS = 10_000_000
_FEWEST_PASSES = 48
# Before it steers, "auto" tries so much rejection.
_GLANCE_CELLS = 30_000
_PATIENCE = 400
# Among few mines a move seldom matters, and a new draft with some gathered does more.
_SPARSE_PATIENCE = 4
_DEALS_A_PLACE = 300
_SETBACKS = 24


def new_source(recipe: "Recipe", engine: Engine) -> BoardSource:
    spec, ratings = recipe.spec, recipe.ratings
    no_guess = recipe.generator == "no-guess"
    require_memory(spec.width, spec.height, (24 if ratings else 16) if no_guess else 2)
    dealer = Dealer(engine.grid, spec.mines, engine.meter)
    checking, needed = _checking(recipe)
    checker = _referee(engine, checking) if no_guess else None
    # Only the total tells of the parts that play cannot reach, so only luck deals such a board.
    in_parts = no_guess and not engine.grid.is_connected()
    repairs = no_guess and recipe.method != "rejection" and not in_parts
    repairer = _repairer(recipe, engine, dealer) if repairs else None
    source = BoardSource(dealer, recipe.generator, checker, needed, repairer)
    source.max_attempts = _times(spec, _LUCKY_CELLS) if in_parts else _attempts(recipe)
    if ratings or recipe.bbbv:
        source.wish = _wish(recipe, engine, dealer)
    if repairs and ratings and ratings[0] in _PLACES and _suits_planting(spec):
        logic = Logic(Knowledge(engine.grid, engine.meter), COMPLETE, PLAYER_BUDGET)
        places = _PLACES[ratings[0]]
        source.planter = Planter(dealer, rater_of(engine), logic, places, _DEALS_A_PLACE, _SETBACKS)
        source.planter.max_trials = _times(spec, _PLANTING_CELLS)
    return source


def _checking(recipe: "Recipe") -> tuple[tuple[str, ...], str]:
    """The logic that must clear the board, and the method that it must have used."""
    if recipe.ratings:
        return COMPLETE, "count" if band_of(recipe.ratings[0]) == "hard" else "start"
    return LOGIC[recipe.difficulty], NEEDED[recipe.difficulty]


def _referee(engine: Engine, methods: tuple[str, ...]) -> Referee:
    return Referee(engine.field, PlainPlayer(engine.logic(methods)))


def _repairer(recipe: "Recipe", engine: Engine, dealer: Dealer) -> Repairer:
    # The lowest rating of a band is best approached from the band below.
    band = band_of(recipe.ratings[1] - 1) if recipe.ratings else recipe.difficulty
    repairer = Repairer(dealer, _referee(engine, LOGIC[band]), by_groups=band == "hard")
    repairer.max_passes = _times(recipe.spec, _REPAIR_CELLS, _FEWEST_PASSES)
    return repairer


def _wish(recipe: "Recipe", engine: Engine, dealer: Dealer) -> Wish:
    rater = rater_of(engine) if recipe.generator == "no-guess" else None
    scores = scores_of(recipe.ratings or RATINGS)
    bbbv = recipe.bbbv or (1, recipe.spec.cells)
    if recipe.rating and recipe.rating[0] == 1:  # With a 3BV of 1, the first click would win.
        bbbv = max(bbbv[0], 2), bbbv[1]
    wish = Wish(dealer, engine.field, rater, scores, bbbv, recipe.generator != "classic")
    # A move that needs no rating costs a tenth.
    wish.max_tries = _times(recipe.spec, _MOVING_CELLS * (1 if rater else 10), _FEWEST_PASSES)
    # Without one there is no other draft to turn to either.
    wish.patience = min(_PATIENCE, wish.max_tries // 32) if rater else wish.max_tries
    if recipe.ratings and not recipe.bbbv and _is_sparse(recipe.spec):
        wish.patience = min(wish.patience, _SPARSE_PATIENCE)
    return wish


def _is_sparse(spec: Spec) -> bool:
    return 10 * spec.mines <= spec.cells


def _suits_planting(spec: Spec) -> bool:
    """It ends by rejection, and needs mines enough to hold play up."""
    return not _is_sparse(spec) and rejection_is_quick(spec, None)


def _attempts(recipe: "Recipe") -> int:
    """The deals that rejection may make."""
    if recipe.first_method() == "repair":
        return 0
    if recipe.method == "auto" and (recipe.rating or recipe.bbbv):
        return _times(recipe.spec, _GLANCE_CELLS)
    return _times(recipe.spec, _RATED_REJECTION_CELLS if recipe.rating else _REJECTION_CELLS)


def _times(spec: Spec, cells: int, least: int = 3) -> int:
    return max(least, cells // max(spec.cells, 200))
