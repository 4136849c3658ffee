"""For what is plain squares by nature: screenshots, posted grids and other programs' files."""

from sapper._base import Mask, Numbers
from sapper.topology import plain


def around(mask: Mask) -> Numbers:
    """How many of each cell's neighbours are set."""
    height, width = mask.shape
    return plain(width, height).around(mask)
