"""Plays the games that the networks learn from."""

import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from sapper._base import whole_file
from sapper._bridge import Engine, Recipe, preferred_start
from sapper._core import SearchSettings, network_inputs
from sapper._core.learn.recorder import Recorder

# A batch's games, for each 1,000 of classic expert. The others keep the networks general.
MIX = [
    ("30x16/99", "classic", 1000),
    ("30x16/99", "opening", 150),
    ("16x16/40", "classic", 250),
    ("9x9/10", "classic", 200),
    ("8x8/10", "classic", 200),
    ("16x16/60", "classic", 40),
    ("30x20/130", "classic", 30),
    ("50x50/500", "classic", 2),
]
# Far from the seeds of the tests, the tuning and the published figures.
FIRST_SEED = 7_000_000
PLAYOUTS = 2
STUDIED = SearchSettings(candidates=10, endgame_layouts=400)
PLAYED_OUT = replace(STUDIED, candidates=4, margin=0.93, endgame_layouts=100)
COLUMNS = ("features", "roles", "links", "row_shares", "results")


def record_games(
    recipe: Recipe, seed: int, games: int, playouts: int, value: dict[str, Any] | None
) -> dict[str, Any]:
    spec = recipe.spec
    settings = replace(STUDIED, weights={"value": value} if value else None)
    with Engine(spec.width, spec.height) as main, Engine(spec.width, spec.height) as side:
        recorder = Recorder(main.playout(STUDIED), side.playout(PLAYED_OUT), settings)
        start = main.grid.cell(*preferred_start(spec, recipe.generator))
        recorder.record(recipe.source(main), seed, games, start, playouts)
    return {column: np.asarray(getattr(recorder, column))[: recorder.rows] for column in COLUMNS}


def record_batch(batch: int, size: int, folder: Path, value: dict[str, Any] | None) -> Path:
    """With no `value` yet, games for learning it. With one, rivals are played out to the end."""
    path = folder / f"{batch}.npz"
    if path.exists():
        return path
    playouts, repeats = (PLAYOUTS, 1) if value else (0, 2)
    parts: dict[str, Any] = {}
    for kind, (spec, generator, share) in enumerate(MIX):
        seed = FIRST_SEED + batch * len(MIX) + kind
        games = repeats * share * size // 1000
        rows = record_games(Recipe.checked(spec, generator), seed, games, playouts, value)
        parts |= {f"{column}{kind}": rows[column] for column in COLUMNS}
    with whole_file(path) as file:
        np.savez(file, **parts)
    return path


def signature() -> str:
    """Changes with the settings above, and with any code that changes what a few games record."""
    checksum = zlib.crc32(repr((MIX, FIRST_SEED, STUDIED, PLAYED_OUT, network_inputs())).encode())
    for rows in record_games(Recipe.checked("expert", "classic"), 0, 10, PLAYOUTS, None).values():
        checksum = zlib.crc32(np.round(rows, 3).tobytes(), checksum)
    return f"{checksum:08x}"
