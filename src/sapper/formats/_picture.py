"""What is known of a position that was read from a picture. Reading is in `pictures/`."""

from dataclasses import dataclass
from typing import Literal

TotalFrom = Literal["counter", "likely counter", "size", "given"]

# Phones save these. They are known only so that their refusal can say what to do.
HEIC_OR_AVIF = rb"....ftyp(?:hei[cx]|mif1|avif)"
# How files of those, and of PNG, JPEG, WebP, BMP and GIF, begin.
SIGNATURE = HEIC_OR_AVIF + rb"|\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM.{12}[\x0c-\x7c]\0\0\0|GIF8[79]a"


@dataclass(frozen=True)
class Picture:
    """Where a position lies in a picture, and what was assumed.

    `size` is the picture's width and height, and `box` the left, top, right and bottom of the
    position's grid, in pixels. `total_from` is "counter", "given", one of the assumptions "likely
    counter" and "size", or None if the total is unknown. On each side in `cut_off` the board goes
    on, or its edge cannot be seen, and the position has a line of covered cells that stands for the
    rest of the board. `notes` says all this in sentences.
    """

    size: tuple[int, int]
    box: tuple[float, float, float, float]
    total_from: TotalFrom | None
    cut_off: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def total_is_assumed(self) -> bool:
        return self.total_from in ("likely counter", "size")


class DoubtWarning(UserWarning):
    """Some cells of a screenshot may have been misread, or its board is cut off."""
