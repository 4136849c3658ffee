"""The names of the network's inputs, which a weights file must repeat."""

from typing import Any


def enum_names(module: dict[str, Any]) -> list[str]:
    """In order. Cython makes a global of each member of the `cpdef` enums in a module's `.pxd`."""
    members = sorted([(place, name) for name, place in module.items() if name.isupper()])
    return [name.lower() for _, name in members]


def network_inputs() -> dict[str, list[str]]:
    names = enum_names(globals())
    kinds = ("risky", "open", "safe", "unseen")
    window = [f"{kind} {y},{x}" for y in range(-2, 3) for x in range(-2, 3) for kind in kinds]
    return {
        "cell": [name for name in names if name.startswith("cell_")] + window,
        "position": [name for name in names if not name.startswith("cell_")],
    }
