"""The built-in players: the logic that each uses, and the class that makes its guesses."""

from collections.abc import Callable
from functools import partial

from sapper import _checks
from sapper._checks import Cell
from sapper._core.logic import COMPLETE, Logic
from sapper._core.player import Player
from sapper._core.strategist import Strategist
from sapper._core.style import Style
from sapper.spec import Spec

STRONG = Style()
BEST = Style(candidates=10, endgame_layouts=7500, endgame_budget=60_000_000)

PLAYERS: dict[str, tuple[tuple[str, ...], Callable[[Logic], Player]]] = {
    "simple": (("single",), Player),
    "matrix": (("single", "subset", "gauss"), Player),
    "tank": (("single", "tank"), Player),
    "safest": (COMPLETE, Player),
    "strong": (COMPLETE, partial(Strategist, style=STRONG)),
    "best": (COMPLETE, partial(Strategist, style=BEST)),
}
DEFAULT_PLAYER = "best"


def player_name(player: object) -> str:
    return _checks.one_of(player, PLAYERS, "player")


def preferred_start(spec: Spec, generator: str) -> Cell:
    """A corner is likeliest to show a zero. Where a zero is promised, (3, 3) wins more."""
    if generator == "classic":
        return 0, 0
    return min(3, (spec.height - 1) // 2), min(3, (spec.width - 1) // 2)
