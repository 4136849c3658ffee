"""The modes in which games are played, and what each does with a guess."""

from typing import NamedTuple

from sapper._base import brief
from sapper.boards import RULE_BY_NAME, GuessingRule
from sapper.solver import Verdict

STANDARD = "standard"


class Mode(NamedTuple):
    """`meaning` completes the sentence "The mode was NAME: ..."."""

    meaning: str
    rule: GuessingRule = RULE_BY_NAME["luck"]


_NO_GUESS = "the board was dealt to need no guess"
_FORGIVING = GuessingRule(("forced-guess", "unavoidable-guess", "needless-guess"))
# Unlike Sapper's own rules, Metasweeper's make no exception for a 50/50 while a cell is safe.
_UNFORCED: tuple[Verdict, ...] = ("unavoidable-guess", "needless-guess")
MODES = {
    STANDARD: Mode("the mines were laid at random, and stayed there"),
    "fair": Mode("mines moved so that a forced guess could not lose", RULE_BY_NAME["fair"]),
    "strict": Mode(
        "mines moved so that a forced guess could not lose, and a needless one always did",
        RULE_BY_NAME["strict"],
    ),
    "upk": Mode("the board was played again, so the player may have known the mines"),
    "density": Mode("the game was played for the density of its mines"),
    "windows-7": Mode("the first click was sure to open a zero"),
    "no-guess": Mode(_NO_GUESS),
    "strict-no-guess": Mode(f"{_NO_GUESS}, and any guess lost", GuessingRule((), _UNFORCED)),
    "weak-no-guess": Mode(
        "mines moved so that a guess could not lose if no cell was safe, and always did if one was",
        GuessingRule(("forced-guess",), _UNFORCED),
    ),
    "quasi-no-guess": Mode(
        "mines moved so that a guess could not lose if no cell was safe",
        GuessingRule(("forced-guess",)),
    ),
    "forgiving-no-guess": Mode(f"{_NO_GUESS}, and mines moved so that none could lose", _FORGIVING),
    "forgiving": Mode("mines moved so that no guess could lose", _FORGIVING),
}
_UNKNOWN = Mode("Sapper does not know it, and judges the moves as if the mines never moved")


def mode_named(name: str) -> Mode:
    return MODES.get(name, _UNKNOWN)


def mode_in_words(name: str) -> str:
    """The name and its meaning. An unknown name comes from a file, so it is quoted."""
    return f"{name if name in MODES else brief(name)}: {mode_named(name).meaning}"


def mode_of_rule(guessing: str) -> str:
    """Of a `Game` with this rule."""
    return STANDARD if guessing == "luck" else guessing
