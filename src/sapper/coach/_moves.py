"""Judges each move of a game by what the player could know at the time."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from sapper._base import Cell, Cells, Probabilities, neighbours, percent, watcher
from sapper._bridge import Playfield
from sapper.action import Action
from sapper.boards import onlooker_at
from sapper.coach.proofs import Hint, hint
from sapper.errors import BudgetExceeded, IllegalMove
from sapper.position import Position
from sapper.solver import (
    Advice,
    RankedMove,
    WinChance,
    analyze,
    best_move,
    fifty_fifty,
    rank_moves,
    risks_in,
)

Verdict = Literal[
    "start", "safe", "forced-guess", "unavoidable-guess", "needless-guess", "mine", "unknown"
]


@dataclass(frozen=True)
class ReviewedMove:
    """Move number `index`, from 0, which opened `cell`.

    The `verdict` is "start", "safe" (proven), "forced-guess" (no cell was safe),
    "unavoidable-guess" (some were, but this was in a 50/50 that no clue can ever settle),
    "needless-guess", "mine" (proven), or "unknown" where the position is too hard to count.
    `mine_probability` is the exact risk, and None for "start" and "unknown". `safe_cell` is the
    easiest safe cell that a needless guess or a proven mine passed over, `best` is the player's
    advice where no cell was safe, and `fifty_fifty` has the cells of a guess's 50/50.

    `action` is the click, at `time`. A chord is one move, which `opened` several cells: its risk
    is that of hitting any mine, and its `cell` is the mine that it hit, or else the riskiest.

    A review with some `effort` gives a guess its `win_chance`, that of the best move,
    and the `cost`: the gap between the two, or None unless that is beyond the noise. A chord has
    them if all its risk lies in one cell.
    """

    index: int
    cell: Cell
    verdict: Verdict
    text: str
    mine_probability: float | None = None
    safe_cell: Cell | None = None
    best: Advice | None = None
    exploded: bool = False
    action: Action | None = None
    time: float | None = None
    opened: Cells = ()
    fifty_fifty: Cells = ()
    win_chance: WinChance | None = None
    best_win_chance: WinChance | None = None
    cost: float | None = None


class Judge:
    """Follows a game. What is proven stays proven, so a safe move costs little on any board."""

    def __init__(self, playfield: Playfield, player: str, effort: float = 0) -> None:
        self._playfield, self._player, self._effort = playfield, player, effort
        self._total = playfield.field.mines
        position = playfield.position(self._total)
        self._onlooker = onlooker_at(position, watcher())
        self._safe: set[Cell] = set()  # Proven by counts that were past the onlooker's budget.
        self._started = not position.covered.all()

    def play(self, index: int, action: Action) -> ReviewedMove | None:
        """Makes a move, and judges it if it opens anything."""
        playfield = self._playfield
        opened = playfield.targets(action)
        if opened and (outcome := playfield.field.outcome()):
            raise IllegalMove(f"the game is over: it was {'won' if outcome > 0 else 'lost'}")
        if not opened or action.kind == "flag":
            playfield.apply(action, opened)
            return None
        text = f"{_subject(action)} was proven safe."
        move = ReviewedMove(
            index, opened[0], "safe", text, 0.0, action=action, time=action.time, opened=(*opened,)
        )
        if not self._started:
            text = f"{action.cell} was the first click."
            move = replace(move, verdict="start", text=text, mine_probability=None)
        elif not all(cell in self._safe or self._onlooker.proves_safe(*cell) for cell in opened):
            position = playfield.position(self._total)
            move = self._judged(move, action, position)
            if self._effort and move.mine_probability:
                with suppress(BudgetExceeded):
                    move = _with_cost(move, position, self._effort)
        self._started = True
        playfield.apply(action, opened)
        for cell in opened:
            self._onlooker.see(playfield.field, *cell)
        return _fatal(move, action, playfield.exploded) if playfield.exploded else move

    def _judged(self, move: ReviewedMove, action: Action, position: Position) -> ReviewedMove:
        """Looks at the whole position, since a risk depends on all of it."""
        try:
            analysis = analyze(position)
            safe, mines, chances = analysis.safe, analysis.mines, analysis.mine_probability
        except BudgetExceeded as error:
            safe, mines, chances = error.safe, error.mines, None
        self._safe.update(safe)
        if self._safe.issuperset(move.opened):
            return move
        move = replace(move, mine_probability=None if set(move.opened).isdisjoint(mines) else 1.0)
        if chances is not None:
            with suppress(BudgetExceeded):
                move = _weighed(move, action, position, chances)

        subject, risk = _subject(action), move.mine_probability
        if risk is None:
            text = f"The position was too hard to count, so {subject.lower()} cannot be judged."
            return replace(move, verdict="unknown", text=text)
        verdict: Verdict = "mine" if risk == 1 else "forced-guess"
        if safe and risk < 1:
            verdict = "unavoidable-guess" if move.fifty_fifty else "needless-guess"
        text = f"{subject} was {_what_it_was(verdict, action, risk)}."
        if move.fifty_fifty:
            text += " It was a 50/50 that no clue could ever settle."
        if verdict == "unavoidable-guess":
            return replace(move, verdict=verdict, text=text)
        if safe:
            found = easiest_move(position)
            easiest = (found and found.cell) or safe[0]
            text += f" {easiest} was safe."
            return replace(move, verdict=verdict, text=text, safe_cell=easiest)
        best = best_move(position, self._player)
        return replace(move, verdict=verdict, text=f"{text} {_advice(move, best)}", best=best)


def easiest_move(position: Position) -> Hint | None:
    """None if the position is too hard to count."""
    try:
        return hint(position, skip_flagged=True)
    except BudgetExceeded:
        return None


def _weighed(
    move: ReviewedMove, action: Action, position: Position, chances: Probabilities
) -> ReviewedMove:
    """The move with its risk, its riskiest cell, and the 50/50 that holds all it risked."""
    risked = [cell for cell in move.opened if chances[cell] > 0]
    riskiest = max(risked, key=lambda cell: chances[cell])
    risk = float(chances[riskiest])
    if len(risked) > 1 and risk < 1:
        risk = _risk_of_chord(action.cell, position)
    undecidable = fifty_fifty(position, riskiest) if abs(risk - 0.5) < 1e-9 else ()
    return replace(move, cell=riskiest, mine_probability=risk, fifty_fifty=undecidable)


def _with_cost(move: ReviewedMove, position: Position, effort: float) -> ReviewedMove:
    """Plays the guess out beside the move that the review names, on the same layouts."""
    if len(move.opened) > 1:
        # A chord is worth what its riskiest cell is, if the others are safe whenever that one is.
        riskiest = risks_in(position, False)[move.cell]
        if not math.isclose(riskiest, move.mine_probability or 0):
            return move
    better = move.safe_cell or (move.best.cell if move.best else move.cell)
    ranking = rank_moves(position, [better, move.cell], effort=effort)
    best, played = ranking[0], next(each for each in ranking if each.cell == move.cell)
    move = replace(move, win_chance=played.win_chance, best_win_chance=best.win_chance)
    if not played.worse:
        if move.best and better != move.cell:
            advised = next(each for each in ranking if each.cell == better)
            return replace(move, text=f"{move.text} {_no_worse_than(advised)}")
        return move
    if move.verdict == "mine":  # Its cost needs no words.
        return replace(move, cost=played.cost)
    about = "" if played.win_chance.exact and best.win_chance.exact else "about "
    before, after = percent(best.win_chance.estimate), percent(played.win_chance.estimate)
    cut = "by under 0.1 points" if before == after else f"from {about}{before} to {after}"
    text = f"{move.text} The move cut the chance of winning {cut}."
    return replace(move, cost=played.cost, text=text)


def _no_worse_than(advised: RankedMove) -> str:
    if advised.worse:
        return "The move played wins more often than that."
    return f"The two are {'equally good' if advised.win_chance.exact else 'too close to call'}."


def _risk_of_chord(cell: Cell, position: Position) -> float:
    """A chord is safe just if every flag beside it is right: each, given those before."""
    near = neighbours(cell, position.width, position.height)
    flags = tuple(flag for flag in position.flags if flag in near)
    all_right = 1.0
    for count, flag in enumerate(flags):
        supposed = Position._adopt(position.clues, position.mines, flags[:count])
        chances = analyze(supposed, trust_flags=True).mine_probability
        assert chances is not None  # A game's position has its total.
        if not (all_right := all_right * float(chances[flag])):
            return 1.0
    return min(1 - all_right, math.nextafter(1, 0))


def _subject(action: Action) -> str:
    return f"The chord on {action.cell}" if action.kind == "chord" else str(action.cell)


def _what_it_was(verdict: Verdict, action: Action, risk: float) -> str:
    if verdict == "mine":
        return "certain to hit a mine" if action.kind == "chord" else "a proven mine"
    article = "an" if verdict == "unavoidable-guess" else "a"
    return f"{article} {verdict.replace('-', ' ')}, at a risk of {percent(risk)}"


def _advice(move: ReviewedMove, best: Advice) -> str:
    if move.opened == (best.cell,):
        is_chord = move.action and move.action.kind == "chord"
        return f"Sapper would have opened {best.cell if is_chord else 'it'} too."
    text, risk = f"Sapper would have opened {best.cell}", percent(best.mine_probability)
    if best.mine_probability <= (move.mine_probability or 0) + 1e-9:
        return f"{text}, at a risk of {risk}."
    why = best.reason.partition(": ")[2]
    return f"{text}: {why}" if risk in why else f"{text}, at a higher risk of {risk}: {why}"


def _fatal(move: ReviewedMove, action: Action, mine: Cell) -> ReviewedMove:
    outcome = "" if move.verdict == "mine" else f" {mine} was a mine."
    if action.kind == "chord":
        outcome = f" The chord hit the mine at {mine}."
    return replace(move, cell=mine, exploded=True, text=move.text + outcome)
