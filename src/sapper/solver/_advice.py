"""What a built-in player would open, and why."""

from dataclasses import dataclass, replace

import numpy as np

from sapper import _bridge
from sapper._base import Cell, cells_of, percent
from sapper._bridge import (
    PLAYER_BUDGET,
    Candidate,
    Engine,
    Padding,
    describe_guess,
    runners_up,
    small_endgame_chance,
)
from sapper._core import COMPLETE, Choice, LookaheadPlayer, SearchedGuess
from sapper.errors import BudgetExceeded, IllegalMove
from sapper.position import Position
from sapper.solver._analysis import analyze, awaits_first_click, checked_density, has_own_total
from sapper.solver._deduction import borrow_for, proven_cells, require_position
from sapper.solver._players import DEFAULT_PLAYER, player_name
from sapper.spec import Spec

__all__ = ["Advice", "Candidate", "best_move"]

_USUAL_DENSITY = 0.2  # About expert's.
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
    If the cell is `flagged`, its flag must come off first. `why` is the `reason` without the move.
    """

    cell: Cell
    mine_probability: float
    reason: str
    method: str
    win_probability: float | None = None
    runners_up: tuple[Candidate, ...] = ()
    dead: tuple[Cell, ...] = ()
    fifty_fifties: tuple[tuple[Cell, ...], ...] = ()
    flagged: bool = False
    why: str = ""


def best_move(
    position: Position,
    player: str = DEFAULT_PLAYER,
    *,
    trust_flags: bool = False,
    generator: str | None = None,
    density: float | None = None,
) -> Advice:
    """The cell that `player` opens next. `generator` matters only while nothing is open.

    A cell with no flag is preferred to a flagged one that is no better. Looking ahead needs the
    whole board, so in part of one, or by a `density`, every player opens the safest cell shown.

    Raises `ImpossiblePosition` if no layout fits, and `IllegalMove` if only mines are left.
    """
    player = player_name(player)
    density = None if density is None else checked_density(density)
    require_position(position)
    if awaits_first_click(position, generator):
        assert generator is not None
        return _first_move(position, generator, player)
    if not position.is_exact or (density is not None and not has_own_total(position)):
        return _safest_move(position, trust_flags, density)
    with borrow_for(position) as engine:
        _require_a_move(engine, position, trust_flags)
        advice = _advise(engine, player, position, trust_flags)
    return _unflagged(advice, position, trust_flags) if advice.flagged else advice


def advice_to_open(position: Position, cell: Cell, risk: float, why: str, method: str) -> Advice:
    flagged = cell in position.flags
    lead = f"Take the flag off {cell} and open it" if flagged else f"Open {cell}"
    return Advice(cell, risk, f"{lead}: {why}.", method, flagged=flagged, why=why)


def _first_move(position: Position, generator: str, player: str) -> Advice:
    from sapper.solver._whole_games import first_click  # Late: it loads the dealing of boards.

    spec = Spec(position.width, position.height, position.mines or 0, position.topology)
    cell = first_click(spec, generator, player)
    if cell in position.flags:
        flags = set(position.flags)
        cell = next((c for c in position.topology.nearest_first(cell) if c not in flags), cell)
    return advice_to_open(position, cell, 0.0, "the first click is always safe", "start")


def _proven_move(position: Position, trust_flags: bool) -> Advice | None:
    """A safe cell with no flag, or else one with a flag, by the simplest method that has one."""
    moves = []
    for methods in ("single",), ("single", "subset"), COMPLETE:
        try:
            with borrow_for(position) as engine:
                safe, _ = proven_cells(engine, position, methods, trust_flags, PLAYER_BUDGET)
        except BudgetExceeded as error:
            safe = error.safe
        if safe:
            cell = min(set(safe).difference(position.flags), default=safe[0])
            moves.append(advice_to_open(position, cell, 0.0, _PROOFS[methods[-1]], methods[-1]))
    return min(moves, key=lambda move: move.flagged, default=None)


def _safest_move(position: Position, trust_flags: bool, density: float | None) -> Advice:
    if proven := _proven_move(position, trust_flags):
        return proven
    density = density or _USUAL_DENSITY
    risks = analyze(position, trust_flags=trust_flags, density=density).mine_probability
    assert risks is not None
    if not (risks < 1).any():
        where = " in the part shown" if position.is_part else ""
        raise IllegalMove(f"no move is left{where}: every covered cell is a mine")
    # Equal risks may differ in their last digits.
    safest = cells_of(risks <= np.nanmin(risks) * (1 + 1e-9))
    cell = min(set(safest).difference(position.flags), default=safest[0])
    risk = float(risks[cell])
    if not risk:  # It was past a player's budget.
        return advice_to_open(position, cell, risk, _PROOFS["count"], "count")
    safe = (
        "of safe cells there is none in the part shown"
        if position.is_part
        else "no cell is proven safe"
    )
    why = f"{safe}, and this one has the least risk, {percent(risk)}"
    if has_own_total(position):
        return advice_to_open(position, cell, risk, why, "guess")
    why += f" if {percent(density, short=True)} of all cells are mines"
    return advice_to_open(position, cell, risk, why, "estimate")


def _unflagged(advice: Advice, position: Position, trust_flags: bool) -> Advice:
    """A move that is as good and has no flag, if there is one."""
    other = None
    if advice.method in _PROOFS:
        other = _proven_move(position, trust_flags)
    elif equals := [cell for cell in _as_good(advice) if cell.cell not in position.flags]:
        risk = equals[0].mine_probability
        why = f"at a risk of {percent(risk)}, it is as good as the flagged {advice.cell}"
        other = advice_to_open(position, equals[0].cell, risk, why, advice.method)
    if other is None or other.flagged:
        return advice
    rivals = tuple(rival for rival in advice.runners_up if rival.cell != other.cell)
    return replace(
        other,
        win_probability=advice.win_probability,
        runners_up=rivals,
        dead=advice.dead,
        fifty_fifties=advice.fifty_fifties,
    )


def _as_good(guess: Advice) -> list[Candidate]:
    """Other guesses that are known to win as often: by an exact search, or in the same 50/50."""
    if guess.win_probability is not None and guess.runners_up:
        return [each for each in guess.runners_up if each.win_probability == guess.win_probability]
    paired = next((group for group in guess.fifty_fifties if guess.cell in group), ())
    return [Candidate(cell, guess.mine_probability) for cell in paired]


def _require_a_move(engine: Engine, position: Position, trust_flags: bool) -> None:
    """A player stops at its first safe cell, so it could overlook a clash elsewhere."""
    logic = engine.logic(COMPLETE, PLAYER_BUDGET)
    engine.load(position, trust_flags)
    logic.exhaust()
    if logic.impossible:
        raise _bridge.impossible(engine, logic, Padding(position), trust_flags)
    if not engine.known.undecided and not engine.known.proven.size:
        raise IllegalMove("no move is left: every covered cell is a mine")


def _advise(engine: Engine, name: str, position: Position, trust_flags: bool) -> Advice:
    """The engine holds the position, with all that can be proven of it."""
    player = engine.player(name)
    overview = player.overview() if isinstance(player, LookaheadPlayer) else None
    engine.load(position, trust_flags)  # A move rests on the player's own proofs.
    choice = player.move()
    if overview is None or not isinstance(player, LookaheadPlayer):
        why = _plain_reason(choice, position)
        return advice_to_open(position, choice.cell, choice.risk, why, choice.method)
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
    return replace(
        advice_to_open(position, choice.cell, choice.risk, why, choice.method),
        win_probability=chance,
        runners_up=runners_up(grounds),
        dead=overview.dead,
        fifty_fifties=overview.fifty_fifties,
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
