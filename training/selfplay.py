"""Plays the games that the network learns from."""

import zlib

import numpy as np

from sapper._bridge import Engine, Recipe, preferred_start
from sapper._core import SearchSettings, network_inputs
from sapper._core.learn.recorder import Recorder
from training.recording import Game

# A batch's games, for each 1,000 of classic expert. The others keep the network general.
MIX = [
    ("30x16/99", "classic", 1000),
    ("30x16/99", "opening", 300),
    ("16x16/40", "classic", 200),
    ("9x9/10", "classic", 200),
    ("8x8/10", "classic", 200),
    ("16x16/60", "classic", 40),
    ("30x20/130", "classic", 30),
    ("50x50/500", "classic", 15),
]
# Far from the seeds of the tests, the tuning and the published figures.
FIRST_SEED = 7_000_000
PLAYER = SearchSettings(candidates=16, margin=0.85)


def record_games(recipe: Recipe, seed: int, games: int) -> list[Game]:
    spec = recipe.spec
    with Engine(spec.topology) as engine:
        recorder, source = Recorder(engine.playout(PLAYER)), recipe.source(engine)
        start = engine.grid.cell(*preferred_start(spec, recipe.generator))
        return [recorder.record(source, seed, game, start) for game in range(games)]


def record_batch(batch: int, size: int) -> list[Game]:
    """All the boards' games, shuffled."""
    games = []
    for kind, (spec, generator, share) in enumerate(MIX):
        seed = FIRST_SEED + batch * len(MIX) + kind
        games += record_games(Recipe.checked(spec, generator), seed, share * size // 1000)
    return [games[index] for index in np.random.default_rng(batch).permutation(len(games))]


def signature() -> str:
    """Changes with the settings above, and with any code that changes what a few games record."""
    checksum = zlib.crc32(repr((MIX, FIRST_SEED, PLAYER, network_inputs())).encode())
    for game in record_games(Recipe.checked("expert", "classic"), 0, 10):
        for array in game.values():
            checksum = zlib.crc32(np.round(array, 3).tobytes(), checksum)
    return f"{checksum:08x}"
