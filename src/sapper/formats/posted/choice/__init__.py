"""Stage 4: the game's logic strikes candidates out, until one is left or the user must choose."""

from sapper.formats.posted.choice._choose import choose

__all__ = ["choose"]
