"""The file that holds the look-ahead's two corrections. It is one JSON object, with these keys.

- `version` is 1, and `terms` names the inputs, as in `_core/search/score_terms.pxd`.
- `promise` and `score` are the two networks. Each has the arrays `least`, `most`, `first`,
  `second`, `last` and `direct`, which mean what they do in a weights file.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sapper._base import brief
from sapper._bridge.weights import fault_in_arrays, read_json_object, write_json_object
from sapper._core import correction_shapes, term_names
from sapper.errors import FormatError

SHIPPED_CORRECTIONS = Path(__file__).with_name("corrections.json")

_VERSION = 1


def read_corrections(path: Path) -> dict[str, Any]:
    found, name = read_json_object(path), brief(path.name)
    if found.get("version") != _VERSION or "terms" not in found:
        raise FormatError(f"{name} is not a corrections file of version {_VERSION}")
    if found["terms"] != term_names():
        raise FormatError(
            f"{name} was fitted to other terms than this Sapper computes: fit it again"
        )
    corrections = {}
    for kind in "promise", "score":
        network, shapes = found.get(kind), correction_shapes(kind)
        network = network if isinstance(network, dict) else {}
        if fault := fault_in_arrays(network, shapes, path == SHIPPED_CORRECTIONS):
            raise FormatError(f"the correction of the {kind} in {name} {fault}")
        corrections[kind] = {part: network[part] for part in shapes}
    return corrections


def write_corrections(path: Path, corrections: Mapping[str, Any]) -> None:
    write_json_object(path, {"version": _VERSION, "terms": term_names(), **corrections})
