"""Flags, mines, other marks and the mouse pointer, each on a clear square."""

import math
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from training.pictures.colours import BLACK, RED, WHITE, Colour, against, any_colour, mixed
from training.pictures.lettering import sign, word

SIDE = 64


def _sheet() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIDE, SIDE))
    return image, ImageDraw.Draw(image)


def inked(mask: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image


def flag(random: Random, ground: Colour) -> Image.Image:
    image, draw = _sheet()
    uniform = random.uniform
    red = mixed(RED, any_colour(random), uniform(0, 0.3))
    cloth = against(random, ground, 35, red if random.random() < 0.6 else None)
    pole = against(random, ground, 30, random.choice((cloth, cloth, BLACK, BLACK, None)))
    footed = random.random() < 0.55
    x, thick = uniform(16, 28) if footed else uniform(8, 16), uniform(2, 8)
    top, drop, reach = uniform(2, 7), uniform(22, 38), uniform(46, 62)
    draw.rectangle((x, top - uniform(0, 2), x + thick, 60), pole)
    if footed:
        half, high = uniform(8, min(x + 4, 28)), uniform(4, 12)
        middle = x + thick / 2
        draw.rectangle((middle - half, 62 - high, middle + half, 62), pole)
        if random.random() < 0.6:
            step = [(-half * 0.8, high), (0, high + uniform(6, 14)), (half * 0.8, high)]
            draw.polygon([(middle + across, 62 - up) for across, up in step], pole)
    hoist = x + random.choice((0, thick))
    if random.random() < 0.6:
        tip = top + drop * random.choice((0.5, 0.5, uniform(0.3, 1)))
        outline = [(hoist, top), (reach, tip), (hoist, top + drop)]
    else:
        wave, turn = random.choice((0, uniform(1, 5))), uniform(3, 7)
        upper = [
            (hoist + (reach - hoist) * t / 8, top + 2 + wave * math.sin(turn * t / 8))
            for t in range(9)
        ]
        notch = [(reach - random.choice((0, 0, 12)), top + drop / 2)]
        outline = [*upper, *notch, *((u, v + drop) for u, v in reversed(upper))]
    hollow = random.random() < 0.06
    edge = pole if hollow or random.random() < 0.15 else None
    draw.polygon(outline, None if hollow else cloth, edge, 4 if hollow else 2)
    if random.random() < 0.25:
        image = image.rotate(uniform(-22, 22), Image.Resampling.BILINEAR)
    if random.random() < (0.6 if footed else 0.15):
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return image.crop(image.getbbox())


def mine(random: Random, ground: Colour) -> Image.Image:
    image, draw = _sheet()
    colour = against(random, ground, 45, random.choice((BLACK, BLACK, WHITE, None)))
    radius, spikes = random.uniform(17, 26), random.choice((0, 4, 6, 8, 8, 8, 8, 10, 12))
    thick, turn = random.randint(3, 11), random.choice((0, 0, random.random()))
    diagonal = random.uniform(radius + 2, 31)
    for spike in range(spikes):
        angle, reach = turn + math.tau * spike / spikes, diagonal if spike % 2 else 31
        draw.line(
            (32, 32, 32 + reach * math.cos(angle), 32 + reach * math.sin(angle)), colour, thick
        )
    if not spikes:
        radius = 27
        if random.random() < 0.6:
            draw.line((32, 32, 54, 6, 61, 9), colour, 6)
    draw.ellipse((32 - radius, 32 - radius, 32 + radius, 32 + radius), colour)
    if random.random() < 0.6:
        at, size = random.uniform(20, 28), random.uniform(5, 12)
        draw.ellipse((at, at, at + size, at + size), against(random, colour, 50, WHITE))
    if random.random() < 0.12:
        _cross(draw, RED, random.randint(4, 8))
    return image


def _cross(draw: ImageDraw.ImageDraw, colour: Colour, thick: int) -> None:
    draw.line((4, 4, 60, 60), colour, thick)
    draw.line((4, 60, 60, 4), colour, thick)


def mark(random: Random, ground: Colour, font: Path | None) -> Image.Image:
    """A question mark, a letter, or a hint such as solvers draw on covered cells."""
    image, draw = _sheet()
    colour = against(random, ground, 50)
    match random.randrange(14):
        case 0:
            _cross(draw, colour, random.randint(5, 12))
        case 1:
            draw.line((4, 36, 24, 56, 60, 8), colour, random.randint(6, 13))
        case 2:
            draw.polygon((32, 6, 58, 32, 32, 58, 6, 32), colour)
        case 6:
            draw.rectangle((0, 0, SIDE, SIDE), colour)
        case 7 | 8 | 9 | 10:
            return inked(sign(random.choice("////MMaeknrdsTUXKEmchw"), font), colour)
        case 3 | 4 | 5:
            text = word(str(random.randint(10, 99)) + random.choice(("", "", "%")), font, 40)
            return inked(text, colour)
        case _:
            return inked(sign("?", font, random.randrange(3)), colour)
    return image


def pointer(random: Random, height: int) -> Image.Image:
    image, draw = _sheet()
    fill, edge = random.choice(((WHITE, BLACK), (BLACK, WHITE)))
    draw.polygon((2, 0, 2, 54, 14, 43, 23, 63, 32, 59, 24, 40, 40, 40), fill, edge, 3)
    return image.resize((height, height), Image.Resampling.BILINEAR)
