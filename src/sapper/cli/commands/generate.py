"""`sapper generate`: deals one board, or a pack of them."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated

from typer import Argument, Option

import sapper
from sapper import Board, formats
from sapper._base import whole_number
from sapper.boards import Recipe
from sapper.cli import _dealing, _options, _packs, _topologies
from sapper.cli._output import board_writer
from sapper.cli._report import Facts, board_line, grade_facts, has_room, print_facts

EXAMPLES = """
sapper generate expert --generator no-guess
sapper generate 20x10/40 --start 0,0 --seed 7 -o board.txt
sapper generate expert --difficulty hard --format tatham
sapper generate 20x12/45 --topology hex --wrap -g no-guess
sapper generate beginner -g no-guess -n 100000 -o pack.txt
sapper generate expert -g opening -n 1000 -f uci -o worlds/
sapper generate expert --rating 6-8 --start random --details -n 500 -o levels.jsonl
sapper generate intermediate --rating 1-10 --rising -n 300 -o levels.txt
"""

# Longer runs are slower: their text needs fresh pages of memory each time.
_CELLS_A_RUN = 12_000


def generate(
    spec: Annotated[str, Argument(metavar="SPEC", help=_options.SPEC_HELP)],
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    generator: _options.Generator = None,
    start: Annotated[
        str | None,
        Option(
            metavar="R,C|random", help="The first click. Default: 0,0 for classic, else the centre."
        ),
    ] = None,
    seed: _options.Seed = None,
    method: _dealing.Method = "auto",
    difficulty: _dealing.Difficulty = None,
    rating: _dealing.Rating = None,
    bbbv: _dealing.Bbbv = None,
    count: _packs.Count = 1,
    index: _packs.Index = 0,
    rising: _packs.Rising = False,
    format: _options.OutputFormat = None,
    output: _options.Output = None,
    jobs: _options.Jobs = None,
    scheduler: _packs.Scheduler = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    details: Annotated[
        bool, Option("--details", help="JSON with each board's numbers, grade, seed and index.")
    ] = False,
) -> None:
    rating = "1-10" if rising and rating is None else rating
    wishes = _options.parse_range(rating, "--rating"), _options.parse_range(bbbv, "--bbbv")
    size = _topologies.Choice.of(topology, wrap, holes).spec(spec)
    recipe = Recipe.checked(size, generator, method, difficulty, *wishes)
    first = start if start == "random" else _options.parse_cell(start, "--start")
    recipe.checked_start(first)
    count = whole_number(count, "the number of boards", 1)
    format = _packs.format_for(format, as_json, details, output, count)
    pack = _packs.Pack(count, index, seed, format, output, jobs, scheduler)
    deal = partial(
        sapper.generate_many,
        recipe.spec,
        generator=recipe.generator,
        start=first,
        method=method,
        difficulty=difficulty,
        rating=recipe.rating,
        bbbv=recipe.bbbv,
        rising=rising,
    )
    writer: _packs.Writer
    if details:
        # Plain squares need no geometry, and it would make their records many times as long.
        is_shaped = topology is not None or not recipe.spec.topology.is_plain
        geometry = formats.geometry_of(recipe.spec.topology) if is_shaped else {}
        writer = pack.details_writer(partial(_details, recipe=recipe, geometry=geometry))
    else:
        writer = board_writer(output, format or "text", index + 1)
    show = partial(_show, generator=recipe.generator, seed=pack.seed)
    pack.deliver(_packs.Words("board", "Dealing", "Dealt"), deal, writer, show)


def _details(
    boards: Iterable[Board], recipe: Recipe, geometry: dict[str, object]
) -> Iterator[list[dict[str, object]]]:
    from sapper.boards import grade_and_numbers  # Late: plain dealing grades nothing.

    # A board that must meet a wish is slow to deal, so none is kept waiting for the next.
    length = 1 if recipe.rating or recipe.bbbv else _CELLS_A_RUN // recipe.spec.cells
    shared = {"generator": recipe.generator} | geometry
    for run in _packs.in_runs(((board, *grade_and_numbers(board)) for board in boards), length):
        yield [
            {**formats.json_fields(board), "numbers": numbers, **vars(grade), **shared}
            for board, grade, numbers in run
        ]


def _show(board: Board, label: str, generator: str, seed: int) -> None:
    from sapper.cli.drawing import _grids

    facts: Facts = [(label, board_line(board.spec, board.start or (0, 0), generator, seed))]
    if has_room(board):
        legend = [(_grids.START, "start"), (_grids.MINE, "mine")]
        _grids.show(_grids.board_tiles(board), legend)
        facts += grade_facts(board, board.start)
    else:
        facts.append(("", "Too large to show: save it with -o PATH."))
    print_facts(facts)
