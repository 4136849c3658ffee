"""What each part of `strong` and `best` is worth, and `best` on other boards.

Both players of a row get the same boards, in games that are never lost: see docs/players.md.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks._report import table
from sapper._bridge.engine import Engine
from sapper._bridge.players import STRONG, best_style
from sapper._core.search.style import Style
from sapper.dealing import Recipe

SEED = 2027
GAMES = 20_000
CHUNK = 250
OF_STRONG = {
    "The look-ahead, leaving a quick estimate": {"candidates": 1},
    "Coming 50/50s": {"coming_fifty_fifties": False},
    "Cells next to the frontier as candidates": {"off_frontier": False},
    "Dead cells": {"dead_cells": False},
    "The endgame search and enclosed regions": {"endgame_layouts": 0},
    "Unavoidable 50/50s and enclosed regions": {"fifty_fifties": False, "enclosed_regions": False},
}
OF_BEST = {
    "The learned correction": {"weights": None},
    "The endgame from 7,500 layouts, not 400": {"endgame_layouts": STRONG.endgame_layouts},
}
OTHER_BOARDS = {"30x20/130": 8_000, "16x16/60": 8_000, "50x50/500": 1_500}


def play_chunk(spec: str, style: Style, first: int) -> np.ndarray:
    recipe = Recipe.checked(spec, "classic")
    engine = Engine(recipe.spec.width, recipe.spec.height)
    wins = np.zeros(CHUNK)
    engine.playout(style).play(recipe.source(engine), SEED, first, engine.grid.cell(0, 0), wins)
    return wins


def play(style: Style, spec: str = "expert", games: int = GAMES) -> np.ndarray:
    with ThreadPoolExecutor() as pool:
        chunks = pool.map(partial(play_chunk, spec, style), range(0, games, CHUNK))
        return np.concatenate(list(chunks))


def points(differences: np.ndarray) -> str:
    reach = 1.96 * differences.std() / len(differences) ** 0.5
    return f"{100 * differences.mean():+.2f} ± {100 * reach:.2f}"


def worth(name: str, style: Style, parts: dict[str, dict]) -> Iterator[list[str]]:
    whole = play(style)
    for part, off in parts.items():
        yield [f"`{name}`", part, points(play(replace(style, **off)) - whole)]


def elsewhere() -> Iterator[list[str]]:
    for spec, games in OTHER_BOARDS.items():
        strong, best = play(STRONG, spec, games), play(best_style(), spec, games)
        yield [spec, f"{games:,}", f"{strong.mean():.1%}", points(best - strong)]


def main() -> None:
    print(f"Classic expert, {GAMES:,} paired games a row, in points with 95% intervals.\n")
    rows = [*worth("strong", STRONG, OF_STRONG), *worth("best", best_style(), OF_BEST)]
    table(["Player", "Switched off", "Change"], rows)
    table(["Board", "Games", "`strong`", "`best` less `strong`"], elsewhere())
