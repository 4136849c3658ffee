"""A bot in another language.

`examples/bot.cpp`, compiled by `g++ -O2`, plays 10,000 classic beginner games on seed 1 with one
worker. The time is that of the whole run, with the bot's thinking and the check of every move. It
is the median of five.
"""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import sapper
from benchmarks._measure import timed
from benchmarks._report import Line, figures, rate

RUN = {"spec": "beginner", "games": 10_000, "seed": 1, "jobs": 1}
RUNS = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot, log = Path(folder, "bot"), Path(folder, "moves.txt")
        source = Path(__file__).parents[1] / "examples/bot.cpp"
        subprocess.run(["g++", "-O2", "-o", bot, source], check=True)
        before = sum(os.times()[:4])
        runs = [timed(sapper.bench, **RUN, player=f"exec:{bot}") for _ in range(RUNS)]
        work = (sum(os.times()[:4]) - before) / RUNS
        report, seconds = runs[0][0], median(seconds for _, seconds in runs)
        # The moves are counted in a second run, since the counting would slow the first.
        script = 'while read -r move; do echo >> "$1"; echo "$move"; done'
        counting = shlex.join(["sh", "-c", f'"$0" | {script}', str(bot), str(log)])
        assert sapper.bench(**RUN, player=f"exec:{counting}").fingerprint == report.fingerprint
        moves = log.stat().st_size
    figures(
        [
            Line(f"Games won, of {report.games:,}", rate(report)),
            Line("Moves a second", f"{moves / seconds:,.0f}"),
            Line("Moves a CPU-second, of both processes", f"{moves / work:,.0f}"),
        ]
    )
