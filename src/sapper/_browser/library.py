"""The functions of sapper.js: the library's own, with JSON in and out. See docs/javascript.md."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict
from inspect import signature
from typing import Any

import sapper
from sapper._base import brief, one_of
from sapper._service import reply_to

_MAX_SAFE_INTEGER = 2**53 - 1


class _BigInt(int):
    """Unlike JavaScript's other numbers, it cannot have been rounded."""


def call(name: str, arguments: str) -> str:
    """`arguments` is JSON of a subject and options.

    Gives JSON with a `result` and its `warnings`, or with a `failure`.
    """
    function, read, write = _FUNCTIONS[name]
    try:
        subject, options = json.loads(arguments, object_hook=_big_integer)
        _check_options(function, options)
        result = write(function(read(subject), **options))
        return json.dumps({"result": result, "warnings": list(_slips(function, subject, options))})
    except sapper.SapperError as error:
        return json.dumps({"failure": reply_to(error).body})


def _big_integer(fields: dict[str, Any]) -> Any:
    return _BigInt(fields["bigint"]) if fields.keys() == {"bigint"} else fields


def _check_options(function: Callable[..., Any], options: Any) -> None:
    if not isinstance(options, dict):
        raise sapper.InvalidSpec(f"the options must be an object, not {brief(options)}")
    for name in options:
        one_of(name, _option_names(function), "option")


def _option_names(function: Callable[..., Any]) -> list[str]:
    return list(signature(function).parameters)[1:]


def _slips(function: Callable[..., Any], subject: Any, options: dict[str, Any]) -> Iterator[str]:
    """What is likely a mistake. It is not refused, since a game's own state may have any keys."""
    seed = options.get("seed")
    if type(seed) is int and seed > _MAX_SAFE_INTEGER:
        yield "JavaScript may have rounded the seed: write one of 2 ** 53 or more as a BigInt"
    if not isinstance(subject, dict) or function is sapper.grade:  # A board has its own start.
        return
    for name in _option_names(function):
        if name in subject and name not in options:
            yield f'"{name}" is ignored in the first argument: options go in the second'
    if "mines" not in subject and (others := subject.keys() - {"clues", "flags"}):
        yield f'the total is unknown: it goes in "mines", and not in {brief(sorted(others))}'


def _spec(given: Any) -> Any:
    if isinstance(given, dict):
        return sapper.Spec(*(given.get(key) for key in ("width", "height", "mines")))  # type: ignore[arg-type]
    return given


def _board(given: Any) -> sapper.Board:
    if isinstance(given, str):
        return sapper.Board.parse(given)
    if not isinstance(given, dict) or "mines" not in given:
        raise sapper.FormatError(f'a board is text or an object with "mines", not {brief(given)}')
    return sapper.Board(given["mines"], given.get("start"))


def _position(given: Any) -> sapper.Position:
    if isinstance(given, str):
        return sapper.Position.parse(given)
    if not isinstance(given, dict) or "clues" not in given:
        raise sapper.FormatError(
            f'a position is text or an object with "clues", not {brief(given)}'
        )
    return sapper.Position(given["clues"], given.get("mines"), given.get("flags") or ())


def _plain_board(board: sapper.Board) -> Any:
    return json.loads(sapper.dumps(board, "json")) | {"numbers": board.numbers.tolist()}


def _plain_analysis(found: sapper.Analysis) -> Any:
    rows = None if found.mine_probability is None else found.mine_probability.tolist()
    return {
        "safe": found.safe,
        "mines": found.mines,
        "wrong_flags": found.wrong_flags,
        "mine_probability": rows and [[None if math.isnan(p) else p for p in row] for row in rows],
    }


# Each function, what reads its first argument, and what makes its result plain.
_FUNCTIONS: dict[str, tuple[Callable[..., Any], Callable[[Any], Any], Callable[[Any], Any]]] = {
    "generate": (sapper.generate, _spec, _plain_board),
    "analyze": (sapper.analyze, _position, _plain_analysis),
    "hint": (sapper.hint, _position, asdict),
    "grade": (sapper.grade, _board, asdict),
}
