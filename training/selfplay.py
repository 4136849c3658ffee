"""Plays the games that the value is learned from."""

from dataclasses import dataclass

import numpy as np

from sapper._core.logic import COMPLETE, Logic
from sapper._core.playout import Playout
from sapper._core.recorder import REACHED, STUCK, Recorder
from sapper._core.referee import Referee
from sapper._core.strategist import Strategist
from sapper._core.style import Style
from sapper._engine import PLAYER_BUDGET, Engine
from sapper._players import preferred_start
from sapper.dealing import Recipe

# Games of each kind in one batch. The other sizes keep the value from learning expert alone.
MIX = [
    ("30x16/99", "classic", 1000),
    ("30x16/99", "opening", 300),
    ("16x16/40", "classic", 400),
    ("9x9/10", "classic", 500),
    ("8x8/10", "classic", 500),
    ("16x16/60", "classic", 100),
    ("30x20/130", "classic", 80),
    ("50x50/500", "classic", 15),
]
EXPLORATION = 0.25
# Positions with more layouts than this are rated by the network, not searched.
SEARCHED_LAYOUTS = 100


@dataclass
class Experience:
    """The recorder's rows, and how they hang together."""

    features: np.ndarray
    roles: np.ndarray
    shares: np.ndarray
    survivals: np.ndarray

    def __post_init__(self) -> None:
        self.stuck = np.flatnonzero(self.roles == STUCK)
        self.outcomes = np.flatnonzero(self.roles >= 0)
        self.played = np.flatnonzero(self.survivals >= 0)
        self.guess_of = np.cumsum(self.roles == STUCK, dtype=np.int32) - 1
        guesses = self.guess_of[self.outcomes]
        candidates = guesses.astype(np.int64) * 256 + self.roles[self.outcomes]
        self.first_outcomes = np.flatnonzero(np.diff(candidates, prepend=-1))
        self.first_candidates = np.flatnonzero(np.diff(guesses[self.first_outcomes], prepend=-1))
        self.goes_on = np.append(self.roles, STUCK)[self.played + 1] == REACHED

    def scores(self, values: np.ndarray) -> np.ndarray:
        """Each candidate's score, given a value for every row."""
        weighted = values[self.outcomes] * self.shares[self.outcomes]
        return np.add.reduceat(weighted, self.first_outcomes)

    def targets(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Better values for the `stuck` and the `played` rows, from looking one step further."""
        best = np.maximum.reduceat(self.scores(values), self.first_candidates)
        onward = np.where(self.goes_on, np.append(values, 1)[self.played + 1], 1)
        return best, (self.survivals[self.played] * onward).astype(np.float32)


def _playout(engine: Engine, style: Style) -> Playout:
    player = Strategist(Logic(engine.known, COMPLETE, PLAYER_BUDGET), style)
    return Playout(Referee(engine.field, player))


def play_batch(seed: int, weights: dict | None) -> list[np.ndarray]:
    style = Style(candidates=10, endgame_layouts=SEARCHED_LAYOUTS, weights=weights)
    parts = []
    for kind, (spec, generator, games) in enumerate(MIX):
        recipe = Recipe.checked(spec, generator)
        main, side = (Engine(recipe.spec.width, recipe.spec.height) for _ in range(2))
        recorder = Recorder(_playout(main, style), _playout(side, Style(candidates=4, margin=0.93, endgame_layouts=100)), style)
        start = main.grid.cell(*preferred_start(recipe.spec, generator))
        recorder.record(recipe.source(main), seed * len(MIX) + kind, games, start, 2)
        columns = recorder.features, recorder.roles, recorder.shares, recorder.survivals
        parts.append([np.asarray(column)[: recorder.rows] for column in columns])
    return [np.concatenate(column) for column in zip(*parts, strict=True)]
