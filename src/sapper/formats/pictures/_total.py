"""Finds the total of mines: from the counter and the flags, or else from the size."""

from collections.abc import Iterator
from typing import NamedTuple

from sapper._base import SIDES
from sapper.formats._picture import TotalFrom
from sapper.formats.pictures._captions import read_captions
from sapper.formats.pictures._displays import read_displays
from sapper.formats.pictures._grid import Grid, Pixels
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._rules import Sides, clash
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
# Lines and icons often pass for numbers up to this one.
_SMALL_NUMBER = 4


class Total(NamedTuple):
    mines: int | None
    source: TotalFrom | None


class _Counter(NamedTuple):
    """A number that may count the mines that are left.

    If it `is_firm`, it surely does, unless one of its `rivals` could as well or cannot be read.
    """

    left: int
    is_firm: bool
    rivals: tuple[int | None, ...] = ()


def usual_total(shape: tuple[int, ...]) -> int | None:
    return USUAL_TOTALS.get((min(shape), max(shape)))


def find_total(pixels: Pixels, grid: Grid, named: Named, unsure: int) -> Total:
    """So many cells are `unsure`: each may bear a flag or not."""
    flags, usual = int(named.flags.sum()), usual_total(grid.shape)

    def fits(mines: int) -> bool:
        dense = _DENSITIES[0] <= mines / named.clues.size <= _DENSITIES[1]
        return dense and clash(named.clues, (), mines) is None

    for left, is_firm, rivals in _counters(pixels, grid, flags, usual):
        mines = left + flags
        is_firm &= not any(rival is None or fits(rival + flags) for rival in rivals)
        if usual is not None and 0 < usual - mines <= unsure:
            continue
        # Some games show the total itself, however many flags there are.
        if fits(mines) and (is_firm or not flags or left != usual):
            return Total(mines, "counter" if is_firm and not unsure else "likely counter")
    return Total(usual, "size") if usual is not None and fits(usual) else Total(None, None)


def is_counted_whole(pixels: Pixels, grid: Grid, named: Named, ringed: Sides) -> bool:
    """Whether a counter shows that a band along these sides is the game's own frame.

    A crop may take in the counter too, but then a band round the crop is not between the two.
    """
    flags, usual = int(named.flags.sum()), usual_total(grid.shape)
    return any(
        counter.is_firm and (counter.left + flags == usual or len(ringed) == len(SIDES))
        for counter in _counters(pixels, grid, flags, usual)
    )


def _counters(pixels: Pixels, grid: Grid, flags: int, usual: int | None) -> Iterator[_Counter]:
    """The best first."""
    expected = None if usual is None else usual - flags
    shown = read_displays(pixels, grid)
    # The counter is the left of two displays, but a few games have the clock there.
    if expected is not None and expected in shown[1:] and expected != shown[0]:
        yield _Counter(expected, False)
    if len(shown) > 1 and shown[0] is not None:
        rivals = () if shown[0] == expected else (each for each in shown if each != shown[0])
        yield _Counter(shown[0], True, tuple(rivals))
    captions = read_captions(pixels, grid)
    as_parts = {each.of - flags for each in captions if each.of and each.number == flags}
    if len(as_parts) == 1:
        yield _Counter(min(as_parts), True)
    # A number beside an icon may count the flags, the mines or those left.
    by_icons = {each.number for each in captions if each.by_icon}
    if expected is not None and expected in by_icons:
        yield _Counter(expected, expected > _SMALL_NUMBER)
    # Any other number may be the clock.
    others = {*shown, *(each.number for each in captions if each.number > _SMALL_NUMBER)}
    if expected is not None and expected in others:
        yield _Counter(expected, False)
    if len(shown) == 1 and shown[0] is not None:
        yield _Counter(shown[0], False)
    if len(by_icons) == 1:
        yield _Counter(min(by_icons), False)
