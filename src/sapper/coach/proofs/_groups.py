"""The sets of cells that a step argues about, and how many mines each can hold."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass

from sapper._base import Cell, Cells
from sapper._core import Facts, Reason
from sapper.coach.proofs._trial import Trial
from sapper.coach.proofs._view import View


@dataclass(frozen=True)
class Group:
    """Covered `cells` that a step calls by one `label`.

    They hold from `least` to `most` mines, going by that step's clues and the steps before it.
    That includes any in the `unshown` cells, which are unseen or lie beyond a side that is cut off.
    """

    label: str
    cells: Cells
    least: int
    most: int
    unshown: Cells = ()

    @property
    def holds(self) -> str:
        """Such as "no mine" or "1 to 2 mines"."""
        if self.least < self.most:
            return f"{self.least} to {self.most} mines"
        return {0: "no mine", 1: "1 mine"}.get(self.most, f"{self.most} mines")


def groups_of(
    view: View, reason: Reason, facts: Facts, lettered: Mapping[str, Cells]
) -> tuple[Group, ...]:
    exact = _exact_counts(view, reason, facts, list(lettered.values()))
    groups = []
    for label, cells in lettered.items():
        least, most = [exact[cells]] * 2 if cells in exact else _range(view, reason, facts, cells)
        shown, unshown = view.padding.shown(cells), view.padding.unshown(cells)
        groups.append(Group(label, shown, least, most, unshown))
    return tuple(groups)


def _exact_counts(
    view: View, reason: Reason, facts: Facts, groups: list[Cells]
) -> dict[Cells, int]:
    """The counts that subtraction gives, which spares most steps any work in the core."""
    rules = [view.remaining(clue, facts) for clue in reason.clues]
    if reason.uses_total:
        rules.append((view.undecided(facts), view.mines_left(facts)))
    exact = {
        cells: mine * len(cells)
        for cells in groups
        if (mine := facts.get(cells[0], reason.cells.get(cells[0]))) is not None
    }
    for _ in range(2):
        for cells, need in rules:
            rest: set[Cell] = set(cells)
            for group in [group for group in exact if group[0] in rest]:
                rest.difference_update(group)
                need -= exact[group]
            if (last := tuple(sorted(rest))) in groups:
                exact[last] = need
    return exact


def _range(view: View, reason: Reason, facts: Facts, cells: Cells) -> tuple[int, int]:
    """A group's cells are all alike to the clues, so it is enough to try the first few."""

    def most_that_can_be(mine: bool) -> int:
        def clash(count: int) -> bool:
            supposed = facts | dict.fromkeys(cells[:count], mine)
            return not Trial(view, reason.clues, supposed, reason.uses_total).fits(reason.clues)

        return bisect_left(range(1, len(cells) + 1), True, key=clash)

    return len(cells) - most_that_can_be(False), most_that_can_be(True)
