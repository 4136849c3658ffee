"""What a reader found."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from sapper._base import Cells, Sides
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._assumptions import Assumption, assumptions
from sapper.formats._picture import Picture
from sapper.position import Position
from sapper.replay import Replay


class _Fields(NamedTuple):
    value: Board | Position
    format: str
    note: str | None = None
    other: Board | Position | None = None


class Reading(_Fields):
    """A board or a position, and how it was read.

    `format` is the name that `format=` takes. `note` is a line for the user that says which format
    or dialect was taken and what was skipped or assumed, and is None if there is nothing to say.
    Some files hold both a layout and a player's view of it: `value` is then one, and `other` the
    other. A file of a whole game also gives its `replay`. A screenshot gives the `doubtful` cells,
    which the user should check, and in `picture` where the grid lies and what was assumed.

    `position` holds only what is sure, and `likely` is the best guess at the same cells. A typed
    grid with no size and no total is taken as a whole board, with `edges_unstated` set.
    """

    # Programs unpack the four fields, so the tuple cannot grow. Any further field is declared
    # here with its default, and is set by `but`.
    replay: Replay | None = None
    doubtful: Cells = ()
    picture: Picture | None = None
    best_guess: Position | None = None
    edges_unstated: bool = False
    # Of a choice among several readings: what `symbols=` takes, with `format`, to pick it.
    symbols: dict[str, str] | None = None

    def but(self, **changes: Any) -> Self:
        """A copy in which some fields differ."""
        fields = self._asdict() | vars(self) | changes
        reading = type(self)(*map(fields.pop, self._fields))
        vars(reading).update(fields)
        return reading

    @property
    def board(self) -> Board | None:
        return next((held for held in (self.value, self.other) if isinstance(held, Board)), None)

    @property
    def position(self) -> Position | None:
        return next((held for held in (self.value, self.other) if isinstance(held, Position)), None)

    @property
    def likely(self) -> Position | None:
        """The position with every assumption made: of the total, the edges and doubtful cells."""
        return self.best_guess or self.position

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What `likely` assumes."""
        return assumptions(self.position, self.likely) if self.position and self.likely else ()


def with_total(reading: Reading, mines: int | None) -> Reading:
    """The reading with the caller's total, which a position takes and a layout must agree with."""
    if mines is None:
        return reading
    value, _, _, other = reading
    if isinstance(value, Board):
        if value.spec.mines != mines:
            raise FormatError(f"the total given is {mines}, but the board holds {value.spec.mines}")
        return reading
    if isinstance(other, Board) and other.spec.mines != mines:
        other = None
    return reading.but(value=value._but(mines=mines), other=other)


def with_cut_off(reading: Reading, sides: Sides | None) -> Reading:
    """The reading with the caller's word on which sides are cut off. The others are edges."""
    if sides is None:
        return reading
    if reading.position is None or reading.likely is None:
        if sides:
            raise FormatError("this is a whole board with its mines, so no side can be cut off")
        return reading
    sure, likely = reading.position._but(cut_off=sides), reading.likely._but(cut_off=sides)
    picture = reading.picture and replace(reading.picture, cut_off=sides)
    if sides and picture and picture.total_from != "given":
        # It was worked out from the size or the flags of what was taken for the whole board.
        sure, likely = sure._but(mines=None), likely._but(mines=None)
        picture = replace(picture, total_from=None)
    if not sides and reading.board:
        return reading
    return reading.but(
        value=sure, other=None, best_guess=likely, picture=picture, edges_unstated=False
    )


def about(remark: str, lines: Sequence[int]) -> str:
    """A remark with some lines in place of its `{}`, or nothing if there are none."""
    shown = ", ".join(map(str, lines[:5])) + (f" and {len(lines) - 5:,} more" * (len(lines) > 5))
    return remark.format(f"line{'s' * (len(lines) > 1)} {shown}") if lines else ""


def noted(reading: Reading, remark: str, lines: Sequence[int]) -> Reading:
    """The reading with a remark about some lines in its note."""
    said = about(remark, lines)
    return reading.but(note="; ".join(filter(None, [reading.note, said]))) if said else reading
