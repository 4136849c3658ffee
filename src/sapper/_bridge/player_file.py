"""Reads a player file: `strong` or `best`, with other settings or weights."""

import warnings
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sapper._base import brief, one_of, whole_number
from sapper._bridge.corrections import read_corrections
from sapper._bridge.player_settings import HAND_SET, best_settings, strong_settings
from sapper._bridge.weights import read_json_object, read_weights
from sapper._core import SearchSettings
from sapper.errors import FormatError, InvalidSpec

_RANGES = {
    "candidates": (1, 64),
    "rivals": (1, 64),
    "searched_cells": (0, 2500),
    "endgame_layouts": (0, 1_000_000),
    "endgame_budget": (0, 10**12),
}
_OF_THE_NETWORK = ("rivals", "leeway", "finest", "searched_cells")
_READERS = {"weights": read_weights, "corrections": read_corrections}


# The settings of `strong` in Sapper 0.2.0, in their order, and how those of `best` differed.
_STRONG_IN_0_2 = {
    "candidates": 8,
    "margin": 0.88,
    "off_frontier": True,
    "dead_cells": True,
    "fifty_fifties": True,
    "coming_fifty_fifties": True,
    "enclosed_regions": True,
    "endgame_layouts": 1000,
    "endgame_budget": 1_000_000,
    "weights": None,
    "rivals": 12,
    "leeway": 0.8,
    "finest": 0.03,
}
_BEST_IN_0_2 = {
    "candidates": 40,
    "margin": 0.72,
    "endgame_layouts": 7500,
    "endgame_budget": 50_000_000,
}


@dataclass(frozen=True)
class PlayerFile:
    """The player that it is `like`, and the settings that it `changes`."""

    like: str
    changes: Mapping[str, Any] = field(hash=False)

    @cached_property
    def settings(self) -> SearchSettings:
        return replace(search_settings(self.like), **self.changes)

    def checksum_in_0_2(self) -> int:
        """By which that release's checkpoints know the file."""
        of_best = {**_BEST_IN_0_2, "weights": best_settings().weights}
        then = {**_STRONG_IN_0_2, **(of_best if self.like == "best" else {}), **self.changes}
        listed = ", ".join(f"{name}={value!r}" for name, value in then.items())
        return zlib.crc32(f"SearchSettings({listed})".encode())


def search_settings(player: str) -> SearchSettings:
    """Of `strong`, of `best`, or of the player file with this path."""
    if player in ("strong", "best"):
        return strong_settings() if player == "strong" else best_settings()
    path = Path(player)
    if not path.suffix and not path.exists():
        raise InvalidSpec(f"unknown player {brief(player)}: name strong, best or a player file")
    return read_player_file(path).settings


def read_player_file(path: Path) -> PlayerFile:
    given = read_json_object(path)
    try:
        if "like" not in given:
            raise InvalidSpec('it needs "like": "strong" or "like": "best"')
        like = one_of(given.pop("like"), ("strong", "best"), "player")
        changes = {name: _checked(name, value, path.parent) for name, value in given.items()}
    except InvalidSpec as error:
        raise FormatError(f"{brief(path.name)} is not a player file: {error}") from None
    file = PlayerFile(like, changes)
    idle = [name for name in _OF_THE_NETWORK if name in given]
    if idle and file.settings.weights is None:
        message = f"{brief(path.name)} sets {' and '.join(idle)}, to no effect without weights"
        warnings.warn(message, stacklevel=2)
    return file


def _checked(name: str, value: Any, folder: Path) -> Any:
    one_of(name, [setting.name for setting in fields(SearchSettings)], "setting")
    if name in _RANGES:
        if isinstance(value, bool):
            raise InvalidSpec(f"{name} must be a whole number, not true or false")
        return whole_number(value, name, *_RANGES[name])
    if name in _READERS:
        if value is not None and not isinstance(value, str):
            raise InvalidSpec(f"{name} must be a file's name or null, not {brief(value)}")
        return None if value is None else _READERS[name](folder / value)
    if isinstance(getattr(HAND_SET, name), bool):
        if not isinstance(value, bool):
            raise InvalidSpec(f"{name} must be true or false, not {brief(value)}")
    elif type(value) not in (int, float) or not 0 <= value <= 1:
        raise InvalidSpec(f"{name} must be a number from 0 to 1, not {brief(value)}")
    return value
