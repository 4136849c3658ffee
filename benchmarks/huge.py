"""Dealing a hundred million cells.

One board is timed, and dealt again to trace the memory.
"""

import sapper
from benchmarks._measure import peak_bytes, timed
from benchmarks._report import Line, duration, figures

SPEC = sapper.Spec(10_000, 10_000, 15_000_000)


def main() -> None:
    board, seconds = timed(sapper.generate, SPEC, "opening", seed=1)
    assert board.mines.sum() == SPEC.mines
    row, column = board.start
    assert not board.mines[row - 1 : row + 2, column - 1 : column + 2].any()
    memory = peak_bytes(sapper.generate, SPEC, "opening", seed=1) / SPEC.cells
    work = f"`generate`, {SPEC}, opening"
    figures([Line(work, f"{duration(seconds)}, {memory:.1f} bytes a cell at the peak")])
