"""Measures players on the same boards under one rule: see docs/arena.md."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
