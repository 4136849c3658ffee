"""Dense and large no-guess boards.

Times are means for one board. The peers are Simon Tatham's Mines and ms-toollib's
`laymine_solvable_adjust`, in the same run, on a tenth as many boards. ms-toollib takes no seed, and
the time of its failures counts. *Clumping* is the chance that a mine's neighbour is a mine, divided
by the share of all cells that are mines: 1 on a uniform board, and more where mines huddle.
"""

import shutil
import subprocess
from statistics import mean
from typing import NamedTuple

import numpy as np

import sapper
from benchmarks._measure import isolated, peak_bytes, timed
from benchmarks._report import Line, duration, figures, table

TATHAM = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
DENSE = ["30x16/240", "9x9/35", "16x16/99", "30x30/240", "9x18/72"]


class Run(NamedTuple):
    """The seconds that a board took, and the layouts that were dealt."""

    seconds: float
    layouts: list[np.ndarray]

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, clumping {clumping(self.layouts):.2f}"


def around(cells: np.ndarray) -> np.ndarray:
    """How many of each cell's neighbours are set."""
    blocks = np.lib.stride_tricks.sliding_window_view(np.pad(cells, 1), (3, 3))
    return blocks.sum(axis=(2, 3)) - cells


def clumping(layouts: list[np.ndarray]) -> float:
    """The chance that a mine's neighbour is a mine, divided by the density."""
    neighbours = around(np.ones_like(layouts[0]))
    mined = sum(around(mines)[mines].sum() for mines in layouts)
    return float(mined / sum(neighbours[mines].sum() for mines in layouts) / layouts[0].mean())


def ours(spec: str, count: int, **options: str) -> Run:
    dealt = [timed(sapper.generate, spec, "no-guess", seed=s, **options) for s in range(count)]
    return Run(mean(seconds for _, seconds in dealt), [board.mines for board, _ in dealt])


def toollib(spec: str, count: int) -> Run:
    """The time of its failures counts too, but their layouts do not."""
    import ms_toollib

    size = sapper.Spec.parse(spec)
    request = size.height, size.width, size.mines, size.height // 2, size.width // 2
    dealt = [timed(ms_toollib.laymine_solvable_adjust, *request) for _ in range(count)]
    layouts = [np.array(numbers) == -1 for (numbers, solvable), _ in dealt if solvable]
    return Run(sum(seconds for _, seconds in dealt) / len(layouts), layouts)


def tatham(spec: str, count: int) -> Run | None:
    """It chooses its own start. The time to start the program is taken off."""
    if TATHAM is None:
        return None

    def run(parameters: str, boards: int) -> str:
        command = [TATHAM, "--generate", str(boards), parameters]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    overhead = min(timed(run, "9x9n10", 1)[1] for _ in range(3))
    text, seconds = timed(run, spec.replace("/", "n") + "#1", count)
    return Run((seconds - overhead) / count, [sapper.loads(line).mines for line in text.split()])


def race(spec: str, count: int, with_toollib: bool = True) -> list[str]:
    own, theirs = ours(spec, 10 * count), tatham(spec, count) or "not installed"
    second = (isolated(toollib, spec, count) or "aborted") if with_toollib else ""
    return [spec, f"{10 * count:,}", str(own), str(theirs), str(second)]


def dense(spec: str, count: int) -> Line:
    run = ours(spec, count)
    start = run.layouts[0].shape[0] // 2, run.layouts[0].shape[1] // 2
    fair = sum(not sapper.solve(sapper.Board(m, start), "safest").guesses for m in run.layouts)
    return Line(f"{spec}, {count:,} boards", f"{run}; {fair:,} solved with no guess")


def large(count: int) -> Line:
    """Also shows whether repair has moved mines from one part of the board to another."""
    run = ours("1000x1000/200000", count)
    squares = np.reshape(run.layouts, (-1, 10, 100, 10, 100)).mean(axis=(2, 4))
    spread = squares.std() / (0.2 * 0.8 / 100**2) ** 0.5
    evenness = f"the mines in a 100x100 square vary {spread:.2f} times as much as on uniform boards"
    return Line(f"1000x1000/200000, {count} boards", f"{duration(run.seconds)}; {evenness}")


def huge(spec: sapper.Spec) -> Line:
    # One run gives both figures: the core allocates too seldom for tracing to slow it.
    peak, seconds = timed(peak_bytes, sapper.generate, spec, "no-guess", seed=0)
    memory = f"{peak / spec.cells:.1f} bytes a cell at the peak"
    return Line(f"{spec}, one board", f"{duration(seconds)}, {memory}")


def by_difficulty(difficulty: str, count: int) -> Line:
    seconds = ours("expert", count, difficulty=difficulty).seconds
    return Line(f"Expert, {difficulty}, {count} boards", duration(seconds))


def bias(spec: str, method: str, count: int) -> list[str]:
    boards = list(sapper.generate_many(spec, count, "no-guess", seed=1, method=method))
    grades = [sapper.grade(board) for board in boards]
    layouts = [board.mines for board in boards]
    neighbours = around(np.ones_like(layouts[0]))
    density = np.mean(layouts, axis=0)
    return [
        spec,
        method,
        f"{clumping(layouts):.2f}",
        f"{mean(float((around(m) == neighbours)[m].mean()) for m in layouts):.1%}",
        f"{density[neighbours < 8].mean() / density.mean():.2f}",
        f"{mean(grade.bbbv for grade in grades):.0f}",
        f"{mean(grade.difficulty == 'hard' for grade in grades):.0%}",
    ]


def biases(count: int) -> None:
    print(
        f"### Repair beside rejection\n\nMeans over {count:,} boards with a central start. "
        "Rejection is uniform, so it shows what repair changes.\nA *buried* mine has only mines "
        "around it. *Edge density* is the share of mines on the edge, divided by\nthat on the "
        "whole board. *Hard* is the share of boards with that [grade](difficulty.md).\n"
    )
    both = [(spec, way) for spec in ("30x16/99", "30x16/130") for way in ("rejection", "repair")]
    runs = [*both, *((f"30x16/{mines}", "repair") for mines in (170, 240, 360))]
    header = ["Board", "Method", "Clumping", "Buried mines", "Edge density", "3BV", "Hard"]
    table(header, [bias(spec, method, count) for spec, method in runs])


def main() -> None:
    table(
        ["Board", "Boards", "Sapper", "Tatham's Mines", "ms-toollib"],
        [
            race("30x16/130", 200),
            race("30x16/170", 100),
            race("255x255/13000", 5, with_toollib=False),
        ],
    )
    figures(
        [
            *(dense(spec, 1000) for spec in DENSE),
            large(10),
            huge(sapper.Spec(10_000, 10_000, 20_000_000)),
            *(by_difficulty(difficulty, 500) for difficulty in sapper.DIFFICULTIES),
        ]
    )
    biases(1000)
