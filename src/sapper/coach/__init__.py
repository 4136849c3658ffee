"""What teaches a player: proofs in sentences, hints, and reviews of games."""

from sapper.coach._drills import Drill, drill
from sapper.coach._lessons import PATTERNS, Pattern
from sapper.coach._reviews import (
    Pause,
    Review,
    ReviewedMove,
    Summary,
    Verdict,
    guesses_in_words,
    review,
    summarize,
)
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

__all__ = [
    "PATTERNS",
    "Claim",
    "Drill",
    "Frame",
    "Group",
    "Hint",
    "Pattern",
    "Pause",
    "Review",
    "ReviewedMove",
    "Step",
    "Summary",
    "Turn",
    "Verdict",
    "deciding_clues",
    "drill",
    "explain",
    "extent_of",
    "guesses_in_words",
    "hint",
    "narrate",
    "review",
    "summarize",
]
