"""An analysis as a heat map."""

import sys
from bisect import bisect_right

from sapper._base import Cell, cells_of, percent
from sapper.cli._output import console
from sapper.cli.drawing import _grids
from sapper.cli.drawing._grids import CHOSEN, COVERED, FLAG, MINE, SAFE, WRONG, Legend
from sapper.cli.drawing._sheet import Tile
from sapper.solver import Advice, Analysis

# Where each band of risk ends. Most choices are between low risks, so those bands are narrow.
_BANDS = [0.05, 0.10, 0.15, 0.25, 0.40, 0.60, 0.80, 1.0]
_COLOURS = [230, 229, 228, 221, 215, 209, 203, 167]
_BARS = "▁▂▃▄▅▆▇█"
_LETTERS = "abcdefgh"
# Columns take these in turn, so that numbers which touch do not run together.
_INKS = ["color(16)", "color(19)"]


def show(analysis: Analysis, advice: Advice | None) -> None:
    position = analysis.position
    each = _grids.cell_width(position.topology)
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
    # Each of these has a badge, and a style for where a badge has no room.
    doubtful = sorted(flag for flag in flags if marks[flag] not in (FLAG, WRONG))
    remarks = [(doubtful, "F", "bold", "unproven flag")]
    if advice:
        paired = [cell for group in advice.fifty_fifties for cell in group]
        remarks += [
            (list(advice.dead), "-", "strike", "dead"),
            (paired, "=", "underline", "50/50"),
            ([advice.cell], "<", CHOSEN, "best move"),
        ]
    for cells, badge, style, meaning in remarks:
        for cell in cells:
            tile = _badged(marks.get(cell, COVERED), badge, each)
            marks[cell] = tile._replace(style=f"{tile.style} {style}")
        legend += [(marks[cells[0]], meaning)] if cells else []
    _grids.show(
        _grids.position_tiles(position, marks), legend + _grids.legend_of_unknowns(position)
    )


def _badged(tile: Tile, badge: str, each: int) -> Tile:
    """Where there is no room for both, a flag or the best move outranks the risk."""
    if len(tile.symbol) < each or badge in "-=":
        return tile._replace(badge=badge)
    return Tile(COVERED.symbol if each > 1 else badge, tile.style, badge)


def _risks(analysis: Analysis, each: int) -> tuple[dict[Cell, Tile], Legend]:
    """The uncertain cells. Those that no clue touches share one risk, which the legend gives."""
    chances = analysis.mine_probability
    if chances is None:
        return {}, []
    uncertain = (chances > 0) & (chances < 1)
    touched = analysis.position.topology.around(analysis.position.clues >= 0) > 0
    near, far = cells_of(uncertain & touched), cells_of(uncertain & ~touched)
    terminal = console()
    if each >= 3 or (each == 2 and terminal.color_system and not terminal.no_color):
        marks = {cell: _number(chances[cell], cell[1] % 2 if each == 2 else 0) for cell in near}
        legend = [(marks[cell], "% chance of a mine") for cell in near[:1]]
    else:
        marks = {cell: _bar(chances[cell]) for cell in near}
        bands = [(_bar(end - 0.01), f"<{end:.0%}") for end in _BANDS]
        legend = [band for band in bands if band[0] in marks.values()]
    legend += [
        (COVERED, f"{percent(chances[cell], short=True)}, away from the clues") for cell in far[:1]
    ]
    return marks | dict.fromkeys(far, COVERED), legend


def _number(chance: float, ink: int) -> Tile:
    """Always two digits, which no clue has, and never a certainty."""
    colour = _COLOURS[bisect_right(_BANDS, chance)]
    return Tile(f"{min(99, max(1, round(100 * chance))):02}", f"{_INKS[ink]} on color({colour})")


def _bar(chance: float) -> Tile:
    band = bisect_right(_BANDS, chance)
    symbols = _BARS if sys.stdout.encoding.lower().startswith("utf") else _LETTERS
    return Tile(symbols[band], f"{COVERED.style} color({_COLOURS[band]})")
