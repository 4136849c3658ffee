"""Puts a counting argument into words.

The clues that a sum takes away are its demand: they need so many mines. Those that it adds are
its limit: they allow no more. A cell that only the demand reaches must be a mine, and one that
only the limit reaches is safe. The total of mines can stand on either side.
"""

from collections import Counter
from dataclasses import dataclass

from sapper._base import Cell
from sapper.coach.proofs._cases import by_cases
from sapper.coach.proofs._counting import Sum
from sapper.coach.proofs._english import counted, joined, number
from sapper.coach.proofs._names import Names, Worded
from sapper.coach.proofs._reasons import Reason
from sapper.coach.proofs._view import Facts, View

# With more clues than this on one side, they share a sentence.
_DETAILED_CLUES = 3


@dataclass(frozen=True)
class _Side:
    """One side of a sum: the `mines` that it needs, and how often it `counts` each cell."""

    clues: list[Cell]
    is_total: bool
    mines: int
    counts: Counter[Cell]

    @property
    def shared(self) -> list[Cell]:
        return [cell for cell, count in self.counts.items() if count > 1]


def argue(view: View, reason: Reason, facts: Facts, news: Facts) -> Worded:
    """Says why `news` follows from a reason and the `facts`."""
    names = Names(view, reason.clues)
    if reason.sum is None:
        return names.fill_in(by_cases(view, names, reason.clues, reason.uses_total, facts, news))
    if reason.is_compound:
        return names.fill_in(_Comparison(view, names, reason.sum, facts, news).sentences())
    why = _clue_alone(view, names, reason.clues[0], facts) if reason.clues else _total(view, facts)
    # A picture shows all that the step settles, where a list of cells keeps to those needed.
    cells = view.remaining(reason.clues[0], facts)[0] if reason.clues else view.undecided(facts)
    settled = dict.fromkeys(cells, any(news.values()))
    text = names.by_coordinates([f"{why}, so {names.verdict(news)}"])
    return names.fill_in([f"{why}, so {names.verdict(settled)}"], text)


def _clue_alone(view: View, names: Names, clue: Cell, facts: Facts) -> str:
    cells, need = view.remaining(clue, facts)
    found = [cell for cell in view.touching(clue) if facts.get(cell)]
    if not view.number(clue):
        why = "touches no mine"
    elif not need:
        mines = "mine" if len(found) == 1 else counted(len(found), "mine")
        why = f"already has its {mines}, at {names.cells(found)}"
    elif len(cells) == len(view.touching(clue)):
        why = f"touches only {counted(need, 'covered cell')}"
    else:
        mines = counted(need, "more mine" if found else "mine")
        why = f"needs {mines} and has only {counted(need, 'cell')} left"
    return f"{names.clues(clue)} {why}"


def _total(view: View, facts: Facts) -> str:
    if left := view.mines_left(facts):
        return f"{_left(view, facts)}, and only {counted(left, 'cell')} can hold a mine"
    return (
        "every mine on the board has been found" if view.position.mines else "the board has no mine"
    )


def _left(view: View, facts: Facts) -> str:
    left = view.mines_left(facts)
    if left == view.position.mines:
        return f"the board has {counted(left, 'mine')}"
    return f"the board has {counted(left, 'mine')} left to find"


