"""The file that holds the networks of `best`. docs/training.md describes it."""

import json
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any

from sapper._base import brief, whole_file
from sapper._core import network_inputs, part_shapes
from sapper.errors import FormatError

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.json")

_VERSION = 1
_MOST_HIDDEN = 1024
_LARGEST_WEIGHT = 1e6


def read_json_object(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{brief(path.name)} is not JSON: {error}") from None
    if not isinstance(found, dict):
        raise FormatError(f"{brief(path.name)} must hold one JSON object")
    return found


def read_weights(path: Path) -> dict[str, Any]:
    """The networks by name, checked to fit the features that this Sapper computes."""
    found = read_json_object(path)
    if found.get("version") != _VERSION:
        raise FormatError(
            f"{brief(path.name)} is not a weights file of version {_VERSION}: "
            f"its version is {brief(found.get('version'))}"
        )
    for name, features in network_inputs().items():
        if fault := _fault_in(found.get(name), features):
            raise FormatError(f"the {name} network in {brief(path.name)} {fault}")
    return {name: found[name] for name in network_inputs()}


def write_weights(path: Path, networks: Mapping[str, Mapping[str, Any]]) -> None:
    named = {
        name: {"features": network_inputs()[name], **networks[name]} for name in network_inputs()
    }
    with whole_file(path) as file:
        text = json.dumps({"version": _VERSION, **named}, separators=(",", ":"), allow_nan=False)
        file.write(f"{text}\n".encode())


def _fault_in(network: object, features: list[str]) -> str | None:
    if not isinstance(network, dict):
        return "is missing"
    if network.get("features") != features:
        return "was trained on other features than this Sapper computes: train it again"
    hidden = network.get("hidden")
    if type(hidden) is not int or not 1 <= hidden <= _MOST_HIDDEN:
        return f"must have 1 to {_MOST_HIDDEN:,} hidden units, not {brief(hidden)}"
    for part, shape in part_shapes(len(features), hidden).items():
        numbers = network.get(part)
        if not isinstance(numbers, list) or len(numbers) != prod(shape):
            return f"needs {prod(shape):,} numbers in {part!r}, for {hidden} hidden units"
        if not all(type(x) in (int, float) and abs(x) <= _LARGEST_WEIGHT for x in numbers):
            return f"has something other than a number within ±1,000,000 in {part!r}"
    return None
