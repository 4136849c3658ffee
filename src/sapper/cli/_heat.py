"""An analysis as a heat map."""

import sys
from bisect import bisect_right

from sapper._arrays import cells_of
from sapper._checks import Cell
from sapper.advice import Advice
from sapper.analysis import Analysis
from sapper.cli import _drawing
from sapper.cli._drawing import CHOSEN, COVERED, FLAG, MINE, SAFE, WRONG, Legend, Tile
from sapper.cli._report import percent

# Where each band of risk ends. Most choices are between low risks, so those bands are narrow.
_BANDS = [0.05, 0.10, 0.15, 0.25, 0.40, 0.60, 0.80, 1.0]
_COLOURS = [230, 229, 228, 221, 215, 209, 203, 167]
_BARS = "▁▂▃▄▅▆▇█"
_LETTERS = "abcdefgh"


def show(analysis: Analysis, advice: Advice | None) -> None:
    position = analysis.position
    each = _drawing.cell_width(position.width, position.height)
    marks, legend = _risks(analysis, each)

    flags = set(position.flags)
    for cells, tile, meaning in [
        (analysis.safe, SAFE, "safe"),
        (set(analysis.mines) - flags, MINE, "mine"),
        (flags - marks.keys() - set(analysis.safe), FLAG, "flag"),
        (analysis.wrong_flags, WRONG, "wrong flag"),
    ]:
        marks |= dict.fromkeys(cells, tile)
        legend += [(tile, meaning)] if cells else []
    badges = [([flag for flag in flags if marks[flag] not in (FLAG, WRONG)], "F", "unproven flag")]
    if advice:
        badges += [
            (list(advice.dead), "-", "dead"),
            ([cell for group in advice.fifty_fifties for cell in group], "=", "50/50"),
        ]
    for cells, badge, meaning in badges:
        if cells and each > 1:
            marks |= {cell: marks.get(cell, COVERED)._replace(badge=badge) for cell in cells}
            legend.append((Tile(" ", COVERED.style, badge), meaning))
    if advice:
        symbol = marks.get(advice.cell, COVERED).symbol if each > 1 else "<"
        marks[advice.cell] = Tile(symbol, CHOSEN, "<")
        legend.append((marks[advice.cell], "best move"))
    _drawing.show(_drawing.position_tiles(position, marks), legend)


def _risks(analysis: Analysis, each: int) -> tuple[dict[Cell, Tile], Legend]:
    """The uncertain cells. Those that no clue touches share one risk, which the legend gives."""
    chances = analysis.mine_probability
    if chances is None:
        return {}, []
    uncertain = (chances > 0) & (chances < 1)
    touched = _drawing.around(~analysis.position.covered) > 0
    marks = {cell: _risk(chances[cell], each) for cell in cells_of(uncertain & touched)}
    legend: Legend = []
    if marks and each == 3:
        legend.append((_risk(min(chances[cell] for cell in marks), each), "% chance of a mine"))
    elif marks:
        used = set(marks.values())
        bands = [(_risk(end - 0.01, each), f"<{end:.0%}") for end in _BANDS]
        legend += [band for band in bands if band[0] in used]
    if far := cells_of(uncertain & ~touched):
        marks |= dict.fromkeys(far, COVERED)
        legend.append((COVERED, f"{percent(chances[far[0]])}, away from the clues"))
    return marks, legend


def _risk(chance: float, each: int) -> Tile:
    """Two digits, which no clue has; or where they would run together, a bar."""
    band = bisect_right(_BANDS, chance)
    if each == 3:
        symbol = f"{min(99, max(1, round(100 * chance))):02}"
    else:
        symbol = (_BARS if sys.stdout.encoding.lower().startswith("utf") else _LETTERS)[band]
    return Tile(symbol, f"color(16) on color({_COLOURS[band]})")
