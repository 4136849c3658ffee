"""The board and the puzzle of each day. They must be the same in every release.

Both are dealt from the date as a seed, such as 20270102. A plain no-guess board on a standard level
is promised to stay. The puzzle has the whole of the two lower bands, so only what single clues and
pairs can prove decides it, and the points of the rating do not.
"""

import datetime

from sapper._base import brief
from sapper._service.refusals import Json
from sapper.errors import FormatError


def daily(date: str) -> Json:
    try:
        day = datetime.date.fromisoformat(date)
    except ValueError:
        raise FormatError(f"{brief(date)} is not a date such as 2027-01-02") from None
    seed = day.year * 10_000 + day.month * 100 + day.day
    return {
        "game": {"spec": "16x16/40", "generator": "no-guess", "seed": seed},
        "moves": ["o8,8@0"],
        "puzzle": {"spec": "10x10/28", "rating": (1, 6), "seed": seed},
    }
