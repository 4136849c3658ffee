"""What a player sees."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sapper import _drawing
from sapper._base import (
    COVERED,
    NUMBERLESS,
    REPR_CELLS,
    Cell,
    Cells,
    Header,
    Mask,
    Numbers,
    Sides,
    brief,
    cells_of,
    checked_sides,
    frozen,
    grid_of,
    mask_of,
    whole_number,
)
from sapper._text import NUMBERS, read_grid, short_words, write_grid
from sapper.errors import FormatError, InvalidSpec
from sapper.topology import GRAPH, MOST_NEIGHBOURS, Topology, fitted, plain, require_plain


def _symbols(topology: Topology) -> str:
    """A cell's index here is its clue plus 2. The last two are a flag and an unseen cell."""
    return f"S?{NUMBERS[: topology.most_neighbours + 1]}FN"


class Position:
    """What is known of a game: its open numbers, its flags and its total of mines. Immutable.

    In `clues`, -1 is a covered or unseen cell, and -2 an open one with no number, or a hole.
    `mines` is the whole board's total, flagged mines included, or None if it is unknown. The board
    may go on past the sides in `cut_off`. An `unseen` cell may be covered or open.
    Whether any layout fits is found out when the position is analysed.
    """

    __slots__ = ("_clues", "_cut_off", "_flags", "_mines", "_topology", "_unseen")

    def __init__(
        self,
        clues: ArrayLike,
        mines: int | None = None,
        flags: Iterable[Cell] = (),
        cut_off: Iterable[str] | str = (),
        unseen: Iterable[Cell] = (),
        topology: Topology | str | None = None,
    ) -> None:
        if isinstance(topology, str):  # The words need the size, and set the largest number.
            height, width = grid_of(clues, "the clues", NUMBERLESS, MOST_NEIGHBOURS).shape
            topology = fitted(topology, width, height)
        most = topology.most_neighbours if isinstance(topology, Topology) else 8
        grid = grid_of(clues, "the clues", NUMBERLESS, most).astype(np.int8, order="C")
        self._topology = topology = fitted(topology, grid.shape[1], grid.shape[0])
        if topology.has_holes:
            if numbered := cells_of((grid >= 0) & ~topology.exists):
                raise InvalidSpec(f"there is a number at {numbered[0]}, which is a hole")
            grid[~topology.exists] = NUMBERLESS
        self._clues = frozen(grid)
        self._flags = _cells_not_open(flags, grid, topology, "flag")
        self._unseen = _cells_not_open(unseen, grid, topology, "unseen cell")
        if self._unseen and (both := set(self._flags).intersection(self._unseen)):
            raise InvalidSpec(f"{min(both)} is both flagged and unseen, but a flag is seen")
        self._mines = None if mines is None else whole_number(mines, "the number of mines")
        self._cut_off = () if type(cut_off) is tuple and not cut_off else checked_sides(cut_off)
        if self._cut_off:
            require_plain(topology, "a side that is cut off")

    @classmethod
    def _adopt(
        cls,
        clues: Numbers,
        mines: int | None,
        flags: Cells = (),
        cut_off: Sides = (),
        unseen: Cells = (),
        topology: Topology | None = None,
    ) -> "Position":
        """A position around an array that nobody else holds: no copy and no check."""
        position = cls.__new__(cls)
        position._clues, position._mines, position._flags = frozen(clues), mines, flags
        position._cut_off, position._unseen = cut_off, unseen
        position._topology = topology or plain(clues.shape[1], clues.shape[0])
        return position

    def _but(self, **changes: Any) -> "Position":
        """A copy in which some of the constructor's arguments differ. Few are checked."""
        if changes.get("cut_off"):
            require_plain(self._topology, "a side that is cut off")
        kept = {name.removeprefix("_"): getattr(self, name) for name in Position.__slots__}
        return self._adopt(**kept | changes)

    @classmethod
    def parse(cls, text: str, mines: int | None = None) -> "Position":
        """Reads Sapper's text: an optional header, then rows of digits, `?` and `F`.

        `N` is an unseen cell, and `S` an open one with no number. The numbers from 10 to 16 are
        `ABCDEGH`, and `~` is a hole.
        `mines` takes the place of the header's total.
        """
        header, topology, symbols = read_grid(text, _symbols)
        flag, not_seen = map(_symbols(topology).index, "FN")
        if header.start is not None:
            raise FormatError("the header names a start, which a board has and a position has not")
        clues = symbols.astype(np.int8) + np.int8(NUMBERLESS)
        flags: Cells = ()
        unseen: Cells = ()
        if flag in (raw := symbols.tobytes()) or not_seen in raw:
            clues[symbols >= flag] = COVERED
            flags, unseen = cells_of(symbols == flag), cells_of(symbols == not_seen)
        total = header.mines if mines is None else whole_number(mines, "the number of mines")
        if not topology.is_plain:  # Its holes and its sides have to be checked.
            return cls(clues, total, flags, header.cut_off, unseen, topology)
        return cls._adopt(clues, total, flags, header.cut_off, unseen)

    @property
    def clues(self) -> Numbers:
        """Each open cell's number, or -2 if it has none, and -1 elsewhere. Read-only."""
        return self._clues

    @property
    def covered(self) -> Mask:
        """True on the cells that are seen to be covered, flagged ones included. Read-only."""
        covered: Mask = self._clues == COVERED
        if self._unseen:
            covered &= ~mask_of(covered, self._unseen)
        return frozen(covered)

    @property
    def mines(self) -> int | None:
        return self._mines

    @property
    def flags(self) -> Cells:
        return self._flags

    @property
    def cut_off(self) -> Sides:
        """The sides past which the board may go on. Nothing is known of what is there."""
        return self._cut_off

    @property
    def unseen(self) -> Cells:
        """The cells that may be covered or open. They may hold a mine, and are never advised."""
        return self._unseen

    @property
    def is_part(self) -> bool:
        """Whether some of the board is not shown: a side is cut off, or a cell is unseen."""
        return bool(self._cut_off or self._unseen)

    @property
    def is_exact(self) -> bool:
        """Whether this is all that the player sees: the whole board, and every number."""
        return not self.is_part and not self._lacks_a_number()

    def _lacks_a_number(self) -> bool:
        if not self._topology.has_holes:
            return NUMBERLESS % 256 in self._clues.tobytes()  # Far quicker than NumPy, if small.
        return int(np.count_nonzero(self._clues != NUMBERLESS)) < self._topology.size

    @property
    def topology(self) -> Topology:
        return self._topology

    @property
    def width(self) -> int:
        return int(self._clues.shape[1])

    @property
    def height(self) -> int:
        return int(self._clues.shape[0])

    def _notes(self) -> tuple[int | None, Cells, Sides, Cells, Topology]:
        """The constructor's arguments after the clues."""
        return self._mines, self._flags, self._cut_off, self._unseen, self._topology

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._notes() == other._notes() and np.array_equal(self._clues, other._clues)

    def __hash__(self) -> int:
        return hash((self.width, self._notes(), self._clues.tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._clues, *self._notes())

    def _header(self) -> Header:
        words = short_words(self._topology)
        partial = bool(self._unseen) or self._lacks_a_number()
        return Header(self.width, self.height, self._mines, None, partial, self._cut_off, words)

    def __str__(self) -> str:
        symbols = self._clues - np.int8(NUMBERLESS)
        flag, not_seen = map(_symbols(self._topology).index, "FN")
        for cell in self._flags:
            symbols[cell] = flag
        for cell in self._unseen:
            symbols[cell] = not_seen
        return write_grid(self._header(), self._topology, symbols, _symbols)

    def __repr__(self) -> str:
        if self._clues.size > REPR_CELLS or self._topology.name == GRAPH:
            return f"<Position {self._header()}>"
        return f"Position.parse({str(self)!r})"

    def _svg(self) -> str:
        return _drawing.position_svg(
            self._header(), self._topology, self._clues, self.covered, self._flags
        )

    def _repr_svg_(self) -> str | None:
        return self._svg() if self._clues.size <= REPR_CELLS else None


def _cells_not_open(given: Iterable[Cell], clues: Numbers, topology: Topology, name: str) -> Cells:
    """A user's cells, checked and sorted."""
    if not isinstance(given, Iterable):
        raise InvalidSpec(f"the {name}s must be a list of cells, not {brief(given)}")
    cells = sorted({topology.checked(cell, f"the {name}") for cell in given})
    for cell in cells:
        if clues[cell] != COVERED:
            raise InvalidSpec(f"the {name} at {cell} is on an open cell")
    return tuple(cells)
