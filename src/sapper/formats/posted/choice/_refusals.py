"""Saying why a grid has no reading or several, and what to do about it."""

from collections import Counter
from dataclasses import replace

from sapper._base import brief
from sapper.errors import FormatError
from sapper.formats._key import as_text
from sapper.formats.posted._symbols import DIGITS, written
from sapper.formats.posted.cells import SIDE_BY_SIDE, TABLE, Draft, Outcome, unknown_symbols
from sapper.formats.posted.choice._logic import fits_as_part
from sapper.formats.posted.meanings import ANY_KEY, DIALECTS, Candidate, Wanted, user_key

_AS_PART = (
    "; it does fit as a part of a larger board, so if it is one, name the sides that are cut off "
    "with --cut-off (cut_off= in Python)"
)


def fault_of_cut(outcomes: list[Outcome], is_spelt: bool) -> list[FormatError]:
    """Why the likeliest cut makes no rectangle, if it makes none."""
    first = outcomes[0] if is_spelt else _likeliest(outcomes)
    return [first] if isinstance(first, FormatError) else []


def no_reading(
    outcomes: list[Outcome],
    found: list[Candidate],
    by_logic: list[Candidate],
    faults: list[FormatError],
    wanted: Wanted,
) -> FormatError:
    likeliest = _likeliest(outcomes)
    if faults:
        fault = faults[0]
    elif isinstance(likeliest, FormatError):
        fault = likeliest
    elif found and (unknown := _not_in_key(likeliest, wanted)):
        cause = f"no layout fits the grid at line {likeliest.rows[0].number}, as {_ways(found)}"
        fault = unknown_symbols(cause, list(map(written, unknown)))
    elif found:
        fault = FormatError(f"no layout fits the grid, as {_ways(found)}")
    else:
        fault = _misfit(likeliest, wanted)
    if column := next(filter(None, map(_empty_column, outcomes)), None):
        fault = FormatError(f"{fault} (column {column} is empty)", symbols=fault.symbols)
    # Nearly any single row fits as a part, so that says nothing.
    if any(fits_as_part(each) for each in [*found, *by_logic] if each.reading.value.height > 1):
        return FormatError(f"{fault}{_AS_PART}", symbols=fault.symbols)
    return fault


def ambiguous(rivals: list[Candidate]) -> FormatError:
    """Carries the readings, each with the `format` and the `symbols` that pick it."""
    picks = {(each.reading.format, as_text(each.reading.symbols or {})) for each in rivals}
    needs_size = len(picks) < len(rivals)
    readings, ways, options = [], [], []
    for reading, way, *_ in rivals:
        size = f"{reading.value.width}x{reading.value.height}"
        format = f"{reading.format}:{size}" if needs_size else reading.format
        ways.append(f"{way} of {size}" if needs_size else way)
        readings.append(replace(reading, format=format, note=f"read as {ways[-1]}"))
        option = [] if format == ANY_KEY.name and reading.symbols else [f"--from {format}"]
        option += [f"--symbols='{as_text(reading.symbols)}'"] if reading.symbols else []
        options.append(" ".join(option))
    in_python = "format= and symbols=" if any(each.symbols for each in readings) else "format="
    return FormatError(
        f"the grid could be {' or '.join(ways)}: "
        f"choose with {' or '.join(options)} ({in_python} in Python)",
        readings=tuple(readings),
    )


def _likeliest(outcomes: list[Outcome]) -> Outcome:
    """Where parted cells make a rectangle, the symbols are at fault, and no other cut."""
    drafts = (each for each in outcomes if isinstance(each, Draft))
    return next((each for each in drafts if each.cut and not each.ragged), outcomes[0])


def _empty_column(outcome: Outcome) -> int | None:
    """The number of a table's first column that has no cell."""
    if not isinstance(outcome, Draft) or outcome.cut != TABLE:
        return None
    columns = list(map(set, zip(*(row.text for row in outcome.rows), strict=False)))
    return columns.index({" "}) + 1 if {" "} in columns else None


def _ways(found: list[Candidate]) -> str:
    return " or as ".join(dict.fromkeys(each.way for each in found))


def _not_in_key(draft: Draft, wanted: Wanted) -> list[str]:
    """The symbols that the user could give a meaning to."""
    known = {*DIGITS, "?", "F", " ", *user_key(wanted.key)}
    return [symbol for symbol in dict.fromkeys(draft.cells) if symbol not in known]


def _misfit(draft: Draft, wanted: Wanted) -> FormatError:
    """Names the first symbol that is foreign to the dialect in which most cells are."""
    keyed = user_key(wanted.key)
    counts = {
        symbol: count for symbol, count in Counter(draft.cells).items() if symbol not in keyed
    }
    dialects = [each for each in wanted.dialects if each is not ANY_KEY] or DIALECTS
    kept: set[str] = set()
    # Blanks come last, since a short line of anything else is filled out with them.
    for symbol in sorted(counts, key=lambda each: (each == " ", -counts[each])):
        if any(dialect.spells(kept | {symbol}) for dialect in dialects):
            kept.add(symbol)
    if foreign := [symbol for symbol in counts if symbol not in kept and symbol != " "]:
        cause = f"unexpected symbol {written(foreign[0])!r} at {_place(draft, foreign[0])}"
        if draft.cut == TABLE and 0 < counts.get(" ", 0) < counts[foreign[0]]:
            cause += f", and an empty cell at {_place(draft, ' ')}"
        if wanted.dialects and ANY_KEY not in wanted.dialects:
            return FormatError(cause, symbols=tuple(map(written, foreign)))
        return unknown_symbols(cause, list(map(written, foreign)))
    if " " in counts and " " not in kept:
        if draft.ragged:  # The blanks only fill out the short rows.
            return FormatError(draft.ragged)
        cause = f"unexpected blank at {_place(draft, ' ')}: fill it, or delete its row or column"
        return FormatError(f"{cause}{SIDE_BY_SIDE}", symbols=(" ",))
    unknown = _not_in_key(draft, wanted) + [" "] * (" " in kept)
    rarest = min(unknown, key=draft.cells.count, default="")
    where = f" ({written(rarest)!r} is at {_place(draft, rarest)})" if rarest else ""
    return FormatError(
        f"the symbols {brief(''.join(map(written, sorted(kept))))} of the grid at line "
        f"{draft.rows[0].number} fit no one dialect{where}: choose one with --from "
        "(format= in Python), or say what they mean with --symbols (symbols= in Python)",
        symbols=tuple(map(written, unknown)),
    )


def _place(draft: Draft, symbol: str) -> str:
    number, text = next(row for row in draft.rows if symbol in row.text)
    return f"line {number}, column {text.index(symbol) + 1} of the grid"
