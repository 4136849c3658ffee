"""Importing this refuses a core that is not compiled."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

# Uncompiled, 64-bit arithmetic would not wrap and the results would be silently wrong.
if not any(Path(__file__).parent.joinpath(f"base/rng{end}").exists() for end in EXTENSION_SUFFIXES):
    raise ImportError(
        "Sapper's core is not compiled for this Python. In the checkout, run "
        "`pip install .`, or use `python3 run.py`, which compiles it."
    )
