"""Dealing a hundred million cells."""

import sapper
from benchmarks._measure import peak_bytes, timed
from benchmarks._report import Line, duration, targets

SPEC = sapper.Spec(10_000, 10_000, 15_000_000)


def main() -> None:
    board, seconds = timed(sapper.generate, SPEC, "opening", seed=1)
    assert board.mines.sum() == SPEC.mines
    assert not board.mines[4_999:5_002, 4_999:5_002].any()
    memory = peak_bytes(sapper.generate, SPEC, "opening", seed=1) / SPEC.cells
    work = f"`generate`, {SPEC}, opening"
    targets(
        [
            Line(work, "5 s", duration(seconds), seconds <= 5),
            Line("Its peak memory", "4 bytes a cell", f"{memory:.1f} bytes a cell", memory <= 4),
        ]
    )
