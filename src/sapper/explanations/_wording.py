"""Puts a counting argument into words.

The clues that a sum takes away are its demand: they need so many mines. Those that it adds are
its limit: they allow no more. A cell that only the demand reaches must be a mine, and one that
only the limit reaches is safe. The total of mines can stand on either side.
"""

from collections import Counter
from dataclasses import dataclass

from sapper._base import Cell
from sapper.explanations._cases import by_cases
from sapper.explanations._counting import Sum
from sapper.explanations._english import counted, joined, listed, named, number, prose, verdict
from sapper.explanations._reasons import Reason
from sapper.explanations._view import Facts, View

# With more clues than this, the cells of each go unnamed.
_DETAILED_CLUES = 4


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


def argue(view: View, reason: Reason, facts: Facts, news: Facts) -> str:
    """Says why `news` follows from a reason and the `facts`."""
    if reason.sum is None:
        return prose(by_cases(view, reason.clues, reason.uses_total, facts, news))
    if not reason.clues:
        return prose([_total_alone(view, facts, news)])
    if len(reason.clues) == 1 and not reason.uses_total:
        return prose([_clue_alone(view, reason.clues[0], facts, news)])
    return prose(_Comparison(view, reason.sum, facts, news).sentences())


def _clue_alone(view: View, clue: Cell, facts: Facts, news: Facts) -> str:
    cells, need = view.remaining(clue, facts)
    found = [cell for cell in view.touching(clue) if facts.get(cell)]
    if not view.number(clue):
        why = "touches no mine"
    elif not need:
        mines = "mine" if len(found) == 1 else counted(len(found), "mine")
        why = f"already has its {mines}, at {listed(found)}"
    elif len(cells) == len(view.touching(clue)):
        why = f"touches only {counted(need, 'covered cell')}"
    else:
        mines = counted(need, "more mine" if found else "mine")
        why = f"needs {mines} and has only {counted(need, 'cell')} left"
    return f"{named(view, clue)} {why}, so {verdict(news)}"


def _total_alone(view: View, facts: Facts, news: Facts) -> str:
    left = view.mines_left(facts)
    if left:
        why = f"{_left(view, facts)}, and only {counted(left, 'cell')} can hold a mine"
    elif view.position.mines:
        why = "every mine on the board has been found"
    else:
        why = "the board has no mine"
    return f"{why}, so {verdict(news)}"


def _left(view: View, facts: Facts) -> str:
    left = view.mines_left(facts)
    if left == view.position.mines:
        return f"the board has {counted(left, 'mine')}"
    return f"the board has {counted(left, 'mine')} left to find"


