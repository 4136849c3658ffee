"""The settings of the built-in players that look ahead."""

from dataclasses import replace
from functools import cache

from sapper._bridge.corrections import SHIPPED_CORRECTIONS, read_corrections
from sapper._bridge.weights import SHIPPED_WEIGHTS, read_weights
from sapper._core import SearchSettings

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
