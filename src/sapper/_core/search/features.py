"""The names of the network's inputs, which a weights file must repeat."""


def network_inputs() -> dict[str, list[str]]:
    # Cython makes a global of each member of the `cpdef` enums in `features.pxd`.
    members = sorted([(place, name) for name, place in globals().items() if name.isupper()])
    names = [name.lower() for _, name in members]
    kinds = ("risky", "open", "safe", "unseen")
    window = [f"{kind} {y},{x}" for y in range(-2, 3) for x in range(-2, 3) for kind in kinds]
    return {
        "cell": [name for name in names if name.startswith("cell_")] + window,
        "position": [name for name in names if not name.startswith("cell_")],
    }
