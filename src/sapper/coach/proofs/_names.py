"""What an argument calls its clues and its cells.

Which cells share a letter is known only once the whole argument is: they are those that it never
tells apart. So a sentence is drafted with a marker for each name, and filled in at the end.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count, islice, product
from string import ascii_uppercase

from sapper._base import Cell, Cells
from sapper.coach.proofs._english import joined, listed, prose
from sapper.coach.proofs._view import Facts, View

_MARKER = re.compile(r"<([0-9]+)>")
_ACROSS = {2: ("left", "right"), 3: ("left", "middle", "right")}
_DOWN = {2: ("upper", "lower"), 3: ("top", "middle", "bottom")}


@dataclass(frozen=True)
class Worded:
    """`caption` goes beside a picture of the lettered cells, and `text` needs none."""

    lettered: dict[str, Cells]
    caption: str
    text: str


@dataclass(frozen=True)
class _Clue:
    cell: Cell
    # A caption leaves an aside out, since the picture shows which clue is meant.
    aside: bool


@dataclass(frozen=True)
class _Cells:
    cells: frozenset[Cell]
    conjunction: str
    singular: str
    plural: str

    def verb(self, names: int) -> str:
        return self.singular if names == 1 else self.plural


class Names:
    """Serves one step, which uses `clues`."""

    def __init__(self, view: View, clues: Cells) -> None:
        self._view = view
        self._clues = clues
        self._marked: list[_Clue | _Cells] = []

    def clues(self, *clues: Cell, conjunction: str = "and") -> str:
        return joined([self._mark(_Clue(clue, False)) for clue in clues], conjunction)

    def aside(self, clue: Cell) -> str:
        """Such as " for the 2 at (3, 4)", in the text alone."""
        return self._mark(_Clue(clue, True))

    def cells(
        self, cells: Iterable[Cell], singular: str = "", plural: str = "", conjunction: str = "and"
    ) -> str:
        return self._mark(_Cells(frozenset(cells), conjunction, singular, plural))

    def verdict(self, news: Facts) -> str:
        """Such as "A is a mine and B is safe"."""
        mines, safe = ([cell for cell in news if news[cell] == mine] for mine in (True, False))
        mined = " is a mine" if len(mines) == 1 else " is all mines"
        parts = [self.cells(mines, mined, " are mines")] if mines else []
        parts += [self.cells(safe, " is safe", " are safe")] if safe else []
        return ", and ".join(parts)

    def _mark(self, named: _Clue | _Cells) -> str:
        self._marked.append(named)
        return f"<{len(self._marked) - 1}>"

    def fill_in(self, sentences: list[str], text: str | None = None) -> Worded:
        """Unless the `text` is given, it is the sentences and then the key to their letters."""
        used = [self._marked[int(index)] for index in _MARKER.findall(" ".join(sentences))]
        lettered = self._lettered([named.cells for named in used if isinstance(named, _Cells)])

        def by_letter(named: _Cells) -> str:
            letters = [letter for letter, cells in lettered.items() if cells[0] in named.cells]
            return joined(letters, named.conjunction) + named.verb(len(letters))

        if text is None:
            text = self._filled([*sentences, self._key(lettered)], self._full_name, by_letter)
        # A picture has no place for the letter of a cell that the position does not show.
        padding = self._view.padding
        if unshown := {key: cells for key, cells in lettered.items() if padding.unshown(cells)}:
            sentences = [*sentences, self._key(unshown)]
        return Worded(lettered, self._filled(sentences, self._short_name, by_letter), text)

    def _key(self, lettered: dict[str, Cells]) -> str:
        name = self._view.name
        entries = (f"{letter} is {listed(cells, name=name)}" for letter, cells in lettered.items())
        return f"here {'; '.join(entries)}"

    def by_coordinates(self, sentences: list[str]) -> str:
        """The text with no letters, for a step that is too simple to need them."""

        def by_cell(named: _Cells) -> str:
            cells = listed(named.cells, named.conjunction, self._view.name)
            return cells + named.verb(len(named.cells))

        return self._filled(sentences, self._full_name, by_cell)

    def _filled(
        self,
        sentences: list[str],
        clue_name: Callable[[_Clue], str],
        cells_name: Callable[[_Cells], str],
    ) -> str:
        def name(marker: re.Match[str]) -> str:
            named = self._marked[int(marker[1])]
            return clue_name(named) if isinstance(named, _Clue) else cells_name(named)

        return prose([_MARKER.sub(name, sentence) for sentence in sentences])

    def _lettered(self, mentions: list[frozenset[Cell]]) -> dict[str, Cells]:
        """Cells share a letter if they stand in the same mentions and touch the same clues."""
        alike: dict[tuple[bool, ...], list[Cell]] = {}
        touched = [frozenset(self._view.touching(clue)) for clue in self._clues]
        distinctions = list(dict.fromkeys(mentions + touched))
        for cell in dict.fromkeys(cell for cells in mentions for cell in sorted(cells)):
            alike.setdefault(tuple(cell in cells for cells in distinctions), []).append(cell)
        groups = [tuple(sorted(cells)) for cells in alike.values()]
        return dict(zip(_letters(len(groups)), groups, strict=True))

    def _full_name(self, clue: _Clue) -> str:
        number, place = self._view.number(clue.cell), self._view.name(clue.cell)
        return f"{' for ' * clue.aside}the {number} at {place}"

    def _short_name(self, clue: _Clue) -> str:
        if clue.aside:
            return ""
        number = self._view.number(clue.cell)
        twins = [other for other in self._clues if self._view.number(other) == number]
        if len(twins) == 1:
            return f"the {number}"
        place = _place_among(twins, clue.cell)
        return f"the {place} {number}" if place else self._full_name(clue)


def _place_among(cells: Collection[Cell], cell: Cell) -> str | None:
    """A word that picks one of two or three cells, along the way in which they lie widest apart."""
    choices = []
    for axis, words in enumerate((_DOWN, _ACROSS)):
        places = sorted({other[axis] for other in cells})
        if len(places) == len(cells) and len(cells) in words:
            choices.append(
                (places[-1] - places[0], axis, words[len(cells)][places.index(cell[axis])])
            )
    return max(choices)[-1] if choices else None


def _letters(wanted: int) -> Iterable[str]:
    """A to Z, then AA, AB and so on."""
    spelled = (word for length in count(1) for word in product(ascii_uppercase, repeat=length))
    return map("".join, islice(spelled, wanted))
