"""Moves a lattice so that its cells hold their symbols in the middle.

Lines alone can mislead: a bevel or a shadow lies to one side, and the stems of digits line up too.
"""

import numpy as np

from sapper.formats.pictures._grid import Grid, Pixels, cut_tiles
from sapper.formats.pictures._network import guess

# Down and across, in cells.
Shift = tuple[float, float]

_SAMPLE = 6
_SHIFTS = (-0.25, -0.12, 0.12, 0.25)
_GOOD = -0.12
_WORTH_MOVING = 0.08


def shifted(grid: Grid, shift: Shift) -> Grid:
    moves = zip(grid, shift, strict=True)
    return Grid(*(axis._replace(start=axis.start + by * axis.pitch) for axis, by in moves))


def best_shift(pixels: Pixels, lattice: Grid) -> Shift | None:
    """Judged on the lattice's middle. None if nothing there looks like a cell."""
    firsts = [(cells - _SAMPLE) // 2 for cells in lattice.shape]
    sample = lattice.part(*(slice(at, at + _SAMPLE) for at in firsts))

    def judge(shift: Shift) -> tuple[float, float, Shift]:
        guesses = guess(cut_tiles(pixels, shifted(sample, shift)))
        is_cell = -np.logaddexp(0, -guesses.is_cell.clip(-3))
        score = np.mean(is_cell + 2 * guesses.symbols.max(axis=2))
        return float(score) - _WORTH_MOVING * any(shift), float(np.exp(is_cell).mean()), shift

    best = judge((0, 0))
    if best[0] < _GOOD:
        best = max(best, *map(judge, ((0, 0.5), (0.5, 0), (0.5, 0.5))))
    if best[0] < _GOOD and best[1] > 0.15:
        down = best[2][0]
        best = max(best, *(judge((down, best[2][1] + by)) for by in _SHIFTS))
        best = max(best, *(judge((down + by, best[2][1])) for by in _SHIFTS))
    return best[2] if best[1] > 0.15 else None
