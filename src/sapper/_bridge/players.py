"""The built-in players: the logic that each uses, and the class that makes its guesses."""

from collections.abc import Callable
from functools import partial

from sapper import _core
from sapper._base import one_of
from sapper._core import COMPLETE, Logic, PlainPlayer


def _looking_ahead(name: str, logic: Logic) -> PlainPlayer:
    from sapper._bridge.player_settings import best_settings, strong_settings  # Slow to load.

    return _core.LookaheadPlayer(logic, best_settings() if name == "best" else strong_settings())


PLAYER_PARTS: dict[str, tuple[tuple[str, ...], Callable[[Logic], PlainPlayer]]] = {
    "simple": (("single",), PlainPlayer),
    "matrix": (("single", "subset", "gauss"), PlainPlayer),
    "tank": (("single", "tank"), PlainPlayer),
    "safest": (COMPLETE, PlainPlayer),
    "strong": (COMPLETE, partial(_looking_ahead, "strong")),
    "best": (COMPLETE, partial(_looking_ahead, "best")),
}
DEFAULT_PLAYER = "best"


def player_name(player: object) -> str:
    return one_of(player, PLAYER_PARTS, "player")
