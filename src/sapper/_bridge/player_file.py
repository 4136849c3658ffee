"""Reads a player file: `strong` or `best`, with other settings or weights."""

import warnings
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from sapper._base import brief, one_of, whole_number
from sapper._bridge.players import STRONG, best_settings
from sapper._bridge.weights import read_json_object, read_weights
from sapper._core import SearchSettings
from sapper.errors import FormatError, InvalidSpec

_RANGES = {
    "candidates": (1, 64),
    "rivals": (1, 64),
    "endgame_layouts": (0, 1_000_000),
    "endgame_budget": (0, 10**12),
}
_OF_THE_NETWORK = ("rivals", "leeway", "finest")


def search_settings(player: str) -> SearchSettings:
    """Of `strong`, of `best`, or of the player file with this path."""
    if player in ("strong", "best"):
        return STRONG if player == "strong" else best_settings()
    path = Path(player)
    if not path.suffix and not path.exists():
        raise InvalidSpec(f"unknown player {brief(player)}: name strong, best or a player file")
    given = read_json_object(path)
    try:
        if "like" not in given:
            raise InvalidSpec('it needs "like": "strong" or "like": "best"')
        like = one_of(given.pop("like"), ("strong", "best"), "player")
        changes = {name: _checked(name, value, path.parent) for name, value in given.items()}
    except InvalidSpec as error:
        raise FormatError(f"{brief(path.name)} is not a player file: {error}") from None
    settings = replace(search_settings(like), **changes)
    if settings.weights is None and (idle := [name for name in _OF_THE_NETWORK if name in given]):
        message = f"{brief(path.name)} sets {' and '.join(idle)}, to no effect without weights"
        warnings.warn(message, stacklevel=2)
    return settings


def _checked(name: str, value: Any, folder: Path) -> Any:
    one_of(name, [setting.name for setting in fields(SearchSettings)], "setting")
    if name in _RANGES:
        if isinstance(value, bool):
            raise InvalidSpec(f"{name} must be a whole number, not true or false")
        return whole_number(value, name, *_RANGES[name])
    if name == "weights":
        if value is not None and not isinstance(value, str):
            raise InvalidSpec(f"weights must be a file's name or null, not {brief(value)}")
        return None if value is None else read_weights(folder / value)
    if isinstance(getattr(STRONG, name), bool):
        if not isinstance(value, bool):
            raise InvalidSpec(f"{name} must be true or false, not {brief(value)}")
    elif type(value) not in (int, float) or not 0 <= value <= 1:
        raise InvalidSpec(f"{name} must be a number from 0 to 1, not {brief(value)}")
    return value
