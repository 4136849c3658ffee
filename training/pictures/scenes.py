"""A board in its surroundings, and what happens to a screenshot on its way to us."""

import io
import string
from collections.abc import Sequence
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from training.pictures import icons, lettering
from training.pictures.colours import BLACK, WHITE, Colour, against, any_colour, mixed
from training.pictures.skins import COVERED, FLAG, MARK, Skin


def draw_board(skin: Skin, rows: Sequence[str]) -> Image.Image:
    wide, high = skin.size
    random = skin.random
    image = Image.new("RGB", (wide * len(rows[0]), high * len(rows)))
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            image.paste(skin.cell(symbol, (row + column) % 2 == 1), (column * wide, row * high))
    if skin.style in ("chequered", "merged") and random.random() < 0.6:
        covered = np.isin([list(symbols) for symbols in rows], (COVERED, FLAG, MARK))
        rim = mixed(skin.covered, BLACK, 0.25) if skin.style == "chequered" else skin.open
        _outline(image, covered, rim, max(wide // random.randint(10, 20), 1))
    if random.random() < 0.15:
        light = Image.linear_gradient("L").rotate(random.choice((0, 90, 180))).resize(image.size)
        strength = random.uniform(0.1, 0.4)
        image.paste(WHITE, mask=light.point([round(level * strength) for level in range(256)]))
    return image


def _outline(
    image: Image.Image, covered: np.typing.NDArray[np.bool_], rim: Colour, thick: int
) -> None:
    """Draws a line between the covered cells and the open ones."""
    draw = ImageDraw.Draw(image)
    high, wide = image.height // covered.shape[0], image.width // covered.shape[1]
    for row, column in np.argwhere(covered[:, 1:] != covered[:, :-1]).tolist():
        x = (column + 1) * wide - (0 if covered[row, column] else thick)
        draw.rectangle((x, row * high, x + thick - 1, (row + 1) * high - 1), rim)
    for row, column in np.argwhere(covered[1:] != covered[:-1]).tolist():
        y = (row + 1) * high - (0 if covered[row, column] else thick)
        draw.rectangle((column * wide, y, (column + 1) * wide - 1, y + thick - 1), rim)


def surround(
    skin: Skin, board: Image.Image, size: tuple[int, int], corner: tuple[int, int]
) -> Image.Image:
    """A picture of `size`: the board at `corner`, in a frame, among text and buttons."""
    random, cell = skin.random, skin.size[1]
    page = random.choice((any_colour(random), any_colour(random), skin.line, skin.open))
    if skin.style == "merged":
        page = against(random, skin.covered, 20, page)
    image = Image.new("RGB", size, page)
    if random.random() < 0.25:
        blotches = Image.frombytes("RGB", (6, 6), random.randbytes(108))
        image = Image.blend(
            image, blotches.resize(size, Image.Resampling.BILINEAR), random.random()
        )
    for _ in range(round(random.random() * min(size[0] * size[1] / cell**2 / 4, 150))):
        _clutter(skin, image, page)
    draw = ImageDraw.Draw(image)
    left, top = corner
    right, bottom = left + board.width - 1, top + board.height - 1
    bands = [
        random.choice((1, 2, cell // 8, cell // 5, cell // 2)) for _ in range(random.randrange(4))
    ]
    reach = sum(bands)
    for band in bands:
        colour = random.choice((any_colour(random), skin.line, skin.open, skin.covered, page))
        draw.rectangle((left - reach, top - reach, right + reach, bottom + reach), colour)
        if random.random() < 0.4:
            shade = mixed(colour, random.choice((BLACK, WHITE)), random.uniform(0.3, 1))
            draw.rectangle((left - reach, top - reach, right + reach - band, bottom), shade)
        reach -= band
    if random.random() < 0.15:
        _number_the_axes(skin, image, corner, board.size, against(random, page, 50))
    image.paste(board, corner)
    return image


def _clutter(skin: Skin, image: Image.Image, page: Colour) -> None:
    random, cell = skin.random, skin.size[1]
    x, y = random.randrange(-cell, image.width), random.randrange(-cell, image.height)
    kind = random.random()
    if kind < 0.55:
        letters = random.choice((string.ascii_letters, string.digits))
        text = "".join(random.choices(letters, k=random.randint(2, 8)))
        mask = lettering.word(text, skin.font, max(round(cell * random.uniform(0.25, 1.1)), 5))
        image.paste(against(random, page, 40), (x, y), mask)
    elif kind < 0.9:
        box = (x, y, x + random.randint(12, 8 * cell), y + random.randint(12, 3 * cell))
        fill, edge = random.choice((any_colour(random), None)), any_colour(random)
        ImageDraw.Draw(image).rounded_rectangle(box, random.choice((0, 0, 4)), fill, edge)
    else:
        side = cell * random.uniform(0.8, 2)
        ImageDraw.Draw(image).ellipse((x, y, x + side, y + side), any_colour(random), BLACK)


def _number_the_axes(
    skin: Skin, image: Image.Image, corner: tuple[int, int], size: tuple[int, int], ink: Colour
) -> None:
    wide, high = skin.size
    places = [(column, column, -1) for column in range(size[0] // wide)]
    places += [(row, -1, row) for row in range(size[1] // high)]
    first = skin.random.choice((0, 1, 8))
    for number, column, row in places:
        mask = lettering.word(str(first + number), skin.font, max(high // 3, 6))
        x = corner[0] + column * wide + (wide - mask.width) // 2
        image.paste(ink, (x, corner[1] + row * high + (high - mask.height) // 2), mask)


def litter(random: Random, image: Image.Image, cell: int) -> None:
    """Adds a pointer, confetti or a tinted patch, or most often nothing."""
    x, y = random.randrange(image.width), random.randrange(image.height)
    draw = ImageDraw.Draw(image, "RGBA")
    if random.random() < 0.4:
        arrow = icons.pointer(random, round(cell * random.uniform(0.4, 1.1)))
        image.paste(arrow, (x, y), arrow)
    if random.random() < 0.12:
        colour = any_colour(random)
        for _ in range(30):
            centre = x + random.gauss(0, 2 * cell), y + random.gauss(0, 2 * cell)
            radius = max(cell * random.uniform(0.04, 0.15), 1)
            draw.regular_polygon((*centre, radius), 4, random.randrange(90), colour)
    if random.random() < 0.12:
        side = cell * random.uniform(1, 3)
        tint = (*any_colour(random), random.randint(30, 130))
        draw.ellipse((x - side, y - side, x + side, y + side), tint, any_colour(random))


def spoil(random: Random, image: Image.Image, scale: float) -> Image.Image:
    """Scales the picture, and may blur it, dither it or save it as JPEG."""
    size = round(image.width * scale), round(image.height * scale)
    filters = Image.Resampling
    smooth = (filters.BILINEAR, filters.BICUBIC, filters.LANCZOS)
    image = image.resize(size, random.choice((*smooth, filters.NEAREST) if scale > 0.9 else smooth))
    if random.random() < 0.1:
        image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 0.8)))
    if random.random() < 0.06:
        image = image.convert("P").convert("RGB")
    elif random.random() < 0.4:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=random.randint(35, 95))
        image = Image.open(file).convert("RGB")
    return image
