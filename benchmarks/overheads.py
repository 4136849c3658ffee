"""Start-up, packs and large outputs, each beside a yardstick.

A command's time is the least CPU time of several new processes, with compiled bytecode in place. It
takes turns with its yardstick. "NumPy" is `python -c "import numpy"`, and "dealing" is
`sapper generate expert -g no-guess -n 20000 -j 1 -o FILE`. The expert game and the first screenshot
are real, from `../shared/samples`. The other screenshots are drawn, with cells of 16 pixels.
`narrate` tells 100 no-guess expert games, and its time is that of one.
"""

import compileall
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import sapper
from benchmarks._inputs import SEED, halfway, replay_of, screenshot_of
from benchmarks._positions import stuck
from benchmarks._report import duration, table

SAMPLES = Path(os.environ.get("SAPPER_SHARED", Path(__file__).parents[2] / "shared"), "samples")
NUMPY = "-c 'import numpy'"
DEALING = f"-m sapper generate expert -g no-guess -n 20000 -j 1 --seed {SEED}"
# A new process counts the memory of the one that started it, so a small one stands between.
_MEASURE = """
import os, subprocess, sys
child = subprocess.Popen([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(bool(status))
"""
_LOAD = """
import sys, time, warnings, sapper
warnings.simplefilter("ignore")
sapper.load(sys.argv[1])
began = time.process_time()
sapper.load(sys.argv[1])
open("seconds", "w").write(str(time.process_time() - began))
"""


class Cost(NamedTuple):
    seconds: float
    memory: int | None = None

    def __str__(self) -> str:
        return duration(self.seconds) + (f", {self.memory / 1e6:,.0f} MB" if self.memory else "")


Work = Callable[[], Cost]


def process(line: str, folder: Path) -> Cost:
    quiet = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # Its idle threads would be counted.
    command = [sys.executable, "-c", _MEASURE, *shlex.split(line)]
    done = subprocess.run(command, cwd=folder, env=quiet, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seconds, memory = done.stdout.split()
    return Cost(float(seconds), int(memory))


def call(function: Callable[[object], object], inputs: list) -> Cost:
    began = time.process_time()
    for each in inputs:
        function(each)
    return Cost((time.process_time() - began) / len(inputs))


def row(name: str, work: Work, against: str, yardstick: Work, turns: int) -> list[object]:
    costs = [(yardstick(), work()) for _ in range(turns)]
    usual, least = map(min, zip(*costs, strict=True))
    return [name, least, against, usual, f"{least.seconds / usual.seconds:.2f}"]


def write_inputs(folder: Path) -> None:
    (folder / "position.txt").write_text(str(next(stuck("expert", SEED))))
    game = sapper.Game.from_board(sapper.generate("4000x2500/20%", "opening", seed=SEED))
    game.open(game.board.start)
    (folder / "huge.txt").write_text(str(game.position))
    for side in 50, 200:
        board = sapper.generate(f"{side}x{side}/17%", "no-guess", seed=SEED)
        screenshot_of(halfway(replay_of(sapper.solve(board)))).save(folder / f"{side}.png")


def rows(folder: Path) -> Iterator[list[object]]:
    def python(line: str) -> Work:
        return lambda: process(line, folder)

    def command(line: str) -> Work:
        return python(f"-m sapper {line}")

    def reading(path: Path | str) -> Work:
        """The time of a second reading, without the imports."""

        def work() -> Cost:
            cost = process(shlex.join(["-c", _LOAD, str(path)]), folder)
            return Cost(float((folder / "seconds").read_text()), cost.memory)

        return work

    numpy = "NumPy", python(NUMPY)
    for line in "--version", "--help", "generate expert", "analyze position.txt":
        yield row(f"`sapper {line}`", command(line), *numpy, 50)
    if SAMPLES.is_dir():
        review = command(shlex.join(["review", str(SAMPLES / "replays/expert_02.avf")]))
        yield row("`sapper review` of an expert game, with costs", review, *numpy, 20)
        yield row("Reading `win7_01.png`", reading(SAMPLES / "screenshots/win7_01.png"), *numpy, 20)
    dealing = "Dealing", python(f"{DEALING} -o pack.txt")
    yield row("`convert` of the pack to JSON", command("convert pack.txt -o p.jsonl"), *dealing, 5)
    yield row("`grade` of the pack", command("grade pack.txt"), *dealing, 5)
    yield row("Dealing with `--details`", python(f"{DEALING} --details -o p.jsonl"), *dealing, 5)
    yield row("A screenshot of 40,000 cells", reading("200.png"), "2,500", reading("50.png"), 5)
    plain, as_json = command("analyze huge.txt"), command("analyze huge.txt --json")
    yield row("`analyze --json` of 10 million cells", as_json, "No `--json`", plain, 5)
    boards = list(sapper.generate_many("expert", 100, "no-guess", seed=SEED))
    games = [sapper.solve(board) for board in boards]
    solving = "`solve`", lambda: call(sapper.solve, boards)
    yield row(
        "`narrate`", lambda: call(lambda game: list(sapper.narrate(game)), games), *solving, 5
    )


def main() -> None:
    compileall.compile_dir(Path(sapper.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name))
        table(["Work", "Takes", "Yardstick", "Takes", "Ratio"], rows(Path(name)))
