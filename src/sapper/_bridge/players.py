"""The built-in players: the logic that each uses, and the class that makes its guesses."""

from collections.abc import Callable
from functools import cache

from sapper._base import one_of
from sapper._bridge.weights import SHIPPED_WEIGHTS, read_weights
from sapper._core import COMPLETE, Logic, LookaheadPlayer, PlainPlayer, SearchSettings

STRONG = SearchSettings()


@cache
def best_settings() -> SearchSettings:
    weights = read_weights(SHIPPED_WEIGHTS)
    return SearchSettings(
        candidates=40, margin=0.72, endgame_layouts=7500, endgame_budget=50_000_000, weights=weights
    )


PLAYER_PARTS: dict[str, tuple[tuple[str, ...], Callable[[Logic], PlainPlayer]]] = {
    "simple": (("single",), PlainPlayer),
    "matrix": (("single", "subset", "gauss"), PlainPlayer),
    "tank": (("single", "tank"), PlainPlayer),
    "safest": (COMPLETE, PlainPlayer),
    "strong": (COMPLETE, lambda logic: LookaheadPlayer(logic, STRONG)),
    "best": (COMPLETE, lambda logic: LookaheadPlayer(logic, best_settings())),
}
DEFAULT_PLAYER = "best"


def player_name(player: object) -> str:
    return one_of(player, PLAYER_PARTS, "player")
