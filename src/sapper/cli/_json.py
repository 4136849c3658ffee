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
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        if names := getattr(value, "_fields", None):
            return dict(zip(names, map(plain, value), strict=True))
        return _plain_items(value)
    if isinstance(value, np.ndarray | np.generic):
        if value.ndim == 2 and value.size and value.dtype in (np.int8, np.float64):
            return value
        if value.dtype.kind == "f":
            value = np.where(np.isfinite(value), value, np.array(None))
        return value.tolist()
    if isinstance(value, Board | Position):
        return formats.json_fields(value)
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return value


def _plain_items(items: Sequence[Any]) -> Sequence[object]:
    """There may be millions of cells or moves, so items of one kind are taken all at once."""
    kinds = set(map(type, items))
    if kinds <= _AS_THEY_ARE:
        return items
    if kinds == {tuple} and set(map(type, chain.from_iterable(items))) <= _AS_THEY_ARE:
        return items
    if len(kinds) == 1 and (names := getattr(items[0], "_fields", None)):
        columns = map(_plain_items, zip(*items, strict=True))
        return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]
    return list(map(plain, items))
