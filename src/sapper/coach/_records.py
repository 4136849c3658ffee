"""All that a summary needs of one game, small enough to keep for thousands."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, is_dataclass
from datetime import datetime
from typing import Any, Literal, get_args, get_origin

from sapper._base import brief
from sapper.coach._habits import WASTES, Habits
from sapper.coach._lessons import PATTERNS
from sapper.errors import InvalidSpec
from sapper.replay import Result
from sapper.solver import Verdict

_LARGEST = 10**12


@dataclass(frozen=True)
class GameRecord:
    """It holds only what JSON can: `dataclasses.asdict` writes it, and `from_json` reads it back.

    `spec` is text, and `date` is in ISO 8601. The other fields are those of the review.
    """

    spec: str
    date: str | None
    mode: str
    result: Result
    needs_guess: bool | None
    verdicts: dict[Verdict, int]
    lost_by: Verdict | None
    time: float | None
    bbbv_per_second: float | None
    efficiency: float | None
    habits: Habits

    @classmethod
    def from_json(cls, value: object) -> "GameRecord":
        """Of parsed JSON. Raises `InvalidSpec`, which names the field, if it is no record."""
        record: GameRecord = _read(cls, value, "record")
        _require_among(record.habits.patterns, PATTERNS, "pattern")
        _require_among(record.habits.wasted, WASTES, "kind of wasted click")
        try:
            if record.date is not None:
                datetime.strptime(record.date[:10], "%Y-%m-%d")
        except ValueError:
            raise InvalidSpec(f"record.date cannot be {brief(record.date)}") from None
        return record


def _require_among(names: Collection[str], known: Collection[str], what: str) -> None:
    if unknown := [name for name in names if name not in known]:
        raise InvalidSpec(f"the record has an unknown {what}: {brief(unknown[0])}")


def _read(kind: Any, value: Any, place: str) -> Any:
    """A value of parsed JSON, checked against an annotation."""
    origin, arguments = get_origin(kind), get_args(kind)
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, Mapping):
        parts = {
            f.name: _read(f.type, value.get(f.name), f"{place}.{f.name}") for f in fields(kind)
        }
        return kind(**parts)
    if origin is dict and isinstance(value, Mapping):
        keys, items = arguments
        return {_read(keys, k, place): _read(items, v, f"{place}.{k}") for k, v in value.items()}
    if origin is not Literal and type(None) in arguments:
        return None if value is None else _read(arguments[0], value, place)
    if origin is Literal:
        fits = value in arguments
    elif kind in (int, float):
        fits = type(value) in (int, kind) and 0 <= value < _LARGEST
    else:
        fits = type(value) is kind
    if not fits:
        raise InvalidSpec(f"{place} cannot be {brief(value)}")
    return value
