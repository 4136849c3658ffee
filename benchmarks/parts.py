"""What each part of `strong` and `best` is worth.

A player meets the same boards with and without one of its parts, in
[games that are never lost](training.md#games-that-are-never-lost). The change is in percentage
points of the win rate, so a part helps if the change is below zero by more than its ±. The time
is the CPU time of those games, against that of the whole player.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from benchmarks._measure import cpu_timed
from benchmarks._report import table
from sapper._base import cores_at_hand
from sapper._bridge import play_unlosable
from sapper._bridge.player_settings import best_settings, strong_settings
from sapper._core.search.settings import SearchSettings
from sapper.boards import Recipe

SEED = 5031
GAMES = 20_000
CHUNK = 250
OF_STRONG = {
    "The look-ahead, leaving a quick estimate": {"candidates": 1},
    "The corrections of the promise and the score": {"corrections": None},
    "The search with the learned value, late in a game": {"weights": None},
    "Heading off 50/50s before they form": {"coming_fifty_fifties": False},
    "Guessing cells just beyond the frontier": {"off_frontier": False},
    "Leaving dead cells until last": {"dead_cells": False},
    "The endgame search and enclosed regions": {"endgame_layouts": 0},
    "Unavoidable 50/50s and enclosed regions": {"fifty_fifties": False, "enclosed_regions": False},
}
OF_BEST = {
    "The corrections of the promise and the score": {"corrections": None},
    "The search with the learned value": {"weights": None},
    "Searching only close calls: a `leeway` of 0.965, and not 0.8": {"leeway": 0.8},
    "Searching 12 cells, and not 3": {"rivals": 3},
    "Searching past a guess's own numbers": {"finest": 1},
    "Searching endgames of 1,001 to 7,500 layouts": {"endgame_layouts": 1000},
}
OTHER_BOARDS = {"30x20/130": 8_000, "16x16/60": 8_000, "50x50/500": 1_500}


def play(settings: SearchSettings, spec: str = "expert", games: int = GAMES) -> np.ndarray:
    chunks = (range(first, first + CHUNK) for first in range(0, games, CHUNK))
    work = partial(play_unlosable, Recipe.checked(spec, "classic"), settings, SEED)
    with ThreadPoolExecutor(cores_at_hand()) as pool:
        return np.concatenate(list(pool.map(work, chunks)))


def points(differences: np.ndarray) -> str:
    reach = 1.96 * differences.std() / len(differences) ** 0.5
    return f"{100 * differences.mean():+.2f} ± {100 * reach:.2f}"


def worth(name: str, settings: SearchSettings, parts: dict[str, dict]) -> Iterator[list[str]]:
    whole, usual_seconds = cpu_timed(play, settings)
    for part, off in parts.items():
        scores, seconds = cpu_timed(play, replace(settings, **off))
        yield [f"`{name}`", part, points(scores - whole), f"{seconds / usual_seconds:.2f} times"]


def elsewhere() -> Iterator[list[str]]:
    for spec, games in OTHER_BOARDS.items():
        strong, best = play(strong_settings(), spec, games), play(best_settings(), spec, games)
        yield [spec, f"{games:,}", f"{strong.mean():.1%}", points(best - strong)]


def main() -> None:
    print(f"Each row is {GAMES:,} classic expert boards.\n")
    rows = chain(
        worth("strong", strong_settings(), OF_STRONG), worth("best", best_settings(), OF_BEST)
    )
    table(["Player", "Switched off", "Change in win rate", "Time"], rows)
    print("On other sizes, `strong` and `best` meet the same classic boards in the same way.\n")
    table(["Board", "Games", "`strong` wins", "Points more that `best` wins"], elsewhere())
