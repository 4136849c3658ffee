"""From a request's JSON to a route's arguments, by the annotations of its parameters.

A value must already be of its type: "3" is no number. Checking ends at the first fault, so a long
list of faults costs no more than one.
"""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Any, get_args, get_origin

from sapper._service.refusals import Refusal
from sapper.errors import FormatError

_SURROGATE = re.compile("[\ud800-\udfff]")
_SCALARS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


def parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise _bad("body", f"is not JSON: {error}") from None


def arguments_for(function: Callable[..., Any], given: Any, place: str = "body") -> dict[str, Any]:
    """Keys that the function does not take are passed over, since a newer page may send more."""
    if not isinstance(given, dict):
        raise _bad(place, "must be an object")
    arguments = {}
    for parameter in _parameters(function):
        name = parameter.name
        if name in given:
            arguments[name] = _checked(given[name], parameter.annotation, f"{place}.{name}")
        elif parameter.default is Parameter.empty:
            raise _bad(f"{place}.{name}", "is missing")
    return arguments


@cache
def _parameters(function: Callable[..., Any]) -> tuple[Parameter, ...]:
    return tuple(signature(function).parameters.values())


def _checked(value: Any, kind: Any, place: str) -> Any:
    if kind in _SCALARS:
        return _scalar(value, kind, place)
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:  # Always `X | None`.
        return None if value is None else _checked(value, parts[0], place)
    if origin is Sequence:
        if not isinstance(value, list):
            raise _bad(place, "must be a list")
        return [_checked(item, parts[0], f"{place}[{at}]") for at, item in enumerate(value)]
    if origin is tuple:
        if not isinstance(value, list) or len(value) != len(parts):
            raise _bad(place, f"must be a list of {len(parts)} items")
        return tuple(_checked(item, parts[at], f"{place}[{at}]") for at, item in enumerate(value))
    return kind(**arguments_for(kind, value, place))


def _scalar(value: Any, kind: type, place: str) -> Any:
    # JavaScript writes the number 1.0 as 1.
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise _bad(place, f"must be {_SCALARS[kind]}")
    # JSON can spell these, but no reply could quote one.
    if kind is str and not value.isascii() and (half := _SURROGATE.search(value)):
        raise FormatError(f"{place} holds {half[0]!r}, which is only half of a character")
    return value


def _bad(place: str, fault: str) -> Refusal:
    return Refusal(400, "BadRequest", f"{place} {fault}")
