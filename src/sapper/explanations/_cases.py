"""Words for a proof that is no counting argument: suppose the opposite, and watch it fail."""

from dataclasses import dataclass
from functools import cache

from sapper._checks import Cell
from sapper.errors import Cells
from sapper.explanations._english import counted, joined, listed, named, number, verdict
from sapper.explanations._view import Facts, View

# Past these, the story would be of no more help than the bare claim.
_MOST_CLUES = 24
_MOST_SPLITS = 2
_MOST_BRANCHES = 120


@dataclass(frozen=True)
class _Failure:
    """How a supposition fails, and the supposed cells that this rests on."""

    sentences: list[str]
    rests_on: set[Cell]


def by_cases(view: View, clues: Cells, uses_total: bool, facts: Facts, news: Facts) -> list[str]:
    said = []
    for cell, mine in news.items():
        failure = None
        if len(clues) <= _MOST_CLUES:
            failure = _Story(view, clues, uses_total, facts).of({cell: not mine})
        if failure is None:
            grounds = [named(view, clue) for clue in sorted(clues)]
            grounds += [f"the total of {view.position.mines} mines"] * uses_total
            return [f"in every way to place mines that fits {joined(grounds)}, {verdict(news)}"]
        said += [f"suppose that {verdict({cell: not mine})}", *failure.sentences]
        said.append(f"so {verdict({cell: mine})}")
    return said


class _Story:
    def __init__(self, view: View, clues: Cells, uses_total: bool, facts: Facts) -> None:
        self._view = view
        self._clues = {clue: view.remaining(clue, facts) for clue in clues}
        self._total = (len(view.undecided(facts)), view.mines_left(facts)) if uses_total else None
        self._branches = _MOST_BRANCHES

    def of(self, supposed: Facts) -> _Failure | None:
        attempts = (self._refute(supposed, splits) for splits in range(_MOST_SPLITS + 1))
        return next(filter(None, attempts), None)

    def _remaining(self, clue: Cell, supposed: Facts) -> tuple[list[Cell], int]:
        cells, need = self._clues[clue]
        placed = sum(supposed.get(cell, False) for cell in cells)
        return [cell for cell in cells if cell not in supposed], need - placed

    def _known_around(self, clue: Cell, supposed: Facts, mine: bool) -> set[Cell]:
        return {cell for cell in self._clues[clue][0] if supposed.get(cell) == mine}

    def _refute(self, supposed: Facts, splits: int, case: str = "") -> _Failure | None:
        """Follows single clues until something fails, and keeps the links that led there."""
        self._branches -= 1
        supposed = dict(supposed)
        links = []
        while not (failure := self._broken_clue(supposed)):
            for clue in self._clues:
                cells, need = self._remaining(clue, supposed)
                if cells and need in (0, len(cells)):
                    links.append((clue, cells, self._known_around(clue, supposed, not need)))
                    supposed |= dict.fromkeys(cells, bool(need))
                    break
            else:
                failure = self._broken_total(supposed) or self._split(supposed, splits, case)
                break
        if failure is None:
            return None
        sentences, rests_on = failure.sentences, failure.rests_on
        for clue, cells, causes in reversed(links):
            if used := rests_on.intersection(cells):
                if supposed[cells[0]]:
                    mines = "a mine" if len(used) == 1 else "mines"
                    effect = f"would need {mines} in {listed(used)}"
                else:
                    effect = f"would be satisfied, making {listed(used)} safe"
                sentences = [f"{named(self._view, clue)} {effect}", *sentences]
                rests_on = rests_on - used | causes
        return _Failure(sentences, rests_on)

    def _broken_clue(self, supposed: Facts) -> _Failure | None:
        for clue in self._clues:
            cells, need = self._remaining(clue, supposed)
            if not 0 <= need <= len(cells):
                fault = "touch too many mines" if need < 0 else "have too few cells for its mines"
                text = f"but then {named(self._view, clue)} would {fault}"
                return _Failure([text], self._known_around(clue, supposed, need < 0))
        return None

    def _broken_total(self, supposed: Facts) -> _Failure | None:
        """Too many mines are needed; or too many safe cells, which leaves too little room."""
        if self._total is None:
            return None
        undecided, left = self._total
        remaining = {clue: self._remaining(clue, supposed) for clue in self._clues}
        cells = {clue: set(remaining[clue][0]) for clue in remaining}
        placed = [cell for cell in supposed if supposed[cell]]
        for too_many in (True, False):
            shares = {c: n if too_many else len(near) - n for c, (near, n) in remaining.items()}
            apart = _heaviest_apart(cells, shares)
            others = undecided - len(supposed) - sum(len(cells[clue]) for clue in apart)
            others = 0 if too_many else others
            count = len(placed) + sum(remaining[clue][1] for clue in apart) + others
            if count <= left if too_many else count >= left:
                continue
            parts = [f"{number(len(placed))} in {listed(placed)}"] if placed else []
            parts += [f"{number(remaining[c][1])} more for {named(self._view, c)}" for c in apart]
            parts += [f"{number(others)} in the other cells"] if others else []
            tally = "that would take" if too_many else "that would leave room for only"
            tally += f" {counted(count, 'mine')}: {joined(parts or ['none'])}"
            but = f"but the board has {'only ' * too_many}{number(left)} left to find"
            # The count names every supposed mine, and for room it needs every safe cell too.
            causes = (self._known_around(clue, supposed, False) for clue in apart)
            return _Failure([tally, but], set(placed).union(*causes) if too_many else set(supposed))
        return None

    def _split(self, supposed: Facts, splits: int, case: str) -> _Failure | None:
        """The shortest story in which some cell can be neither a mine nor safe."""
        stories = []
        undecided = {cell for cells, _ in self._clues.values() for cell in cells} - set(supposed)
        for cell in sorted(undecided) if splits else ():
            if self._branches <= 0:
                break
            if_mine = self._refute(supposed | {cell: True}, splits - 1, f"{case}1.")
            if_safe = if_mine and self._refute(supposed | {cell: False}, splits - 1, f"{case}2.")
            if if_mine and if_safe:
                sentences = [f"case {case}1: {cell} is a mine", *if_mine.sentences]
                sentences += [f"case {case}2: {cell} is safe", *if_safe.sentences]
                stories.append(_Failure(sentences, (if_mine.rests_on | if_safe.rests_on) - {cell}))
        return min(stories, key=lambda story: len(story.sentences), default=None)


def _heaviest_apart(cells: dict[Cell, set[Cell]], shares: dict[Cell, int]) -> Cells:
    """Clues with no cell in common whose shares add up to the most."""

    @cache
    def best(clues: Cells) -> tuple[int, Cells]:
        if not clues:
            return 0, ()
        first, rest = clues[0], clues[1:]
        weight, chosen = best(tuple(c for c in rest if cells[c].isdisjoint(cells[first])))
        return max((weight + shares[first], (first, *chosen)), best(rest), key=lambda b: b[0])

    return best(tuple(sorted(clue for clue in shares if shares[clue])))[1]
