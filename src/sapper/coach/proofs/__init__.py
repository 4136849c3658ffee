"""Proofs in plain sentences: of one cell, of the next move, and of a whole game.

The core says which cells are certain. This package finds out why, as a person would put it.
"""

from sapper.coach.proofs._explain import Hint, explain, hint
from sapper.coach.proofs._groups import Group
from sapper.coach.proofs._narration import Turn, narrate
from sapper.coach.proofs._steps import Step, deciding_clues, extent_of

__all__ = [
    "Group",
    "Hint",
    "Step",
    "Turn",
    "deciding_clues",
    "explain",
    "extent_of",
    "hint",
    "narrate",
]
