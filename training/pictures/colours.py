"""Random colours, and changes to them."""

from random import Random

Colour = tuple[int, int, int]

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (255, 0, 0)
# The colours of 1 to 8 that most games took over from Windows.
USUAL = (
    *((0, 0, 255), (0, 128, 0), RED, (0, 0, 128)),
    *((128, 0, 0), (0, 128, 128), BLACK, (128, 128, 128)),
)


def grey(level: int) -> Colour:
    return level, level, level


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def any_colour(random: Random) -> Colour:
    """Greys and muted colours are as common here as on a screen."""
    vivid = random.randrange(256), random.randrange(256), random.randrange(256)
    level = round(255 * random.betavariate(0.9, 0.7))
    return mixed(grey(level), vivid, random.choice((0, 0.1, 0.3, 0.6, 1)))


def contrast(first: Colour, second: Colour) -> float:
    """Mostly in brightness, since JPEG and video blur hue."""
    red, green, blue = (a - b for a, b in zip(first, second, strict=True))
    brightness = abs(0.3 * red + 0.59 * green + 0.11 * blue)
    return 0.7 * brightness + 0.3 * max(abs(red), abs(green), abs(blue))


def against(random: Random, ground: Colour, least: float, wish: Colour | None = None) -> Colour:
    """A colour that stands out from the ground: the one wished for, if it does."""
    colour = wish or any_colour(random)
    if wish and contrast(wish, ground) < least:
        colour = mixed(wish, WHITE if sum(ground) < 384 else BLACK, 0.5)
    while contrast(colour, ground) < least:
        colour = any_colour(random)
    return colour
