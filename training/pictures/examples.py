"""Tiles to learn from, cut from small boards, each in a skin of its own."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.formats.pictures import _network as network
from sapper.formats.pictures._grid import Axis, Grid, Pixels, cut_tiles
from training.pictures import scenes, skins
from training.pictures.lettering import Fonts

# The label of an output that a tile teaches nothing about.
NO_LABEL = -1
_SYMBOLS = {str(digit): digit for digit in range(10)} | {
    " ": network.BLANK,
    skins.COVERED: network.BLANK,
    skins.FLAG: network.FLAG,
    skins.MINE: network.MINE,
    skins.MARK: network.MARK,
}
_MIX = "0112233445566778891234" + "FFFF**mmm" + "?????     "
_SIDE = 4


class Examples(NamedTuple):
    """`labels` has each tile's symbol, whether it is a cell, and whether it is raised."""

    tiles: Pixels
    labels: NDArray[np.int8]


def draw_examples(seeds: range, fonts: Fonts) -> Examples:
    tiles, labels = zip(*(_scene(Random(seed), fonts) for seed in seeds), strict=True)
    return Examples(np.concatenate(tiles), np.concatenate(labels))


def _scene(random: Random, fonts: Fonts) -> Examples:
    high = random.choice((16, 16, 20, 24, 24, 32, 40))
    wide = high if random.random() < 0.85 else round(high * random.uniform(0.8, 1.3))
    skin = skins.Skin(random, (wide, high), fonts)
    symbols = random.sample(_MIX, _SIDE**2)
    rows = ["".join(symbols[at : at + _SIDE]) for at in range(0, _SIDE**2, _SIDE)]
    margin = 0 if random.random() < 0.06 else 1.2
    corner = round(margin * wide), round(margin * high)
    size = _SIDE * wide + 2 * corner[0], _SIDE * high + 2 * corner[1]
    image = scenes.surround(skin, scenes.draw_board(skin, rows), size, corner)
    scenes.litter(random, image, high)
    image = scenes.spoil(
        random, image, random.choice((1, random.uniform(max(12 / high, 0.55), 1.4)))
    )
    pixels = np.asarray(image)

    def axis(start: int, pitch: int, scale: float) -> Axis:
        miss = random.gauss(0, 0.04)
        return Axis((start + (miss - 1) * pitch) * scale, pitch * scale, _SIDE + 2)

    grid = Grid(
        axis(corner[1], high, image.height / size[1]), axis(corner[0], wide, image.width / size[0])
    )
    tiles = cut_tiles(pixels, grid)
    chosen = [tiles[1 + at // _SIDE, 1 + at % _SIDE] for at in range(_SIDE**2)]
    labels = [
        (_SYMBOLS[s], 1, int(s == skins.COVERED and skin.raised) if s in " ?" else NO_LABEL)
        for s in symbols
    ]
    for _ in range(5 if margin else 0):
        along, outer = random.randrange(_SIDE + 2), random.choice((0, -1))
        chosen.append(tiles[random.choice(((along, outer), (outer, along)))])
    if skin.style != "merged":
        chosen.append(cut_tiles(pixels, _astray(random, grid))[0, 0])
    labels += [(NO_LABEL, 0, NO_LABEL)] * (len(chosen) - len(labels))
    return Examples(np.stack(chosen).round().astype(np.uint8), np.array(labels, np.int8))


def _astray(random: Random, grid: Grid) -> Grid:
    """One cell of a grid that is out of step with the board, or has the wrong pitch."""
    rows, columns = (axis.part(2, 3) for axis in grid)
    if random.random() < 0.4:
        times = random.choice((0.5, 2, 2, 3))
        return Grid(*(axis._replace(pitch=axis.pitch * times) for axis in (rows, columns)))
    shifts = random.sample([random.uniform(0.3, 0.7), random.choice((0, random.random()))], 2)
    moved = zip((rows, columns), shifts, strict=True)
    return Grid(*(axis._replace(start=axis.start + by * axis.pitch) for axis, by in moved))
