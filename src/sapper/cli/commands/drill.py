"""`sapper drill`: a pattern's lesson, and positions in which it is the easiest way on."""

from typing import Annotated

from typer import Argument, Option

import sapper
from sapper.boards import seed_or_new
from sapper.cli import _options
from sapper.cli._output import note, on_terminal, print_json
from sapper.cli._report import listed, position_line, print_facts

EXAMPLES = """
sapper drill                           # the patterns, and their lessons
sapper drill 1-2-1                     # find a safe cell
sapper drill 1-2-1 --seed 7 --answer   # the same drill again, with its proof
sapper drill mine count -n 50 --json   # one line for each drill
sapper drill "1>2<1"                   # a shell needs the quotes
"""


def drill(
    words: Annotated[
        list[str] | None, Argument(metavar="[PATTERN]", help="Leave it out to list the patterns.")
    ] = None,
    count: Annotated[int, Option("--count", "-n", metavar="N", min=1, help="How many.")] = 1,
    seed: _options.Seed = None,
    answer: Annotated[bool, Option("--answer", help="Show the proof too.")] = False,
    as_json: _options.Json = False,
) -> None:
    if not words:
        if as_json:
            print_json(list(sapper.PATTERNS.values()))
        else:
            print_facts([(each.name, each.lesson) for each in sapper.PATTERNS.values()])
        return
    first = seed_or_new(seed)
    for index in range(count):
        made = sapper.drill(" ".join(words), first + index)
        if as_json:
            print_json(made)
            continue
        if index:
            print()
        _show(made, answer, with_lesson=not index)


def _show(made: sapper.Drill, answer: bool, with_lesson: bool) -> None:
    from sapper.cli.drawing import _grids, _proof

    position = made.position
    facts = [("Drill", f"{made.pattern}, seed {made.seed}")]
    facts += [("Lesson", sapper.PATTERNS[made.pattern].lesson)] if with_lesson else []
    if answer:
        _proof.show(position, made.cell, made.steps, "", [("Safe", listed(made.safe)), *facts])
        return
    facts += [("Task", f"Find a safe cell. --seed {made.seed} --answer shows the proof.")]
    if on_terminal():
        _grids.show(_grids.position_tiles(position, {}))
        print_facts([("Position", position_line(position)), *facts])
        return
    print(position)  # With nothing else, so that `sapper analyze` can read it.
    for label, text in facts:
        note(f"{label}: {text}")
