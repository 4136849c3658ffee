"""Turns the reasons for a cell into the steps of its proof."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sapper._base import Cell, Cells
from sapper._core import Facts, Reason
from sapper.coach.proofs._alone import tell_alone
from sapper.coach.proofs._frames import Frame
from sapper.coach.proofs._groups import Group
from sapper.coach.proofs._ladder import GIVEN, OBVIOUS, Ladder
from sapper.coach.proofs._patterns import Shape, recognise, shape_of_one
from sapper.coach.proofs._reasons import tightened
from sapper.coach.proofs._shortest import shortest_proof
from sapper.coach.proofs._telling import tell
from sapper.coach.proofs._view import View
from sapper.position import Position

# Reasons in order, each with what it is there to prove.
_Draft = list[tuple[Reason, Facts]]
# The names that may give way to another once more mines are taken off.
_GENERAL = ("1-1", "1-2", "triangle", "chain")


@dataclass(frozen=True)
class Step:
    """`safe` and `mines` follow from `clues`, the earlier steps and, if `uses_total`, the total.

    No clue is spare. `caption` gives the argument in plain sentences, for a picture that shows the
    clues and the `groups`. `text` also says where those are. A `routine` step takes one clue, and
    only prepares a later step. What it proves of cells that cannot be clicked, being unseen or
    beyond a side that is cut off, is kept apart in `unshown_safe` and `unshown_mines`.

    `pattern` is a name in `PATTERNS`, and `title` is the sentence that gives it, with which the
    caption begins. `pattern_clues` are the clues of that shape, of which the step may need only
    two. It is `reduced` if known mines must be taken off them first: those of earlier steps,
    or any that single clues prove. `frames` tell the argument a little at a time. The caption of a
    long argument only says what it proves.
    """

    clues: Cells
    uses_total: bool
    safe: Cells
    mines: Cells
    text: str
    groups: tuple[Group, ...] = ()
    caption: str = ""
    routine: bool = False
    unshown_safe: Cells = ()
    unshown_mines: Cells = ()
    pattern: str | None = None
    title: str = ""
    pattern_clues: Cells = ()
    reduced: bool = False
    frames: tuple[Frame, ...] = ()

    @property
    def is_hard(self) -> bool:
        """Whether it takes more than one clue, or the total."""
        return len(self.clues) > 1 or self.uses_total

    def pictures(self) -> tuple[Frame, ...]:
        """The frames to draw one below another. The first caption begins with the title."""
        if not self.frames:  # A trusted flag has none, and nor has a step that 0.2.0 stored.
            return (Frame("follows", self.clues, self.groups, self.caption, None),)
        first, *rest = self.frames
        return (replace(first, caption=f"{self.title} {first.caption}"), *rest)

    def __str__(self) -> str:
        return self.text


def steps_to(
    ladder: Ladder, goals: Collection[Cell], all_safe: bool = False, all_mines: bool = False
) -> tuple[Cell, tuple[Step, ...]]:
    """The goal that is quickest to prove, and its proof, numbered as in the user's position.

    With `all_safe`, the last step also names the other cells that it shows to be safe, and with
    `all_mines` too, its other mines.
    """
    goal, facts, draft = _drafted(ladder, goals)
    view, steps = ladder.view, []
    for reason, news in draft:
        if all_safe and goal in news:
            others = (c for c in reason.cells if c not in facts and view.padding.is_shown(c))
            news |= {c: reason.cells[c] for c in others if all_mines or not reason.cells[c]}
        shape = _shape_of(ladder, reason, facts)
        steps.append(_step(view, reason, facts, news, shape, goal))
        facts |= news
    return view.padding.in_part(goal), tuple(steps)


def step_by_one_clue(view: View, facts: Facts, goal: Cell) -> Step | None:
    """The step that proves a cell at once, if the `facts` settle one of its clues."""
    for clue in view.touching(goal):
        if reason := view.settled(clue, facts):
            news = {cell: mine for cell, mine in reason.cells.items() if cell not in facts}
            shape = shape_of_one(view, clue, sum(news.values()))
            return _step(view, reason, facts, news, shape, goal)
    return None


def _step(view: View, reason: Reason, facts: Facts, news: Facts, shape: Shape, goal: Cell) -> Step:
    safe: list[Cell] = []
    mines: list[Cell] = []
    for cell in sorted(news):
        (mines if news[cell] else safe).append(cell)
    if reason.is_compound:
        told = tell(view, reason, facts, news, shape.title)
    else:
        told = tell_alone(view, reason.clues, facts, news, shape.title)
    padding = view.padding
    return Step(
        padding.shown(sorted(reason.clues)),
        reason.uses_total,
        padding.shown(safe),
        padding.shown(mines),
        told.text,
        told.groups,
        told.caption,
        routine=len(reason.clues) == 1 and not reason.uses_total and goal not in news,
        unshown_safe=padding.unshown(safe),
        unshown_mines=padding.unshown(mines),
        pattern=shape.name,
        title=shape.title,
        pattern_clues=padding.shown(shape.clues),
        reduced=shape.reduced,
        frames=told.frames,
    )


def patterns_to(ladder: Ladder, goals: Collection[Cell]) -> Iterator[str]:
    """The patterns of those steps, with no time spent on their words."""
    _, facts, draft = _drafted(ladder, goals)
    for reason, news in draft:
        yield _shape_of(ladder, reason, facts).name
        facts |= news


def _drafted(ladder: Ladder, goals: Collection[Cell]) -> tuple[Cell, Facts, _Draft]:
    """The goal that is quickest to prove, the facts that need no proof, and the steps."""
    goal, plan = shortest_proof(ladder, goals)
    view = ladder.view
    if any(reason.uses_total for reason in plan):
        facts = ladder.facts(view.covered, GIVEN)
    else:
        facts = ladder.facts(view.cells_around([c for reason in plan for c in reason.clues]), GIVEN)
    if not any(reason.is_compound for reason in plan):  # Then no clue can be spare.
        return goal, facts, list(plan.items())
    return goal, facts, _trimmed(view, _unbundled(view, plan, facts), facts, goal)


def _shape_of(ladder: Ladder, reason: Reason, facts: Facts) -> Shape:
    """A player takes off the mines that single clues prove, even where the argument can do without.

    So a 2-3-2 over such a mine is a 1-2-1. But a plain 1-2 keeps the name of its argument.
    """
    view, clues = ladder.view, reason.clues
    if len(clues) == 1 and not reason.uses_total:
        return shape_of_one(view, clues[0], view.remaining(clues[0], facts)[1])
    shape = recognise(view, clues, reason.uses_total, partial(_left_of, ladder, facts, GIVEN))
    if shape.name not in _GENERAL:
        return shape
    remaining = partial(_left_of, ladder, facts, OBVIOUS)
    if not all(0 < need < len(cells) for cells, need in map(remaining, clues)):
        return shape
    seen = recognise(view, clues, False, remaining)
    return shape if seen.name == shape.name or (shape.name, seen.name) == ("1-2", "1-1") else seen


def _left_of(ladder: Ladder, facts: Facts, rung: int, clue: Cell) -> tuple[list[Cell], int]:
    """What remains of any clue after the `facts`, the given cells, and the mines up to a rung.

    The `facts` have the given cells only near the proof's clues.
    """
    cells = ladder.view.touching(clue)
    known = ladder.facts(cells, GIVEN) | {cell: facts[cell] for cell in cells if cell in facts}
    if rung > GIVEN:
        known |= {cell: True for cell, mine in ladder.facts(cells, rung).items() if mine}
    return ladder.view.remaining(clue, known)


def _unbundled(view: View, plan: dict[Reason, Facts], given: Facts) -> _Draft:
    """Gives a step of its own to each clue that the earlier steps happen to settle."""
    facts = dict(given)
    draft: _Draft = []
    for reason, wanted in plan.items():
        bundled = reason.clues if reason.is_compound else ()
        while single := next(filter(None, (view.settled(c, facts) for c in bundled)), None):
            draft.append((single, {c: mine for c, mine in single.cells.items() if c not in facts}))
            facts |= single.cells
        draft.append((reason, {cell: mine for cell, mine in wanted.items() if cell not in facts}))
        facts |= wanted
    return draft


def _trimmed(view: View, draft: _Draft, given: Facts, goal: Cell) -> _Draft:
    """What one step proves can make a clue of another spare, and so the steps behind that clue."""
    facts = given | {cell: mine for _, news in draft for cell, mine in news.items()}
    wanted = {goal}
    kept = []
    for reason, news in reversed(draft):
        for cell in news:
            del facts[cell]
        if needed := {cell: mine for cell, mine in news.items() if cell in wanted}:
            tight = tightened(view, reason, facts, needed)
            wanted.update(tight.premises)
            kept.append((tight, needed))
    return kept[::-1]


def deciding_clues(steps: Sequence[Step]) -> Cells:
    """The clues to look at: those of the steps that take more than one, or else of the last."""
    hard = [step for step in steps if step.is_hard] or steps[-1:]
    return tuple(sorted({clue for step in hard for clue in step.clues}))


def extent_of(position: Position, step: Step) -> tuple[range, range]:
    """The rows and the columns that the pictures of a step need."""
    if position.topology.steps is None:  # A graph's columns say nothing of where cells are drawn.
        return range(1), range(position.width)
    cells = [
        *step.clues,
        *step.safe,
        *step.mines,
        *step.pattern_clues,
        *(c for frame in step.pictures() for group in frame.groups for c in group.cells),
    ]
    rows, columns = (
        range(max(min(places) - 1, 0), min(max(places) + 2, size))
        for places, size in zip(zip(*cells, strict=True), position.clues.shape, strict=True)
    )
    return rows, columns
