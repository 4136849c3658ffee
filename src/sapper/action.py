"""One move of a player."""

from dataclasses import dataclass
from numbers import Real

from sapper._base import Cell, brief, cell_pair, one_of
from sapper.errors import InvalidSpec

KINDS = ("open", "flag", "chord")


@dataclass(frozen=True, slots=True)
class Action:
    """`kind` is "open", "flag" (which puts a flag on or takes it off) or "chord".

    `time` is in seconds on the game's clock, or None where nobody kept one.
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
