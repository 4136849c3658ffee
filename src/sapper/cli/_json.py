"""Results as JSON."""

import dataclasses
import json
import math
from collections.abc import Mapping

import numpy as np

from sapper.board import Board
from sapper.formats import dumps
from sapper.position import Position


def json_of(value: object) -> str:
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind == "f":
            value = np.where(np.isfinite(value), value, np.array(None))
        return value.tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Board | Position):
        return json.loads(dumps(value, "json"))
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value
