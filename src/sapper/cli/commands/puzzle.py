"""`sapper puzzle`: makes pencil puzzles, one or a pack, or sheets of them to print."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from typer import Argument, Option

import sapper
from sapper import Puzzle, formats
from sapper._base import whole_number
from sapper.cli import _options, _packs, _topologies
from sapper.cli._failures import Failure
from sapper.cli._output import board_writer, destination, is_folder
from sapper.cli._progress import working
from sapper.cli._report import print_facts, rating_line

EXAMPLES = """
sapper puzzle 10x10/30 --rating 5
sapper puzzle 10x10/30 -f puzzlink                # an address to solve it at
sapper puzzle 12x12/40 -n 12 --rating 1-9 --rising -o sheet.html
sapper puzzle "12x10/35 hex" -n 1000 --details -o puzzles.jsonl
"""


def puzzle(
    spec: Annotated[str, Argument(metavar="SPEC", help=_options.SPEC_HELP)],
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    rating: Annotated[
        str | None,
        Option(
            metavar="N|N-M",
            help="From 1 (the easiest) to 10. Without it, as few numbers are shown as can be.",
        ),
    ] = None,
    seed: _options.Seed = None,
    count: _packs.Count = 1,
    index: _packs.Index = 0,
    rising: _packs.Rising = False,
    format: _options.OutputFormat = None,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="Write to a file, to FOLDER/ with a file for each, or to NAME.html for printing.",
        ),
    ] = None,
    jobs: _options.Jobs = None,
    scheduler: _packs.Scheduler = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    details: Annotated[
        bool, Option("--details", help="JSON with each puzzle's solution, grade, seed and index.")
    ] = False,
) -> None:
    size = sapper.Spec.parse(_topologies.Choice.of(topology, wrap, holes).spec(spec))
    ratings = _options.parse_range(rating, "--rating")
    count = whole_number(count, "the number of puzzles", 1)
    is_sheet = (output or "").lower().endswith((".html", ".htm")) and not is_folder(output)
    if (output or "").lower().endswith(".pdf"):
        raise Failure("for a PDF, end the name in .html, open that in a browser, and print it")
    if is_sheet and (format or as_json or details):
        raise Failure("a sheet is HTML: leave out --format, --json and --details")
    if not is_sheet:
        format = _packs.format_for(format, as_json, details, output, count)
    pack = _packs.Pack(count, index, seed, format, output, jobs, scheduler)
    deal = partial(sapper.puzzle_many, size, rating=ratings, rising=rising)
    writer = pack.details_writer(partial(map, _details)) if details else _writer(pack, is_sheet)
    show = partial(_show, seed=pack.seed)
    pack.deliver(_packs.Words("puzzle", "Making", "Made"), deal, writer, show)


@contextmanager
def _writer(pack: _packs.Pack, is_sheet: bool) -> Iterator[Callable[[Iterable[Puzzle]], object]]:
    first = pack.index + 1
    if is_sheet:
        with destination(pack.output) as file:
            yield lambda puzzles: file.write(formats.sheet(puzzles, first=first).encode())
    else:
        with board_writer(pack.output, pack.format or "text", first) as write:
            yield lambda puzzles: write(made.position for made in puzzles)


def _details(made: Puzzle) -> list[dict[str, object]]:
    plain: dict[str, object] = json.loads(formats.dumps(made.position, "json"))
    names = "difficulty", "rating", "most_clues", "steps"
    grade = {name: getattr(made.grade, name) for name in names}
    return [plain | {"solution": made.board.numbers.tolist()} | grade]


def _show(made: Puzzle, label: str, seed: int) -> None:
    print(made.position, end="\n\n")  # As text, since a map on the terminal leaves a 0 blank.
    with working("Grading"):
        grade = rating_line(made.grade)
    print_facts([(label, f"{made.board.spec.label}, seed {seed}"), ("Grade", grade)])
