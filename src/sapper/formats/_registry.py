"""Every format by name: what it holds, how it is recognised, and who reads and writes it."""

import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import PurePath
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from sapper.formats._reading import Reading

# Phones save these. They are known only so that their refusal can say what to do.
HEIC_OR_AVIF = rb"....ftyp(?:hei[cx]|mif1|avif)"
# How files of those, and of PNG, JPEG, WebP, BMP and GIF, begin.
PICTURE_SIGNATURE = (
    HEIC_OR_AVIF + rb"|\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM.{12}[\x0c-\x7c]\0\0\0|GIF8[79]a"
)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"sapper.formats.{name}")


class Format(NamedTuple):
    """A format, whose functions are named here and imported on first use.

    A format is recognised by the `signature` that its files start with, or else by its module's
    `recognises`. The formats are tried in the order of `FORMATS`, those that are `binary` first.
    These are handed bytes: the file's first 128 KiB to recognise, and the whole of it to read.
    The others share one decoding of the bytes, and are handed the `Line`s of one board.
    """

    description: str
    # Under `sapper.formats`. None for a dialect of posted grids that is only read.
    module: str | None = None
    # No two formats that are written have the same.
    suffix: str = ".txt"
    # Some of: a board, its start, a position, one with an unknown total, a part, a replay,
    # another topology than plain squares, and short of a part, an open cell with a hidden number.
    holds: tuple[str, ...] = ()
    reader: str | None = "read"
    writer: str | None = None
    binary: bool = False
    signature: bytes | None = None
    # Whether a binary format's reader is also handed the caller's total of mines.
    takes_total: bool = False
    # What stands between the boards of a pack, after the newline. None if a file holds only one.
    gap: str | None = None

    def function(self, name: str | None) -> Callable[..., Any] | None:
        """The module's function of that name, if it has one."""
        if self.module is None or name is None:
            return None
        return getattr(_module(self.module), name, None)

    def recognises(self, data: Any) -> bool:
        if self.signature is not None:
            return re.match(self.signature, data, re.DOTALL) is not None
        test = self.reader and self.function("recognises")
        return bool(test and test(data))

    def read(self, data: Any, *total: int | None) -> "Reading":
        reading: Reading = self._call(self.reader, data, *total)
        return reading

    def write(self, value: Any) -> str | bytes:
        data: str | bytes = self._call(self.writer, value)
        return data

    def _call(self, name: str | None, *arguments: Any) -> Any:
        function = self.function(name)
        assert function, f"{self.module} has no {name}"
        return function(*arguments)


_BOARD, _START, _POSITION = ("board",), ("board", "start"), ("position",)
_EITHER = _BOARD + _POSITION
_ALL = (*_START, *_POSITION, "unknown total", "part", "topology")
_REPLAY = (*_START, "replay")
_written = partial(Format, writer="write")

# Those with the surest signs first.
FORMATS = {
    "text": _written("Sapper's text", "codecs._plain", ".txt", _ALL, gap="\n"),
    "json": _written("Sapper's JSON", "codecs._json", ".json", (*_ALL, "replay"), gap=""),
    "link": Format("Link from Sapper's page", "codecs._share"),
    "picture": Format(
        "Screenshot", "pictures", ".png", binary=True, signature=PICTURE_SIGNATURE, takes_total=True
    ),
    "mbf": _written("MBF file", "codecs._mbf", ".mbf", _BOARD, binary=True),
    "mine": _written(".mine file", "posted.meanings._mine", ".mine", _EITHER),
    "metasweeper": _written("Metasweeper board", "codecs._metasweeper", ".board", _EITHER),
    "metasweeper-emoji": _written(
        "Metasweeper board in emoji",
        "codecs._metasweeper",
        ".emoji.board",
        _EITHER,
        writer="write_emoji",
    ),
    "rmv": Format("Viennasweeper replay", "replays._rmv", ".rmv", _REPLAY, binary=True),
    "avf": Format("Minesweeper Arbiter replay", "replays._avf", ".avf", _REPLAY, binary=True),
    "mvf": Format("Minesweeper Clone replay", "replays._mvf", ".mvf", _REPLAY, binary=True),
    "evf": Format("Metasweeper replay", "replays._evf", ".evf", _REPLAY, binary=True),
    "rawvf": _written("RAWVF replay", "replays._rawvf", ".rawvf", _REPLAY),
    "minesweepr": _written(
        "minesweepr link",
        "codecs._minesweepr",
        ".minesweepr.txt",
        (*_EITHER, "unknown total"),
        gap="",
    ),
    "jsminesweeper": _written(
        "JSMinesweeper link", "codecs._jsminesweeper", ".jsminesweeper.txt", _POSITION, gap=""
    ),
    "pttacg": _written(
        "PTTACG or LlamaSweeper link", "codecs._pttacg", ".pttacg.txt", _BOARD, gap=""
    ),
    "puzzlink": _written(
        "puzz.link address",
        "codecs._puzzlink",
        ".puzzlink.txt",
        (*_POSITION, "unknown total", "hidden number"),
        gap="",
    ),
    "tatham": _written(
        "Game ID of Simon Tatham's Mines", "codecs._tatham", ".tatham.txt", _START, gap=""
    ),
    "discord": _written("Discord spoiler board", "codecs._discord", ".discord.txt", _START),
    "uci": _written("UC Irvine world file", "codecs._uci", ".uci.txt", _START),
    "mbf-hex": _written("MBF as hex", "codecs._mbf_hex", ".mbf.txt", _BOARD, gap=""),
    "svg": _written("SVG picture", "codecs._svg", ".svg", _ALL, reader=None),
    "codewars": _written(
        "Codewars grid with its numbers",
        "codecs._katas",
        ".codewars.txt",
        _BOARD,
        writer="write_codewars",
    ),
    "exercism": _written(
        "Exercism board with its numbers",
        "codecs._katas",
        ".exercism.txt",
        _BOARD,
        writer="write_exercism",
    ),
    "codegolf": Format("Code Golf grid"),
    "reddit": Format("Reddit grid"),
    "codingame": Format("CodinGame grid"),
    "minesolver": Format("minesolver grid"),
    "layout": Format("Layout of mines"),
    "forum": Format("Posted position"),
    "dots": Format("Posted position with dots or dashes for covered cells"),
    "dashes": Format("Posted position with dashes for covered cells and dots for zeros"),
    "stars": Format("Posted position with stars for covered cells"),
    "leetcode": Format("LeetCode board"),
    "spreadsheet": Format("Spreadsheet with empty cells for covered ones"),
    "grid": Format("Grid in any symbols, named by logic or by a key"),
}

READABLE = tuple(name for name, entry in FORMATS.items() if entry.reader)
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.writer)
PACKABLE = tuple(name for name, entry in FORMATS.items() if entry.gap is not None)
REPLAY_SUFFIXES = tuple(entry.suffix for entry in FORMATS.values() if "replay" in entry.holds)
SUFFIXES = MappingProxyType(
    {name: PurePath(f"file{FORMATS[name].suffix}").suffix for name in WRITABLE}
)


def format_of(path: str) -> str | None:
    """The format to write that a file's name asks for, by the longest suffix that it has."""
    names = {FORMATS[name].suffix: name for name in WRITABLE} | {".jsonl": "json"}
    return names.get(max(filter(path.lower().endswith, names), key=len, default=""))
