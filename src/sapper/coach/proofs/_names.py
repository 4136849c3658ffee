"""What an argument calls its clues and its cells.

Which cells share a letter is known only once the whole argument is: they are those that it never
tells apart. So a sentence is drafted with a marker for each name, and filled in at the end.
"""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from sapper._base import Cell, Cells
from sapper._core import Facts
from sapper.coach.proofs._english import joined, listed, prose
from sapper.coach.proofs._view import View

_MARKER = re.compile(r"<([0-9]+)>")
_ACROSS = {2: ("left", "right"), 3: ("left", "middle", "right")}
_DOWN = {2: ("upper", "lower"), 3: ("top", "middle", "bottom")}


Letters = dict[str, Cells]


class _Cells(NamedTuple):
    cells: frozenset[Cell]
    singular: str
    plural: str

    def verb(self, names: int) -> str:
        return self.singular if names == 1 else self.plural


class Names:
    """Serves one step."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._marked: list[Cell | _Cells] = []

    def clues(self, *clues: Cell) -> str:
        return joined([self._mark(clue) for clue in clues])

    def cells(self, cells: Iterable[Cell], singular: str = "", plural: str = "") -> str:
        return self._mark(_Cells(frozenset(cells), singular, plural))

    def verdict(self, news: Facts) -> str:
        """Such as "A is a mine and B is safe"."""
        mines, safe = ([cell for cell in news if news[cell] == mine] for mine in (True, False))
        parts = [self.cells(mines, *verbs_for(True, len(mines)))] if mines else []
        parts += [self.cells(safe, *verbs_for(False, len(safe)))] if safe else []
        return ", and ".join(parts)

    def _mark(self, named: Cell | _Cells) -> str:
        self._marked.append(named)
        return f"<{len(self._marked) - 1}>"

    def groups(self, sentences: list[str], clues: Cells = ()) -> list[Cells]:
        """Cells share a group if they stand in the same mentions and touch the same `clues`."""
        used = (self._marked[int(index)] for index in _MARKER.findall(" ".join(sentences)))
        mentions = [named.cells for named in used if isinstance(named, _Cells)]
        touched = [frozenset(self._view.touching(clue)) for clue in clues]
        distinctions = list(dict.fromkeys(mentions + touched))
        alike: dict[tuple[bool, ...], list[Cell]] = {}
        for cell in dict.fromkeys(cell for cells in mentions for cell in sorted(cells)):
            alike.setdefault(tuple([cell in cells for cells in distinctions]), []).append(cell)
        return [tuple(sorted(cells)) for cells in alike.values()]

    def caption(self, sentences: list[str], letters: Letters, clues: Collection[Cell]) -> str:
        """For a picture that shows the letters, and marks these clues."""
        return self._filled(sentences, lambda clue: self._short_name(clue, clues), letters)

    def text(self, sentences: list[str], letters: Letters | None = None) -> str:
        """Needs no picture. It ends with a key to the letters, or with none it lists the cells."""
        key = [key_to(self._view, letters)] if letters else []
        return self._filled(sentences + key, self._full_name, letters)

    def _filled(
        self, sentences: list[str], clue_name: Callable[[Cell], str], letters: Letters | None
    ) -> str:
        def name(marker: re.Match[str]) -> str:
            named = self._marked[int(marker[1])]
            if not isinstance(named, _Cells):
                return clue_name(named)
            if letters is None:
                return listed(named.cells, name=self._view.name) + named.verb(len(named.cells))
            among = sorted(letter for letter, cells in letters.items() if cells[0] in named.cells)
            return joined(among) + named.verb(len(among))

        return prose([_MARKER.sub(name, sentence) for sentence in sentences])

    def _full_name(self, clue: Cell) -> str:
        return f"the {self._view.number(clue)} at {self._view.name(clue)}"

    def _short_name(self, clue: Cell, clues: Collection[Cell]) -> str:
        number = self._view.number(clue)
        twins = [other for other in clues if self._view.number(other) == number]
        if len(twins) == 1:
            return f"the {number}"
        topology = self._view.position.topology
        # On a graph, or on a board that wraps, rows and columns do not say what is up or left.
        place = None if topology.wrap or topology.steps is None else _place_among(twins, clue)
        return f"the {place} {number}" if place else self._full_name(clue)


def verbs_for(mine: bool, cells: int) -> tuple[str, str]:
    """What is said of so many cells: after one name for them, and after several."""
    if not mine:
        return " is safe", " are safe"
    return " is a mine" if cells == 1 else " is all mines", " are mines"


def key_to(view: View, letters: Letters) -> str:
    entries = (f"{letter} is {listed(cells, name=view.name)}" for letter, cells in letters.items())
    return f"here {'; '.join(entries)}"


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


def lettered(groups: list[Cells]) -> Letters:
    """A to Z, then AA, AB and so on."""
    spelled = (word for length in count(1) for word in product(ascii_uppercase, repeat=length))
    return dict(zip(map("".join, spelled), groups, strict=False))
