"""Importing this refuses a core that is not compiled."""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec

# Uncompiled, 64-bit arithmetic would not wrap and the results would be silently wrong.
_found = find_spec("sapper._core.base.rng")
if not (_found and isinstance(_found.loader, ExtensionFileLoader)):
    raise ImportError(
        "Sapper's core is not compiled for this Python. In the checkout, run "
        "`pip install .`, or use `python3 run.py`, which compiles it."
    )
