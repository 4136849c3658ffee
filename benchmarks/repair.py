"""Dense and large no-guess boards, beside ms-toollib and Tatham's Mines."""

import shutil
import subprocess
from statistics import mean
from typing import NamedTuple

import numpy as np

import sapper
from benchmarks._measure import isolated, peak_bytes, time_each, timed
from benchmarks._report import Line, duration, table, targets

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


def race(spec: str, count: int, times: int, with_toollib: bool = True) -> list[Line]:
    own = ours(spec, 10 * count)
    runs = {"Tatham": tatham(spec, count)}
    if with_toollib:
        runs["ms-toollib"] = isolated(toollib, spec, count)
    peers = {name: run for name, run in runs.items() if run}
    if not peers:
        return [Line(spec, f"{times} times as fast", str(own), None, "not installed")]
    ratio = min(run.seconds for run in peers.values()) / own.seconds
    speed = f"{duration(own.seconds)}: {ratio:.0f} times"
    beside = "; ".join(f"{name} {run}" for name, run in peers.items())
    lines = [Line(spec, f"{times} times as fast", speed, ratio >= times, beside)]
    if with_toollib:
        found, best = clumping(own.layouts), min(clumping(run.layouts) for run in peers.values())
        lines.append(Line("Its clumping", f"{best:.2f}", f"{found:.2f}", found <= best))
    return lines


def never_fails(spec: str) -> Line:
    run = ours(spec, 1000)
    start = run.layouts[0].shape[0] // 2, run.layouts[0].shape[1] // 2
    fair = sum(not sapper.solve(sapper.Board(m, start), "safest").guesses for m in run.layouts)
    met = fair == 1000 and clumping(run.layouts) < 1.5
    return Line(spec, "1,000 seeds of 1,000; clumping under 1.5", f"{fair:,}; {run}", met)


def large() -> list[Line]:
    million = ours("1000x1000/200000", 10)
    regions = np.reshape(million.layouts, (-1, 10, 100, 10, 100)).mean(axis=(2, 4))
    spread = regions.std() / (0.2 * 0.8 / 100**2) ** 0.5
    # One run gives both figures: the core allocates too seldom for tracing to slow it.
    peak, seconds = timed(peak_bytes, sapper.generate, "10000x10000/20000000", "no-guess", seed=0)
    growth, memory = seconds / 100 / million.seconds, peak / 10_000**2
    return [
        Line("1000x1000/200000", "2 s", duration(million.seconds), million.seconds <= 2),
        Line("Spread of its 100x100 regions", "even", f"{spread:.2f} of chance", spread < 1.2),
        Line(
            "10000x10000/20000000",
            "twice the time a cell",
            f"{duration(seconds)}: {growth:.2f} times",
            growth <= 2,
        ),
        Line("Its peak memory", "16 bytes a cell", f"{memory:.1f} bytes a cell", memory <= 16),
    ]


def by_difficulty(difficulty: str) -> Line:
    def deal(seed: int) -> None:
        sapper.generate("expert", "no-guess", seed=seed, difficulty=difficulty)

    seconds = mean(time_each(deal, range(500)))
    return Line(f"expert, {difficulty}", "10 ms", duration(seconds), seconds < 0.01)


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


def biases() -> None:
    both = [(spec, way) for spec in ("30x16/99", "30x16/130") for way in ("rejection", "repair")]
    runs = [*both, *((f"30x16/{mines}", "repair") for mines in (170, 240, 360))]
    header = ["Board", "Method", "Clumping", "Buried mines", "Edge density", "3BV", "Hard"]
    table(header, [bias(spec, method, 1000) for spec, method in runs])


def main() -> None:
    lines = race("30x16/130", 200, 5) + race("30x16/170", 100, 5)
    lines += [never_fails(spec) for spec in DENSE]
    lines += race("255x255/13000", 5, 30, with_toollib=False) + large()
    targets(lines + [by_difficulty(grade) for grade in ("easy", "medium", "hard")], "Peers")
    biases()
