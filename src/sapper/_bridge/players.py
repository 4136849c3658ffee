"""The built-in players: the logic that each uses, and the class that makes its guesses."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from sapper._base import one_of
from sapper._bridge.corrections import SHIPPED_CORRECTIONS, read_corrections
from sapper._bridge.weights import SHIPPED_WEIGHTS, read_weights
from sapper._core import COMPLETE, Logic, LookaheadPlayer, PlainPlayer, SearchSettings

# With no network, and about twice as fast as `strong`: it plays where very many games are needed.
HAND_SET = SearchSettings()


@cache
def strong_settings() -> SearchSettings:
    return SearchSettings(
        corrections=read_corrections(SHIPPED_CORRECTIONS),
        weights=read_weights(SHIPPED_WEIGHTS),
        margin=0.92,
        searched_cells=110,
        rivals=3,
        leeway=0.985,
        finest=1,
    )


@cache
def best_settings() -> SearchSettings:
    return replace(
        strong_settings(),
        candidates=40,
        margin=0.82,
        endgame_layouts=7500,
        endgame_budget=50_000_000,
        searched_cells=2500,
        rivals=12,
        leeway=0.965,
        finest=0.05,
    )


PLAYER_PARTS: dict[str, tuple[tuple[str, ...], Callable[[Logic], PlainPlayer]]] = {
    "simple": (("single",), PlainPlayer),
    "matrix": (("single", "subset", "gauss"), PlainPlayer),
    "tank": (("single", "tank"), PlainPlayer),
    "safest": (COMPLETE, PlainPlayer),
    "strong": (COMPLETE, lambda logic: LookaheadPlayer(logic, strong_settings())),
    "best": (COMPLETE, lambda logic: LookaheadPlayer(logic, best_settings())),
}
DEFAULT_PLAYER = "best"


def player_name(player: object) -> str:
    return one_of(player, PLAYER_PARTS, "player")
