"""The patterns that players name, each with a lesson and an example."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from sapper._base import Cell
from sapper.position import Position


@dataclass(frozen=True)
class Pattern:
    """`explain(example, cell)` shows the pattern at work. Its `lesson` needs no picture."""

    name: str
    lesson: str
    example: Position
    cell: Cell


def _pattern(
    name: str, rows: str, cell: Cell, lesson: str, cut_off: str = "", mines: int | None = None
) -> Pattern:
    clues = Position.parse(rows.replace(" ", "\n")).clues
    return Pattern(name, lesson, Position(clues, mines, cut_off=cut_off.split()), cell)


_EASIEST_FIRST = (
    _pattern(
        "all-mines",
        "011 01? 011",
        (1, 2),
        "When a number touches just as many covered cells as it needs mines, they are all mines. "
        "Look for a 1 at the tip of a corner.",
    ),
    _pattern(
        "all-safe",
        "011? 01?? 011?",
        (0, 3),
        "When a number already touches all its mines, every other cell around it is safe. "
        "With those mines flagged, one chord opens the rest.",
    ),
    _pattern(
        "1-1",
        "????? 11111 00000",
        (0, 2),
        "Two numbers need the same, and every cell of the first also touches the second. The "
        "first one's mines satisfy both, so the second one's other cells are safe. Look for it "
        "where a wall of covered cells starts at an edge.",
        "right",
    ),
    _pattern(
        "1-2",
        "????? 11222 00000",
        (0, 0),
        "The cells that a 1 and a 2 share hold at most one mine. If the 2 has just one cell of its "
        "own, that is a mine. Its other mine then satisfies the 1, so the 1's own cells are safe. "
        "A 2-3, a 1-3 and a 1-4 work in the same way.",
        "left right",
    ),
    _pattern(
        "1-2-1",
        "????? 11211 00000",
        (0, 2),
        "Along a flat wall, the mines face the two 1s, and the cell facing the 2 is safe. It is a "
        "1-2 read from both ends. Take known mines off first: a 2-3-2 is often a 1-2-1.",
        "left right",
    ),
    _pattern(
        "1-2-2-1",
        "?????? 112211 000000",
        (0, 1),
        "Along a flat wall, the mines face the two 2s, and the cells facing the 1s are safe. It is "
        "a 1-2 read from both ends.",
        "left right",
    ),
    _pattern(
        "hole",
        "????? ??1?? 11111",
        (0, 2),
        "A number sits in a gap in the wall, and the one behind it needs as many mines. Those "
        "mines lie on the two sides of the gap, where they satisfy both. So the cells past the gap "
        "are safe.",
        "left right",
    ),
    _pattern(
        "triangle",
        "???? ?1?? ?12?",
        (0, 1),
        "Two numbers side by side share three cells that bend around them. Compare them as you "
        "would a 1-1 or a 1-2: only the shape is harder to see.",
    ),
    _pattern(
        "1-3-1 corner",
        "101? 101? 213? ????",
        (3, 0),
        "A 3 on an outer corner stands between two 1s. Each 1 lets it have only one mine on that "
        "side, so the third is on the diagonal. The other two satisfy the 1s, whose far cells are "
        "safe.",
        "top left",
    ),
    _pattern(
        "2-2-2 corner",
        "????? ?312? ?201? ?223? ?????",
        (4, 0),
        "A 2 on an outer corner stands between two 2s that have three cells each. Each of those "
        "must put a mine next to the corner's 2, and that satisfies it. So the diagonal cell is "
        "safe, and the two far cells are mines.",
    ),
    _pattern(
        "1>2<1",
        "1?21 ????",
        (1, 0),
        "Two 1s between them touch every cell of a 2, and share none. The 2 must take one mine "
        "from each. That satisfies both 1s, so their own cells are safe.",
    ),
    _pattern(
        "chain",
        "????2? ???2?3 ??????",
        (0, 5),
        "When no two numbers decide anything, carry what one says to the next: these cells hold at "
        "least one mine, so those hold at most one. Or suppose a mine, and follow it until a "
        "number breaks.",
    ),
    _pattern(
        "mine count",
        "??1 ??1",
        (0, 0),
        "Near the end, read the counter. Add up the mines that separate numbers need. If that is "
        "all that are left, every other cell is safe.",
        mines=1,
    ),
)

PATTERNS: Mapping[str, Pattern] = MappingProxyType({each.name: each for each in _EASIEST_FIRST})
