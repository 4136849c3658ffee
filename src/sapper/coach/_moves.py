"""Puts the verdict on each move of a game into words, with advice and what a guess cost."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from sapper._base import Cell, Cells, percent, watcher
from sapper._bridge import Playfield
from sapper.action import Action
from sapper.board import Board
from sapper.coach._at_hand import PatternFinder
from sapper.coach.proofs import Hint, Step, hint_within
from sapper.errors import BudgetExceeded, IllegalMove
from sapper.position import Position
from sapper.replay import mode_named
from sapper.solver import (
    Advice,
    Judge,
    Judgement,
    RankedMove,
    Verdict,
    WinChance,
    best_move,
    rank_moves,
    risks_in,
)

# Naming a pattern takes a look at the whole position, which on a huge board would take too long.
_MOST_CELLS_FOR_PATTERNS = 10_000
_WITH_A_SAFE_CELL = ("safe", "needless-guess", "mine")
_GUESSES: dict[Verdict, str] = {
    "forced-guess": "a forced guess",
    "unavoidable-guess": "an unavoidable guess",
    "needless-guess": "a needless guess",
}


@dataclass(frozen=True)
class ReviewedMove:
    """Move number `index`, from 0, which opened `cell`.

    The `verdict` is "start", "safe" (proven), "forced-guess" (no cell was safe),
    "unavoidable-guess" (some were, but this was in a 50/50 that no clue can ever settle),
    "needless-guess", "mine" (proven), or "unknown" where the position is too hard to count.
    `mine_probability` is the exact risk, and None for "start" and "unknown". `safe_cell` is the
    nearest safe cell that a needless guess or a proven mine passed over, and `steps` prove it.
    `best` is the player's advice where no cell was safe, and `fifty_fifty` has the cells of a
    guess's 50/50. In a replay, `pattern` is that of the easiest safe move at hand.

    In a mode that moves the mines, a guess that could not lose is `forgiven` and has a risk of 0,
    and one that had to lose has a risk of 1.

    `action` is the click, at `time`. A chord is one move, which `opened` several cells: its risk
    is that of hitting any mine, and its `cell` is the mine that it hit, or else the riskiest.
    If it hit one, `wrong_flags` are the flags around it that had no mine. Those of them that no
    clue showed to be wrong are `guessed_flags`.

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
    forgiven: bool = False
    pattern: str | None = None
    steps: tuple[Step, ...] = ()
    wrong_flags: Cells = ()
    guessed_flags: Cells = ()


class Reviewer:
    """Follows a replay's playfield. In a mode that moves the mines, the board is their last."""

    def __init__(
        self,
        playfield: Playfield,
        board: Board,
        mode: str,
        player: str,
        effort: float,
        names_patterns: bool = False,
        text_only: bool = False,
    ) -> None:
        self._playfield, self._mines, self._player = playfield, board.mines, player
        rule = self._rule = mode_named(mode).rule
        # Chances of winning are those of mines that stay where they are.
        self._effort = 0 if rule.forgiven or rule.fatal else effort
        self._text_only = text_only
        self._board, self._patterns = board, PatternFinder()
        self._names_patterns = names_patterns and board.mines.size <= _MOST_CELLS_FOR_PATTERNS
        self._judge = Judge(playfield, watcher())
        self._started = playfield.field.safe_left < board.spec.cells - board.spec.mines

    def play(self, index: int, action: Action) -> ReviewedMove | None:
        """Makes a move, and reviews it if it opens anything."""
        playfield = self._playfield
        opened = playfield.targets(action)
        if opened and (outcome := playfield.field.outcome()):
            raise IllegalMove(f"the game is over: it was {'won' if outcome > 0 else 'lost'}")
        if not opened or action.kind == "flag":
            playfield.apply(action, opened)
            return None
        text = f"{_subject(action)} was proven safe."
        found = self._judge.judge(opened) if self._started else None
        move = ReviewedMove(
            index,
            opened[0],
            "safe",
            text,
            0.0,
            action=action,
            time=action.time,
            opened=(*opened,),
            pattern=self._pattern(action, opened, found),
        )
        if found is None:
            text = f"{action.cell} was the first click."
            move = replace(move, verdict="start", text=text, mine_probability=None)
        elif found.verdict != "safe":
            move = self._unproven(move, action, found)
        self._started = True
        if found and action.kind == "chord" and any(self._mines[cell] for cell in opened):
            wrong = self._wrong_flags_around(action.cell)
            guessed = tuple(flag for flag in wrong if flag not in found.safe)
            move = replace(move, wrong_flags=wrong, guessed_flags=guessed if found.risk else ())
        playfield.apply(action, opened)
        return _fatal(move, action, playfield.exploded) if playfield.exploded else move

    def _pattern(self, action: Action, opened: list[Cell], found: Judgement | None) -> str | None:
        if not (self._names_patterns and found and found.verdict in _WITH_A_SAFE_CELL):
            return None
        if self._patterns.is_plainly_safe(opened):
            return "all-safe"
        position = self._playfield.position(self._board.spec.mines)
        return self._patterns.at_hand(position, opened[0] if len(opened) == 1 else action.cell)

    def _wrong_flags_around(self, clue: Cell) -> Cells:
        flags = self._playfield.flags.cells
        around = self._board.topology.neighbours(clue)
        return tuple(cell for cell in around if cell in flags and not self._mines[cell])

    def _unproven(self, move: ReviewedMove, action: Action, found: Judgement) -> ReviewedMove:
        move = replace(
            move,
            cell=found.cell,
            verdict=found.verdict,
            mine_probability=found.risk,
            fifty_fifty=found.fifty_fifty,
        )
        subject = _subject(action)
        if found.risk is None:
            text = f"The position was too hard to count, so {subject.lower()} cannot be judged."
            return replace(move, text=text)
        # A program may give up on moving the mines, so the rule is believed only where it held.
        exploded = any(self._mines[cell] for cell in move.opened)
        if found.verdict == "mine":
            what = "certain to hit a mine" if action.kind == "chord" else "a proven mine"
        elif found.verdict in self._rule.forgiven and not exploded:
            move = replace(move, mine_probability=0.0, forgiven=True)
            what = f"{_GUESSES[found.verdict]}, which could not lose in this mode"
        elif found.verdict in self._rule.fatal and exploded:
            move = replace(move, mine_probability=1.0)
            what = f"{_GUESSES[found.verdict]}, which always loses in this mode"
        else:
            what = f"{_GUESSES[found.verdict]}, at a risk of {percent(found.risk)}"
        text = f"{subject} was {what}."
        if found.fifty_fifty:
            which = "was a 50/50" if math.isclose(found.risk, 0.5) else "risked only 50/50s"
            text += f" It {which} that no clue could ever settle."
        position = self._judge.position
        move = self._with_advice(replace(move, text=text), found.safe, position)
        if self._effort and (_may_tell_cost(move) or not self._text_only):
            with suppress(BudgetExceeded):
                return _with_cost(move, position, self._effort)
        return move

    def _with_advice(self, move: ReviewedMove, safe: Cells, position: Position) -> ReviewedMove:
        """Names the move to make in its place, unless any other would have done no better."""
        if move.verdict == "unavoidable-guess" or (move.forgiven and not safe):
            return move
        if safe:
            found = nearest_move(position, move.action.cell if move.action else move.cell)
            cell, steps = (found.cell, found.steps) if found and found.cell else (safe[0], ())
            return replace(move, text=f"{move.text} {cell} was safe.", safe_cell=cell, steps=steps)
        best = best_move(position, self._player)
        return replace(move, text=f"{move.text} {_advice(move, best)}", best=best)


