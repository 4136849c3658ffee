"""The size of a board and its number of mines."""

import re
from dataclasses import dataclass

from sapper._base import SIZE_PATTERN, TOTAL_PATTERN, board_size, brief, whole_number
from sapper.errors import InvalidSpec

LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}


@dataclass(frozen=True)
class Spec:
    """A width, a height and a number of mines, written `WIDTHxHEIGHT/MINES`."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        width, height = board_size(self.width, self.height)
        mines = whole_number(self.mines, "the number of mines")
        if mines > width * height:
            raise InvalidSpec(
                f"too many mines: {width}x{height} has {width * height} cells, too few for {mines}"
            )
        # NumPy's integers would overflow, and would not go into JSON.
        vars(self).update(width=width, height=height, mines=mines)

    @classmethod
    def parse(cls, spec: "Spec | str") -> "Spec":
        """Reads `"30x16/99"` or the name of a level. A `Spec` is returned as it is."""
        if isinstance(spec, Spec):
            return spec
        if isinstance(spec, str):
            text = spec.strip().lower()
            if text in LEVELS:
                return _LEVEL_SPECS[text] if cls is Spec else cls(*LEVELS[text])
            if match := re.fullmatch(SIZE_PATTERN + TOTAL_PATTERN, text):
                return cls(*map(int, match.groups()))
        raise InvalidSpec(
            f"{brief(spec)} is not a board size: write WIDTHxHEIGHT/MINES, "
            f"such as 30x16/99, or one of {', '.join(LEVELS)}"
        )

    @property
    def cells(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"


_LEVEL_SPECS = {name: Spec(*numbers) for name, numbers in LEVELS.items()}
