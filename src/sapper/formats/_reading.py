"""What a reader found."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

from sapper._base import Cells, Sides, checked_sides
from sapper.board import Board
from sapper.errors import FormatError
from sapper.formats._assumptions import Assumption, assumptions
from sapper.position import Position

if TYPE_CHECKING:
    from sapper.formats._picture import Picture
    from sapper.replay import Replay


@dataclass(frozen=True)
class Reading:
    """A board or a position, and how it was read.

    `format` is the name that `format=` takes. `note` is a line for the user that says which format
    or dialect was taken and what was skipped or assumed, and is None if there is nothing to say.
    Some files hold both a layout and a player's view of it: `value` is then one, and `other` the
    other. A file of a whole game also gives its `replay`. A screenshot gives the `doubtful` cells,
    which the user should check, and in `picture` where the grid lies and what was assumed.

    `position` holds only what is sure, and `likely` is the best guess at the same cells. A typed
    grid with no size and no total is taken as a whole board, with `edges_unstated` set.
    """

    value: Board | Position
    format: str
    note: str | None = None
    other: Board | Position | None = None
    replay: "Replay | None" = None
    doubtful: Cells = ()
    picture: "Picture | None" = None
    best_guess: Position | None = None
    edges_unstated: bool = False
    # Of a choice among several readings: what `symbols=` takes, with `format`, to pick it.
    symbols: dict[str, str] | None = field(default=None, hash=False)

    def __new__(cls, *stored: object, **_: object) -> Self:
        """A pickle of version 0.2 or earlier gives its first four fields here, and only here."""
        reading = super().__new__(cls)
        vars(reading).update(zip(("value", "format", "note", "other"), stored, strict=False))
        return reading

    @property
    def board(self) -> Board | None:
        if isinstance(self.value, Board):
            return self.value
        return self.other if isinstance(self.other, Board) else None

    @property
    def position(self) -> Position | None:
        if isinstance(self.value, Position):
            return self.value
        return self.other if isinstance(self.other, Position) else None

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
    value, other = reading.value, reading.other
    if isinstance(value, Board):
        if value.spec.mines != mines:
            raise FormatError(f"the total given is {mines}, but the board holds {value.spec.mines}")
        return reading
    if isinstance(other, Board) and other.spec.mines != mines:
        other = None
    return replace(reading, value=value._but(mines=mines), other=other, edges_unstated=False)


def with_cut_off(reading: Reading, sides: Sides | None) -> Reading:
    """The reading with the caller's word that these sides are cut off, or that none is.

    To name one side says nothing of the others, so those that were read as cut off stay so.
    """
    if sides is None:
        return reading
    if reading.position is None or reading.likely is None:
        if sides:
            raise FormatError("this is a whole board with its mines, so no side can be cut off")
        return reading
    sure, likely = (
        each._but(cut_off=checked_sides([*sides, *each.cut_off]) if sides else ())
        for each in (reading.position, reading.likely)
    )
    picture = reading.picture and replace(reading.picture, cut_off=sure.cut_off)
    if sides and picture and picture.total_from != "given":
        # It was worked out from the size or the flags of what was taken for the whole board.
        sure, likely = sure._but(mines=None), likely._but(mines=None)
        picture = replace(picture, total_from=None)
    if not sides and reading.board:
        return reading
    return replace(
        reading, value=sure, other=None, best_guess=likely, picture=picture, edges_unstated=False
    )


def about(remark: str, lines: Sequence[int]) -> str:
    """A remark with some lines in place of its `{}`, or nothing if there are none."""
    shown = ", ".join(map(str, lines[:5])) + (f" and {len(lines) - 5:,} more" * (len(lines) > 5))
    return remark.format(f"line{'s' * (len(lines) > 1)} {shown}") if lines else ""


def noted(reading: Reading, remark: str, lines: Sequence[int]) -> Reading:
    """The reading with a remark about some lines in its note."""
    said = about(remark, lines)
    return replace(reading, note="; ".join(filter(None, [reading.note, said]))) if said else reading
