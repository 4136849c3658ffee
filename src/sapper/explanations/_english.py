"""Numbers and lists as they stand in a sentence."""

from collections.abc import Collection

from sapper._base import Cell
from sapper.explanations._view import Facts, View

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONGEST_LIST = 8


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def joined(items: Collection[object], word: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def listed(cells: Collection[Cell], word: str = "and") -> str:
    names: list[object] = [*sorted(cells)]
    if len(names) > _LONGEST_LIST:
        names[_LONGEST_LIST - 2 :] = [f"{len(names) - _LONGEST_LIST + 2:,} other cells"]
    return joined(names, word)


def named(view: View, *clues: Cell) -> str:
    return joined([f"the {view.number(clue)} at {clue}" for clue in clues])


def verdict(news: Facts) -> str:
    """Such as "(0, 1) is a mine and (2, 3) is safe"."""
    parts = []
    for mine, one, many in ((True, "is a mine", "are mines"), (False, "is safe", "are safe")):
        if cells := [cell for cell in news if news[cell] == mine]:
            parts.append(f"{listed(cells)} {one if len(cells) == 1 else many}")
    return (", and " if len(news) > 2 else " and ").join(parts)


def prose(sentences: list[str]) -> str:
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences)
