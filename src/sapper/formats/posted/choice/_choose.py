"""Choosing the one reading of a grid.

The named dialects come first. Any other key is tried if none of them fits, or if it would explain
cells that they leave out. A candidate never wins silently against a survivor that has more cells.
"""

from dataclasses import replace

from sapper.errors import FormatError
from sapper.formats._reading import Reading
from sapper.formats.posted._symbols import DIGITS
from sapper.formats.posted.cells import TABLE, Draft, Outcome
from sapper.formats.posted.choice import _refusals
from sapper.formats.posted.choice._gather import candidates, candidates_by_any_key, spellings
from sapper.formats.posted.choice._logic import fits_as_part, is_possible, say_the_same
from sapper.formats.posted.meanings import ANY_KEY, Candidate, Wanted
from sapper.position import Position

_SAPPERS_SYMBOLS = frozenset(DIGITS + "?F")
# In these dialects every space is a cell.
_WITH_BLANK_CELLS = ("reddit", "exercism")


def choose(outcomes: list[Outcome], wanted: Wanted) -> Reading:
    """The one reading that is left of the cuts of a grid, or an error that says why not."""
    drafts = [each for each in outcomes if isinstance(each, Draft) and each.cells]
    spelt = spellings(drafts, wanted)
    found, faults = candidates(spelt, wanted)
    faults += _refusals.fault_of_cut(outcomes, is_spelt=bool(spelt))
    open_to_logic = _open_to_logic(drafts, wanted)
    plain = [each for each in found if not each.needs_proof]

    is_only_way = len(found) == len(plain) == 1 and not open_to_logic
    best = found[0] if is_only_way else next(filter(is_possible, found), None)
    # A piece of a board may be impossible in its own dialect, and possible in another by chance.
    likelier = [each for each in plain if best is None or each.rank < best.rank]
    parts = list(filter(fits_as_part, likelier))
    if best is not None:
        larger = [draft for draft in open_to_logic if _could_explain_more(draft, best)]
        others = [*found, *candidates_by_any_key(larger, wanted)]
        _require_something_covered(best, faults)
        return _unrivalled(best, others, parts, wanted)

    by_logic = candidates_by_any_key(open_to_logic, wanted)
    if best := next(filter(is_possible, by_logic), None):
        as_likely = [each for each in by_logic if each is not best and each.rank == best.rank]
        parts += [each for each in as_likely if fits_as_part(each) and not is_possible(each)]
        return _unrivalled(best, by_logic, parts, wanted)
    # A grid with one plain reading is taken even if it is impossible, so that analysis says why.
    for only in (plain, parts):
        if len({each.reading.value for each in only}) == 1:
            _require_something_covered(only[0], faults)
            return only[0].reading
    raise _refusals.no_reading(outcomes, found, by_logic, faults, wanted)


def _open_to_logic(drafts: list[Draft], wanted: Wanted) -> list[Draft]:
    """The drafts whose symbols logic may name: none if the caller named a dialect."""
    if wanted.dialects and ANY_KEY not in wanted.dialects:
        return []
    is_asked_for = bool(wanted.dialects)
    return [each for each in drafts if is_asked_for or not _SAPPERS_SYMBOLS.issuperset(each.cells)]


def _could_explain_more(draft: Draft, best: Candidate) -> bool:
    """Whether a draft has more cells, which are not just spaces or more of the best's blanks."""
    has_new_fields = draft.cut == TABLE and not best.has_blanks
    return len(draft.cells) > best.area and (has_new_fields or " " not in draft.cells)


def _require_something_covered(best: Candidate, faults: list[FormatError]) -> None:
    """Why another reading fails says more than numbers with nothing to count."""
    view = best.reading.value
    if faults and isinstance(view, Position) and not view.is_part:
        has_nothing_covered = view.clues.min() >= 0
        if has_nothing_covered and view.clues.any():
            raise faults[0]


def _unrivalled(
    best: Candidate, others: list[Candidate], parts: list[Candidate], wanted: Wanted
) -> Reading:
    """The best reading, unless another that is possible is as likely, or has more cells."""
    reading, value = best.reading, best.reading.value
    rivals = {value: best}
    for other in others:
        rival = other.reading.value
        if say_the_same(value, rival):
            reading = replace(reading, other=reading.other or rival)
        elif rival not in rivals and _is_a_match(other, best) and is_possible(other):
            rivals[rival] = other
    rivals = {part.reading.value: part for part in parts} | rivals
    if len(rivals) == 1:
        return reading
    if wanted.dialects and wanted.dialects[0].name in _WITH_BLANK_CELLS:
        return rivals[max(rivals, key=lambda each: each.width)].reading
    raise _refusals.ambiguous(list(rivals.values()))


def _is_a_match(other: Candidate, best: Candidate) -> bool:
    return other.area > best.area or other.rank == best.rank
