"""Judges the moves of a game by what the player could know at the time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from sapper._base import Cell, brief, cell_on_board, percent, watcher
from sapper._bridge import PLAYER_BUDGET, Engine
from sapper._core import COMPLETE, Onlooker
from sapper.action import Action
from sapper.advice import Advice, best_move
from sapper.analysis import analyze
from sapper.board import Board
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.explanations import hint
from sapper.game import Game, Status
from sapper.players import DEFAULT_PLAYER, player_name
from sapper.position import Position
from sapper.solving import Move
from sapper.spec import Spec

Verdict = Literal["start", "safe", "forced-guess", "needless-guess", "mine", "unknown"]


@dataclass(frozen=True)
class ReviewedMove:
    """Move number `index`, from 0, which opened `cell`.

    The `verdict` is "start", "safe" (proven), "forced-guess", "needless-guess", "mine" (proven),
    or "unknown" where the position is too hard to count. `mine_probability` is the exact risk, and
    None for "start" and "unknown". `safe_cell` is the easiest safe cell that a needless guess or a
    proven mine passed over, and `best` is the player's advice where a guess was forced.
    """

    index: int
    cell: Cell
    verdict: Verdict
    text: str
    mine_probability: float | None = None
    safe_cell: Cell | None = None
    best: Advice | None = None
    exploded: bool = False


def review(
    board: Board, moves: Iterable[Cell | Move], player: str = DEFAULT_PLAYER
) -> tuple[ReviewedMove, ...]:
    """Judges each of `moves`: the cells opened, in order. `player` supplies the best guesses.

    A move on a cell that is already open is left out. One after the end raises `IllegalMove`.
    """
    player = player_name(player)
    game = Game.from_board(board)
    if not isinstance(moves, Iterable):
        raise InvalidSpec(f"the moves must be a list of cells, not {brief(moves)}")
    return tuple(_judge_each(game, moves, player))


def _onlooker(spec: Spec) -> Onlooker:
    engine = Engine(spec.width, spec.height)  # The kept one stays free for judging guesses.
    engine.meter.begin(watcher())
    return Onlooker(engine.logic(COMPLETE, PLAYER_BUDGET), spec.mines)


def _judge_each(game: Game, moves: Iterable[Cell | Move], player: str) -> Iterator[ReviewedMove]:
    onlooker, started = _onlooker(game.spec), False
    safe: set[Cell] = set()  # Proven by counts that were past the onlooker's budget.
    for index, move in enumerate(moves):
        cell = move.cell if isinstance(move, Move) else move
        cell = cell_on_board(cell, game.spec.width, game.spec.height, "the move")
        action = Action("open", cell)
        if not game.targets(action):
            continue
        if not started:
            judgement = ReviewedMove(index, cell, "start", f"{cell} was the first click.")
        elif cell in safe or onlooker.proves_safe(*cell):
            judgement = _proven_safe(index, cell)
        else:
            game._require_playing()
            judgement = _judge(game.position, index, cell, safe, player)
        started = True
        if game.play(action) is Status.LOST:
            outcome = "" if judgement.verdict == "mine" else " It was a mine."
            judgement = replace(judgement, exploded=True, text=judgement.text + outcome)
        onlooker.see(game._playfield.field, *cell)
        yield judgement


def _proven_safe(index: int, cell: Cell) -> ReviewedMove:
    return ReviewedMove(index, cell, "safe", f"{cell} was proven safe.", 0.0)


def _judge(
    position: Position, index: int, cell: Cell, safe: set[Cell], player: str
) -> ReviewedMove:
    """Looks at the whole position, since a risk depends on all of it."""
    risk = None
    try:
        analysis = analyze(position)
        assert analysis.mine_probability is not None  # A game's position has its total.
        safe_now, risk = analysis.safe, float(analysis.mine_probability[cell])
    except BudgetExceeded as error:
        safe_now, risk = error.safe, 1.0 if cell in error.mines else None
    safe.update(safe_now)
    if cell in safe:
        return _proven_safe(index, cell)
    if risk is None:
        text = f"The position was too hard to count, so {cell} cannot be judged."
        return ReviewedMove(index, cell, "unknown", text)

    verdict: Verdict = "mine" if risk == 1 else "needless-guess" if safe_now else "forced-guess"
    what = f"a {verdict.replace('-', ' ')}, at a risk of {percent(risk)}"
    text = f"{cell} was {'a proven mine' if risk == 1 else what}."
    if safe_now:
        easiest = _easiest(position) or safe_now[0]
        return ReviewedMove(index, cell, verdict, f"{text} {easiest} was safe.", risk, easiest)
    best = best_move(position, player)
    if best.cell == cell:
        text += " Sapper would have opened it too."
    else:
        best_risk = percent(best.mine_probability)
        text += f" Sapper would have opened {best.cell}, at a risk of {best_risk}."
    return ReviewedMove(index, cell, verdict, text, risk, best=best)


def _easiest(position: Position) -> Cell | None:
    try:
        return hint(position).cell
    except BudgetExceeded:
        return None
