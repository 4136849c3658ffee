"""Proofs in plain sentences: of one cell, of the next move, and of a whole game.

The core says which cells are certain. This package finds out why, as a person would put it.
"""

from sapper.coach.proofs._explain import (
    CLOSE,
    Hint,
    easiest_proof,
    explain,
    explain_all,
    hint,
    hint_within,
    patterns_at_hand,
)
from sapper.coach.proofs._frames import Claim, Frame
from sapper.coach.proofs._groups import Group
from sapper.coach.proofs._narration import Turn, narrate
from sapper.coach.proofs._patterns import patterns_around
from sapper.coach.proofs._steps import Step, deciding_clues, extent_of
from sapper.coach.proofs._view import View

__all__ = [
    "CLOSE",
    "Claim",
    "Frame",
    "Group",
    "Hint",
    "Step",
    "Turn",
    "View",
    "deciding_clues",
    "easiest_proof",
    "explain",
    "explain_all",
    "extent_of",
    "hint",
    "hint_within",
    "narrate",
    "patterns_around",
    "patterns_at_hand",
]
