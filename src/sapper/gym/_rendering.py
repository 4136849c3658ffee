"""A game as text, or as a picture."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapper._base import NUMBERLESS, Cell
from sapper._drawing import shapes
from sapper.position import Position

_DRAWN_AS_SQUARES = ("square", "knight", "cross")

_TILE_PIXELS = 16
_EXPLODED = 9
# For each clue, then a mine, a hole and a covered cell: five rows of three dots, ink and paper.
_LOOKS = [
    ("... ... ... ... ...", "000000", "e8e8e8"),
    (".#. ##. .#. .#. ###", "1450dc", "e8e8e8"),
    ("### ..# ### #.. ###", "14823c", "e8e8e8"),
    ("### ..# ### ..# ###", "d22828", "e8e8e8"),
    ("#.# #.# ### ..# ..#", "3c1e8c", "e8e8e8"),
    ("### #.. ### ..# ###", "8c3214", "e8e8e8"),
    ("### #.. ### #.# ###", "0a8282", "e8e8e8"),
    ("### ..# ..# ..# ..#", "141414", "e8e8e8"),
    ("### #.# ### #.# ###", "646464", "e8e8e8"),
    ("... #.# .#. #.# ...", "000000", "f03c3c"),
    ("... ... ... ... ...", "000000", "282828"),
    ("... ... ... ... ...", "000000", "96a0aa"),
]


def as_text(position: Position, exploded: Cell | None) -> str:
    header, *rows = str(position).splitlines()
    if exploded:
        row, column = exploded
        rows[row] = f"{rows[row][:column]}*{rows[row][column + 1 :]}"
    return "\n".join([header, *rows, ""])


def as_picture(position: Position, exploded: Cell | None) -> NDArray[np.uint8]:
    if position.topology.name not in _DRAWN_AS_SQUARES:
        return _as_polygons(position, exploded)
    kinds = position.clues.copy()
    if exploded:
        kinds[exploded] = _EXPLODED
    tiles = _tiles()[kinds]  # By row, column, y, x and colour.
    return tiles.swapaxes(1, 2).reshape(len(kinds) * _TILE_PIXELS, -1, 3)


def _as_polygons(position: Position, exploded: Cell | None) -> NDArray[np.uint8]:
    from PIL import Image, ImageDraw  # Late: squares need none of it.

    canvas = shapes.Canvas(position.topology)
    left, top, right, bottom = canvas.box(range(position.height), range(position.width))
    picture = Image.new("RGB", (right - left + 1, bottom - top + 1), f"#{_LOOKS[NUMBERLESS][2]}")
    draw = ImageDraw.Draw(picture)
    for cell in position.topology.cells:
        clue = position.clues.item(cell)
        look = _EXPLODED if cell == exploded else (clue - 1) % 8 + 1 if clue > 0 else clue
        _, ink, paper = _LOOKS[look]
        draw.polygon([(x - left, y - top) for x, y in canvas.corners(cell)], f"#{paper}", "#787878")
        if clue > 0:
            x, y = canvas.centre(cell)
            draw.text((x - left, y - top), str(clue), f"#{ink}", anchor="mm", font_size=16)
    return np.array(picture)


RENDERERS = {"ansi": as_text, "rgb_array": as_picture}


@cache
def _tiles() -> NDArray[np.uint8]:
    tiles = np.empty((len(_LOOKS), _TILE_PIXELS, _TILE_PIXELS, 3), np.uint8)
    for tile, (dots, ink, paper) in zip(tiles, _LOOKS, strict=True):
        glyph = np.array([[dot == "#" for dot in row] for row in dots.split()])
        tile[:] = list(bytes.fromhex(paper))
        tile[3:13, 5:11][glyph.repeat(2, axis=0).repeat(2, axis=1)] = list(bytes.fromhex(ink))
        tile[0] = tile[:, 0] = 120
    return tiles
