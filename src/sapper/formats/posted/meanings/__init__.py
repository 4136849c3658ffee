"""Stage 3: what the symbols of a grid may mean, by a named dialect or by any key."""

from sapper.formats.posted.meanings._candidates import (
    UNOPENED,
    Candidate,
    candidate_of,
    out_of_sight,
)
from sapper.formats.posted.meanings._dialect import Dialect, Wanted
from sapper.formats.posted.meanings._keys import ANY_KEY, keys_for, user_key
from sapper.formats.posted.meanings._named import (
    DIALECTS,
    METASWEEPER,
    VIEW_COVERED,
    VIEW_FLAGS,
    named_dialects,
)

__all__ = [
    "ANY_KEY",
    "DIALECTS",
    "METASWEEPER",
    "UNOPENED",
    "VIEW_COVERED",
    "VIEW_FLAGS",
    "Candidate",
    "Dialect",
    "Wanted",
    "candidate_of",
    "keys_for",
    "named_dialects",
    "out_of_sight",
    "user_key",
]
