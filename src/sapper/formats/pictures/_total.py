"""Finds the total of mines: from the counter and the flags, or else from the size."""

from collections.abc import Iterator
from typing import NamedTuple

from sapper.formats._picture import TotalFrom
from sapper.formats.pictures._captions import read_captions
from sapper.formats.pictures._displays import read_displays
from sapper.formats.pictures._grid import Grid, Pixels
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._rules import clash
from sapper.position import COVERED
from sapper.spec import LEVELS

# By the shorter side and the longer, since phones turn boards upright. Besides the three levels:
# the beginner level of older Windows and of GNOME, Google's three, and minesweeper.online's Evil.
USUAL_TOTALS = {(height, width): mines for width, height, mines in LEVELS.values()} | {
    (8, 8): 10,
    (8, 10): 10,
    (14, 18): 40,
    (20, 24): 99,
    (20, 30): 130,
}
_DENSITIES = 0.04, 0.45


class Total(NamedTuple):
    mines: int | None
    source: TotalFrom | None
    note: str


def usual_total(shape: tuple[int, ...]) -> int | None:
    return USUAL_TOTALS.get((min(shape), max(shape)))


def find_total(pixels: Pixels, grid: Grid, named: Named) -> Total:
    flags, usual = int(named.flags.sum()), usual_total(grid.shape)

    def fits(mines: int) -> bool:
        dense = _DENSITIES[0] <= mines / named.clues.size <= _DENSITIES[1]
        return dense and clash(named.clues, (), mines) is None

    # A lost game draws over some of its flags, and a doubtful covered cell may hold one.
    flags_are_sure = not (named.mines.any() or named.doubtful[named.clues == COVERED].any())
    for counter, others in _counters(pixels, grid, flags):
        if usual is not None and usual - flags in (counter, *others):
            counter = usual - flags
        elif counter is None or not flags_are_sure:
            continue
        if fits(mines := counter + flags):
            how = f"by the counter and {flags} flag{'' if flags == 1 else 's'}"
            return Total(mines, "counter", f"The total is {mines} mines, {how}.")
    if usual is not None and fits(usual):
        how = "the usual number for this size, since no counter could be read"
        return Total(usual, "size", f"The total is assumed to be {usual} mines, {how}.")
    return Total(None, None, "The total of mines is unknown, since no counter could be read.")


def _counters(pixels: Pixels, grid: Grid, flags: int) -> Iterator[tuple[int | None, list[int]]]:
    """For each kind of counter: the mines left, and other numbers that might be the counter."""
    if shown := read_displays(pixels, grid):
        yield shown[0], [number for number in shown if number is not None]
    captions = read_captions(pixels, grid)
    as_parts = {each.of - flags for each in captions if each.of and each.number == flags}
    by_icons = {each.number for each in captions if each.by_icon}
    for numbers in (as_parts, by_icons):
        yield min(numbers) if len(numbers) == 1 else None, sorted(numbers)
    # Any other number can only confirm a usual total. Lines and icons often pass for small ones.
    yield None, [each.number for each in captions if each.number > 4]
