"""The functions of sapper.js: the library's own, with JSON in and out. See docs/javascript.md."""

import json
import math
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, replace
from inspect import Signature, signature
from typing import Any

import numpy as np
from numpy.typing import NDArray

import sapper
from sapper import formats
from sapper._base import brief, one_of
from sapper._browser.wording import in_javascript
from sapper._browser.worker import JsBytes, pixels_of
from sapper._service import limits, reply_to

_MAX_SAFE_INTEGER = 2**53 - 1
_POSITION_LISTS = "flags", "cut_off", "unseen"
_TOPOLOGY_KEYS = {"wrap", "holes", "neighbours", "polygons"}


class _BigInt(int):
    """Unlike JavaScript's other numbers, it cannot have been rounded."""


def call(name: str, arguments: str, attached: JsBytes | None = None) -> str:
    """`arguments` is JSON of a subject and options. Bytes to `read` are `attached` beside it.

    Gives JSON with a `result` and its `warnings`, or with a `failure`.
    """
    function, read, write = _FUNCTIONS[name]
    try:
        subject, options = json.loads(arguments, object_hook=_big_integer)
        subject, options = _with_cut_off(subject), _with_cut_off(options)
        _check_options(function, options)
        given = read(subject) if attached is None else _file_or_pixels(subject, attached)
        result = write(function(given, **options))
        return json.dumps({"result": result, "warnings": list(_slips(function, subject, options))})
    except sapper.SapperError as error:
        return json.dumps({"failure": _plain_failure(error)})


def _big_integer(fields: dict[str, Any]) -> Any:
    return _BigInt(fields["bigint"]) if fields.keys() == {"bigint"} else fields


def _with_cut_off(given: Any) -> Any:
    """JavaScript's own spelling counts too: if ignored, a part would pass for a whole board."""
    if not isinstance(given, dict):
        return given
    return {"cut_off" if key == "cutOff" else key: value for key, value in given.items()}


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
    if isinstance(subject, dict) and "topology" not in subject:
        for name in sorted(subject.keys() & _TOPOLOGY_KEYS):
            yield f'"{name}" is ignored, and this is taken as plain squares: it goes in "topology"'
    # A board has its own start, and pixels have no options.
    if not isinstance(subject, dict) or function in (sapper.grade, _read, _geometry):
        return
    for name in _option_names(function):
        if name in subject and name not in options:
            yield f'"{name}" is ignored in the first argument: options go in the second'
    if "mines" not in subject and (
        others := subject.keys() - {"clues", "topology", *_POSITION_LISTS}
    ):
        yield f'the total is unknown: it goes in "mines", and not in {brief(sorted(others))}'


def _spec(given: Any) -> Any:
    if isinstance(given, dict):
        topology = formats.topology_in(given)
        width: Any = given.get("width", topology and topology.width)
        height: Any = given.get("height", topology and topology.height)
        mines: Any = given.get("mines")
        return sapper.Spec(width, height, mines, topology)
    return given


def _topology(given: Any) -> sapper.Topology:
    """That of a spec, whose mines may be left out."""
    return sapper.Spec.parse(
        _spec(given | {"mines": 0} if isinstance(given, dict) else given)
    ).topology


def _geometry(topology: sapper.Topology) -> Any:
    size = {"width": topology.width, "height": topology.height}
    return size | {"topology": formats.topology_fields(topology)} | formats.geometry_of(topology)


def _board(given: Any) -> sapper.Board:
    if isinstance(given, str):
        return sapper.Board.parse(given)
    if not isinstance(given, dict) or "mines" not in given:
        raise sapper.FormatError(f'a board is text or an object with "mines", not {brief(given)}')
    return sapper.Board(given["mines"], given.get("start"), formats.topology_in(given))


def _position(given: Any) -> sapper.Position:
    if isinstance(given, str):
        return sapper.Position.parse(given)
    if not isinstance(given, dict) or "clues" not in given:
        raise sapper.FormatError(
            f'a position is text or an object with "clues", not {brief(given)}'
        )
    lists: dict[str, Any] = {key: given.get(key) or () for key in _POSITION_LISTS}
    return sapper.Position(
        given["clues"], given.get("mines"), **lists, topology=formats.topology_in(given)
    )


def _board_or_puzzle(given: Any) -> sapper.Board | sapper.Position:
    if isinstance(given, str) and "?" in given:
        return _position(given)
    return _position(given) if isinstance(given, dict) and "clues" in given else _board(given)


def _text(given: Any) -> str:
    if not isinstance(given, str):
        raise sapper.FormatError(f"expected text, a Uint8Array or an ImageData, not {brief(given)}")
    return given


def _file_or_pixels(size: Any, attached: JsBytes) -> bytes | NDArray[np.uint8]:
    if size is not None:
        return pixels_of(size.get("width"), size.get("height"), attached)
    if limits.is_picture(data := attached.to_bytes()):
        raise sapper.FormatError("this is a picture's file: decode it, and give its ImageData")
    return data


