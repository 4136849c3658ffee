"""Words for a proof that no plain sum gives: suppose the opposite, and watch it fail."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from sapper._base import Cell, Cells
from sapper.coach.proofs._english import counted, joined, number
from sapper.coach.proofs._names import Names
from sapper.coach.proofs._shortfall import find_shortfall
from sapper.coach.proofs._view import Facts, View

# With more clues than this, one count is easier to follow than two cases.
_FEW_CLUES = 6
# With more than this, a story would be of no more help than the bare claim.
_MOST_CLUES = 32
_CELLS_SPLIT = 12
_TIMES = {1: "", 2: "twice ", 3: "three times ", 4: "four times "}


@dataclass(frozen=True)
class _Failure:
    """How a supposition fails, and the supposed cells that this rests on."""

    sentences: list[str]
    rests_on: set[Cell]


def by_cases(
    view: View, names: Names, clues: Cells, uses_total: bool, facts: Facts, news: Facts
) -> list[str]:
    said = []
    for cell, mine in news.items():
        failure = None
        if len(clues) <= _MOST_CLUES:
            failure = _Story(view, names, clues, uses_total, facts).of({cell: not mine})
        if failure is None:
            grounds = [names.clues(clue) for clue in sorted(clues)]
            grounds += [f"the total of {view.position.mines} mines"] * uses_total
            return [
                f"in every way to place mines that fits {joined(grounds)}, {names.verdict(news)}"
            ]
        said += [f"suppose that {names.verdict({cell: not mine})}", *failure.sentences]
        said.append(f"so {names.verdict({cell: mine})}")
    return said


class _Story:
    def __init__(
        self, view: View, names: Names, clues: Cells, uses_total: bool, facts: Facts
    ) -> None:
        self._names = names
        self._clues = {clue: view.remaining(clue, facts) for clue in clues}
        self._total = (view.undecided(facts), view.mines_left(facts)) if uses_total else None

    def of(self, supposed: Facts) -> _Failure | None:
        few = len(self._clues) <= _FEW_CLUES
        tellings = [self._in_two_cases, self._by_count]
        attempts = (tell(supposed) for tell in (tellings if few else tellings[::-1]))
        return self._refute(supposed, self._broken_total) or next(filter(None, attempts), None)

    def _in_two_cases(self, supposed: Facts) -> _Failure | None:
        return self._refute(supposed, self._split)

    def _remaining(self, clue: Cell, supposed: Facts) -> tuple[list[Cell], int]:
        cells, need = self._clues[clue]
        placed = sum(supposed.get(cell, False) for cell in cells)
        return [cell for cell in cells if cell not in supposed], need - placed

    def _known_around(self, clue: Cell, supposed: Facts, mine: bool) -> set[Cell]:
        return {cell for cell in self._clues[clue][0] if supposed.get(cell) == mine}

    def _refute(
        self, supposed: Facts, otherwise: Callable[[Facts], _Failure | None]
    ) -> _Failure | None:
        """Follows single clues until something fails, and keeps the links that led there."""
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
                failure = otherwise(supposed)
                break
        if failure is None:
            return None
        sentences, rests_on = failure.sentences, failure.rests_on
        for clue, cells, causes in reversed(links):
            if used := rests_on.intersection(cells):
                if supposed[cells[0]]:
                    mines = "a mine" if len(used) == 1 else "mines"
                    effect = f"would need {mines} in {self._names.cells(used)}"
                else:
                    effect = f"would be satisfied, making {self._names.cells(used)} safe"
                sentences = [f"{self._names.clues(clue)} {effect}", *sentences]
                rests_on = rests_on - used | causes
        return _Failure(sentences, rests_on)

    def _broken_clue(self, supposed: Facts) -> _Failure | None:
        for clue in self._clues:
            cells, need = self._remaining(clue, supposed)
            if not 0 <= need <= len(cells):
                fault = "touch too many mines" if need < 0 else "have too few cells for its mines"
                text = f"but then {self._names.clues(clue)} would {fault}"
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
            others = len(undecided) - len(supposed) - sum(len(cells[clue]) for clue in apart)
            others = 0 if too_many else others
            count = len(placed) + sum(remaining[clue][1] for clue in apart) + others
            if count <= left if too_many else count >= left:
                continue
            parts = [f"{number(len(placed))} in {self._names.cells(placed)}"] if placed else []
            parts += [
                f"{number(remaining[c][1])} in {self._names.cells(cells[c])}{self._names.aside(c)}"
                for c in apart
            ]
            parts += [f"{number(others)} in the other cells"] if others else []
            tally = "that would take" if too_many else "that would leave room for only"
            tally += f" {counted(count, 'mine')}: {'; '.join(parts or ['none'])}"
            but = f"but the board has {'only ' * too_many}{number(left)} left to find"
            # The count names every supposed mine, and for room it needs every safe cell too.
            causes = (self._known_around(clue, supposed, False) for clue in apart)
            return _Failure([tally, but], set(placed).union(*causes) if too_many else set(supposed))
        return None

    def _split(self, supposed: Facts) -> _Failure | None:
        """The shortest story in which some cell can be neither a mine nor safe."""
        stories = []
        touches = Counter(c for clue in self._clues for c in self._remaining(clue, supposed)[0])
        for cell, _ in touches.most_common(_CELLS_SPLIT):
            if_mine = self._refute(supposed | {cell: True}, self._broken_total)
            if if_mine and (if_safe := self._refute(supposed | {cell: False}, self._broken_total)):
                sentences = [f"case 1: {self._names.verdict({cell: True})}", *if_mine.sentences]
                sentences += [f"case 2: {self._names.verdict({cell: False})}", *if_safe.sentences]
                stories.append(_Failure(sentences, (if_mine.rests_on | if_safe.rests_on) - {cell}))
        return min(stories, key=lambda story: len(story.sentences), default=None)

    def _by_count(self, supposed: Facts) -> _Failure | None:
        rules = {self._names.clues(c): self._remaining(c, supposed) for c in sorted(self._clues)}
        if self._total:
            cells = [cell for cell in self._total[0] if cell not in supposed]
            rules["the board as a whole"] = cells, self._total[1] - sum(supposed.values())
        found = find_shortfall(list(rules.values()))
        if found is None:
            return None
        multiples = dict(zip(rules, found.multiples, strict=True))
        sides, sums = [], []
        for sign in (1, -1):
            times = {name: sign * n for name, n in multiples.items() if sign * n > 0}
            parts = [f"{_TIMES[n]}{number(rules[name][1])} for {name}" for name, n in times.items()]
            sums.append(sum(n * rules[name][1] for name, n in times.items()))
            sides.append(f"{counted(sums[-1], 'mine')}: {joined(parts or ['none'])}")
        if found.excess:
            beyond = self._names.cells(found.excess, " counts", " count")
            made_up = f"{number(sum(found.excess.values()))} of the {number(sums[0] - sums[1])}"
            flaw = (
                f"only {beyond} more for the first side than for the "
                f"second, and mines there can make up just {made_up} missing"
            )
        else:
            flaw = "yet no cell counts more for the first side than for the second"
        sentences = [
            "count each mine once for every clue that it touches",
            f"one side still needs {sides[0]}",
            f"the other allows only {sides[1]}",
            flaw,
        ]
        return _Failure(sentences, set(supposed))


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
