"""puzz.link addresses: `?mines/COLUMNS/ROWS/CELLS`, a pencil puzzle with no total.

Cells go row by row. A digit is a clue, a dot is a clue with no number, and `g` to `z` skip 1 to 20
cells. Other hosts serve the same program, so only what follows the `?` counts.
"""

import re

import numpy as np

from sapper._base import COVERED, NUMBERLESS, brief
from sapper.errors import FormatError
from sapper.formats._lines import Line
from sapper.formats._reading import Reading
from sapper.formats.codecs import _links
from sapper.position import Position

_ADDRESS = "https://puzz.link/p?mines"
_START = re.compile(r"(?:^|\?)mines(?:_edit|_play)?/(?:v:[^/\s]*/)?(?=[0-9])")
_OTHER_KIND = re.compile(r"(?:puzz\.link/p|pzv\.jp/p\.html)\?(?!mines)([a-z-]{1,20})\w*/")
_FIELDS = re.compile(r"([0-9]{1,9})/([0-9]{1,9})/([^\s&#<>\"'\[\]]*)")
_SKIPS = "ghijklmnopqrstuvwxyz"
_CELLS = {
    ".": [NUMBERLESS],
    **{str(number): [number] for number in range(9)},
    **{letter: [COVERED] * run for run, letter in enumerate(_SKIPS, start=1)},
}


def is_whole(text: str) -> bool:
    return "mines" in text and _START.search(text) is not None


def recognises(lines: list[Line]) -> bool:
    return any(is_whole(line.text) or _OTHER_KIND.search(line.text) for line in lines)


def read(lines: list[Line]) -> Reading:
    found = [(text, start) for _, text in lines for start in _START.finditer(text)]
    links = [_FIELDS.match(text, start.end()) for text, start in found]
    if not links and (other := _OTHER_KIND.search(" ".join(text for _, text in lines))):
        raise FormatError(f"this puzz.link address is of a {other[1]} puzzle, not of Minesweeper")
    if not links or not links[0]:
        raise FormatError("this is not a whole puzz.link address: mines/COLUMNS/ROWS/CELLS")
    if len({link and _links.bare(link[0]) for link in links}) > 1:
        raise FormatError("there are several puzz.link addresses here: give each its own line")
    width, height, code = int(links[0][1]), int(links[0][2]), links[0][3]
    size, cells, used = f"{width}x{height}", list[int](), 0
    while used < len(code) and len(cells) < width * height:
        if code[used] not in _CELLS:
            place = f"{code[used]!r} at character {used + 1} of the puzz.link address's cells"
            raise FormatError(f"{place} is not one of 0-8, g-z or a dot")
        cells += _CELLS[code[used]]
        used += 1
    if not cells or len(cells) < width * height:
        raise FormatError(f"the puzz.link address is cut off: {len(cells):,} cells of {size}")
    if len(cells) > width * height or _links.bare(code[used:]).strip("/`"):
        rest = brief(code[used - 1 :])
        raise FormatError(f"the puzz.link address has more than {size} cells: it ends in {rest}")
    position = Position(np.reshape(cells, (height, width)))
    return Reading(position, "puzzlink", "read as a puzz.link address")


def write(position: Position) -> str:
    symbols = {cells[0]: symbol for symbol, cells in _CELLS.items() if len(cells) == 1}
    code = "".join(symbols[clue] for clue in position.clues.ravel().tolist())
    code = re.sub(f"g{{1,{len(_SKIPS)}}}", lambda run: _SKIPS[len(run[0]) - 1], code)
    return f"{_ADDRESS}/{position.width}/{position.height}/{code}"


def losses(position: Position) -> list[str]:
    lost = ["puzzlink has no flags, so they are lost"] if position.flags else []
    return lost + ([] if position.mines is None else ["puzzlink has no total, so it is lost"])
