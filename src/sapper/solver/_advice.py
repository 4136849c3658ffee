"""What a built-in player would open, and why."""

from dataclasses import dataclass

from sapper._base import Cell, percent
from sapper._bridge import (
    PLAYER_BUDGET,
    Candidate,
    Engine,
    describe_guess,
    impossible,
    runners_up,
    small_endgame_chance,
)
from sapper._core import COMPLETE, Choice, LookaheadPlayer, SearchedGuess
from sapper.errors import IllegalMove
from sapper.position import Position
from sapper.solver._analysis import awaits_first_click
from sapper.solver._deduction import borrow_for
from sapper.solver._players import DEFAULT_PLAYER, player_name
from sapper.solver._whole_games import first_click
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
    is `mine_probability` not exact. `win_probability` is that of this move and then perfect play,
    or None outside an endgame. `runners_up` are the next best cells, the best first. `dead` cells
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
        _require_a_move(engine, position, trust_flags)
        return _advise(engine, player, position, trust_flags)


def _require_a_move(engine: Engine, position: Position, trust_flags: bool) -> None:
    """A player stops at its first safe cell, so it could overlook a clash elsewhere."""
    logic = engine.logic(COMPLETE, PLAYER_BUDGET)
    engine.load(position, trust_flags)
    logic.exhaust()
    if logic.impossible:
        raise impossible(engine, logic, position, trust_flags)
    if not engine.known.undecided and not engine.known.proven.size:
        raise IllegalMove("no move is left: every covered cell is a mine")


def _advise(engine: Engine, name: str, position: Position, trust_flags: bool) -> Advice:
    """The engine holds the position, with all that can be proven of it."""
    player = engine.player(name)
    overview = player.overview() if isinstance(player, LookaheadPlayer) else None
    engine.load(position, trust_flags)  # A move rests on the player's own proofs.
    choice = player.move()
    if overview is None or not isinstance(player, LookaheadPlayer):
        reason = f"Open {choice.cell}: {_plain_reason(choice, position)}."
        return Advice(choice.cell, choice.risk, reason, choice.method)
    grounds = choice.grounds
    chance: float | None
    if isinstance(grounds, SearchedGuess):
        chance = grounds.wins / grounds.layouts
    else:
        engine.load(position, trust_flags)
        chance = small_endgame_chance(player, engine.grid.cell(*choice.cell))
    if grounds is None:
        why = _plain_reason(choice, position)
    else:
        why = describe_guess(grounds, choice.risk, overview.least_risk)
    return Advice(
        choice.cell,
        choice.risk,
        f"Open {choice.cell}: {why}.",
        choice.method,
        chance,
        runners_up(grounds),
        overview.dead,
        overview.fifty_fifties,
    )


def _plain_reason(choice: Choice, position: Position) -> str:
    if choice.method in _PROOFS:
        return _PROOFS[choice.method]
    risk = percent(choice.risk)
    if choice.method == "guess":
        return f"no cell is safe, and none is safer: its chance of a mine is {risk}"
    why = f"nothing is proven safe, and its estimated risk is {risk}"
    if position.mines is None:
        why += ", which assumes expert's density for want of a total of mines"
    return why
