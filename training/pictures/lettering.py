"""Digits and other signs as masks, in installed fonts and in shapes drawn here."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

# Folders that Debian's font packages make under /usr/share/fonts: docs/screenshots.md names them.
FAMILIES = (
    *("cabin", "cantarell", "comfortaa", "comic-neue", "dancingscript", "dejavu", "firacode"),
    *("freefont", "inconsolata", "jura", "kaushanscript", "lato", "league-spartan", "liberation"),
    *("lobster", "open-sans", "oxygen", "play", "quicksand", "roboto", "urw-base35"),
)
_UNFIT = ("Hairline", "Thin", "Math", "D050000L", "Symbols")

# Each family's files. With no family, Pillow's own font is used.
Fonts = Sequence[Sequence[Path]]

# Blocky digits, as strokes through points "xy" of a square from 0 to 8. Some have several forms.
_STROKES = {
    "0": ("10 70 81 87 78 18 07 01 10", "00 80 88 08 00"),
    "1": ("12 40 48,08 88", "22 40 48,18 78", "20 40 48,18 78", "40 48", "22 50 58"),
    "2": ("02 01 10 70 81 83 06 08 88", "00 80 84 04 08 88", "01 10 70 81 83 74 14 05 08 88"),
    "3": ("00 70 81 83 74 34,74 85 87 78 08", "00 80 88 08,24 84", "00 80 44 74 85 87 78 18 07"),
    "4": ("20 04 84,60 68", "00 04 84,80 88", "68 60 50 05 06 86", "10 05 85,70 78"),
    "5": ("80 00 04 74 85 87 78 08", "80 00 04 84 88 08", "80 00 03 73 84 87 78 18 07"),
    "6": ("70 10 01 07 18 78 87 85 74 04", "80 00 08 88 84 04"),
    "7": ("00 80 82 48", "00 80 88", "01 00 80 82 45 48"),
    "8": ("14 03 01 10 70 81 83 74 14 05 07 18 78 87 85 74", "00 80 88 08 00,04 84"),
    "9": ("18 78 87 81 70 10 01 03 14 84", "08 88 80 00 04 84"),
}
_PIPS = {
    "1": ("44",),
    "2": ("11 77", "17 71", "14 74"),
    "3": ("00 44 88", "08 44 80", "41 17 77", "11 71 47"),
    "4": ("11 17 71 77",),
    "5": ("00 08 80 88 44",),
    "6": ("10 14 18 70 74 78", "01 41 81 07 47 87"),
    "7": ("00 04 08 80 84 88 44", "20 60 04 44 84 28 68"),
    "8": ("00 04 08 80 84 88 40 48",),
}


def installed_fonts(root: Path = Path("/usr/share/fonts")) -> Fonts:
    families = []
    for family in FAMILIES:
        files = sorted(root.glob(f"*type/{family}/**/*.[ot]tf"))
        if not files:
            raise SystemExit(f"The font {family} is missing: docs/screenshots.md lists the fonts.")
        families.append([file for file in files if not any(word in file.name for word in _UNFIT)])
    return families


def any_font(random: Random, fonts: Fonts) -> Path | None:
    if not fonts:
        return None
    family = random.choice(fonts)
    upright = [file for file in family if "Italic" not in file.name and "Obli" not in file.name]
    return random.choice(upright if random.random() < 0.8 else family)


@cache
def _font(file: Path | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(file, 56) if file else ImageFont.load_default(56)


@cache
def sign(character: str, font: Path | None, weight: int = 0) -> Image.Image:
    """Cropped to its ink."""
    mask = Image.new("L", (110, 110))
    ImageDraw.Draw(mask).text((20, 10), character, 255, _font(font), stroke_width=weight)
    return mask.crop(mask.getbbox())


def word(text: str, font: Path | None, height: int) -> Image.Image:
    signs = [sign(character, font) for character in text]
    mask = Image.new("L", (sum(s.width + 6 for s in signs), max(s.height for s in signs)))
    left = 3
    for each in signs:
        mask.paste(each, (left, mask.height - each.height))
        left += each.width + 6
    width = max(mask.width * height // mask.height, 1)
    return mask.resize((width, height), Image.Resampling.BILINEAR)


def blocky(random: Random, digit: str, thickness: float) -> Image.Image:
    """Drawn with a rectangular pen, whose width is `thickness` of the digit's."""
    wide = round(48 * thickness)
    high = min(wide, 10)
    mask = Image.new("L", (48, 48))
    draw = ImageDraw.Draw(mask)
    for stroke in random.choice(_STROKES[digit]).split(","):
        points = [(int(x) * (48 - wide) / 8, int(y) * (48 - high) / 8) for x, y in _points(stroke)]
        for (x, y), (u, v) in pairwise(points):
            for step in range(11):
                left, top = x + (u - x) * step / 10, y + (v - y) * step / 10
                draw.rectangle((left, top, left + wide, top + high), 255)
    if digit == "1":
        mask = mask.resize((random.randint(34, 44), 48))
    return mask.crop(mask.getbbox())


def pips(random: Random, digit: str, radius: float) -> Image.Image:
    """As on dice."""
    mask = Image.new("L", (48, 48))
    for x, y in _points(random.choice(_PIPS[digit])):
        left, top = (int(at) * (48 - 2 * radius) / 8 for at in (x, y))
        ImageDraw.Draw(mask).ellipse((left, top, left + 2 * radius, top + 2 * radius), 255)
    return mask


def _points(text: str) -> list[tuple[str, str]]:
    return [(point[0], point[1]) for point in text.split()]
