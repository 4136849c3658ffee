"""What may happen to a real screenshot before it is read."""

import io
from random import Random
from typing import NamedTuple

from PIL import Image

from training.pictures import icons
from training.pictures.decoys import draw_decoy

_DESKTOP = 1920, 1080


class Shot(NamedTuple):
    """`box` is the grid's left, top, right and bottom, and `cell` the shorter side of a cell."""

    image: Image.Image
    box: tuple[float, float, float, float]
    cell: float


def _resized(shot: Shot, across: float, down: float) -> Image.Image:
    size = round(shot.image.width * across), round(shot.image.height * down)
    return shot.image.resize(size, Image.Resampling.BICUBIC)


def _scaled(shot: Shot, random: Random) -> Image.Image:
    """To cells of 12 to 48 pixels."""
    factor = 12 * 4 ** random.random() / shot.cell
    return _resized(shot, factor, factor)


def _stretched(shot: Shot, random: Random) -> Image.Image:
    factor = min(1, 40 / shot.cell)
    return _resized(shot, *random.sample([factor, factor * random.uniform(1.1, 1.35)], 2))


def _as_jpeg(shot: Shot, random: Random) -> Image.Image:
    file = io.BytesIO()
    shot.image.save(file, "JPEG", quality=random.randint(30, 80))
    return Image.open(file)


def _with_pointer(shot: Shot, random: Random) -> Image.Image:
    left, top, right, bottom = shot.box
    image = shot.image.copy()
    arrow = icons.pointer(random, round(shot.cell * random.uniform(0.6, 1.4)))
    at = round(random.uniform(left, right)), round(random.uniform(top, bottom))
    image.paste(arrow, at, arrow)
    return image


def _on_desktop(shot: Shot, random: Random) -> Image.Image:
    factor = max(min(1, _DESKTOP[1] / shot.image.height), min(1, 16 / shot.cell))
    window = _resized(shot, factor, factor)
    width, height = map(max, _DESKTOP, window.size)
    desktop = draw_decoy("photograph", random.randrange(1000)).resize((width, height))
    for each in (draw_decoy("spreadsheet", random.randrange(1000)), window):
        room = max(width - each.width, 0), max(height - each.height, 0)
        desktop.paste(each, (random.randint(0, room[0]), random.randint(0, room[1])))
    return desktop


def _cropped(shot: Shot, random: Random) -> Image.Image:
    """Up to a third of the board is lost on one side."""
    kept, side = [0, 0, *shot.image.size], random.randrange(4)
    edge, opposite = shot.box[side], shot.box[side - 2]
    kept[side] = round(edge + (opposite - edge) * random.uniform(0.1, 1 / 3))
    return shot.image.crop((kept[0], kept[1], kept[2], kept[3]))


CHANGES = {
    "scaled": _scaled,
    "stretched": _stretched,
    "as JPEG": _as_jpeg,
    "with a pointer": _with_pointer,
    "on a desktop": _on_desktop,
    "cut off": _cropped,
}
