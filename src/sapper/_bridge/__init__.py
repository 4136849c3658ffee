"""Puts the core's parts together, and turns its results into records."""

from sapper._bridge.batch import cells_by_method, play_games, play_unlosable, random_start
from sapper._bridge.chances import count_chances
from sapper._bridge.clash import impossible, irreducible
from sapper._bridge.engine import ANALYSIS_BUDGET, PLAYER_BUDGET, Engine, grid_of, new_field
from sapper._bridge.examples import Examples, ExampleSource
from sapper._bridge.games import Games, Indices, SteppedGames
from sapper._bridge.guess_wording import Candidate, describe_guess, runners_up
from sapper._bridge.padding import Padding
from sapper._bridge.player_file import search_settings
from sapper._bridge.players import DEFAULT_PLAYER, PLAYER_PARTS, player_name
from sapper._bridge.playfield import Playfield
from sapper._bridge.puzzles import PuzzleRecipe
from sapper._bridge.ratings import RATINGS, Range, band_of, range_text, rater_of, rating_of
from sapper._bridge.recipe import DEALING_METHODS, DIFFICULTIES, Recipe, generator_name, seed_or_new
from sapper._bridge.starts import preferred_start
from sapper._bridge.weights import (
    HIDDEN_SIZES,
    SHIPPED_WEIGHTS,
    read_json_object,
    read_weights,
    write_weights,
)
from sapper._bridge.winning import (
    FirstMove,
    exact_chances,
    play_out,
    small_endgame_chance,
    weighed_cells,
)

__all__ = [
    "ANALYSIS_BUDGET",
    "DEALING_METHODS",
    "DEFAULT_PLAYER",
    "DIFFICULTIES",
    "HIDDEN_SIZES",
    "PLAYER_BUDGET",
    "PLAYER_PARTS",
    "RATINGS",
    "SHIPPED_WEIGHTS",
    "Candidate",
    "Engine",
    "ExampleSource",
    "Examples",
    "FirstMove",
    "Games",
    "Indices",
    "Padding",
    "Playfield",
    "PuzzleRecipe",
    "Range",
    "Recipe",
    "SteppedGames",
    "band_of",
    "cells_by_method",
    "count_chances",
    "describe_guess",
    "exact_chances",
    "generator_name",
    "grid_of",
    "impossible",
    "irreducible",
    "new_field",
    "play_games",
    "play_out",
    "play_unlosable",
    "player_name",
    "preferred_start",
    "random_start",
    "range_text",
    "rater_of",
    "rating_of",
    "read_json_object",
    "read_weights",
    "runners_up",
    "search_settings",
    "seed_or_new",
    "small_endgame_chance",
    "weighed_cells",
    "write_weights",
]
