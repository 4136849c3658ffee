"""Pictures of no board, most of them grids, for tests and the benchmark only."""

from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw

from training.pictures import icons, lettering, scenes
from training.pictures.colours import BLACK, WHITE, Colour, against, any_colour, grey, mixed

# A cell's colour, and what is written on it.
_Content = Callable[[int, int], tuple[Colour, str]]
_PIECES = "\u265a\u265b\u265c\u265d\u265e\u265f\u2654\u2655\u2656\u2657\u2658\u2659"


def draw_decoy(kind: str, seed: int, fonts: lettering.Fonts = ()) -> Image.Image:
    random = Random(seed)
    return scenes.spoil(random, DECOYS[kind](random, fonts), random.uniform(0.8, 1.3))


def _table(
    random: Random,
    fonts: lettering.Fonts,
    shape: tuple[int, int],
    content: _Content,
    oblong: float = 1,
    line: Colour | None = None,
) -> Image.Image:
    high, font = random.randint(22, 56), lettering.any_font(random, fonts)
    wide, height = round(high * oblong), round(high * random.uniform(0.4, 0.65))
    image = Image.new("RGB", ((shape[1] + 2) * wide, (shape[0] + 2) * high), WHITE)
    draw = ImageDraw.Draw(image)
    symbols = next((f for family in fonts for f in family if f.name == "DejaVuSans.ttf"), None)
    for row in range(shape[0]):
        for column in range(shape[1]):
            ground, text = content(row, column)
            left, top = (column + 1) * wide, (row + 1) * high
            draw.rectangle((left, top, left + wide, top + high), ground, line)
            if not text:
                continue
            if text not in _PIECES:
                mask = lettering.word(text, font, height)
            elif symbols:
                mask = lettering.word(text, symbols, round(0.8 * high))
            else:
                mask = icons.mine(random, ground).getchannel("A").resize((high - 6, high - 6))
            at = left + (wide - mask.width) // 2, top + (high - mask.height) // 2
            image.paste(against(random, ground, 60, BLACK), at, mask)
    return image


def _sudoku(random: Random, fonts: lettering.Fonts) -> Image.Image:
    digits, given = random.sample("123456789", 9), random.uniform(0.2, 0.6)
    shade = random.choice((WHITE, grey(225)))

    def content(row: int, column: int) -> tuple[Colour, str]:
        digit = digits[(3 * row + row // 3 + column) % 9]
        return shade if (row // 3 + column // 3) % 2 else WHITE, digit * (random.random() < given)

    return _table(random, fonts, (9, 9), content, line=BLACK)


def _chessboard(random: Random, fonts: lettering.Fonts) -> Image.Image:
    light, pieces = mixed(any_colour(random), WHITE, 0.7), random.choice((0, 0.15, 0.4))
    colours = light, against(random, light, 40)

    def content(row: int, column: int) -> tuple[Colour, str]:
        return colours[(row + column) % 2], random.choice(_PIECES) * (random.random() < pieces)

    return _table(random, fonts, (8, 8), content)


def _calendar(random: Random, fonts: lettering.Fonts) -> Image.Image:
    first, weekend = random.randrange(7), random.choice((WHITE, grey(220)))

    def content(row: int, column: int) -> tuple[Colour, str]:
        day = 7 * row + column - first + 1
        return weekend if column > 4 else WHITE, str(day) * (1 <= day <= 31)

    return _table(random, fonts, (6, 7), content, random.uniform(1, 1.4), grey(150))


def _spreadsheet(random: Random, fonts: lettering.Fonts) -> Image.Image:
    largest, filled = random.choice((1, 3, 9, 500)), random.choice((0, 0.1, 0.4, 1))
    stripe = random.choice((WHITE, WHITE, grey(230)))

    def content(row: int, column: int) -> tuple[Colour, str]:
        if row == 0 or column == 0:
            return grey(225), str(row) if row else chr(ord("@") + column)
        number = str(random.randint(1, largest)) * (random.random() < filled)
        return stripe if row % 2 else WHITE, number

    shape = random.randint(8, 20), random.randint(6, 14)
    return _table(random, fonts, shape, content, random.choice((1, 1.4, 3)), grey(200))


def _crossword(random: Random, fonts: lettering.Fonts) -> Image.Image:
    filled = random.random()

    def content(row: int, column: int) -> tuple[Colour, str]:
        letter = random.choice("EEETTAAOOIINNSSHRDLU") * (random.random() < filled)
        return (BLACK, "") if random.random() < 0.2 else (WHITE, letter)

    return _table(random, fonts, (13, 13), content, line=BLACK)


def _photograph(random: Random, fonts: lettering.Fonts) -> Image.Image:
    """Detail at every scale, as in a landscape."""
    image = Image.new("RGB", (800, 600), any_colour(random))
    for octave in range(1, 9):
        side = 2**octave
        noise = Image.frombytes("RGB", (side, side), random.randbytes(3 * side**2))
        image = Image.blend(image, noise.resize(image.size), 1 / (octave + 0.5))
    return image


DECOYS = {
    "Sudoku": _sudoku,
    "chessboard": _chessboard,
    "calendar": _calendar,
    "spreadsheet": _spreadsheet,
    "crossword": _crossword,
    "photograph": _photograph,
}
