"""What teaches a player: proofs in sentences, hints, and reviews of games."""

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
    "Group",
    "Hint",
    "Pause",
    "Review",
    "ReviewedMove",
    "Step",
    "Summary",
    "Turn",
    "Verdict",
    "deciding_clues",
    "explain",
    "extent_of",
    "guesses_in_words",
    "hint",
    "narrate",
    "review",
    "summarize",
]
