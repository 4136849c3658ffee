"""The candidates for a grid: each cut of it, with each meaning of its symbols."""

from collections.abc import Iterable
from contextlib import suppress

from sapper.errors import FormatError, InvalidSpec
from sapper.formats.posted._symbols import USUAL
from sapper.formats.posted.cells import LAST_RESORT, Draft
from sapper.formats.posted.meanings import (
    Candidate,
    Dialect,
    Wanted,
    candidate_of,
    keys_for,
    named_dialects,
    user_key,
)

# A draft, a dialect that spells it, and the symbols that it uses.
Spelling = tuple[Draft, Dialect, set[str]]


def spellings(drafts: list[Draft], wanted: Wanted) -> list[Spelling]:
    """Each draft in each dialect that has its symbols, or by the user's key if that names any."""
    keyed = user_key(wanted.key).keys()
    found: list[Spelling] = []
    for draft in drafts:
        used = set(draft.cells)
        if keyed & used:
            dialects = list(keys_for(draft, used, wanted.key))
        else:
            dialects = named_dialects(draft, used, wanted.dialects)
        found += [(draft, dialect, used) for dialect in dialects]
    typical = [each for each in found if each[1].is_typical(each[2], each[0].cut)]
    return _without_last_resorts(typical or found)


def candidates(spelt: list[Spelling], wanted: Wanted) -> tuple[list[Candidate], list[FormatError]]:
    """The candidates, the likeliest first, and why some likely ones could not be made."""
    found, faults = [], []
    for draft, dialect, used in spelt:
        try:
            found.append(candidate_of(draft, dialect, used, wanted))
        except (FormatError, InvalidSpec) as fault:
            is_given = wanted.dialects or wanted.key
            if not dialect.guessed and (is_given or (used <= USUAL and not dialect.rank)):
                how = f", read as {dialect.described(used)}" if dialect.name != "text" else ""
                faults.append(FormatError(f"{fault}{how}"))
    return _in_order(found), faults


def candidates_by_any_key(drafts: Iterable[Draft], wanted: Wanted) -> list[Candidate]:
    """Each draft with each meaning that its symbols could have, the likeliest first."""
    spelt = [
        (draft, dialect, used)
        for draft in drafts
        if draft.doubt < LAST_RESORT and (used := set(draft.cells))
        for dialect in keys_for(draft, used, wanted.key)
    ]
    found = []
    for each in spelt:
        with suppress(FormatError, InvalidSpec):
            found.append(candidate_of(*each, wanted))
    return _in_order(found)


def _without_last_resorts(spelt: list[Spelling]) -> list[Spelling]:
    return [each for each in spelt if each[0].doubt < LAST_RESORT] or spelt


def _in_order(found: list[Candidate]) -> list[Candidate]:
    """By rank, and a layout before a position."""
    return sorted(found, key=lambda each: (each.rank, each.reading.board is not each.reading.value))