class _Comparison:
    def __init__(self, view: View, found: Sum, facts: Facts, news: Facts) -> None:
        self._view, self._facts = view, facts
        self._demand, self._limit = self._side(found, -1), self._side(found, 1)
        self._excess = self._demand.counts - self._limit.counts
        self._mines = {cell: True for cell in news if news[cell]}
        self._safe = {cell: False for cell in news if not news[cell]}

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

    def _needs(self) -> list[str]:
        view, demand = self._view, self._demand
        if demand.is_total:
            return [_left(view, self._facts)]
        said = [_left(view, self._facts)] if self._limit.is_total else []
        needs = {clue: view.remaining(clue, self._facts) for clue in demand.clues}
        if len(needs) > _DETAILED_CLUES:
            parts = [f"{named(view, clue)} needs {number(n)}" for clue, (_, n) in needs.items()]
            apart = [] if demand.shared else ["no two of these clues can share a mine"]
            return [*said, joined(parts), *apart]
        for clue, (cells, need) in needs.items():
            mines = counted(need, "mine" if need == view.number(clue) else "more mine")
            place = f"in {listed(cells, 'or')}" if need == 1 else f"among {listed(cells)}"
            said.append(f"{named(view, clue)} needs {mines}, {place}")
        return said

    def _by_room(self) -> list[str]:
        """The limit has too little room for the demand, so the cells beyond it are mines."""
        view, limit, beyond = self._view, self._limit, list(self._excess)
        room = []
        for clue in limit.clues:
            cells, need = view.remaining(clue, self._facts)
            cells = [cell for cell in cells if cell in self._demand.counts]
            allows = f"{named(view, clue)} allows only {number(need)}"
            detailed = len(limit.clues) <= _DETAILED_CLUES
            room.append(f"{allows} in {listed(cells)}" if detailed else allows)
        said = room if len(room) <= _DETAILED_CLUES else [joined(room)]
        rest = "one other cell" if len(beyond) == 1 else f"{number(len(beyond))} other cells"
        leaves = f"that leaves {counted(len(beyond), 'mine')} for the {rest}"
        said.append(f"{leaves}, so {verdict(self._mines)}")
        if self._safe:
            said += self._satisfy("the other mine" if limit.mines == 1 else "the other mines")
        return said

    def _by_satisfying(self) -> list[str]:
        """The demand puts as many mines next to the limit as it allows."""
        limit, beyond = self._limit, list(self._excess)
        said = []
        if beyond and self._demand.is_total:
            away = f"only {number(len(beyond))} can lie away from {named(self._view, *limit.clues)}"
            said.append(f"{away}, so at least {number(limit.mines)} must be next to those clues")
        elif beyond:
            within = [cell for cell in self._demand.counts if cell not in self._excess]
            fit = f"{listed(beyond)} can hold only {number(len(beyond))} of them"
            are = "is" if limit.mines == 1 else "are"
            place = f"in {listed(within, 'or')}" if limit.mines == 1 else f"among {listed(within)}"
            said.append(f"{fit}, so at least {number(limit.mines)} {are} {place}")
        if limit.is_total:
            why = "that accounts for " + {1: "it", 2: "both"}.get(limit.mines, "all of them")
            return [*said, f"{why}, so {verdict(self._safe)}"]
        mines = "that mine" if limit.mines == 1 else f"those {counted(limit.mines, 'mine')}"
        return said + self._satisfy(mines)

    def _satisfy(self, mines: str) -> list[str]:
        limit, so = self._limit, f"so {verdict(self._safe)}"
        satisfy = f"{mines} {'satisfies' if limit.mines == 1 else 'satisfy'}"
        if len(limit.clues) == 1:
            return [f"{satisfy} {named(self._view, *limit.clues)}, {so}"]
        either = joined([named(self._view, clue) for clue in limit.clues], "or")
        need = f"need only {number(limit.mines)} between them"
        each = f"each of {mines} touches {either}, which {need}"
        met = f"that satisfies {'both' if len(limit.clues) == 2 else 'all these'} clues"
        if twice := [cell for cell in self._safe if cell in self._demand.counts]:
            met += f", and a mine in {listed(twice, 'or')} would count for more than one"
        return [each, f"{met}, {so}"]

    def _by_sharing(self) -> list[str]:
        """The demand's clues can keep within the limit only by sharing mines."""
        limit, shared = self._limit, self._demand.shared
        names = "" if limit.is_total else named(self._view, *limit.clues)
        too_many = f"separate mines would make {number(self._demand.mines)}"
        if not limit.is_total:
            allow = "allows" if len(limit.clues) == 1 else "allow"
            too_many += f", but {names} {allow} only {number(limit.mines)} in those cells"
        every = "the one cell" if len(shared) == 1 else f"all {number(len(shared))} cells"
        every = "both cells" if len(shared) == 2 else every
        share = f"to get down to {number(limit.mines)}, the clues must use {every} that they share"
        if not self._safe:
            return [too_many, f"{share}, so {verdict(self._mines)}"]
        share += f", so {verdict(self._mines)}" if self._mines else f", {listed(shared)}"
        spend = "use every mine" if limit.is_total else f"satisfy {names}"
        return [too_many, share, f"even then they {spend}, so {verdict(self._safe)}"]

    def _by_tally(self) -> list[str]:
        """Any sum at all, told as two groups in which a cell may count more than once."""
        demand, limit = self._demand, self._limit
        only = f"only {number(limit.mines)}" if self._excess else f"{number(limit.mines)} too"
        said = [
            self._group(demand, "need", counted(demand.mines, "mine")),
            self._group(limit, "allow", only),
        ]
        if not self._excess:
            said.append(
                "every cell counts at least as much for the second group as for the first, "
                "so the mines of the first satisfy the second"
            )
        else:
            count = "counts" if len(self._excess) == 1 else "count"
            where = "there" if len(self._excess) == 1 else "in each of them"
            gap = number(demand.mines - limit.mines)
            said.append(f"only {listed(self._excess)} {count} more for the first group")
            said.append(f"it takes a mine {where} to make up the difference of {gap}")
            if self._mines:
                said[-1] += f", so {verdict(self._mines)}"
            if self._safe:
                said.append("the first group's mines then satisfy the second")
        if self._safe:
            extra = f"a mine in {listed(self._safe, 'or')} would put the second group over"
            said.append(f"{extra}, so {verdict(self._safe)}")
        return said

    def _group(self, side: _Side, verb: str, amount: str) -> str:
        members = ["the board as a whole"] * side.is_total
        members += [named(self._view, clue) for clue in side.clues]
        if len(members) == 1:
            return f"{members[0]} {verb}s {amount}"
        text = f"{joined(members)} {verb} {amount} between them"
        if side.shared:
            often = "twice" if max(side.counts.values()) == 2 else "once for each that it is in"
            text += f", counting a mine in {listed(side.shared, 'or')} {often}"
        return text
