"""What a built-in player would open, and why."""

from dataclasses import dataclass

from sapper._checks import Cell
from sapper._clash import impossible
from sapper._core.knowledge import METHODS
from sapper._core.logic import COMPLETE
from sapper._engine import PLAYER_BUDGET
from sapper._players import DEFAULT_PLAYER, player_name
from sapper.analysis import awaits_first_click
from sapper.deduction import borrow_for
from sapper.errors import IllegalMove
from sapper.position import Position
from sapper.solving import first_click
from sapper.spec import Spec

_PROOFS = {
    "single": "single clues prove it safe",
    "subset": "two overlapping clues prove it safe",
    "gauss": "the clues, solved as equations, prove it safe",
    "tank": "it is safe in every layout that fits",
    "count": "it is safe in every layout that fits",
}


@dataclass(frozen=True)
class Candidate:
    """A cell that a player weighed. `win_probability` is exact, or None."""

    cell: Cell
    mine_probability: float
    win_probability: float | None = None


@dataclass(frozen=True)
class Advice:
    """A player's move.

    `method` is what proved the cell safe, or "start", "guess" or "estimate". Only with "estimate"
    is `mine_probability` not exact. `win_probability` is exact where the game was searched to its
    end, and None elsewhere. `runners_up` are the next best cells, the best first. `dead` cells
    can show only one number, and `fifty_fifties` are groups of cells that no clue can tell apart.
    """

    cell: Cell
    mine_probability: float
    reason: str
    method: str
    win_probability: float | None = None
    runners_up: tuple[Candidate, ...] = ()
    dead: tuple[Cell, ...] = ()
    fifty_fifties: tuple[tuple[Cell, ...], ...] = ()


def best_move(
    position: Position,
    player: str = DEFAULT_PLAYER,
    *,
    trust_flags: bool = False,
    generator: str | None = None,
) -> Advice:
    """The cell that `player` opens next. `generator` matters only while nothing is open.

    Raises `ImpossiblePosition` if no layout fits, and `IllegalMove` if only mines are left.
    """
    player = player_name(player)
    with borrow_for(position) as engine:
        if generator is not None and awaits_first_click(position, generator):
            spec = Spec(position.width, position.height, position.mines or 0)
            cell = first_click(spec, generator, player)
            return Advice(cell, 0.0, f"Open {cell}: the first click is always safe.", "start")
        # A player stops at its first safe cell, so it could overlook a clash elsewhere.
        logic = engine.logic(COMPLETE, PLAYER_BUDGET)
        engine.load(position, trust_flags)
        logic.exhaust()
        if logic.impossible:
            raise impossible(engine, logic, position, trust_flags)
        if not engine.known.undecided and not engine.known.proven.size:
            raise IllegalMove("no move is left: every covered cell is a mine")
        seated = engine.player(player)
        engine.load(position, trust_flags)
        cell = engine.locate(seated.move())
        method, risk = METHODS[seated.method], seated.risk
    if method == "guess":
        why = f"no cell is safe, and none is safer than its {risk:.1%} chance of a mine"
    elif method == "estimate":
        why = f"nothing is proven safe, and its clues put the risk at an estimated {risk:.1%}"
    else:
        why = _PROOFS[method]
    return Advice(cell, risk, f"Open {cell}: {why}.", method)
