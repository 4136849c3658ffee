"""Reading a position from a screenshot: see docs/screenshots.md."""

from sapper.formats.pictures._decode import opacity_of
from sapper.formats.pictures._screenshot import read, read_pixels

__all__ = ["opacity_of", "read", "read_pixels"]
