"""Plain screenshots, drawn with none of the code that the reader's network learned from."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import sapper
from training.pictures.displays import add_display as add_display
from training.pictures.games import game_in_progress

INKS = ("#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#707070")


class Theme(NamedTuple):
    covered: str
    open: str
    line: str
    page: str
    ink: str | None = None
    bevel: bool = False


CLASSIC = Theme("#c0c0c0", "#c0c0c0", "#808080", "#d8d8d8", bevel=True)
FLAT = Theme("#3b78c4", "#f2f2ee", "#20242c", "#ffffff")
DARK = Theme("#c8c8c0", "#34343a", "#111111", "#1c1c1c", ink="#ffffff")

SMALL = game_in_progress("9x9/10", seed=4, moves=3)
WIDE = game_in_progress("14x10/24", seed=3, moves=14)


def cell_picture(symbol, theme, side):
    covered = symbol in "?F"
    image = Image.new("RGB", (side, side), theme.covered if covered else theme.open)
    draw, last = ImageDraw.Draw(image), side - 1
    if covered and theme.bevel:
        for step in range(side // 8):
            near, far = step, last - step
            draw.line((near, far, far, far, far, near), theme.line)
            draw.line((near, far, near, near, far, near), "white")
    else:
        draw.line((0, last, 0, 0, last, 0), theme.line)
    if symbol == "F":
        draw.polygon([side * at for at in (0.55, 0.18, 0.55, 0.55, 0.22, 0.36)], "red")
        draw.line([side * at for at in (0.55, 0.18, 0.55, 0.76)], "black", side // 12)
        draw.rectangle([side * at for at in (0.3, 0.72, 0.76, 0.8)], "black")
    elif symbol in "12345678":
        ink, font = theme.ink or INKS[int(symbol) - 1], ImageFont.load_default(0.75 * side)
        draw.text((side / 2, side / 2), symbol, ink, font, "mm", stroke_width=side // 24)
    return image


def picture_of(position, theme=CLASSIC, side=24, margin=(40, 70)):
    """The grid begins at `margin`, and has as much room on its other sides."""
    size = position.width * side + 2 * margin[0], position.height * side + 2 * margin[1]
    image = Image.new("RGB", size, theme.page)
    cells = {symbol: cell_picture(symbol, theme, side) for symbol in "?F012345678"}
    for row, symbols in enumerate(str(position).splitlines()[1:]):
        for column, symbol in enumerate(symbols):
            image.paste(cells[symbol], (margin[0] + column * side, margin[1] + row * side))
    return image


def with_frame(image, margin=(40, 70)):
    """Shaded on two sides, since a band of one colour may as well be a border round a crop."""
    box = margin[0] - 6, margin[1] - 6, image.width - margin[0] + 5, image.height - margin[1] + 5
    draw = ImageDraw.Draw(image)
    draw.rectangle(box, outline="#107010", width=6)
    draw.rectangle((box[0], box[1], box[2], box[1] + 5), "#602090")
    draw.rectangle((box[0], box[1], box[0] + 5, box[3]), "#602090")
    return image


def without_lines(position, page):
    image = picture_of(position, Theme("#3b78c4", "#f2f2ee", "#f2f2ee", page))
    for row, column in np.argwhere(position.covered).tolist():
        flag = "F" if (row, column) in position.flags else "?"
        tile = cell_picture(flag, FLAT._replace(line=FLAT.covered), 24)
        image.paste(tile, (40 + 24 * column, 70 + 24 * row))
    return image


def add_text(image, text, at):
    ImageDraw.Draw(image).text(at, text, "black", ImageFont.load_default(20))
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def read(image, mines=None):
    return sapper.formats.read_pixels(np.asarray(image), mines)


def grid(position):
    return str(position).splitlines()[1:]
