"""What a built-in player would open, and why."""

from dataclasses import dataclass, replace

from sapper._base import Cell, percent
from sapper._bridge import (
    PLAYER_BUDGET,
    Candidate,
    Engine,
    dead_cells,
    describe_guess,
    fifty_fifties,
    impossible,
    least_risk,
    win_probability,
)
from sapper._core import BASES, COMPLETE, METHODS, Player, Strategist
from sapper.analysis import awaits_first_click
from sapper.deduction import borrow_for
from sapper.errors import IllegalMove
from sapper.players import DEFAULT_PLAYER, player_name
from sapper.position import Position
from sapper.solving import first_click
from sapper.spec import Spec

__all__ = ["Advice", "Candidate", "best_move"]

_PROOFS = {
    "single": "single clues prove it safe",
    "subset": "two overlapping clues prove it safe",
    "gauss": "the clues, solved as equations, prove it safe",
    "tank": "it is safe in every layout that fits",
    "count": "it is safe in every layout that fits",
}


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
        if not isinstance(seated, Strategist):
            engine.load(position, trust_flags)
            return _plain_advice(engine, seated)
        return _strategic_advice(engine, seated, position, trust_flags)


def _plain_advice(engine: Engine, player: Player) -> Advice:
    cell = engine.locate(player.move())
    method, risk = METHODS[player.method], player.risk
    if method == "guess":
        why = f"no cell is safe, and none is safer: its chance of a mine is {percent(risk)}"
    elif method == "estimate":
        why = f"nothing is proven safe, and its estimated risk is {percent(risk)}"
        if engine.known.total < 0:
            why += ", which assumes expert's density for want of a total of mines"
    else:
        why = _PROOFS[method]
    return Advice(cell, risk, f"Open {cell}: {why}.", method)


def _strategic_advice(
    engine: Engine, player: Strategist, position: Position, trust_flags: bool
) -> Advice:
    """Goes on from what the check for clashes has proven."""
    counted = player.settle()
    if counted:
        lowest = least_risk(engine, player)
        pairs = fifty_fifties(engine, player)
        dead = dead_cells(engine, player)
    engine.load(position, trust_flags)
    player.reporting = True
    advice = _plain_advice(engine, player)
    player.reporting = False
    if not counted:
        return advice
    if advice.method == "guess":
        guess = describe_guess(engine, player, advice.cell, lowest)
        advice = replace(
            advice,
            reason=f"Open {advice.cell}: {guess.why}.",
            win_probability=guess.win_probability,
            runners_up=guess.runners_up,
        )
    # A safe or a forced move gives nothing away, so the position's value is the move's too.
    if advice.method != "guess" or BASES[player.basis] in ("fifty-fifty", "enclosed"):
        engine.load(position, trust_flags)
        advice = replace(advice, win_probability=win_probability(engine, player))
    return replace(advice, dead=dead, fifty_fifties=pairs)
