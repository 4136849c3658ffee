"""The `Topology` class."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from sapper._base import (
    Cell,
    Cells,
    Mask,
    Numbers,
    board_size,
    brief,
    cell_on_board,
    cells_of,
    frozen,
    one_of,
    require_memory,
)
from sapper.errors import InvalidSpec
from sapper.topology._graphs import Links, checked_links, checked_polygons, touching
from sapper.topology._lattices import LATTICES, Polygon, Steps, check_wraps, reach_of
from sapper.topology._layout import laid_out

GRAPH = "graph"


class Topology:
    """Which cells of a board exist, and which are neighbours. Immutable.

    `holes` are the cells that do not exist, as a list of cells or as a mask of booleans.
    A topology made from polygons or from lists of neighbours has the name "graph", and one row.
    """

    name: str
    width: int
    height: int
    wrap: bool
    is_plain: bool  # Whether this is the usual board: squares, with no wrap-around and no hole.
    size: int  # The number of cells that exist.
    most_neighbours: int
    steps: Steps | None  # `steps[row % 2][column % 2]`, before any wrapping. None for a graph.

    _holes: bytes  # Their sorted places in reading order, as 32-bit integers.
    _links: Links
    _outlines: tuple[Polygon, ...]
    _key: tuple[object, ...]
    _hash: int

    def __init__(
        self,
        name: str,
        width: int,
        height: int,
        wrap: bool = False,
        holes: Iterable[Cell] | Mask = (),
    ) -> None:
        one_of(name, LATTICES, "topology")
        width, height = board_size(width, height)
        if not isinstance(wrap, bool | np.bool_):
            raise InvalidSpec(f"wrap must be true or false, not {brief(wrap)}")
        if wrap:
            check_wraps(name, width, height)
        self._fill(name, width, height, bool(wrap), _places(holes, width, height))

    @classmethod
    def from_neighbours(
        cls,
        lists: Iterable[Iterable[int]] | Mapping[int, Iterable[int]],
        polygons: Iterable[Iterable[Iterable[float]]] | None = None,
    ) -> "Topology":
        """Any graph: `lists[i]` has the numbers of the neighbours of cell i, which is (0, i).

        `polygons` say only where the cells are drawn.
        """
        links = checked_links(lists)
        outlines = () if polygons is None else checked_polygons(polygons)
        if outlines and len(outlines) != len(links):
            raise InvalidSpec(f"there are {len(links)} cells, but {len(outlines)} polygons")
        graph = cls.__new__(cls)
        graph._fill(GRAPH, len(links), 1, False, b"", links, outlines)
        return graph

    @classmethod
    def from_polygons(cls, polygons: Iterable[Iterable[Iterable[float]]]) -> "Topology":
        """Polygon i, a list of (x, y) corners, is cell (0, i). Neighbours share a corner."""
        outlines = checked_polygons(polygons)
        return cls.from_neighbours(touching(outlines), outlines)

    def _fill(
        self,
        name: str,
        width: int,
        height: int,
        wrap: bool,
        holes: bytes,
        links: Links = (),
        outlines: tuple[Polygon, ...] = (),
    ) -> None:
        steps = None if links else LATTICES[name].steps
        key = name, width, height, wrap, holes, links, outlines
        vars(self).update(
            name=name,
            width=width,
            height=height,
            wrap=wrap,
            is_plain=name == "square" and not wrap and not holes,
            size=width * height - len(holes) // 4,
            most_neighbours=len(steps[0][0]) if steps else max(map(len, links)),
            steps=steps,
            _holes=holes,
            _links=links,
            _outlines=outlines,
            _key=key,
            _hash=hash(key),
        )

    @property
    def has_holes(self) -> bool:
        return bool(self._holes)

    @cached_property
    def holes(self) -> Cells:
        return tuple(divmod(place, self.width) for place in self._hole_places().tolist())

    def _hole_places(self) -> NDArray[np.int32]:
        return np.frombuffer(self._holes, "<i4")

    @property
    def exists(self) -> Mask:
        """False on the holes, by `[row, column]`. Read-only."""
        if not self._holes:
            return np.broadcast_to(np.True_, (self.height, self.width))
        return self._exists

    @cached_property
    def _exists(self) -> Mask:
        require_memory(self.width, self.height, 1)
        exists = np.ones((self.height, self.width), np.bool_)
        exists.flat[self._hole_places()] = False
        return frozen(exists)

    @property
    def cells(self) -> Cells:
        """The cells that exist, in reading order."""
        require_memory(self.width, self.height, 150)
        return cells_of(self.exists)

    def checked(self, cell: Any, name: str = "the cell") -> Cell:
        """A user's cell as a pair of integers. It is refused if it does not exist."""
        row, column = cell_on_board(cell, self.width, self.height, name)
        if self._holes and not self._exists[row, column]:
            raise InvalidSpec(f"{name} ({row}, {column}) is a hole, which is no part of the board")
        return row, column

    def neighbours(self, cell: Cell) -> Cells:
        """In reading order. A hole has none, and is nobody's neighbour."""
        width, height = self.width, self.height
        row, column = cell_on_board(cell, width, height)
        if self.steps is None:
            return tuple((0, other) for other in self._links[column])
        steps = self.steps[row % 2][column % 2]
        if 2 <= row < height - 2 and 2 <= column < width - 2:  # No step is longer than 2.
            near = [(row + r, column + c) for r, c in steps]
        elif self.wrap:
            near = sorted(((row + r) % height, (column + c) % width) for r, c in steps)
        else:
            near = [
                (r, c)
                for down, right in steps
                if 0 <= (r := row + down) < height and 0 <= (c := column + right) < width
            ]
        if self._holes:
            exists = self._exists
            near = [other for other in near if exists[other]] if exists[row, column] else []
        return tuple(near)

    def polygon(self, cell: Cell) -> Polygon:
        """The corners of a cell, as (x, y): x grows to the right and y downwards.

        A graph that came with no polygons is laid out as octagons.
        """
        row, column = cell_on_board(cell, self.width, self.height)
        if self.steps is None:
            return (self._outlines or self._laid_out)[column]
        return LATTICES[self.name].polygon(row, column)

    @property
    def has_outlines(self) -> bool:
        """False for a graph that came with no polygons."""
        return not self._links or bool(self._outlines)

    @cached_property
    def _laid_out(self) -> tuple[Polygon, ...]:
        return laid_out(self._links)

    def around(self, mask: Mask) -> Numbers:
        """How many of each cell's neighbours are set in a mask. It is 0 on a hole."""
        if mask.shape != (self.height, self.width) or mask.dtype != np.bool_:
            raise InvalidSpec(f"the mask must be {self.height} rows of {self.width} booleans")
        if self.is_plain:
            padded = np.zeros((self.height + 2, self.width + 2), np.int8)  # np.pad is far slower.
            padded[1:-1, 1:-1] = mask
            across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
            in_squares: Numbers = across[:-2] + across[1:-1] + across[2:] - mask
            return in_squares
        counts = np.zeros(mask.shape, np.int8)
        for _, cells, theirs in self._of_neighbours((mask & self.exists).view(np.int8), 0):
            counts[cells] += theirs
        counts.flat[self._hole_places()] = 0
        return counts

    def neighbour_table(self) -> NDArray[np.int32]:
        """For each place `row * width + column`, the places of its neighbours, and -1 for none.

        On a named topology, column k is for step k of `steps`, so a -1 may stand anywhere.
        """
        require_memory(self.width, self.height, 4 * self.most_neighbours + 8)
        places = np.arange(self.height * self.width, dtype=np.int32)
        places[self._hole_places()] = -1
        table = np.empty((self.height, self.width, self.most_neighbours), np.int32)
        for step, cells, theirs in self._of_neighbours(places.reshape(self.height, -1), -1):
            table[*cells, step] = theirs
        rows = table.reshape(len(places), self.most_neighbours)
        rows[self._hole_places()] = -1
        return rows

    def _of_neighbours(
        self, values: NDArray[Any], outside: int
    ) -> Iterator[tuple[int, tuple[slice, slice], NDArray[Any]]]:
        """For each k, and some cells at a time: the value at each cell's neighbour number k."""
        if self.steps is None:
            extended = np.append(values, values.dtype.type(outside))
            for step, others in enumerate(self._link_table.T):
                yield step, np.s_[:, :], extended[others]
            return
        top, left = reach_of(self.steps)
        margins = (top, top), (left, left)
        if self.wrap:
            padded = np.pad(values, margins, "wrap")
        else:
            padded = np.pad(values, margins, constant_values=outside)
        for row, column in np.ndindex(2, 2):
            cells = np.s_[row::2, column::2]
            for step, (down, right) in enumerate(self.steps[row][column]):
                moved = padded[top + down :, left + right :][: self.height, : self.width]
                yield step, cells, moved[cells]

    def nearest_first(self, cell: Cell) -> Iterator[Cell]:
        """A cell, then its neighbours, then theirs, for as long as there are more."""
        return chain.from_iterable(self._rings(cell))

    def closest(self, cells: Cells, near: Cell, reach: int = 0) -> Cells:
        """Those within so many steps of `near`, or else the nearest. With no path to any, all."""
        if self.is_plain:
            steps = [max(abs(row - near[0]), abs(column - near[1])) for row, column in cells]
            reach = max(reach, min(steps))
            return tuple(cell for cell, away in zip(cells, steps, strict=True) if away <= reach)
        wanted, found = set(cells), set[Cell]()
        for away, ring in enumerate(self._rings(near)):
            found.update(wanted.intersection(ring))
            if found and away >= reach:
                break
        return tuple(filter(found.__contains__, cells)) or cells

    def _rings(self, cell: Cell) -> Iterator[list[Cell]]:
        """The cells that are no step away, then one, and so on."""
        ring, seen = [cell], {cell}
        while ring:
            yield ring
            reached = dict.fromkeys(chain.from_iterable(map(self.neighbours, ring)))
            ring = [other for other in reached if other not in seen]
            seen.update(ring)

    @cached_property
    def _link_table(self) -> NDArray[np.int32]:
        most = self.most_neighbours
        return np.array([(*others, *[-1] * (most - len(others))) for others in self._links], "i4")

    @property
    def label(self) -> str:
        """A few words for a message or a table, such as "hex wrap, 3 holes"."""
        holes = self.width * self.height - self.size
        words = f"{self.name} wrap" if self.wrap else self.name
        return f"{words}, {holes:,} hole{'s' * (holes > 1)}" if holes else words

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Topology):
            return NotImplemented
        return self is other or self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Topology is immutable")

    def __getstate__(self) -> tuple[object, ...]:
        return self._key

    def __setstate__(self, key: tuple[Any, ...]) -> None:
        self._fill(*key)

    def __repr__(self) -> str:
        return f"<Topology {self.width}x{self.height} {self.label}>"


