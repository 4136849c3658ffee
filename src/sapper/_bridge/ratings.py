"""Ratings and their bands, and the ranges of them and of 3BV that a board can be asked for."""

from bisect import bisect_right
from functools import cache
from typing import Any

from sapper._base import brief, whole_number
from sapper._bridge.engine import ANALYSIS_BUDGET, Engine
from sapper._core import RATING_SCORES, Rater
from sapper.errors import InvalidSpec

# The least and the most, both included.
Range = tuple[int, int]

RATINGS = 1, 10
BANDS = {"easy": (1, 3), "medium": (4, 6), "hard": (7, 10)}


def rater_of(engine: Engine) -> Rater:
    if Rater not in engine.parts:
        engine.parts[Rater] = Rater(engine.referee("safest", ANALYSIS_BUDGET))
    rater: Rater = engine.parts[Rater]
    return rater


def rating_of(score: int) -> int:
    return bisect_right(RATING_SCORES, score)


def scores_of(ratings: Range) -> Range:
    return RATING_SCORES[ratings[0] - 1], RATING_SCORES[ratings[1]] - 1


@cache
def band_of(rating: int) -> str:
    return next(name for name, (_, most) in BANDS.items() if rating <= most)


def checked_range(given: Any, name: str, limits: Range) -> Range:
    """One number, or the two ends of a range."""
    ends = given if isinstance(given, tuple | list) else (given, given)
    if len(ends) != 2 or isinstance(given, str | range | bool):
        raise InvalidSpec(f"{name} must be a number or a (least, most) pair, not {brief(given)}")
    least, most = (whole_number(end, name, *limits) for end in ends)
    if least > most:
        raise InvalidSpec(f"{name} runs from {least} down to {most}: give the least first")
    return least, most


def within_band(ratings: Range, difficulty: str) -> Range:
    band = BANDS[difficulty]
    least, most = max(ratings[0], band[0]), min(ratings[1], band[1])
    if least > most:
        raise InvalidSpec(
            f"{difficulty} boards are rated {range_text(band)}, not {range_text(ratings)}: "
            "leave out the difficulty or the rating"
        )
    return least, most


def range_text(ends: Range) -> str:
    return str(ends[0]) if ends[0] == ends[1] else f"{ends[0]} to {ends[1]}"
