"""What is known of a position that was read from a picture. Reading is in `pictures/`."""

from dataclasses import dataclass
from typing import Literal

TotalFrom = Literal["counter", "likely counter", "size", "given"]


@dataclass(frozen=True)
class Picture:
    """Where a position lies in a picture, and what was assumed.

    `size` is the picture's width and height, and `box` the left, top, right and bottom of the
    position's grid, in pixels. `total_from` says where the likely position's total came from:
    "counter", "given", one of the assumptions "likely counter" and "size", or None if it has none.
    On the sides in `cut_off`, the picture does not show that the board ends. `notes` are a few
    short sentences for the user.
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
    """Something in a screenshot is not sure, and was left out of its position."""
