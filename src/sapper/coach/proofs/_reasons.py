"""Finds the reasons that take several clues or the total, with no clue to spare."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain

from sapper._base import Cell, Cells
from sapper._bridge import irreducible
from sapper._core import Facts, Reason
from sapper.coach.proofs._counting import Search, Sum, sign_for
from sapper.coach.proofs._trial import Trial
from sapper.coach.proofs._view import View

# The most clues in a sum, and the tries allowed for each cell. Short sums are sought first.
_SEARCHES = ((3, 60), (4, 80), (8, 120))
_TRIES_WITH_TOTAL = 150
_CELLS_TRIED = 8
_CELLS_TRIED_BY_CORE = 2


def from_sum(view: View, found: Sum, value: Callable[[Cell], bool | None]) -> Reason | None:
    """The reason that a sum gives, if `value` knows every cell that has a weight in it."""
    premises: list[Cell] = []
    cells: Facts = {}
    everything = view.covered if found.total else ()
    for cell, weight in found.weights(view, everything).items():
        mine = value(cell)
        if mine is None:
            return None
        if weight * sign_for(mine) > 0:
            cells[cell] = mine
        else:
            premises.append(cell)
    return Reason(tuple(found.signs), bool(found.total), tuple(premises), cells)


def hard_reason(
    view: View, clues: Sequence[Cell], facts: Facts, truth: Facts, aims: Sequence[Cell], total: bool
) -> Reason:
    """A reason with few clues for one of `aims`, which `clues` prove. Early aims are preferred."""
    search = Search(view, clues, facts, truth)
    aims = aims[:_CELLS_TRIED]
    if total:
        undecided = view.undecided(facts)
        attempts = (
            [search.with_total(sign, goals, undecided, _TRIES_WITH_TOTAL) for sign in (1, -1)]
            for goals in [(), *([aim] for aim in aims[:2])]
        )
    else:
        attempts = (
            [search.of_clues([aim], most, effort)] for most, effort in _SEARCHES for aim in aims
        )
    known = facts | truth
    for sums in attempts:
        for found in sorted(filter(None, sums), key=lambda found: len(found.signs)):
            reason = from_sum(view, found, known.get)
            if reason and not set(reason.cells).isdisjoint(aims):
                return reason
    trial = Trial(view, clues, facts, total)
    cores = [(_core(view, trial, clues, facts, aim), aim) for aim in aims[:_CELLS_TRIED_BY_CORE]]
    core, aim = min(cores, key=lambda pair: len(pair[0]))
    return _from_clues(view, core, total, facts, [aim])


def tightened(view: View, reason: Reason, facts: Facts, cells: Collection[Cell]) -> Reason:
    """The reason for just these cells, without the clues that `facts` make spare."""
    if not reason.is_compound:
        return reason
    is_pair = len(reason.clues) == 2 and not reason.uses_total
    if is_pair and not any(view.settled(clue, facts) for clue in reason.clues):
        return reason
    trial = Trial(view, reason.clues, facts, reason.uses_total)
    clues = list(reason.clues)
    for spare in reason.clues:
        fewer = [clue for clue in clues if clue != spare]
        if trial.proves(fewer, cells):
            clues = fewer
    total = reason.uses_total
    if total and set(cells) <= view.cells_around(clues):
        total = not Trial(view, clues, facts, False).proves(clues, cells)
    if (len(clues), total) == (len(reason.clues), reason.uses_total):
        return reason
    return _from_clues(view, clues, total, facts, cells)


def _core(view: View, trial: Trial, clues: Sequence[Cell], facts: Facts, aim: Cell) -> list[Cell]:
    """Clues that prove a cell with none to spare, near it if that can be."""
    allowed = set(clues)
    near = filter(allowed.__contains__, view.linked([aim], lambda cell: cell not in facts))
    ordered = list(dict.fromkeys(chain(near, clues)))
    return irreducible(ordered, lambda fewer: trial.proves(fewer, [aim]))


def _from_clues(
    view: View, clues: list[Cell], total: bool, facts: Facts, cells: Collection[Cell]
) -> Reason:
    """The reason by which these very clues prove the cells: a sum, if they have one."""
    truth = Trial(view, clues, facts, total).consequences(clues)
    search = Search(view, clues, facts, truth)
    if total:
        undecided = view.undecided(facts)
        sums = [search.with_total(sign, cells, undecided, _TRIES_WITH_TOTAL) for sign in (1, -1)]
    else:
        sums = [search.of_clues(cells, len(clues), _TRIES_WITH_TOTAL)]
    for found in filter(None, sums):
        if reason := from_sum(view, found, (facts | truth).get):
            return reason
    premises = _premises(view, clues, total, facts, cells)
    return Reason(tuple(clues), total, premises, {cell: truth[cell] for cell in cells})


def _premises(
    view: View, clues: list[Cell], total: bool, facts: Facts, cells: Collection[Cell]
) -> Cells:
    near = view.cells_around(clues)
    groups = [[cell] for cell in sorted(near) if cell in facts]
    if total:  # To the total, far cells are all alike: it needs the mines, the safe ones or both.
        groups += [[c for c in facts if facts[c] == mine and c not in near] for mine in (1, 0)]

    def suffice(kept: list[list[Cell]]) -> bool:
        given = {cell: facts[cell] for cell in chain(*kept)}
        return Trial(view, clues, given, total).proves(clues, cells)

    return tuple(chain(*irreducible(groups, suffice)))
