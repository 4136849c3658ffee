"""Results as values that JSON can hold."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from sapper import formats
from sapper.board import Board
from sapper.position import Position

_AS_THEY_ARE = {int, str, bool, type(None)}


def plain(value: object) -> object:
    """Grids of mines, numbers or risks stay arrays, for `json_in_pieces`."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, np.ndarray | np.generic):
        if value.ndim == 2 and value.size and value.dtype in (np.int8, np.float64):
            return value
        if value.dtype.kind == "f":
            value = np.where(np.isfinite(value), value, np.array(None))
        return value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Board | Position):
        return formats.json_fields(value)
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple) and not _are_cells(value):
        return [plain(item) for item in value]
    return value


def _are_cells(items: Sequence[Any]) -> bool:
    """There may be millions, so they are looked over with no loop in Python."""
    return set(map(type, items)) == {tuple} and set(map(type, chain.from_iterable(items))) == {int}
