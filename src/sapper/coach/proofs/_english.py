"""Numbers and lists as they stand in a sentence."""

from collections.abc import Callable, Collection

from sapper._base import Cell

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONGEST_LIST = 8


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def joined(items: Collection[object], word: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {word} {last}" if most else last


def listed(cells: Collection[Cell], word: str = "and", name: Callable[[Cell], str] = str) -> str:
    if len(cells) == 1:
        return name(*cells)
    names = list(map(name, sorted(cells)[:_LONGEST_LIST]))
    if len(cells) > _LONGEST_LIST:
        names[_LONGEST_LIST - 2 :] = [f"{len(cells) - _LONGEST_LIST + 2:,} other cells"]
    return joined(names, word)


def prose(sentences: list[str]) -> str:
    return " ".join(map(sentence, sentences))


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
