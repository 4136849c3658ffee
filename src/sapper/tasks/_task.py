"""One task. All that it says and scores follows from its position, since it has no board."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sapper._base import COVERED, Cell, Probabilities, brief, one_of, percent
from sapper._bridge import RATINGS
from sapper.coach import Step, explain, explain_all, next_pattern
from sapper.errors import FormatError, InvalidSpec
from sapper.position import Position
from sapper.solver import Analysis, Deduction, analyze, deduce, require_exact
from sapper.tasks._prompts import FORMS, KINDS, listed, prompt_for
from sapper.tasks._replies import Claims, claims_in

_RATINGS = (None, *range(RATINGS[0], RATINGS[1] + 1))
_UNLABELLED = {"certain": None, "move": "safe", "puzzle": "mines"}
# Room for an answer that names every cell on a line of its own, with plenty to spare.
_CHARACTERS, _CHARACTERS_A_CELL = 2_000, 60
# Risks that are equal may differ in their last digits.
_DIGITS = 9


class Judgement(NamedTuple):
    """A `score` from 0 to 1, and the `reason` for it. `parsed` is whether an answer was read."""

    score: float
    reason: str
    parsed: bool = True


@dataclass(frozen=True)
class Task:
    """A question of some `kind` about a `position`, which the prompt shows in some `form`."""

    kind: str
    position: Position
    form: str = "grid"
    rating: int | None = None
    id: str = ""

    def __post_init__(self) -> None:
        one_of(self.kind, KINDS, "kind of task")
        one_of(self.form, FORMS, "form")
        require_exact(self.position, "a task")
        if self.kind == "move" and self.position.mines is None:
            raise InvalidSpec("a move is scored by its risk, which needs the total of mines")

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Task":
        """The task of a `record`, or of a line that `sapper tasks` wrote."""
        for name in "kind", "position":
            if name not in record:
                raise FormatError(f'this is not a task, since it has no "{name}"')
        position, form = Position.parse(record["position"]), record.get("form", "grid")
        if (rating := record.get("rating")) not in _RATINGS:
            raise FormatError(f"a rating is from 1 to 10, or null, not {brief(rating)}")
        # A table makes floats of the ratings if one is null.
        task = cls(record["kind"], position, form, rating and int(rating), record.get("id", ""))
        if isinstance(pattern := record.get("pattern"), str):
            vars(task)["pattern"] = pattern  # Finding it again would take longer than scoring.
        return task

    def record(self, proof: bool = False) -> dict[str, Any]:
        """Plain values, for JSON."""
        names = ["id", "kind", "form", "rating", "pattern", "prompt", "answer", *["proof"] * proof]
        return {name: getattr(self, name) for name in names} | {"position": self._text}

    @cached_property
    def prompt(self) -> str:
        return prompt_for(self.kind, self.position, self.form)

    @cached_property
    def answer(self) -> str:
        """A reply that scores 1."""
        if self.kind == "move":
            return f"<answer>{self._best_move()}</answer>"
        safe = f"safe: {listed(self.analysis.safe)}; " if self.kind == "certain" else ""
        return f"<answer>{safe}mines: {listed(self.analysis.mines)}</answer>"

    @cached_property
    def proof(self) -> str:
        """A reply that reasons its way to the `answer`, a step on each line, and ends with it."""
        if self.kind != "move":
            lines = list(map(_in_full, explain_all(self.position)))
        elif self.analysis.safe:
            lines = list(map(_in_full, explain(self.position, self._best_move())))
        else:
            lines = [
                "No cell can be proven safe. Among all the arrangements that fit the numbers and "
                f"the total, no cell is a mine less often than {self._best_move()}, "
                f"which is one in {percent(self._least_risk)} of them."
            ]
        return "\n".join([*lines, self.answer])

    @cached_property
    def pattern(self) -> str:
        """That of the step to take where single clues run out, or "all-safe", or "guess"."""
        if self.kind == "move" and not self.analysis.safe:
            return "guess"
        by_one = self._by_single_clues
        if by_one.safe == self.analysis.safe or (by_one.safe and self.kind == "move"):
            return "all-safe"
        return next_pattern(self.position, by_one) or "chain"

    def score(self, reply: str) -> float:
        """From 0 to 1, by the reply's last `<answer>` block."""
        return self.judge(reply).score

    def judge(self, reply: str) -> Judgement:
        """The score, with its reason."""
        if not isinstance(reply, str):
            raise InvalidSpec(f"a reply is text, not {type(reply).__name__}")
        try:
            claims = self._claims(reply)
        except FormatError as error:
            return Judgement(0.0, str(error), parsed=False)
        if not claims.safe and not claims.mines:
            return Judgement(0.0, "the answer names no cell")
        return self._judge_move(claims) if self.kind == "move" else self._judge_cells(claims)

    def _claims(self, reply: str) -> Claims:
        longest = _CHARACTERS + _CHARACTERS_A_CELL * self.position.topology.size
        return claims_in(reply, _UNLABELLED[self.kind], longest)

    def _judge_cells(self, claims: Claims) -> Judgement:
        known = self.analysis
        if unproven := claims.safe.difference(known.safe):
            return self._unproven(min(unproven), "safe")
        if unproven := claims.mines.difference(known.mines):
            return self._unproven(min(unproven), "a mine")
        if self.kind == "puzzle":
            found, wanted = len(claims.mines), len(known.mines)
            return Judgement(float(found == wanted), f"it has {found} of the {wanted} mines")
        found, wanted = len(claims.safe) + len(claims.mines), len(known.safe) + len(known.mines)
        return Judgement(found / wanted, f"it has {found} of the {wanted} certain cells")

    def _judge_move(self, claims: Claims) -> Judgement:
        if claims.mines or len(claims.safe) > 1:
            return Judgement(0.0, "the answer must be just one cell to open")
        (cell,) = claims.safe
        if cell in self.analysis.safe:
            return Judgement(1.0, f"{cell} is proven safe")
        if self.analysis.safe or cell in self.analysis.mines or not self._is_covered(cell):
            return self._unproven(cell, "safe")
        risk, least = float(self._risks[cell]), self._least_risk
        reason = f"{cell} has a risk of {percent(risk)}, and the least is {percent(least)}"
        return Judgement(round(least / risk, _DIGITS), reason)

    def _unproven(self, cell: Cell, claim: str) -> Judgement:
        if not self._is_covered(cell):
            return Judgement(0.0, f"{cell} is not a covered cell")
        return Judgement(0.0, f"{cell} cannot be proven {claim}")

    def _is_covered(self, cell: Cell) -> bool:
        is_inside = 0 <= cell[0] < self.position.height and 0 <= cell[1] < self.position.width
        return is_inside and self.position.clues.item(cell) == COVERED

    def _best_move(self) -> Cell:
        """A safe cell that the simplest method finds, or else the least risky."""
        simply_safe = self._by_single_clues.safe or deduce(self.position, "subset").safe
        if safe := simply_safe or self.analysis.safe:
            return safe[0]
        return divmod(int(np.nanargmin(self._risks)), self.position.width)

    @cached_property
    def _by_single_clues(self) -> Deduction:
        return deduce(self.position, "single")

    @cached_property
    def _text(self) -> str:
        return str(self.position)

    @cached_property
    def analysis(self) -> Analysis:
        """The certain cells and the risks, from which every score follows."""
        return analyze(self.position)

    @property
    def _risks(self) -> Probabilities:
        assert self.analysis.mine_probability is not None  # A move has its total.
        return self.analysis.mine_probability

    @property
    def _least_risk(self) -> float:
        return float(np.nanmin(self._risks))


def _in_full(step: Step) -> str:
    """A step's text may speak of "the other cells", but a proof must name all of its answer."""
    if all(str(cell) in step.text for cell in step.safe + step.mines):
        return step.text
    return f"{step.text} Safe: {listed(step.safe)}. Mines: {listed(step.mines)}."
