"""Turns the reasons for a cell into the steps of its proof."""

from collections.abc import Collection
from dataclasses import dataclass

from sapper._arrays import cells_of
from sapper._checks import Cell
from sapper.errors import Cells
from sapper.explanations._ladder import GIVEN, Ladder
from sapper.explanations._reasons import Reason, tightened
from sapper.explanations._shortest import shortest_proof
from sapper.explanations._view import Facts
from sapper.explanations._wording import argue


@dataclass(frozen=True)
class Step:
    """`safe` and `mines` follow from `clues`, the earlier steps and, if `uses_total`, the total.

    No clue is spare. `text` gives the argument in plain sentences.
    """

    clues: Cells
    uses_total: bool
    safe: Cells
    mines: Cells
    text: str

    def __str__(self) -> str:
        return self.text


def steps_to(
    ladder: Ladder, goals: Collection[Cell], all_safe: bool = False
) -> tuple[Cell, tuple[Step, ...]]:
    """The goal that is quickest to prove, and its proof.

    With `all_safe`, the last step also names the other cells that it shows to be safe.
    """
    chosen = shortest_proof(ladder, goals)
    goal = next(reversed(chosen))
    plan = _plan(chosen, goal)
    if all_safe:
        others = [c for c in chosen[goal].cells if ladder.rank[c] == ladder.rank[goal]]
        proven = {cell for cells in plan.values() for cell in cells}
        plan[chosen[goal]] += [c for c in others if not ladder.mines[c] and c not in proven]

    view = ladder.view
    if any(reason.uses_total for reason in plan):
        given = ladder.facts(cells_of(view.position.covered & (ladder.rank == GIVEN)))
    else:
        near = (cell for reason in plan for clue in reason.clues for cell in view.touching(clue))
        given = ladder.facts(near, GIVEN)

    steps = []
    facts = dict(given)
    for reason, cells in _trimmed(ladder, plan, given):
        news = ladder.facts(sorted(cells))
        safe, mines = (tuple(c for c in news if news[c] == mine) for mine in (False, True))
        text = argue(view, reason, facts, news)
        steps.append(Step(tuple(sorted(reason.clues)), reason.uses_total, safe, mines, text))
        facts |= news
    return goal, tuple(steps)


def _plan(chosen: dict[Cell, Reason], goal: Cell) -> dict[Reason, list[Cell]]:
    """The reasons that the goal rests on, with the cells wanted of each.

    They are in the order of a walk from the goal, so each comes shortly before it is used.
    """
    plan: dict[Reason, list[Cell]] = {}
    wanted = {goal}
    path = [(chosen[goal], iter(chosen[goal].premises))]
    while path:
        premise = next(path[-1][1], None)
        if premise is None:
            plan[path.pop()[0]] = []
        elif premise in chosen:
            wanted.add(premise)
            if chosen[premise] not in plan:
                path.append((chosen[premise], iter(chosen[premise].premises)))
    for cell in sorted(wanted):
        plan[chosen[cell]].append(cell)
    return plan


def _trimmed(
    ladder: Ladder, plan: dict[Reason, list[Cell]], given: Facts
) -> list[tuple[Reason, list[Cell]]]:
    """What one step proves can make a clue of another spare, and so the steps behind that clue."""
    facts = given | ladder.facts(cell for cells in plan.values() for cell in cells)
    wanted = set(next(reversed(plan.values())))
    kept = []
    for reason, proven in reversed(plan.items()):
        for cell in proven:
            del facts[cell]
        if cells := [cell for cell in proven if cell in wanted]:
            tight = tightened(ladder.view, reason, facts, cells)
            wanted.update(tight.premises)
            kept.append((tight, cells))
    return kept[::-1]
