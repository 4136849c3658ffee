"""Puts the core's parts together, and turns its results into records."""

from sapper._bridge.batch import cells_by_method, play_games, random_start
from sapper._bridge.clash import WITHHELD, impossible, irreducible
from sapper._bridge.engine import ANALYSIS_BUDGET, PLAYER_BUDGET, Engine, new_field
from sapper._bridge.players import DEFAULT_PLAYER, PLAYER_PARTS, player_name, preferred_start
from sapper._bridge.recipe import DEALING_METHODS, DIFFICULTIES, Recipe, generator_name, seed_or_new
from sapper._bridge.strategy import (
    Candidate,
    dead_cells,
    describe_guess,
    fifty_fifties,
    least_risk,
    win_probability,
)

__all__ = [
    "ANALYSIS_BUDGET",
    "DEALING_METHODS",
    "DEFAULT_PLAYER",
    "DIFFICULTIES",
    "PLAYER_BUDGET",
    "PLAYER_PARTS",
    "WITHHELD",
    "Candidate",
    "Engine",
    "Recipe",
    "cells_by_method",
    "dead_cells",
    "describe_guess",
    "fifty_fifties",
    "generator_name",
    "impossible",
    "irreducible",
    "least_risk",
    "new_field",
    "play_games",
    "player_name",
    "preferred_start",
    "random_start",
    "seed_or_new",
    "win_probability",
]
