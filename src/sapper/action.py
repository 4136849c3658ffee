"""One move of a player."""

import re
from dataclasses import dataclass
from numbers import Real

from sapper._base import Cell, brief, cell_pair, one_of
from sapper.errors import FormatError, InvalidSpec

KINDS = ("open", "flag", "chord")
_KIND_BY_LETTER = {kind[0]: kind for kind in KINDS}
_TEXT = re.compile(
    r"([ofc])([0-9]{1,10}),([0-9]{1,10})(?:@(-?[0-9]{1,18}(?:\.[0-9]{1,30})?(?:e[-+]?[0-9]{1,3})?))?"
)


@dataclass(frozen=True, slots=True)
class Action:
    """`kind` is "open", "flag" (which puts a flag on or takes it off) or "chord".

    `time` is in seconds on the game's clock, or None where nobody kept one.

    As text it is the kind's first letter, the cell, and any time: `o3,4`, or `f0,12@1.25`.
    """

    kind: str
    cell: Cell
    time: float | None = None

    def __post_init__(self) -> None:
        one_of(self.kind, KINDS, "action")
        object.__setattr__(self, "cell", cell_pair(self.cell))
        if self.time is not None:
            if not isinstance(self.time, Real) or not abs(self.time) < 1e18:
                raise InvalidSpec(f"the time must be a number of seconds, not {brief(self.time)}")
            object.__setattr__(self, "time", float(self.time))

    @classmethod
    def _adopt(cls, kind: str, cell: Cell, time: float | None) -> "Action":
        """An action from values that are known to be sound: no check."""
        action = object.__new__(cls)
        object.__setattr__(action, "kind", kind)
        object.__setattr__(action, "cell", cell)
        object.__setattr__(action, "time", time)
        return action

    @classmethod
    def parse(cls, text: str) -> "Action":
        """Reads what `str(action)` writes."""
        match = _TEXT.fullmatch(text) if isinstance(text, str) else None
        if not match:
            raise FormatError(
                f"{brief(text)} is not a move: write o, f or c, then ROW,COLUMN, "
                "then @SECONDS if it has a time"
            )
        letter, row, column, time = match.groups()
        return cls(_KIND_BY_LETTER[letter], (int(row), int(column)), float(time) if time else None)

    def __str__(self) -> str:
        time = "" if self.time is None else f"@{self.time}"
        return f"{self.kind[0]}{self.cell[0]},{self.cell[1]}{time}"
