"""The players' speed beside an older build.

`SAPPER_OLD_PYTHON` names the Python of an environment that has the older build. The two builds take
turns on one core, each in a new process for each seed, at classic expert games from a corner.
"""

import os
import subprocess
import sys

from benchmarks._report import table

GAMES_A_SEED = {"safest": 20_000, "strong": 20_000, "best": 1_000}
SEEDS = range(1, 6)
PLAY = """
import sys, time, sapper
player, games, seed = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
sapper.bench("expert", player, games=200, seed=0, jobs=1)
began = time.process_time()
report = sapper.bench("expert", player, games=games, seed=seed, jobs=1)
print(time.process_time() - began, report.fingerprint)
"""


def play(python: str, player: str, seed: int) -> tuple[float, str]:
    """The CPU-seconds of a seed's games, and the fingerprint of their moves."""
    command = [python, "-P", "-c", PLAY, player, str(GAMES_A_SEED[player]), str(seed)]
    quiet = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # Its idle threads would be counted.
    seconds, fingerprint = subprocess.check_output(command, env=quiet, text=True).split()
    return float(seconds), fingerprint


def compared(old_python: str, player: str) -> list[str]:
    runs = [(play(sys.executable, player, seed), play(old_python, player, seed)) for seed in SEEDS]
    games = GAMES_A_SEED[player] * len(SEEDS)
    now, before = (
        games / sum(seconds for seconds, _ in build) for build in zip(*runs, strict=True)
    )
    moves = "the same" if all(new[1] == old[1] for new, old in runs) else "others"
    speeds = [f"{now:,.0f}", f"{before:,.0f}", f"{now / before:.2f}"]
    return [f"`{player}`", f"{games:,}", *speeds, moves]


def main() -> None:
    old_python = os.environ.get("SAPPER_OLD_PYTHON")
    if not old_python:
        print("Not measured: SAPPER_OLD_PYTHON is not set.")
        return
    header = ["Player", "Games", "Games a CPU-second", "The older build's", "Ratio", "Moves"]
    table(header, (compared(old_python, player) for player in GAMES_A_SEED))
