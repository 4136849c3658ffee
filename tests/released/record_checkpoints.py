"""Writes a release's checkpoints and CSVs into `checkpoints/VERSION`, stopped early and finished.

Run it once for each release, with a Python that has that release, and never to make a test pass.
"""

import contextlib
import shutil
import tempfile
from pathlib import Path

import sapper
from sapper.arena import bench_many

FOLDER = Path(__file__).with_name("checkpoints")
SPEC, DENSE = "12x7/16", "12x7/22"


def rule(players, boards=(SPEC,), games=12, **options):
    return {"boards": list(boards), "players": players.split(), "games": games, **options}


RUNS = {
    "plain": rule("simple matrix tank safest"),
    "strong": rule("strong"),
    "best": rule("best"),
    "player-file": rule("narrow.json"),
    "bot": rule("bot.py:choose", ["7x5/6"]),
    "batched": rule("policy.py:choose", ["7x5/3"], batch=2),
    "agent": rule("MyAI.py", ["7x5/4"], generator="opening"),
    "compared": rule("simple matrix", [SPEC, "6x4/3"], 6, start="random", why=True),
    "sequential": rule("simple safest", games=1000, bounds=(0, 0.1)),
    "startless": rule("safest", ["startless.txt"]),
    "opening": rule("safest", generator="opening"),
    "no-guess": rule("safest", generator="no-guess"),
    "rejection": rule("safest", method="rejection"),
    "repaired": rule("safest", [DENSE], method="repair"),
    "medium": rule("safest", difficulty="medium"),
    "hard": rule("safest", difficulty="hard"),
    "rated": rule("safest", rating=(4, 6)),
    "bbbv": rule("safest", bbbv=(10, 14)),
}
WITHOUT_CSV = {"sequential"}  # It has hundreds of rows.


def play(name, checkpoint, **options):
    """In the current folder, which has the files of `FOLDER`."""
    csv = None if name in WITHOUT_CSV else f"{checkpoint}.csv"
    return bench_many(**RUNS[name], checkpoint=f"{checkpoint}.json", csv=csv, jobs=1, **options)


def stop(games):
    if games >= 4:
        raise KeyboardInterrupt


def main():
    target = FOLDER / sapper.__version__
    target.mkdir()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
        for name in RUNS:
            with contextlib.suppress(KeyboardInterrupt):
                play(name, target / f"{name}-stopped", seed=7, progress=stop)
            play(name, target / f"{name}-finished", seed=7)


if __name__ == "__main__":
    main()