class _Comparison:
    def __init__(self, view: View, names: Names, found: Sum, facts: Facts, news: Facts) -> None:
        self._view, self._names, self._facts = view, names, facts
        self._demand, self._limit = self._side(found, -1), self._side(found, 1)
        self._excess = self._demand.counts - self._limit.counts
        # It speaks of all that it proves of a kind, since to pick cells out would take a letter.
        spare = self._limit.counts - self._demand.counts
        self._mines = dict.fromkeys(self._excess if any(news.values()) else (), True)
        self._safe = dict.fromkeys(() if all(news.values()) else spare, False)

    def _side(self, found: Sum, sign: int) -> _Side:
        clues = sorted(clue for clue in found.signs if found.signs[clue] == sign)
        parts = [self._view.remaining(clue, self._facts) for clue in clues]
        if found.total == sign:
            parts.append((self._view.undecided(self._facts), self._view.mines_left(self._facts)))
        counts = Counter(cell for cells, _ in parts for cell in cells)
        return _Side(clues, found.total == sign, sum(need for _, need in parts), counts)

    def sentences(self) -> list[str]:
        demand, limit = self._demand, self._limit
        if any(side.is_total == bool(side.clues) for side in (demand, limit)):
            return self._by_tally()
        if not demand.shared:
            return self._needs() + (self._by_room() if self._mines else self._by_satisfying())
        if not limit.shared and demand.counts.keys() <= limit.counts.keys():
            return self._needs() + self._by_sharing()
        return self._by_tally()

    def _so(self, news: Facts) -> str:
        return f"so {self._names.verdict(news)}"

    def _needs(self) -> list[str]:
        demand = self._demand
        said = [_left(self._view, self._facts)] if demand.is_total or self._limit.is_total else []
        return said + self._each(demand, "need")

    def _each(self, side: _Side, verb: str) -> list[str]:
        """What each clue of a side says of the demand's cells."""
        names, within = self._names, self._demand
        said, parts = [], []
        for clue in side.clues:
            cells, need = self._view.remaining(clue, self._facts)
            place = names.cells(cell for cell in cells if cell in within.counts)
            noun = "mine" if need == self._view.number(clue) else "more mine"
            amount = f"at most {number(need)}" if side is self._limit else counted(need, noun)
            said.append(f"{names.clues(clue)} {verb}s {amount} in {place}")
            parts.append(f"{number(need)} in {place}{names.aside(clue)}")
        if len(said) <= _DETAILED_CLUES:
            return said
        if side is self._demand:
            return [f"the numbers need mines: {'; '.join(parts)}"]
        return [f"{'other' if within.clues else 'the'} numbers allow at most {'; '.join(parts)}"]

    def _by_room(self) -> list[str]:
        """The limit has too little room for the demand, so the cells beyond it are mines."""
        leaves = f"that leaves {number(len(self._excess))} for {self._names.cells(self._excess)}"
        said = [*self._each(self._limit, "allow"), f"{leaves}, {self._so(self._mines)}"]
        if self._safe:
            one = self._limit.mines == 1
            said.append(self._satisfied("the other mine" if one else "the other mines", one))
        return said

    def _by_satisfying(self) -> list[str]:
        """The demand puts as many mines next to the limit as it allows."""
        names, limit = self._names, self._limit
        said = []
        if self._excess:
            within = [cell for cell in self._demand.counts if cell not in self._excess]
            room = f"{names.cells(self._excess, ' has', ' have')} room for only"
            rest = f"{names.cells(within, ' holds', ' hold')} at least {number(limit.mines)}"
            said.append(f"{room} {number(len(self._excess))}, so {rest}")
        if limit.is_total:
            them = {1: "it", 2: "both"}.get(limit.mines, "all of them")
            return [*said, f"that accounts for {them}, {self._so(self._safe)}"]
        if len(limit.clues) == 1:
            return [*said, self._satisfied("that", True)]
        just_enough = "that is only just enough, so all those mines are there"
        return [*said, *self._each(limit, "allow"), just_enough, self._satisfied("they", False)]

    def _satisfied(self, subject: str, singular: bool) -> str:
        clues = self._limit.clues
        whom = "all those numbers" if len(clues) > 2 else self._names.clues(*clues)
        text = f"{subject} {'satisfies' if singular else 'satisfy'} {whom}"
        if twice := [cell for cell in self._safe if cell in self._demand.counts]:
            place = self._names.cells(twice, conjunction="or")
            text += f", and a mine in {place} would count for more than one of them"
        return f"{text}, {self._so(self._safe)}"

    def _by_sharing(self) -> list[str]:
        """The demand's clues can keep within the limit only by sharing mines."""
        limit, names = self._limit, self._names
        too_many = f"separate mines would make {number(self._demand.mines)}"
        if not limit.is_total:
            allow = "allows" if len(limit.clues) == 1 else "allow"
            too_many += (
                f", but {names.clues(*limit.clues)} {allow} only {number(limit.mines)} there"
            )
        every = "a mine in" if len(self._demand.shared) == 1 else "a mine in every cell of"
        share = f"to get down to {number(limit.mines)}, they must share {every}"
        share += f" {names.cells(self._demand.shared)}"
        said = [too_many, f"{share}, {self._so(self._mines)}" if self._mines else share]
        if self._safe:
            spend = "use every mine" if limit.is_total else f"satisfy {names.clues(*limit.clues)}"
            said.append(f"even then they {spend}, {self._so(self._safe)}")
        return said

    def _by_tally(self) -> list[str]:
        """Any sum at all, told as two sides on which a cell may count more than once."""
        demand, limit, names = self._demand, self._limit, self._names
        only = f"only {number(limit.mines)}" if self._excess else f"{number(limit.mines)} too"
        said = [
            self._whole_side(demand, "need", counted(demand.mines, "mine")),
            self._whole_side(limit, "allow", only),
        ]
        if not self._excess:
            said.append(
                "every cell counts at least as much for the second side as for the first, "
                "so the mines of the first satisfy the second"
            )
        else:
            where = "there" if len(self._excess) == 1 else "in every cell there"
            gap = number(demand.mines - limit.mines)
            beyond = names.cells(self._excess, " counts", " count")
            said.append(f"only {beyond} more for the first side")
            said.append(f"it takes a mine {where} to make up the difference of {gap}")
            if self._mines:
                said[-1] += f", {self._so(self._mines)}"
            if self._safe:
                said.append("the first side's mines then satisfy the second")
        if self._safe:
            extra = f"a mine in {names.cells(self._safe, conjunction='or')}"
            said.append(f"{extra} would put the second side over, {self._so(self._safe)}")
        return said

    def _whole_side(self, side: _Side, verb: str, amount: str) -> str:
        names = self._names
        members = ["the board as a whole"] * side.is_total + list(map(names.clues, side.clues))
        if not side.is_total:
            amount += f" in {names.cells(side.counts)}"
        if len(members) == 1:
            return f"{members[0]} {verb}s {amount}"
        text = f"between them, {joined(members)} {verb} {amount}"
        if side.shared:
            often = "twice" if max(side.counts.values()) == 2 else "once for each that it is in"
            text += f", counting a mine in {names.cells(side.shared, conjunction='or')} {often}"
        return text
