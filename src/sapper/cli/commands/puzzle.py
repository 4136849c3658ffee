"""`sapper puzzle`: makes pencil puzzles, one or a pack, or sheets of them to print."""

import json
from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import Annotated

from typer import Argument, Option

import sapper
from sapper import Puzzle, formats
from sapper._base import counted, whole_number
from sapper.boards import seed_or_new
from sapper.cli import _options, _packs, _topologies
from sapper.cli._failures import Failure
from sapper.cli._output import board_writer, destination, is_folder, note, on_terminal
from sapper.cli._progress import followed, progress, working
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
    if is_sheet and (format or as_json or details):
        raise Failure("a sheet is HTML: leave out --format, --json and --details")
    if not is_sheet:
        format = _packs.format_for(format, as_json, details, output, count)
    drew_seed, seed = seed is None, seed_or_new(seed)
    to_file = output not in (None, "-")
    to_screen = on_terminal() and not to_file
    with ExitStack() as stack:
        # The file is opened first, so that a bad path is found before any work is done.
        if details or is_sheet:
            file = stack.enter_context(destination(output))
        else:
            write = stack.enter_context(board_writer(output, format or "text", index + 1))
        executor, jobs = stack.enter_context(_packs.workers(scheduler, jobs))
        pack = sapper.puzzle_many(
            size,
            count,
            rating=ratings,
            seed=seed,
            index=index,
            rising=rising,
            jobs=jobs,
            executor=executor,
        )
        puzzles: Iterable[Puzzle] = stack.enter_context(closing(pack))
        if count == 1:
            with working("Making"):
                puzzles = list(puzzles)
        if to_screen and format is None:
            for number, made in enumerate(puzzles, start=1):
                _show(made, f"Puzzle {index + number:,}" if count > 1 else "Puzzle", seed)
                print(end="\n" if number < count else "")
            return
        if drew_seed:
            note(f"Made from --seed {seed}")
        if count > 1 and not to_screen:  # A bar would run through the puzzles.
            puzzles = followed(puzzles, stack.enter_context(progress("Making", count)))
        if is_sheet:
            file.write(formats.sheet(puzzles, first=index + 1).encode())
        elif details:
            for place, made in enumerate(puzzles, start=index):
                record = _details(made) | {"seed": seed, "index": place}
                file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
        else:
            write(made.position for made in puzzles)
    if to_file:
        note(f"Wrote {counted(count, 'puzzle')} to {output}")
    _options.note_json_lines(format, output, count)


def _details(made: Puzzle) -> dict[str, object]:
    plain: dict[str, object] = json.loads(formats.dumps(made.position, "json"))
    names = "difficulty", "rating", "most_clues", "steps"
    grade = {name: getattr(made.grade, name) for name in names}
    return plain | {"solution": made.board.numbers.tolist()} | grade


def _show(made: Puzzle, label: str, seed: int) -> None:
    print(made.position, end="\n\n")  # As text, since a map on the terminal leaves a 0 blank.
    with working("Grading"):
        grade = rating_line(made.grade)
    print_facts([(label, f"{made.board.spec.label}, seed {seed}"), ("Grade", grade)])
