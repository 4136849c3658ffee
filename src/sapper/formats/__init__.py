"""Reading and writing the boards, positions and links that players have: see docs/formats.md."""

from sapper._lazy import names_in_stub

__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
