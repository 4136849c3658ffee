"""Puts the record of a look-ahead player's guess into words."""

from dataclasses import dataclass

from sapper._base import Cell, percent
from sapper._core import EnclosedGuess, FiftyFiftyGuess, Grounds, SearchedGuess, WeighedGuess

_RUNNERS_UP = 4
_NOTABLE_STAKE = 0.06


@dataclass(frozen=True)
class Candidate:
    """A cell that a player weighed. `win_probability` is exact, or None."""

    cell: Cell
    mine_probability: float
    win_probability: float | None = None


def runners_up(grounds: Grounds | None) -> tuple[Candidate, ...]:
    if not isinstance(grounds, SearchedGuess | WeighedGuess):
        return ()
    return tuple(Candidate(*rival) for rival in grounds.rivals[:_RUNNERS_UP])


def describe_guess(grounds: Grounds, risk: float, least_risk: float) -> str:
    if isinstance(grounds, FiftyFiftyGuess):
        what = "it is part of" if grounds.certain else "it is either safe or part of"
        return f"{what} a 50/50 that no clue can ever settle, so waiting gains nothing"
    if isinstance(grounds, EnclosedGuess):
        return (
            "nothing outside its region can ever tell more about it, and starting here wins "
            f"{grounds.wins:,} of the region's {grounds.layouts:,} layouts, the most possible"
        )
    if risk > least_risk + 1e-9:
        lead = f"its risk of {percent(risk)} is above the lowest, {percent(least_risk)}, but"
        if isinstance(grounds, WeighedGuess) and not _explains_a_risk(grounds):
            return f"{lead} looking ahead shows that it leaves a better position"
    else:
        lead = f"no cell is safer than its risk of {percent(risk)}, and"
    return f"{lead} {_merit(grounds)}"


def _explains_a_risk(grounds: WeighedGuess) -> bool:
    """A safe move now and then is not why a riskier cell was chosen."""
    return grounds.stake > _NOTABLE_STAKE or grounds.progress >= 0.5


def _merit(grounds: SearchedGuess | WeighedGuess) -> str:
    if isinstance(grounds, SearchedGuess):
        wins = f"{grounds.wins:,} of {grounds.layouts:,} layouts"
        return f"perfect play from it wins {wins}, the most possible"
    if grounds.stake > _NOTABLE_STAKE:
        return f"it heads off a 50/50 that would form {percent(grounds.stake, 0)} of the time"
    if grounds.progress >= 0.005:
        often = percent(round(grounds.progress, 9), 0)  # A ratio of sums may fall just short of 1.
        return f"if it is safe, its number gives a safe move {often} of the time"
    return "its number leaves the best next guess"
