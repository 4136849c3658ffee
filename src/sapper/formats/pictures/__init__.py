"""Reading a position from a screenshot: see docs/screenshots.md."""

from sapper.formats.pictures._screenshot import read, read_pixels

__all__ = ["read", "read_pixels"]
