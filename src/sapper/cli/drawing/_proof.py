"""`analyze --explain` and `--hint`: the steps of a proof, under a drawing of the clues it uses."""

from collections.abc import Sequence

from sapper._base import Cell
from sapper.cli._report import Facts, listed, position_line, print_facts
from sapper.cli.drawing import _grids
from sapper.cli.drawing._grids import CHOSEN, FLAG, MINE, NOTED, NUMBERS, SAFE, WRONG, Tile
from sapper.explanations import Step
from sapper.position import Position


def show(position: Position, cell: Cell, steps: Sequence[Step], remark: str = "") -> None:
    clues = sorted({clue for step in steps for clue in step.clues})
    if _grids.cell_width(position.width, position.height):
        _draw(position, cell, steps, clues)
    used = [listed(clues)] if clues else []
    used += ["the total of mines"] if any(step.uses_total for step in steps) else []
    verdict = "safe" if cell in steps[-1].safe else "a mine"
    facts: Facts = [("Position", position_line(position))]
    facts += [("Hint", remark)] if remark else []
    facts.append(("Clues used", " and ".join(used) or "none"))
    facts += [(f"Step {number}", step.text) for number, step in enumerate(steps, start=1)]
    print_facts([*facts, ("Result", f"{cell} is {verdict}.")])


def _draw(position: Position, cell: Cell, steps: Sequence[Step], clues: list[Cell]) -> None:
    flags = set(position.flags)
    marks = {clue: Tile(NUMBERS[position.clues[clue]].symbol, NOTED, "!") for clue in clues}
    for step in steps:
        marks |= {safe: WRONG if safe in flags else SAFE for safe in step.safe}
        marks |= {mine: FLAG if mine in flags else MINE for mine in step.mines}
    marks[cell] = Tile(marks[cell].symbol, CHOSEN, "<")
    legend = [(marks[clue], "clue used") for clue in clues[:1]]
    meanings = {SAFE: "proven safe", MINE: "proven mine", WRONG: "wrong flag"}
    legend += [(tile, meaning) for tile, meaning in meanings.items() if tile in marks.values()]
    _grids.show(_grids.position_tiles(position, marks), [*legend, (marks[cell], "the goal")])
