from ._account import account_in_words
from ._at_hand import easiest_pattern, next_pattern
from ._drills import Drill, drill
from ._lessons import PATTERNS, Pattern
from ._moves import ReviewedMove
from ._pauses import Pause
from ._practice import Cost, PatternAccount
from ._records import GameRecord
from ._reviews import Review, guesses_in_words, review, review_replay
from ._schedule import FIRST_LEVEL, missed_moves, next_showing
from ._summary import Period, Summary, summarize
from .proofs import (
    Claim,
    Frame,
    Group,
    Hint,
    Step,
    Turn,
    deciding_clues,
    easiest_proof,
    explain,
    explain_all,
    extent_of,
    hint,
    narrate,
)

__all__ = [
    "FIRST_LEVEL",
    "PATTERNS",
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
    "account_in_words",
    "deciding_clues",
    "drill",
    "easiest_pattern",
    "easiest_proof",
    "explain",
    "explain_all",
    "extent_of",
    "guesses_in_words",
    "hint",
    "missed_moves",
    "narrate",
    "next_pattern",
    "next_showing",
    "review",
    "review_replay",
    "summarize",
]
