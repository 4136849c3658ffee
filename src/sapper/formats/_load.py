"""Reading from text, files, links and packs."""

import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

from numpy.typing import ArrayLike

from sapper._base import Header, checked_sides, one_of, whole_number
from sapper.board import Board
from sapper.errors import FormatError, InvalidSpec
from sapper.formats import _detect
from sapper.formats._files import Source, opened
from sapper.formats._key import Symbols, checked_key
from sapper.formats._reading import Reading, with_cut_off
from sapper.formats._registry import READABLE
from sapper.position import Position
from sapper.topology import Topology

CutOff = Iterable[str] | str

# A vast pack is refused without being read to its end.
_MOST_COUNTED = 10_000
_LEFT_OUT = (
    "the screenshot leaves an edge, a cell or the total in doubt, and the position holds only what "
    "is sure: sapper.formats.read(data).likely has the best guess"
)


def loads(
    data: str | bytes,
    format: str | None = None,
    mines: int | None = None,
    *,
    symbols: Symbols | None = None,
    cut_off: CutOff | None = None,
    topology: Topology | str | None = None,
) -> Board | Position:
    """The board or position in some text, bytes or link. Links are decoded, never fetched.

    The format is detected unless `format` names it. `mines` gives a position its total.
    `symbols` is a key from a grid's own symbols into Sapper's, such as `{"-2": "?", "/": "0"}`.
    `cut_off` names more sides past which the board may go on. With "none", every side is an edge.
    `topology`, a `Topology` or words such as "hex wrap", is for Sapper's text that names none.
    Any other input must have that topology already.
    Warns with `DoubtWarning` if the best guess at a screenshot holds more than is sure.
    """
    return _value_of(read(data, format, mines, symbols=symbols, cut_off=cut_off, topology=topology))


def load(
    path: Source,
    format: str | None = None,
    mines: int | None = None,
    *,
    symbols: Symbols | None = None,
    cut_off: CutOff | None = None,
    topology: Topology | str | None = None,
) -> Board | Position:
    """As `loads`, from a path, an open file, a link, or standard input for "-"."""
    return _value_of(
        read_source(path, format, mines, symbols=symbols, cut_off=cut_off, topology=topology)
    )


def load_all(
    path: Source,
    format: str | None = None,
    mines: int | None = None,
    *,
    symbols: Symbols | None = None,
    cut_off: CutOff | None = None,
    topology: Topology | str | None = None,
) -> Iterator[Board | Position]:
    """The boards of a pack, one at a time. Any file that `load` reads is a pack of one."""
    return (
        _value_of(reading)
        for reading in read_all(
            path, format, mines, symbols=symbols, cut_off=cut_off, topology=topology
        )
    )


def read(
    data: str | bytes,
    format: str | None = None,
    mines: int | None = None,
    *,
    symbols: Symbols | None = None,
    cut_off: CutOff | None = None,
    topology: Topology | str | None = None,
) -> Reading:
    """As `loads`, and says how the data was read."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    if not isinstance(data, bytes | bytearray | memoryview):
        raise FormatError(f"expected text or bytes, not {type(data).__name__}")
    return read_source(
        io.BytesIO(data), format, mines, symbols=symbols, cut_off=cut_off, topology=topology
    )


def read_pixels(
    pixels: ArrayLike, mines: int | None = None, *, cut_off: CutOff | None = None
) -> Reading:
    """As `read`, for a screenshot that is decoded: grey, RGB or RGBA, by `[y, x, colour]`."""
    from sapper.formats import pictures  # Late, to keep `import sapper` quick.

    total = None if mines is None else whole_number(mines, "the number of mines")
    sides = None if cut_off is None else checked_sides(cut_off)
    return with_cut_off(pictures.read_pixels(pixels, total), sides)


def read_source(
    source: Source,
    format: str | None = None,
    mines: int | None = None,
    *,
    symbols: Symbols | None = None,
    cut_off: CutOff | None = None,
    topology: Topology | str | None = None,
) -> Reading:
    """As `load`, and says how the data was read."""
    readings = read_all(source, format, mines, symbols=symbols, cut_off=cut_off, topology=topology)
    first = next(readings)
    if second := next(readings, None):
        more = sum(1 for _ in islice(readings, _MOST_COUNTED))
        count = f"more than {more:,}" if more == _MOST_COUNTED else f"{more + 2:,}"
        why = f" ({second.note})" if second.note and "to end a board" in second.note else ""
        raise FormatError(f"this is a pack of {count} boards, where one is expected{why}")
    return first


def read_all(
    source: Source,
    format: str | None = None,
    mines: int | None = None,
    *,
    symbols: Symbols | None = None,
    cut_off: CutOff | None = None,
    topology: Topology | str | None = None,
) -> Iterator[Reading]:
    """As `load_all`, and says how each board was read."""
    size = None
    if isinstance(format, str) and (size := Header.parse(format.partition(":")[2])):
        format = format.partition(":")[0]
    if format is not None:
        format = one_of(format, READABLE, "format").removesuffix("-emoji")
    if mines is not None:
        mines = whole_number(mines, "the number of mines")
    key = checked_key(symbols)
    sides = None if cut_off is None else checked_sides(cut_off)
    if topology is not None:
        from sapper.formats import _other_grids  # Late: it is slow to load.
    with opened(source) as file:
        try:
            other = None if topology is None or _other_grids.is_plain(topology) else topology
            if other and (symbols or sides or format not in (None, "text", "json", "link")):
                raise FormatError("a topology cannot go with another format, symbols or a cut")
            for reading in _detect.readings(file, format, mines, size, key, sides, other):
                if topology:
                    _other_grids.require_topology(reading, topology)
                yield with_cut_off(reading, sides)
        except InvalidSpec as error:
            raise FormatError(str(error)) from None


def _value_of(reading: Reading) -> Board | Position:
    if reading.picture and reading.position != reading.likely:
        from sapper.formats._picture import DoubtWarning  # Late: only a screenshot needs it.

        warnings.warn(_LEFT_OUT, DoubtWarning, stacklevel=3)
    return reading.value
