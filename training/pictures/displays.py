"""The red displays of the classic games."""

import numpy as np
from PIL import Image, ImageDraw

_SEGMENTS = "abcefg cf acdeg acdfg bcdf abdfg abdefg acf abcdefg abcdfg"


def add_display(image: Image.Image, number: int, left: int, top: int = 16) -> Image.Image:
    """Three red digits of seven segments, with the unlit ones in dark red."""
    draw = ImageDraw.Draw(image)
    draw.rectangle((left, top, left + 62, top + 36), "black")
    bars = {"a": (3, 0, 12, 3), "d": (3, 14, 12, 17), "g": (3, 28, 12, 31)}
    bars |= {"b": (0, 2, 3, 14), "c": (12, 2, 15, 14), "e": (0, 17, 3, 29), "f": (12, 17, 15, 29)}
    for place, digit in enumerate(f"{number:03}"):
        lit = "d" if digit == "-" else _SEGMENTS.split()[int(digit)]
        for name in sorted(bars, key=lit.__contains__):
            box = np.add(bars[name], 2 * (left + 3 + 20 * place, top + 3)).tolist()
            draw.rectangle(box, "red" if name in lit else "#400000")
    return image
