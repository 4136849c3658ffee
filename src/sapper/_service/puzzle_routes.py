"""The routes of pencil puzzles. A puzzle in play is its position, and the moves that mark it."""

import secrets
from collections.abc import Sequence

from sapper import boards, coach, solver
from sapper._base import Cell, Cells, cells_of, mask_of
from sapper._service import limits
from sapper._service.marked_puzzle import MarkedPuzzle
from sapper._service.refusals import Json
from sapper._service.results import as_json
from sapper._service.subjects import parse_position
from sapper.errors import FormatError, IllegalMove, InvalidSpec
from sapper.position import Position
from sapper.solver import Analysis
from sapper.spec import Spec
from sapper.topology import GRAPH

# A drawn seed is short, so that it can be told and typed.
_SEEDS = 1_000_000


def puzzle(
    spec: str | None = None,
    rating: tuple[int, int] | None = None,
    seed: int | None = None,
    position: str | None = None,
) -> Json:
    """Makes a puzzle of a `spec`, or takes a `position` as one."""
    if position is not None and spec is None:
        shown, seed = parse_position(position)._but(flags=()), None
        grade = boards.grade(shown)
        if grade.differ:
            raise InvalidSpec(f"it has several solutions, which differ at {grade.differ[0]}")
    elif spec is not None and position is None:
        size = Spec.parse(spec)
        limits.check_topology(size.topology)
        seed = secrets.randbelow(_SEEDS) if seed is None else seed
        made = boards.puzzle(size, rating=rating, seed=seed)
        shown, grade = made.position, made.grade
    else:
        raise FormatError("give either a spec or a position")
    return {
        "position": str(shown),
        "label": grade.solutions[0].spec.label if spec else _size_of(shown),
        "rating": grade.rating,
        "seed": seed,
    }


def _size_of(position: Position) -> str:
    """A puzzle from elsewhere may be meant to keep its total of mines secret."""
    if position.topology.name == GRAPH:
        return f"{position.topology.size:,} cells"
    return f"{position.width}x{position.height}"


def play(position: str, moves: Sequence[str] = ()) -> Json:
    marked = MarkedPuzzle(parse_position(position), moves)
    return {
        "moves": list(map(str, marked.moves)),
        "safe": cells_of(marked.safe),
        "mines": cells_of(marked.mines),
        "broken": marked.broken_clues(),
        "solved": marked.is_solved(),
    }


def check(position: str, moves: Sequence[str] = ()) -> Json:
    marked = MarkedPuzzle(parse_position(position), moves)
    return {"wrong": marked.wrong_marks(solver.analyze(marked.puzzle))}


def hint(position: str, moves: Sequence[str] = (), near: Cell | None = None) -> Json:
    """The proof that a mark is wrong or, if none is, the easiest way on."""
    marked = MarkedPuzzle(parse_position(position), moves)
    near = near and marked.puzzle.topology.checked(near, "near")
    found = solver.analyze(marked.puzzle)
    wrong = marked.wrong_marks(found)
    known = marked.as_position(without=wrong)
    goals = wrong or _next_cells(known, found)
    steps = coach.easiest_proof(known, goals, near)
    return {
        "wrong": wrong,
        "clues": coach.deciding_clues(steps),
        "steps": [as_json(step) for step in steps],
    }


def _next_cells(known: Position, found: Analysis) -> Cells:
    """Those of the rating's next round, so that no hint is harder than the puzzle is rated."""
    if len(found.safe) + len(found.mines) < found.position.covered.sum():
        raise InvalidSpec("this is no puzzle: it has several solutions")
    unmarked = cells_of(known.covered & ~mask_of(known.clues, known.flags))
    if not unmarked:
        raise IllegalMove("every cell is marked")
    return boards.simplest_cells(known, mask_of(known.clues, found.mines)) or unmarked
