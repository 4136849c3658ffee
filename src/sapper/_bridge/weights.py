"""The file that holds the search's network. It is one JSON object, with these keys.

- `version` is 2, and `hidden` is the units in a layer: a multiple of 32, up to 1,024.
- `features` names the inputs of a `cell` and of the `position`, as in `_core/search/features.pxd`.
- `cell_first` and `cell_second` are the layers that read a cell. A layer is listed source by
  source, and ends with its biases.
- `group_first` and `group_second` read the sum over a group of cells.
- `first`, `second` and `last` read the position's features and the sum over the groups.
- `least` and `most` are the range to which each of the position's features is held.
- `direct` is a linear path from those features and that sum to the output, which is the logarithm
  of the chance of winning.

A file is refused if its version, its features or the length of an array does not fit. So to change
the features, give the shipped file the new names with weights of zero, and train.
"""

import json
from collections.abc import Mapping
from math import prod
from pathlib import Path
from typing import Any

from sapper._base import brief, whole_file
from sapper._core import UNITS_A_BLOCK, network_inputs, part_shapes
from sapper.errors import FormatError

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.json")
HIDDEN_SIZES = range(UNITS_A_BLOCK, 1025, UNITS_A_BLOCK)

_VERSION = 2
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
    """The network, checked to fit the features that this Sapper computes."""
    found = read_json_object(path)
    if found.get("version") != _VERSION:
        raise FormatError(
            f"{brief(path.name)} is not a weights file of version {_VERSION}: "
            f"its version is {brief(found.get('version'))}"
        )
    if fault := _fault_in(found, path):
        raise FormatError(f"the network in {brief(path.name)} {fault}")
    return {name: found[name] for name in ("hidden", *part_shapes(found["hidden"]))}


def write_weights(path: Path, network: Mapping[str, Any]) -> None:
    write_json_object(path, {"version": _VERSION, "features": network_inputs(), **network})


def write_json_object(path: Path, content: Mapping[str, Any]) -> None:
    with whole_file(path) as file:
        file.write(f"{json.dumps(content, separators=(',', ':'), allow_nan=False)}\n".encode())


def _fault_in(network: Mapping[str, Any], path: Path) -> str | None:
    if network.get("features") != network_inputs():
        return "was trained on other features than this Sapper computes: train it again"
    hidden = network.get("hidden")
    if type(hidden) is not int or hidden not in HIDDEN_SIZES:
        return (
            f"must have a multiple of {UNITS_A_BLOCK} hidden units, up to {HIDDEN_SIZES[-1]:,}, "
            f"not {brief(hidden)}"
        )
    return fault_in_arrays(network, part_shapes(hidden), path == SHIPPED_WEIGHTS)


def fault_in_arrays(
    network: Mapping[str, Any], shapes: Mapping[str, tuple[int, ...]], is_shipped: bool
) -> str | None:
    """Tests check each number of a shipped file, so that no start of a player waits for that."""
    hidden = shapes["first"][1]
    for part, shape in shapes.items():
        numbers = network.get(part)
        if not isinstance(numbers, list) or len(numbers) != prod(shape):
            return f"needs {prod(shape):,} numbers in {part!r}, for {hidden} hidden units"
        are_small = map(_LARGEST_WEIGHT.__ge__, map(abs, numbers))
        if not (is_shipped or (set(map(type, numbers)) <= {int, float} and all(are_small))):
            return f"has something other than a number within ±1,000,000 in {part!r}"
    return None
