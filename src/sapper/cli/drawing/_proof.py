"""`analyze --explain` and `--hint`: the steps of a proof, under a drawing of the clues it uses."""

from collections.abc import Sequence
from itertools import cycle, groupby

from sapper._base import Cell, counted
from sapper.cli._output import on_terminal
from sapper.cli._report import Facts, listed, position_line, print_facts
from sapper.cli.drawing import _grids
from sapper.cli.drawing._grids import CHOSEN, FLAG, MINE, NOTED, NUMBERS, SAFE, WRONG
from sapper.cli.drawing._sheet import Tile
from sapper.coach import Frame, Step, deciding_clues, extent_of
from sapper.position import Position

_GROUP_STYLES = [f"bold color(16) on color({colour})" for colour in (117, 218, 216, 183, 159, 187)]
_MOST_UNFOLDED = 3
_MARGIN = 14


def show(
    position: Position, cell: Cell, steps: Sequence[Step], remark: str, caveats: Facts
) -> None:
    """A terminal gets the frames of each hard step, and one line for a long run of routine ones."""
    pictured = on_terminal()
    clues = deciding_clues(steps) if pictured else sorted({c for step in steps for c in step.clues})
    if _grids.cell_width(position.topology):
        _draw_board(position, cell, steps, clues)
    used = [listed(clues)] if clues else []
    used += ["the total of mines"] if any(step.uses_total for step in steps) else []
    facts: Facts = [("Position", position_line(position))]
    facts += [("Hint", remark)] if remark else []
    print_facts([*facts, ("Clues used", " and ".join(used) or "none")], _MARGIN)
    for routine, run in groupby(range(len(steps)), key=lambda index: steps[index].routine):
        indices = list(run)
        if pictured and routine and len(indices) > _MOST_UNFOLDED:
            _print_folded(steps, indices)
            continue
        for index in indices:
            step = steps[index]
            if not (pictured and step.is_hard and _draw_step(position, steps[:index], step)):
                print_facts([(f"Step {index + 1}", step.text)], _MARGIN)
    print_facts(
        [("Result", f"{cell} is {'safe' if cell in steps[-1].safe else 'a mine'}."), *caveats],
        _MARGIN,
    )


def _print_folded(steps: Sequence[Step], indices: list[int]) -> None:
    mines = sum(len(steps[index].mines) for index in indices)
    safe = sum(len(steps[index].safe) for index in indices)
    found = [
        counted(count, noun) for count, noun in ((mines, "mine"), (safe, "safe cell")) if count
    ]
    text = f"Single numbers give {' and '.join(found)}, marked above. A pipe or --json lists them."
    print_facts([(f"Steps {indices[0] + 1}-{indices[-1] + 1}", text)], _MARGIN)


def _marks(
    position: Position, steps: Sequence[Step | Frame], clues: Sequence[Cell]
) -> dict[Cell, Tile]:
    flags = set(position.flags)
    marks = {clue: Tile(NUMBERS[position.clues[clue]].symbol, NOTED, "!") for clue in clues}
    for step in steps:
        marks |= {safe: WRONG if safe in flags else SAFE for safe in step.safe}
        marks |= {mine: FLAG if mine in flags else MINE for mine in step.mines}
    return marks


def _draw_board(
    position: Position, cell: Cell, steps: Sequence[Step], clues: Sequence[Cell]
) -> None:
    marks = _marks(position, steps, clues)
    marks[cell] = Tile(marks[cell].symbol, CHOSEN, "<")
    legend = [(marks[clue], "clue used") for clue in clues[:1]]
    meanings = {SAFE: "proven safe", MINE: "proven mine", WRONG: "wrong flag"}
    legend += [(tile, meaning) for tile, meaning in meanings.items() if tile in marks.values()]
    legend += _grids.legend_of_unknowns(position)
    _grids.show(_grids.position_tiles(position, marks), [*legend, (marks[cell], "the goal")])


def _draw_step(position: Position, earlier: Sequence[Step], step: Step) -> bool:
    """Draws each frame on the part of the board that the step is about, if there is room."""
    extent = extent_of(position, step)
    if not _grids.cell_width(position.topology, extent):
        return False
    frames = step.pictures()
    for place, frame in enumerate(frames, 1):
        marks = _marks(position, [*earlier, frame], frame.clues)
        legend = []
        for group, style in zip(frame.groups, cycle(_GROUP_STYLES)):
            tile = Tile(group.label, style)
            marks |= dict.fromkeys(group.cells, tile)
            legend.append((tile, group.holds))
        print()
        _grids.show(_grids.position_tiles(position, marks), legend, extent)
        label = f"Step {len(earlier) + 1}" + (f".{place}" if len(frames) > 1 else "")
        print_facts([(label, frame.caption)], _MARGIN)
    return True