def _read(
    data: str | bytes | NDArray[np.uint8],
    format: str | None = None,
    mines: int | None = None,
    symbols: dict[str, str] | None = None,
    cut_off: list[str] | None = None,
    topology: Any = None,
) -> formats.Reading:
    if isinstance(topology, dict):
        topology = formats.topology_in({"topology": topology})
    if isinstance(data, np.ndarray):
        if topology is not None:
            raise sapper.FormatError(
                "a screenshot is read as plain squares, so it takes no topology"
            )
        return formats.read_pixels(data, mines, cut_off=cut_off)
    return formats.read(data, format, mines, symbols=symbols, cut_off=cut_off, topology=topology)


def _drill(name: str, seed: int | None = None) -> sapper.Drill:
    """A seed that is drawn here is small enough for JavaScript to send back exactly."""
    return sapper.drill(name, secrets.randbelow(_MAX_SAFE_INTEGER) if seed is None else seed)


def _pack_of(many: Callable[..., Iterable[Any]]) -> Callable[..., Any]:
    """A function that deals packs, without the options for workers, since there are none here."""

    def pack(spec: Any, count: Any = None, **options: Any) -> list[Any]:
        return list(many(spec, count, **options, jobs=1))

    kept = (p for p in signature(many).parameters.values() if p.name not in ("jobs", "executor"))
    pack.__signature__ = Signature(list(kept))  # type: ignore[attr-defined]
    return pack


def _plain_position(position: sapper.Position) -> Any:
    lists = {key: getattr(position, key) for key in _POSITION_LISTS}
    if not position.topology.is_plain:
        lists["topology"] = formats.topology_fields(position.topology)
        lists |= formats.geometry_of(position.topology)
    return {"clues": position.clues.tolist(), "mines": position.mines, **lists}


def _plain_reading(reading: formats.Reading) -> Any:
    as_they_are = "format", "note", "doubtful", "edges_unstated", "symbols"
    return {
        "position": reading.position and _plain_position(reading.position),
        "likely": reading.likely and _plain_position(reading.likely),
        "assumptions": [each._asdict() for each in reading.assumptions],
        "board": reading.board and _plain_board(reading.board),
        "picture": reading.picture and asdict(reading.picture),
        **{key: getattr(reading, key) for key in as_they_are},
    }


def _plain_failure(error: sapper.SapperError) -> Any:
    failure = reply_to(error).body
    failure["message"] = in_javascript(str(failure["message"]))
    if isinstance(error, sapper.FormatError):
        failure |= {"symbols": error.symbols, "readings": list(map(_plain_reading, error.readings))}
    return failure


def _plain_board(board: sapper.Board) -> Any:
    return (
        {"start": None}
        | json.loads(sapper.dumps(board, "json"))
        | {"numbers": board.numbers.tolist()}
        | ({} if board.topology.is_plain else formats.geometry_of(board.topology))
    )


def _plain_analysis(found: sapper.Analysis) -> Any:
    rows = None if found.mine_probability is None else found.mine_probability.tolist()
    return {
        "safe": found.safe,
        "mines": found.mines,
        "wrong_flags": found.wrong_flags,
        "mine_probability": rows and [[None if math.isnan(p) else p for p in row] for row in rows],
    }


def _plain_drill(drill: sapper.Drill) -> Any:
    return asdict(replace(drill, position=_plain_position(drill.position)))


def _plain_grade(grade: sapper.Grade | sapper.PuzzleGrade) -> Any:
    if isinstance(grade, sapper.Grade):
        return asdict(grade)
    return vars(grade) | {"solutions": list(map(_plain_board, grade.solutions))}


def _plain_puzzle(made: sapper.Puzzle) -> Any:
    return {
        "position": _plain_position(made.position),
        "board": _plain_board(made.board),
        "grade": _plain_grade(made.grade),
    }


def _each(plain: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda items: list(map(plain, items))


# Each function, what reads its first argument, and what makes its result plain.
_FUNCTIONS: dict[str, tuple[Callable[..., Any], Callable[[Any], Any], Callable[[Any], Any]]] = {
    "generate": (sapper.generate, _spec, _plain_board),
    "generateMany": (_pack_of(sapper.generate_many), _spec, _each(_plain_board)),
    "puzzle": (sapper.puzzle, _spec, _plain_puzzle),
    "puzzleMany": (_pack_of(sapper.puzzle_many), _spec, _each(_plain_puzzle)),
    "analyze": (sapper.analyze, _position, _plain_analysis),
    "hint": (sapper.hint, _position, asdict),
    "drill": (_drill, lambda name: name, _plain_drill),
    "read": (_read, _text, _plain_reading),
    "geometry": (_geometry, _topology, dict),
    "grade": (sapper.grade, _board_or_puzzle, _plain_grade),
}