def nearest_move(position: Position, click: Cell) -> Hint | None:
    """The safe cell nearest to a click. None if the position is too hard to count."""
    try:
        return hint_within(position, skip_flagged=True, near=click, reach=0)
    except BudgetExceeded:
        return None


def _named_instead(move: ReviewedMove) -> Cell:
    return move.safe_cell or (move.best.cell if move.best else move.cell)


def _may_tell_cost(move: ReviewedMove) -> bool:
    """Whether playing a move out can add anything to its text."""
    return _named_instead(move) != move.cell and (move.verdict != "mine" or move.best is not None)


def _with_cost(move: ReviewedMove, position: Position, effort: float) -> ReviewedMove:
    """Plays the guess out beside the move that the review names, on the same layouts."""
    if len(move.opened) > 1:
        # A chord is worth what its riskiest cell is, if the others are safe whenever that one is.
        riskiest = risks_in(position, False)[move.cell]
        if not math.isclose(riskiest, move.mine_probability or 0):
            return move
    better = _named_instead(move)
    ranking = rank_moves(position, [better, move.cell], effort=effort)
    best, played = ranking[0], next(each for each in ranking if each.cell == move.cell)
    move = replace(move, win_chance=played.win_chance, best_win_chance=best.win_chance)
    if not played.worse:
        if move.best and better != move.cell:
            advised = next(each for each in ranking if each.cell == better)
            return replace(move, text=f"{move.text} {_no_worse_than(advised)}")
        return move
    if move.verdict == "mine":  # It threw away the whole chance, which needs no words.
        return replace(move, cost=best.win_chance.estimate)
    about = "" if played.win_chance.exact and best.win_chance.exact else "about "
    before, after = percent(best.win_chance.estimate), percent(played.win_chance.estimate)
    cut = "by under 0.1 points" if before == after else f"from {about}{before} to {after}"
    text = f"{move.text} The move cut the chance of winning {cut}."
    return replace(move, cost=played.cost, text=text)


def _no_worse_than(advised: RankedMove) -> str:
    if advised.worse:
        return "The move played wins more often than that."
    return f"The two are {'equally good' if advised.win_chance.exact else 'too close to call'}."


def _subject(action: Action) -> str:
    return f"The chord on {action.cell}" if action.kind == "chord" else str(action.cell)


def _advice(move: ReviewedMove, best: Advice) -> str:
    if move.opened == (best.cell,):
        is_chord = move.action and move.action.kind == "chord"
        return f"Sapper would have opened {best.cell if is_chord else 'it'} too."
    text, risk = f"Sapper would have opened {best.cell}", percent(best.mine_probability)
    if best.mine_probability <= (move.mine_probability or 0) + 1e-9:
        return f"{text}, at a risk of {risk}."
    return f"{text}: {best.why}."


def _fatal(move: ReviewedMove, action: Action, mine: Cell) -> ReviewedMove:
    outcome = "" if move.verdict == "mine" else f" {mine} was a mine."
    if action.kind == "chord":
        outcome = f" The chord hit the mine at {mine}, because the {_were(move.wrong_flags)} wrong."
    if move.guessed_flags:
        outcome = f" The {_were(move.guessed_flags)} not proven right or wrong.{outcome}"
    return replace(move, cell=mine, exploded=True, text=move.text + outcome)


def _were(flags: Cells) -> str:
    cells = " and ".join(map(str, flags))
    return f"flag on {cells} was" if len(flags) == 1 else f"flags on {cells} were"
