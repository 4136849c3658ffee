"""Files that hold a topology: JSON, a line of text, or a mask of holes."""

import json
import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sapper._base import Mask, brief, whole_file
from sapper._text import HOLE, read_header
from sapper.errors import FormatError, InvalidSpec
from sapper.formats._files import Source, opened
from sapper.formats._lines import lines_of
from sapper.formats._load import read
from sapper.formats._registry import PICTURE_SIGNATURE
from sapper.formats.codecs import _topology
from sapper.topology import Topology, from_words

_OF_A_BOARD = re.compile('"(?:mines|clues|board|position)"')
_BARE_LISTS = re.compile(r"\[\s*\[")
_HOLE_SYMBOLS = f" .0-_{HOLE}"
_CELL_SYMBOLS = "#xXoO1?*@\N{FULL BLOCK}"


def save_topology(topology: Topology, path: str | Path) -> None:
    """Writes a topology as JSON, which `load_topology` and `--topology` read."""
    if not isinstance(topology, Topology):
        raise InvalidSpec(f"expected a Topology, not {type(topology).__name__}")
    text = json.dumps(_topology.topology_fields(topology), separators=(",", ":"))
    with whole_file(Path(path)) as file:
        file.write(f"{text}\n".encode())


def load_topology(source: Source) -> Topology:
    """The topology in a file: its own JSON, a line such as `20x12 hex`, or any board's file."""
    with opened(source) as file:
        data = file.read()
    text = "\n".join(line.text for line in lines_of(data, ()) if "```" not in line.text).strip()
    if "\n" not in text and (header := read_header(text)):
        return from_words(header.topology, header.width, header.height)
    if _BARE_LISTS.match(text):
        raise FormatError(
            'a bare list is no topology: write {"neighbours": [...]} or {"polygons": [...]}'
        )
    if _OF_A_BOARD.search(text) or not text.startswith("{"):
        return read(data).value.topology
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"the topology's JSON is broken: {error}") from None
    return _topology.topology_of(fields.get("topology", fields))


def load_holes(source: Source | NDArray[np.uint8]) -> Mask:
    """A mask for `Topology(..., holes=)`, from a text grid or from a picture.

    In a text, `#` is a cell, and a dot or a space is a hole. In a picture each pixel is a cell,
    or a hole if it is more than half transparent. A picture may also be given as rows of RGBA.
    """
    if isinstance(source, np.ndarray):
        if source.shape[2:] != (4,):
            raise FormatError("a mask's pixels must be rows of red, green, blue and alpha")
        return _transparent(source[..., 3])
    with opened(source) as file:
        data = file.read()
    if re.match(PICTURE_SIGNATURE, data, re.DOTALL):
        from sapper.formats import pictures  # Late, to keep `import sapper` quick.

        return _transparent(pictures.opacity_of(data))
    return _holes_in_text(data)


def _holes_in_text(data: bytes) -> Mask:
    lines = [
        (number, text.replace(",", "").rstrip())
        for number, text in lines_of(data, ())
        if "```" not in text
    ]
    filled = [index for index, (_, text) in enumerate(lines) if text]
    if not filled:
        raise FormatError("the mask is empty")
    lines = lines[filled[0] : filled[-1] + 1]
    for number, text in lines:
        if unknown := text.strip(_HOLE_SYMBOLS + _CELL_SYMBOLS):
            raise FormatError(
                f"line {number} of the mask has {brief(unknown[0])}: "
                "write # for a cell, and a dot or a space for a hole"
            )
    rows = [text for _, text in lines]
    used = set("".join(rows))
    if " " in used and len(used.intersection(_HOLE_SYMBOLS)) > 1:
        rows = [row.replace(" ", "") for row in rows]  # Another symbol marks the holes.
    if len(used.intersection(_CELL_SYMBOLS)) > 1:
        both = " and ".join(sorted(used.intersection(_CELL_SYMBOLS))[:2])
        raise FormatError(f"the mask has both {both}: write # for a cell and a dot for a hole")
    width = max(map(len, rows))
    if not used.isdisjoint(_HOLE_SYMBOLS.strip()):
        for (number, _), row in zip(lines, rows, strict=True):
            if len(row) != width:
                raise FormatError(f"line {number} of the mask has {len(row)} cells, not {width}")
    return np.array([[symbol in _HOLE_SYMBOLS for symbol in row.ljust(width)] for row in rows])


def _transparent(opacity: NDArray[np.uint8]) -> Mask:
    holes: Mask = opacity < 128
    if not holes.any():
        raise FormatError("the picture has no transparent pixel, so it marks no hole")
    return holes
