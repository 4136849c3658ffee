"""A whole game, told move by move."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sapper._base import COVERED, Cell, percent
from sapper._bridge import Playfield
from sapper._core import Facts
from sapper.coach.proofs._explain import climb_to
from sapper.coach.proofs._ladder import Given, Ladder
from sapper.coach.proofs._steps import Step, step_by_one_clue, steps_to
from sapper.coach.proofs._view import View
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.position import Position
from sapper.solver import UNPROVEN, Move, Solution, deduce


@dataclass(frozen=True)
class Turn:
    """A move, and the `steps` of its proof that no earlier turn gave. `text` is the move alone."""

    cell: Cell
    steps: tuple[Step, ...]
    text: str

    def __str__(self) -> str:
        return "\n".join([*map(str, self.steps), self.text])


def narrate(solution: Solution) -> Iterator[Turn]:
    """One turn for each move of a game that `solve` played. Each is worked out as it is read."""
    if not isinstance(solution, Solution):
        raise InvalidSpec(f"expected the result of solve, not {type(solution).__name__}")
    return _turns(solution)


class _Told:
    """The `facts` that the steps so far have proven, and the same as a ladder takes them."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.facts: Facts = {}
        self._given = Given(np.zeros(shape, np.bool_))

    def prove(self, view: View, goal: Cell) -> tuple[Step, ...]:
        """The further steps that prove a cell safe."""
        steps: tuple[Step, ...]
        if only := step_by_one_clue(view, self.facts, goal):
            steps = (only,)
        else:
            ladder = Ladder(view, self._given)
            climb_to(ladder, goal)
            _, steps = steps_to(ladder, [goal], all_safe=True)
        for step in steps:
            self._given.add(step.safe, step.mines)
            for cell in step.safe:
                self.facts[cell] = False
            for cell in step.mines:
                self.facts[cell] = True
        return steps


def _turns(solution: Solution) -> Iterator[Turn]:
    board = solution.board
    playfield, total = Playfield.of(board), board.spec.mines
    told = _Told(board.mines.shape)
    for move in solution.moves:
        steps: tuple[Step, ...] = ()
        mine = board.mines.item(move.cell)
        text = _announce(move, mine)
        if move.method in ("needless-guess", "mine"):
            text = _announce_mistake(move, mine, playfield.position(total))
        # A course agent has to open the cells that a zero opens here.
        covered = playfield.number(move.cell) == COVERED
        if covered and move.method not in ("start", *UNPROVEN) and move.cell not in told.facts:
            try:
                steps = told.prove(View(playfield.position(total)), move.cell)
            except BudgetExceeded:
                text = f"Open {move.cell}: it is safe, but the proof is too long to give."
        if covered and not playfield.field.outcome():
            playfield.open(move.cell)
        yield Turn(move.cell, steps, text)


def _announce_mistake(move: Move, mine: bool, position: Position) -> str:
    try:
        safe = deduce(position, "single").safe or deduce(position).safe
    except BudgetExceeded as error:
        safe = error.safe
    if move.method == "mine":
        passed_over = f" {safe[0]} was safe." if safe else ""
        return f"Open {move.cell}, though the clues prove it a mine.{passed_over}"
    return (
        f"{safe[0] if safe else 'Another cell'} is certain to be safe, but the player guesses "
        f"{move.cell}, at a risk of {percent(move.mine_probability)}. "
        f"It is {'a mine' if mine else 'safe'}."
    )


def _announce(move: Move, mine: bool) -> str:
    if move.method == "start":
        return f"Start at {move.cell}."
    if move.method not in UNPROVEN:
        return f"Open {move.cell}."
    risk = percent(move.mine_probability)
    outcome = "It is a mine." if mine else "It is safe."
    if move.method == "unavoidable-guess":
        return f"Guess {move.cell}, in a 50/50 that no clue can ever settle. {outcome}"
    if move.method == "guess":
        return f"No cell is certain to be safe. Guess {move.cell}, at a risk of {risk}. {outcome}"
    guess = f"Guess {move.cell}, at an estimated risk of {risk}."
    return f"The player finds no safe cell. {guess} {outcome}"
