"""The formats by name, and what each can hold."""

from collections.abc import Callable
from importlib import import_module
from types import MappingProxyType
from typing import Any, NamedTuple


class Format(NamedTuple):
    """A format that Sapper writes."""

    module: str
    suffix: str
    # Some of: a board, its start, a position, and one with an unknown total.
    holds: tuple[str, ...]
    # What stands between the boards of a pack, after the newline. None if a file holds only one.
    gap: str | None = None
    function: str = "write"

    @property
    def write(self) -> Callable[[Any], str | bytes]:
        """Imported on first use, to keep `import sapper` quick."""
        module = import_module(f"sapper.formats.{self.module}")
        write: Callable[[Any], str | bytes] = getattr(module, self.function)
        return write


_EVERYTHING = ("board", "start", "position", "unknown total")

FORMATS = {
    "text": Format("codecs._plain", ".txt", _EVERYTHING, gap="\n"),
    "json": Format("codecs._json", ".json", _EVERYTHING, gap=""),
    "mbf": Format("codecs._mbf", ".mbf", ("board",)),
    "mbf-hex": Format("codecs._mbf_hex", ".txt", ("board",), gap=""),
    "mine": Format("posted._mine", ".mine", ("board", "position")),
    "jsminesweeper": Format("codecs._jsminesweeper", ".txt", ("position",), gap=""),
    "minesweepr": Format(
        "codecs._minesweepr", ".txt", ("board", "position", "unknown total"), gap=""
    ),
    "tatham": Format("codecs._tatham", ".txt", ("board", "start"), gap=""),
    "uci": Format("codecs._uci", ".txt", ("board", "start")),
    "pttacg": Format("codecs._pttacg", ".txt", ("board",), gap=""),
    "metasweeper": Format("codecs._metasweeper", ".board", ("board", "position")),
    "metasweeper-emoji": Format(
        "codecs._metasweeper", ".board", ("board", "position"), function="write_emoji"
    ),
    "discord": Format("codecs._discord", ".txt", ("board", "start")),
    "svg": Format("codecs._svg", ".svg", _EVERYTHING),
}
_ONLY_READ = (
    *("link", "rawvf", "codewars", "codegolf", "reddit", "codingame", "minesolver", "exercism"),
    *("layout", "forum", "dots", "spreadsheet"),
)

WRITABLE = tuple(FORMATS)
PACKABLE = tuple(name for name, entry in FORMATS.items() if entry.gap is not None)
READABLE = (*(name for name in FORMATS if name != "svg"), *_ONLY_READ)
SUFFIXES = MappingProxyType({name: entry.suffix for name, entry in FORMATS.items()})
