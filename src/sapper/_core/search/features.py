"""The names of the networks' inputs, which a weights file must repeat."""

from cython.cimports.sapper._core.search.features import FEATURES


def network_inputs() -> dict[str, list[str]]:
    # Cython makes a global of each member of the first enum in `features.pxd`.
    members = sorted([(place, name) for name, place in globals().items() if name.isupper()])
    names = [name.lower() for _, name in members]
    return {"value": names[:FEATURES], "correction": names}
