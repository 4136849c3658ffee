"""Finds the total of mines: from the counter and the flags, or else from the size."""

from collections.abc import Iterator
from typing import NamedTuple

from sapper._base import COVERED
from sapper.formats._picture import TotalFrom
from sapper.formats.pictures._captions import read_captions
from sapper.formats.pictures._displays import read_displays
from sapper.formats.pictures._grid import Grid, Pixels
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._rules import clash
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


class _Counter(NamedTuple):
    """The mines left by one kind of counter, and other numbers that might be it."""

    left: int | None
    others: list[int]
    is_firm: bool


def usual_total(shape: tuple[int, ...]) -> int | None:
    return USUAL_TOTALS.get((min(shape), max(shape)))


def find_total(pixels: Pixels, grid: Grid, named: Named) -> Total:
    flags, usual = int(named.flags.sum()), usual_total(grid.shape)

    def fits(mines: int) -> bool:
        dense = _DENSITIES[0] <= mines / named.clues.size <= _DENSITIES[1]
        return dense and clash(named.clues, (), mines) is None

    # A lost game draws over some of its flags, and a doubtful covered cell may hold one.
    flags_are_sure = not (named.mines.any() or named.doubtful[named.clues == COVERED].any())
    with_flags = f"and {flags} flag{'' if flags == 1 else 's'}"
    likely = None
    for left, others, is_firm in _counters(pixels, grid, flags, usual):
        if usual is not None and usual - flags in (left, *others):
            left, is_firm = usual - flags, True
        elif left is None or not flags_are_sure or not fits(left + flags):
            continue
        if is_firm and fits(mines := left + flags):
            note = f"The total is {mines} mines, by the counter {with_flags}."
            return Total(mines, "counter", note)
        # Some games show the total itself, however many flags there are.
        if not is_firm and likely is None and left != usual:
            likely = left
    if likely is not None:
        how = f"by a {likely} that may be the counter, {with_flags}"
        note = f"The total is assumed to be {likely + flags} mines, {how}."
        return Total(likely + flags, "likely counter", note)
    if usual is not None and fits(usual):
        how = "the usual number for this size, since no counter could be read"
        return Total(usual, "size", f"The total is assumed to be {usual} mines, {how}.")
    return Total(None, None, "The total of mines is unknown, since no counter could be read.")


def _counters(pixels: Pixels, grid: Grid, flags: int, usual: int | None) -> Iterator[_Counter]:
    if shown := read_displays(pixels, grid):
        # A lone display may be the clock. On a usual size, an unusual total may be a misreading.
        is_firm = len(shown) > 1 and usual is None
        yield _Counter(shown[0], [number for number in shown if number is not None], is_firm)
    captions = read_captions(pixels, grid)
    as_parts = {each.of - flags for each in captions if each.of and each.number == flags}
    by_icons = {each.number for each in captions if each.by_icon}
    # A number beside an icon may be anything, and may count the flags, the mines or those left.
    for numbers, is_firm in ((as_parts, True), (by_icons, False)):
        yield _Counter(min(numbers) if len(numbers) == 1 else None, sorted(numbers), is_firm)
    # Any other number can only confirm a usual total. Lines and icons often pass for small ones.
    yield _Counter(None, [each.number for each in captions if each.number > 4], False)
