"""The library's records as values that JSON can hold."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from sapper._service.refusals import Json

_AS_THEY_ARE = {int, float, str, bool, type(None)}


def as_json(record: Any) -> Json:
    """As `dataclasses.asdict`, whose copy of every value would take longer than a review."""
    kind: type = type(record)
    return {name: _plain(getattr(record, name)) for name in _names(kind)}


@cache
def _names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _plain(value: object) -> object:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, tuple):
        return value and tuple(map(_plain, value))
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return as_json(value) if is_dataclass(value) else value
