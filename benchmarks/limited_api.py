"""The Limited API.

Instructions, counted by Valgrind's callgrind with the garbage collector off. The usual build is
compared with one for Python's full API, which this benchmark compiles in `build/full`.
"""

import gc
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import sapper
from benchmarks._report import table

ROOT = Path(__file__).resolve().parents[1]


def _work() -> dict[str, Callable[[], object]]:
    boards = [sapper.generate("expert", "no-guess", seed=seed) for seed in range(5)]
    solutions = [sapper.solve(board, "safest") for board in boards]

    def play() -> list[sapper.Position]:
        seen = []
        for board, solution in zip(boards, solutions, strict=True):
            game = sapper.Game.from_board(board)
            for move in solution.moves:
                game.open(move.cell)
                seen.append(game.position)
        return seen

    def deal(count: int, *recipe: str) -> Callable[[], object]:
        return lambda: [sapper.generate(*recipe, seed=seed) for seed in range(count)]

    positions = play()[::10]
    return {
        "Expert games by `safest`": lambda: sapper.bench(
            "expert", "safest", games=200, seed=1, jobs=1
        ),
        "Expert games by `best`": lambda: sapper.bench("expert", "best", games=10, seed=1, jobs=1),
        "Classic expert boards, one a call": deal(200, "expert"),
        "No-guess expert boards": deal(50, "expert", "no-guess"),
        "Repaired boards of 30x16/160": deal(10, "30x16/160", "no-guess"),
        "`analyze`": lambda: [sapper.analyze(position) for position in positions],
        "`Game.open`, then `position`": play,
    }


def _instructions(library: Path) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--dump-before=getppid"]
        titles = subprocess.check_output(
            [*valgrind, f"--callgrind-out-file={folder}/part", sys.executable, "-m", __name__],
            env={**os.environ, "PYTHONPATH": str(library), "PYTHONHASHSEED": "0"},
            cwd=ROOT,
            text=True,
        ).splitlines()
        parts = [Path(folder, f"part.{2 + index}").read_text() for index in range(len(titles))]
    counts = [int(re.findall(r"(?m)^summary: (\d+)", part)[0]) for part in parts]
    return dict(zip(titles, counts, strict=True))


def main() -> None:
    if shutil.which("valgrind") is None:
        print("Not measured: there is no `valgrind` on PATH.")
        return
    library = ROOT / "build/full/lib"
    subprocess.run(
        [sys.executable, "setup.py", "build", "-b", library.parent, "--build-lib", library],
        env={**os.environ, "SAPPER_FULL_API": "1"},
        cwd=ROOT,
        capture_output=True,
        check=True,
    )
    limited, full = _instructions(ROOT / "src"), _instructions(library)
    costs = [(title, f"{limited[title] / full[title] - 1:+.1%}") for title in full]
    table(["Work", "Instructions, against the full API"], costs)


if __name__ == "__main__":  # Under Valgrind, where each `getppid` ends a part of the count.
    gc.disable()
    work = _work()
    for warm_up in work.values():
        warm_up()
    for job in work.values():
        os.getppid()
        job()
    os.getppid()
    print(*work, sep="\n")
