"""What `sapper analyze` finds out about one position."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import sapper
from sapper import Advice, Analysis, Position
from sapper._base import Cell
from sapper.cli import _thinking
from sapper.cli._progress import working
from sapper.solver import advice_to_open, has_own_total

if TYPE_CHECKING:
    from sapper import Hint, RankedMove


class Question(NamedTuple):
    """The command's options. `cell` is the one to explain."""

    player: str
    trust_flags: bool
    generator: str | None
    density: float | None
    cell: Cell | None
    hint: bool
    near: Cell | None


@dataclass
class Answer:
    """With an `error`, the work was cut short, and the answer has what was found until then."""

    analysis: Analysis
    advice: Advice | None = None
    proof: Hint | None = None
    ranking: tuple[RankedMove, ...] = ()
    error: BaseException | None = None

    @property
    def complete(self) -> bool:
        return not isinstance(self.error, sapper.BudgetExceeded)


def proof_of(position: Position, question: Question) -> Hint | None:
    """The proof of the cell given, or of the easiest one, if either is asked for."""
    if not (question.cell or question.hint):
        return None
    with working("Finding the proof"):
        if question.cell:
            steps = sapper.explain(position, question.cell, trust_flags=question.trust_flags)
            return sapper.Hint(question.cell, steps, (), "")
        try:
            return sapper.hint(position, skip_flagged=True, near=question.near)
        except sapper.IllegalMove:
            return None


def answer(position: Position, question: Question, proof: Hint | None) -> Answer:
    try:
        with working("Analysing"):
            analysis = sapper.analyze(
                position,
                trust_flags=question.trust_flags,
                generator=question.generator,
                density=question.density,
            )
            return Answer(analysis, _advice(position, question), proof)
    except sapper.BudgetExceeded as error:
        wrong_flags = tuple(sorted(set(position.flags) & set(error.safe)))
        so_far = Analysis(position, error.safe, error.mines, wrong_flags, None)
        return Answer(so_far, proof=proof, error=error)


def add_ranking(found: Answer, seconds: float, question: Question, jobs: int | None) -> None:
    if found.advice:
        position = found.analysis.position
        found.ranking, interrupted = _thinking.ranking_after(
            seconds, position, question.trust_flags, jobs, question.player
        )
        found.advice = _following(position, found.advice, found.ranking)
        found.error = KeyboardInterrupt() if interrupted else None


def _following(position: Position, advice: Advice, ranking: tuple[RankedMove, ...]) -> Advice:
    """The advice gives way to a move that the ranking shows to be better."""
    move = next(move for move in ranking if move.recommended)
    if move.cell == advice.cell:
        return advice
    why = f"played out, it wins more often than {advice.cell}"
    return advice_to_open(position, move.cell, move.mine_probability, why, "guess")


def _advice(position: Position, question: Question) -> Advice | None:
    try:
        advice = sapper.best_move(
            position,
            question.player,
            trust_flags=question.trust_flags,
            generator=question.generator,
            density=question.density,
        )
    except sapper.IllegalMove:
        return None
    # With neither a total nor a density, a guess would come with a risk that means nothing.
    has_risks = has_own_total(position) or question.density is not None
    return advice if has_risks or advice.method not in ("guess", "estimate") else None
