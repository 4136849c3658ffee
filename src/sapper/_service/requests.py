"""From a request's JSON to a route's arguments, by the annotations of its parameters.

Checking ends at the first fault, so a long list of them costs no more than one.
"""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Any, get_args, get_origin

from sapper._service.refusals import Refusal
from sapper.errors import FormatError

_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE_NUMBER = re.compile(r"\s*([-+]?[0-9_]+)(?:\.0+)?\s*")
_TRUTH: dict[object, bool] = {
    **dict.fromkeys([1, "1", "t", "true", "y", "yes", "on"], True),
    **dict.fromkeys([0, "0", "f", "false", "n", "no", "off"], False),
}


def parse(body: bytes) -> Any:
    try:
        request = json.loads(body) if body else None
    except json.JSONDecodeError as error:
        raise _bad(f"body.{error.pos}", "JSON decode error") from None
    except (ValueError, RecursionError):
        raise Refusal(400, "BadRequest", "There was an error parsing the body") from None
    if request is None:
        raise _bad("body", "Field required")
    return request


def arguments_for(function: Callable[..., Any], given: Any, place: str = "body") -> dict[str, Any]:
    """Keys that the function does not take are passed over, since a newer page may send more."""
    if not isinstance(given, dict):
        raise _bad(place, "Input should be a valid dictionary or object to extract fields from")
    arguments = {}
    for parameter in _parameters(function):
        name = parameter.name
        if name in given:
            arguments[name] = _converted(given[name], parameter.annotation, f"{place}.{name}")
        elif parameter.default is Parameter.empty:
            raise _bad(f"{place}.{name}", "Field required")
    return arguments


@cache
def _parameters(function: Callable[..., Any]) -> tuple[Parameter, ...]:
    return tuple(signature(function).parameters.values())


def _converted(value: Any, kind: Any, place: str) -> Any:
    if kind in _SCALARS:
        return _SCALARS[kind](value, place)
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # Always `X | None`.
        return None if value is None else _converted(value, parts[0], place)
    if origin is Sequence:
        return _items(value, parts[0], place)
    if origin is tuple:
        return _tuple(value, parts, place)
    return kind(**arguments_for(kind, value, place))


def _items(value: Any, kind: Any, place: str) -> list[Any]:
    if not isinstance(value, list):
        raise _bad(place, "Input should be a valid list")
    return [_converted(item, kind, f"{place}.{index}") for index, item in enumerate(value)]


def _tuple(value: Any, kinds: tuple[Any, ...], place: str) -> tuple[Any, ...]:
    if not isinstance(value, list):
        raise _bad(place, "Input should be a valid tuple")
    if len(value) > len(kinds):
        raise _bad(place, f"Tuple should have at most {len(kinds)} items, not {len(value)}")
    if len(value) < len(kinds):
        raise _bad(f"{place}.{len(value)}", "Field required")
    return tuple(_converted(value[at], kind, f"{place}.{at}") for at, kind in enumerate(kinds))


def _text(value: Any, place: str) -> str:
    if not isinstance(value, str):
        raise _bad(place, "Input should be a valid string")
    # JSON can spell these, but no reply could quote one.
    if not value.isascii() and (half := _SURROGATE.search(value)):
        raise FormatError(f"{place} holds {half[0]!r}, which is only half of a character")
    return value


def _integer(value: Any, place: str) -> int:
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**63
    if is_whole or isinstance(value, int):
        return int(value)
    if isinstance(value, str) and (digits := _WHOLE_NUMBER.fullmatch(value)):
        with suppress(ValueError):
            return int(digits[1])
    raise _bad(place, "Input should be a valid integer")


def _boolean(value: Any, place: str) -> bool:
    with suppress(KeyError, TypeError):
        return _TRUTH[value.lower() if isinstance(value, str) else value]
    raise _bad(place, "Input should be a valid boolean")


_SCALARS: dict[type, Callable[[Any, str], Any]] = {str: _text, int: _integer, bool: _boolean}


def _bad(place: str, fault: str) -> Refusal:
    return Refusal(400, "BadRequest", f"{place}: {fault}")