# A pickle names a class by its module, and this one's public name will not move.
Topology.__module__ = "sapper.topology"


def _places(holes: Any, width: int, height: int) -> bytes:
    if isinstance(holes, np.ndarray) and holes.dtype == np.bool_:
        if holes.shape != (height, width):
            size = "x".join(map(str, holes.shape[::-1]))
            raise InvalidSpec(f"the mask of holes is {size}, but the board is {width}x{height}")
        places = np.flatnonzero(holes)
    elif isinstance(holes, Iterable):
        cells = (cell_on_board(hole, width, height, "the hole") for hole in holes)
        places = np.array(sorted({row * width + column for row, column in cells}))
    else:
        raise InvalidSpec(f"the holes must be a list of cells, not {brief(holes)}")
    if len(places) == width * height:
        raise InvalidSpec("every cell is a hole")
    return places.astype("<i4").tobytes()


@lru_cache(64)
def lattice(name: str, width: int, height: int) -> Topology:
    return Topology(name, width, height)


@lru_cache(64)
def plain(width: int, height: int) -> Topology:
    return Topology("square", width, height)


def require_plain(topology: Topology, what: str) -> None:
    """Refuses what holds only on the usual board."""
    if not topology.is_plain:
        raise InvalidSpec(f"{what} is for plain squares only, and this board is {topology.label}")
