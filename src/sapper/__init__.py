"""Sapper: a Minesweeper engine that deals, solves, explains and measures."""

from sapper._base import VERSION
from sapper._lazy import names_in_stub
from sapper._stored_paths import register_stored_paths

# The names are listed in __init__.pyi, and each is imported when it is first used.
__getattr__, __dir__, __all__ = names_in_stub(__name__, __file__)
# `from sapper import *` leaves out the modules.
__all__ = [name for name in __all__ if name not in ("arena", "coach", "errors", "formats")]
__version__ = VERSION

register_stored_paths()
