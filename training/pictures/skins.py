"""A made-up skin: what each kind of cell looks like."""

from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from training.pictures import icons, lettering
from training.pictures.colours import (
    BLACK,
    RED,
    USUAL,
    WHITE,
    Colour,
    against,
    any_colour,
    grey,
    mixed,
)

STYLES = ("bevel", "tiles", "lines", "chequered", "merged")
# A cell is one of these, a digit, or a space for an open cell that shows nothing.
COVERED, FLAG, MINE, MARK = "?", "F", "*", "m"

_SIDE = 48


class Skin:
    """Draws cells of `size`, each the same every time."""

    def __init__(
        self,
        random: Random,
        size: tuple[int, int],
        fonts: lettering.Fonts = (),
        style: str | None = None,
    ) -> None:
        self.random, self.size = random, size
        self.style = style or random.choices(STYLES, (30, 33, 17, 12, 8))[0]
        self.font = lettering.any_font(random, fonts)
        self._cells: dict[tuple[str, bool], Image.Image] = {}
        self._choose_colours()
        self._choose_shapes()
        self._choose_lettering()

    def _choose_colours(self) -> None:
        random = self.random
        self.open = any_colour(random)
        self.covered = against(random, self.open, 22)
        if self.style == "bevel" and random.random() < 0.7:
            self.open = grey(random.randint(175, 225)) if random.random() < 0.7 else self.open
            self.covered = mixed(self.open, WHITE, random.choice((0, 0, 0.15, 0.4)))
        self.line = against(random, self.open, 12)
        if self.style != "tiles" and random.random() < 0.7:
            self.line = against(random, self.open, 12, mixed(self.open, BLACK, random.random()))
        self.grounds = dict.fromkeys("0123456789 *", self.open)
        self.grounds |= dict.fromkeys((COVERED, FLAG, MARK), self.covered)
        if self.style == "tiles" and random.random() < 0.3:
            tint = random.uniform(0.3, 1)
            self.grounds |= {d: mixed(self.open, any_colour(random), tint) for d in "12345678"}
        if random.random() < 0.15:
            self.grounds[FLAG] = any_colour(random)
        self.grounds[MINE] = random.choice((self.open, self.open, self.covered, RED, self.line))

    def _choose_shapes(self) -> None:
        random = self.random
        self.raised = self.style == "bevel" or (
            self.style in ("tiles", "lines") and random.random() < 0.25
        )
        self._bevel, self._relief = random.randint(3, 8), random.uniform(0.25, 1)
        self._gap = random.randint(1, 4)
        self._radius = random.choice((0, 0, 2, 4, 7, 11))
        self._line_width = random.randint(1, 4)
        self._both_sides = random.random() < 0.4
        self._chequer = random.uniform(0.02, 0.1)
        self._shading = random.choice((0, 0, 0, random.uniform(-35, 35)))
        self._outline = random.random() < 0.2
        self._glossy = self.style in ("tiles", "lines") and random.random() < 0.3
        self._grain = {False: _grain(random, 0.1), True: _grain(random, 0.2)}

    def _choose_lettering(self) -> None:
        random = self.random
        blocky = 0.45 if self.style == "bevel" else 0.1
        self._lettering = random.choices(("font", "blocky", "pips"), (0.95 - blocky, blocky, 0.05))[
            0
        ]
        self._height = random.triangular(0.24, 0.88, 0.6)
        if self._lettering != "font" or self.size[1] < 20:
            self._height = random.uniform(0.5, 0.84)
        self._stretch = random.choice((1, 1, random.uniform(0.8, 1.4)))
        self._weight, self._pen = random.choice((0, 0, 0, 1, 2, 3)), random.uniform(0.12, 0.34)
        self._coarse = random.random() < (0.6 if self._lettering == "blocky" else 0.08)
        self._shift = random.gauss(0, 0.03), random.gauss(0, 0.035)
        self._shadow = random.random() < 0.12
        self._palette = random.choice(("usual", "usual", "any", "one"))
        self._ink, self._legible = any_colour(random), random.choice((28, 45, 45, 60))

    def cell(self, symbol: str, odd: bool = False) -> Image.Image:
        """`odd` tells the two colours of a chequered board apart."""
        key = symbol, odd and self.style == "chequered"
        if key not in self._cells:
            if key[1]:
                even = self.cell(symbol)
                dark = Image.new("RGB", self.size, BLACK if sum(self.open) > 200 else WHITE)
                self._cells[key] = Image.blend(even, dark, self._chequer)
            else:
                self._cells[key] = self._draw(symbol).resize(self.size, Image.Resampling.BOX)
        return self._cells[key]

    def _draw(self, symbol: str) -> Image.Image:
        ground = self.grounds[symbol]
        image = self._plate(ground, covered=symbol in (COVERED, FLAG, MARK))
        if symbol in (COVERED, " "):
            return image
        random, height = self.random, self.random.uniform(0.42, 0.85)
        if symbol == FLAG:
            icon = icons.flag(random, ground)
        elif symbol == MINE:
            icon, height = icons.mine(random, ground), random.uniform(0.55, 0.88)
        elif symbol == MARK:
            icon, height = icons.mark(random, ground, self.font), random.uniform(0.3, 0.7)
        else:
            icon, height = self._digit(symbol, ground), self._height
        high = height * _SIDE
        wide = high * icon.width / icon.height * self._stretch
        if wide > 0.8 * _SIDE:
            wide, high = 0.8 * _SIDE, high * (0.8 * _SIDE / wide) ** 0.7
        if self._coarse and symbol != MARK:
            icon = _coarsened(icon, random.randint(10, 14))
        icon = icon.resize((max(round(wide), 2), round(high)), Image.Resampling.BILINEAR)
        left = round((_SIDE - icon.width) / 2 + self._shift[0] * _SIDE)
        top = round((_SIDE - icon.height) / 2 + self._shift[1] * _SIDE)
        if self._shadow:
            halo = icon.getchannel("A").filter(ImageFilter.BoxBlur(1))
            image.paste(
                mixed(ground, random.choice((BLACK, WHITE)), 0.6), (left + 2, top + 2), halo
            )
        image.paste(icon, (left, top), icon)
        return image

    def _digit(self, digit: str, ground: Colour) -> Image.Image:
        random = self.random
        if self._lettering == "pips" and digit not in "09":
            mask = lettering.pips(random, digit, random.uniform(6, 9.5 if digit > "4" else 12))
        elif self._lettering == "blocky":
            mask = lettering.blocky(random, digit, self._pen)
            mask = mask.resize((round(mask.width * (0.55 + 1.3 * self._pen)), mask.height))
        else:
            mask = lettering.sign(digit, self.font, self._weight)
        usual = mixed(USUAL[(int(digit) - 1) % 8], self._ink, random.choice((0, 0.15, 0.35)))
        wish = {"usual": usual, "one": self._ink}.get(self._palette)
        return icons.inked(mask, against(random, ground, self._legible, wish))

    def _plate(self, ground: Colour, covered: bool) -> Image.Image:
        """A cell with no symbol on it."""
        image = Image.new("RGB", (_SIDE, _SIDE), ground)
        light = self._grain[covered]
        if self._shading and self.style != "merged":
            light = light + np.linspace(self._shading, -self._shading, _SIDE)[:, None]
        if light.any():
            lit = np.asarray(image) + light[..., None]
            image = Image.fromarray(lit.clip(0, 255).astype(np.uint8))
        if self.style in ("chequered", "merged"):
            return image
        if covered and self._glossy:
            self._add_gloss(image)
        draw, last = ImageDraw.Draw(image), _SIDE - 1
        gap = self._gap if self.style == "tiles" else 0
        if covered and self.raised:
            near, far, bevel = gap, last - gap, self._bevel - 1
            inner = [(near + bevel, far - bevel), (far - bevel, near + bevel)]
            for corner, inset, tint, share in ((near, bevel, WHITE, 1), (far, -bevel, BLACK, 0.45)):
                rim = [(near, far), (corner, corner), (far, near), inner[1]]
                rim += [(corner + inset, corner + inset), inner[0]]
                draw.polygon(rim, mixed(ground, tint, self._relief * share))
        if gap:
            box = (gap, gap, last - gap + self._both_sides, last - gap + self._both_sides)
            if self._outline:
                draw.rounded_rectangle(box, self._radius, None, mixed(ground, BLACK, 0.3), 2)
            mask = Image.new("L", image.size, 255)
            ImageDraw.Draw(mask).rounded_rectangle(box, self._radius, 0)
            image.paste(self.line, mask=mask)
        elif self.style == "lines" or not covered:
            far = last + (self._line_width // 2 if self._both_sides else self._line_width)
            draw.rectangle((0, 0, far, far), None, self.line, self._line_width)
        return image

    def _add_gloss(self, image: Image.Image) -> None:
        """A soft highlight or an inner frame, as on a button of glass."""
        random = Random(self._relief)
        mask = Image.new("L", image.size)
        inset, strength = random.randint(3, 11), random.randint(30, 130)
        box = inset, inset, _SIDE - inset, random.choice((_SIDE // 2, _SIDE - inset))
        fill = random.choice((0, strength // 2, strength))
        ImageDraw.Draw(mask).rounded_rectangle(box, 2, fill, strength, random.randint(2, 5))
        blur = ImageFilter.BoxBlur(random.randint(1, 3))
        image.paste(random.choice((WHITE, WHITE, BLACK)), mask=mask.filter(blur))


def _grain(random: Random, chance: float) -> NDArray[np.float64]:
    """Light and dark specks or streaks, as of grass, stone or wood; most often none."""
    if random.random() > chance:
        return np.zeros((_SIDE, _SIDE))
    wide, high = (random.choice((2, 4, 7, 12, 20)) for _ in range(2))
    specks = Image.frombytes("L", (wide, high), random.randbytes(wide * high))
    smooth = np.asarray(specks.resize((_SIDE, _SIDE), Image.Resampling.BICUBIC), np.float64)
    return (smooth - 128) * random.uniform(0.04, 0.22)


def _coarsened(icon: Image.Image, height: int) -> Image.Image:
    """As pixel art."""
    width = max(round(height * icon.width / icon.height), 2)
    small = icon.resize((width, height), Image.Resampling.BOX)
    small.putalpha(small.getchannel("A").point([0] * 100 + [255] * 156))
    return small.resize((width * 4, height * 4), Image.Resampling.NEAREST)
