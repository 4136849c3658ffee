"""The dates in replays. One that is missing or makes no sense is None: the game is still good."""

import re
from datetime import datetime, timedelta

_EPOCH = datetime(1970, 1, 1)
_YEARS = range(1990, 2200)
_TIME = r"(?:[.T ]+([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2}))?"
_DAY_FIRST = re.compile(rf"(?<![0-9])([0-9]{{1,2}})\.([0-9]{{1,2}})\.([0-9]{{4}}){_TIME}")
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})-([0-9]{{1,2}})-([0-9]{{1,2}}){_TIME}")
_DIGITS_OF_SECONDS, _DIGITS_OF_MICROSECONDS = (9, 10), (15, 16)


def date_of(
    year: int, month: int, day: int, hour: int, minute: int, second: int
) -> datetime | None:
    try:
        return datetime(year, month, day, hour, minute, second) if year in _YEARS else None
    except ValueError:
        return None


def date_in(text: str) -> datetime | None:
    """Of Arbiter's day.month.year, of ISO 8601, or of Unix time in seconds or microseconds."""
    if found := _DAY_FIRST.search(text):
        day, month, year, *time = map(int, found.groups("0"))
        return date_of(year, month, day, *time)
    if found := _YEAR_FIRST.search(text):
        return date_of(*map(int, found.groups("0")))
    if re.fullmatch("[0-9]+", text) and len(text) in _DIGITS_OF_SECONDS + _DIGITS_OF_MICROSECONDS:
        seconds = text if len(text) in _DIGITS_OF_SECONDS else text[:-6]
        return date_of(*(_EPOCH + timedelta(seconds=int(seconds))).timetuple()[:6])
    return None
