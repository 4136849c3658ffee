"""What teaches a player: proofs in sentences, hints, and reviews of games."""

from sapper.coach._at_hand import easiest_pattern
from sapper.coach._drills import Drill, drill
from sapper.coach._habits import WASTES
from sapper.coach._lessons import PATTERNS, Pattern
from sapper.coach._moves import ReviewedMove
from sapper.coach._practice import Cost, PatternAccount
from sapper.coach._records import GameRecord
from sapper.coach._reviews import Pause, Review, guesses_in_words, review
from sapper.coach._schedule import FIRST_LEVEL, missed_moves, next_showing
from sapper.coach._summary import Period, Summary, summarize
from sapper.coach.proofs import (
    Claim,
    Frame,
    Group,
    Hint,
    Step,
    Turn,
    deciding_clues,
    explain,
    extent_of,
    hint,
    narrate,
)
from sapper.solver import Verdict

__all__ = [
    "FIRST_LEVEL",
    "PATTERNS",
    "WASTES",
    "Claim",
    "Cost",
    "Drill",
    "Frame",
    "GameRecord",
    "Group",
    "Hint",
    "Pattern",
    "PatternAccount",
    "Pause",
    "Period",
    "Review",
    "ReviewedMove",
    "Step",
    "Summary",
    "Turn",
    "Verdict",
    "deciding_clues",
    "drill",
    "easiest_pattern",
    "explain",
    "extent_of",
    "guesses_in_words",
    "hint",
    "missed_moves",
    "narrate",
    "next_showing",
    "review",
    "summarize",
]
