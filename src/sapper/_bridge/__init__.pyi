from .batch import cells_by_method, play_games, play_unlosable, random_start
from .chances import count_chances
from .clash import impossible, irreducible
from .corrections import write_corrections
from .engine import ANALYSIS_BUDGET, PLAYER_BUDGET, Engine, grid_of, new_field
from .examples import Examples, ExampleSource
from .games import Games, Indices, SteppedGames
from .guess_wording import Candidate, describe_guess, runners_up
from .padding import Padding
from .player_file import PlayerFile, read_player_file, search_settings
from .player_settings import HAND_SET
from .players import DEFAULT_PLAYER, PLAYER_PARTS, player_name
from .playfield import Playfield
from .puzzles import PuzzleRecipe
from .ratings import BANDS, RATINGS, Range, band_of, range_text, rater_of, rating_of
from .recipe import DEALING_METHODS, DIFFICULTIES, Recipe, generator_name, seed_or_new
from .starts import preferred_start
from .stops import clues_partway, clues_when_stuck
from .weights import (
    HIDDEN_SIZES,
    SHIPPED_WEIGHTS,
    read_json_object,
    read_weights,
    write_weights,
)
from .winning import (
    FirstMove,
    exact_chances,
    play_out,
    small_endgame_chance,
    weighed_cells,
)

__all__ = [
    "ANALYSIS_BUDGET",
    "BANDS",
    "DEALING_METHODS",
    "DEFAULT_PLAYER",
    "DIFFICULTIES",
    "HAND_SET",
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
    "PlayerFile",
    "Playfield",
    "PuzzleRecipe",
    "Range",
    "Recipe",
    "SteppedGames",
    "band_of",
    "cells_by_method",
    "clues_partway",
    "clues_when_stuck",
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
    "read_player_file",
    "read_weights",
    "runners_up",
    "search_settings",
    "seed_or_new",
    "small_endgame_chance",
    "weighed_cells",
    "write_corrections",
    "write_weights",
]
