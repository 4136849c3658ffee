"""Every key that a grid's symbols could have, for the game's logic to choose from."""

from collections.abc import Iterator
from itertools import permutations

from sapper.formats import _cells
from sapper.formats._cells import COVERED, FLAG, MINE, NUMBERLESS, SAFE, UNSEEN
from sapper.formats._key import Key
from sapper.formats.posted._symbols import (
    CLUES,
    DIGITS,
    FLAGS,
    HIDDEN,
    MINES,
    NO_VALUE,
    stand_in_for_meaning,
    symbol_of,
    written,
)
from sapper.formats.posted.cells import TABLE, Draft
from sapper.formats.posted.meanings._dialect import Dialect

# Asked for by its name, it leaves every symbol to the user's key or to logic.
ANY_KEY = Dialect("grid", "a grid", {})
# In a grid that is in no dialect, these still mean what they do nearly everywhere.
_FIXED = {"?": COVERED, "F": FLAG, "f": FLAG, "⚑": FLAG, "🚩": FLAG}
_OF_A_PART = {"N": UNSEEN, "n": UNSEEN, "S": NUMBERLESS, "s": NUMBERLESS}
_TRIED = (COVERED, 0, FLAG, MINE)


def user_key(key: Key) -> dict[str, int]:
    """The user's key, by the characters that stand for its symbols in a row that is cut."""
    by_symbol = {symbol: code for each, code in key.items() if (symbol := symbol_of(each))}
    return by_symbol | {stand_in_for_meaning(code): code for code in key.values()}


def keys_for(draft: Draft, used: set[str], key: Key) -> Iterator[Dialect]:
    """A dialect for each way to give one meaning each to the symbols that nothing else names."""
    given = {symbol: code for symbol, code in user_key(key).items() if symbol in used}
    fixed = _FIXED | _OF_A_PART if draft.header and draft.header.partial else _FIXED
    known = {symbol: code for symbol, code in {**_cells.DIGITS, **fixed}.items() if symbol in used}
    known = {symbol: code for symbol, code in known.items() if symbol not in given}
    unknown = sorted(used - known.keys() - given.keys())
    has_clues = any(code in range(1, len(CLUES) + 1) for code in (known | given).values())
    # With no numbers there is no logic. But beside mines, the only other symbol is a safe cell.
    tried = _TRIED if has_clues else {MINE: (SAFE,), SAFE: (MINE,)}.get(_only(given), ())
    if tried == (SAFE,) and known == {"0": 0}:
        known = {"0": SAFE}
    for codes in permutations([code for code in tried if code not in known.values()], len(unknown)):
        guess = dict(zip(unknown, codes, strict=True))
        alphabet = known | guess | given
        if COVERED in alphabet.values():
            # A mine that the player can see is a flag, as in every format.
            alphabet |= {symbol: FLAG for symbol, code in given.items() if code == MINE}
        if not has_clues or _is_plausible(guess, alphabet, draft):
            # A second symbol for a meaning that the user has given is the less likely.
            rank = int(not set(codes).isdisjoint(given.values()))
            yield Dialect(ANY_KEY.name, ANY_KEY.title, alphabet, (), rank, guessed="".join(guess))


def _only(given: dict[str, int]) -> int:
    return min(given.values()) if len(set(given.values())) == 1 else -1


def _is_plausible(guess: dict[str, int], alphabet: dict[str, int], draft: Draft) -> bool:
    """Whether some program might write its grids so."""
    meanings, guessed = set(alphabet.values()), set(guess.values())
    if MINE in guessed and meanings & {COVERED, FLAG}:
        return False  # A layout has nothing covered.
    if FLAG in guessed and COVERED not in meanings:
        return False  # With nothing else covered, it is the covered cell or the mine.
    if guess and not meanings & {COVERED, FLAG, MINE}:
        return False  # The numbers would have nothing to count.
    return all(_may_mean(symbol, code, alphabet, draft) for symbol, code in guess.items())


def _may_mean(symbol: str, code: int, alphabet: dict[str, int], draft: Draft) -> bool:
    if symbol in _OF_A_PART and "?" in draft.cells:
        return False  # It may be Sapper's text of a part that has lost its header.
    if symbol == " ":
        writes_zeros = "0" in draft.cells and len(set(draft.cells) - set(DIGITS + "F")) == 1
        # The space before a remark may stand where a cell is missing.
        is_meant = draft.cut == TABLE or (writes_zeros and not draft.needs_proof)
        may_be_covered = is_meant and not _is_only_emptied(draft)
        return code == 0 or (code == COVERED and may_be_covered)
    if written(symbol) in NO_VALUE:
        return code != FLAG
    if not _may_be_slip(symbol, draft):
        return True
    if code == 0:
        # If it is a slip, the real zeros would be taken for covered cells.
        covered = [each for each in alphabet if alphabet[each] == COVERED]
        return all(each in HIDDEN or each != written(each) for each in covered)
    # Logic can show that a slip is no zero, but not that it is no flag, or the last covered cell.
    return FLAG not in alphabet.values()


def _is_only_emptied(draft: Draft) -> bool:
    """Whether all blanks are in empty rows or columns, as a sheet may have by accident.

    A column that has rules drawn around it is no accident.
    """
    rows = [row.text for row in draft.rows if row.text.strip()]
    blanks = {tuple(map(str.isspace, row)) for row in rows}
    return len(blanks) == 1 and not draft.is_ruled


def _may_be_slip(symbol: str, draft: Draft) -> bool:
    """Whether a character stands in only one row, and is no usual mark for a flag or a mine."""
    is_usual = symbol in FLAGS + MINES or symbol != written(symbol)
    return not is_usual and sum(symbol in row.text for row in draft.rows) == 1
