"""Plays the games that the networks learn from."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from sapper._bridge.engine import Engine
from sapper._bridge.players import preferred_start
from sapper._core.learn.recorder import Recorder
from sapper._core.search.settings import SearchSettings
from sapper.dealing import Recipe

# The games of one batch. The other sizes keep the networks from learning expert alone.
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


def record_batch(batch: int, folder: Path, value: dict | None = None) -> Path:
    """With no `value` yet, games for learning it. With one, rivals are played out to the end."""
    path = folder / f"{batch}.npz"
    if path.exists():
        return path
    playouts, repeats = (PLAYOUTS, 1) if value else (0, 2)
    settings = replace(STUDIED, weights={"value": value} if value else None)
    parts = {}
    for kind, (spec, generator, games) in enumerate(MIX):
        recipe = Recipe.checked(spec, generator)
        main, side = (Engine(recipe.spec.width, recipe.spec.height) for _ in range(2))
        recorder = Recorder(main.playout(STUDIED), side.playout(PLAYED_OUT), settings)
        start = main.grid.cell(*preferred_start(recipe.spec, generator))
        seed = FIRST_SEED + batch * len(MIX) + kind
        recorder.record(recipe.source(main), seed, games * repeats, start, playouts)
        for column in COLUMNS:
            parts[f"{column}{kind}"] = np.asarray(getattr(recorder, column))[: recorder.rows]
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **parts)
    return unfinished.replace(path)
