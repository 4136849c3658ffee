"""`sapper generate`: deals one board, or a pack of them."""

from collections.abc import Iterable
from contextlib import ExitStack, closing
from typing import Annotated

from typer import Argument, Option

import sapper
from sapper import Board, formats
from sapper._base import whole_number
from sapper.arena import cluster_at
from sapper.cli import _options
from sapper.cli._failures import Failure
from sapper.cli._output import counted, destination, note, on_terminal
from sapper.cli._progress import followed, progress, working
from sapper.cli._report import Facts, board_line, grade_facts, has_room, print_facts
from sapper.dealing import Recipe, seed_or_new

EXAMPLES = """
sapper generate expert --generator no-guess
sapper generate 20x10/40 --start 0,0 --seed 7 -o board.txt
sapper generate expert --difficulty hard --format tatham
sapper generate beginner -g no-guess -n 100000 -o pack.txt
"""


def generate(
    spec: Annotated[str, Argument(metavar="SPEC", help=_options.SPEC_HELP)],
    generator: _options.Generator = None,
    start: Annotated[
        str | None,
        Option(metavar="R,C", help="The first click. Default: 0,0 for classic, else the centre."),
    ] = None,
    seed: _options.Seed = None,
    method: _options.Method = "auto",
    difficulty: _options.Difficulty = None,
    count: Annotated[int, Option("--count", "-n", metavar="N", help="How many boards.")] = 1,
    format: _options.OutputFormat = None,
    output: _options.Output = None,
    jobs: _options.Jobs = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Deal on the Dask cluster at this address.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Deal a board, or a pack of boards."""
    recipe = Recipe.checked(spec, generator, method, difficulty)
    first = recipe.check_start(_options.parse_cell(start, "--start") or recipe.default_start())
    count = whole_number(count, "the number of boards", 1)
    if as_json and format not in (None, "json"):
        raise Failure("--json and --format name different formats")
    format = _options.output_format("json" if as_json else format, output)
    if count > 1 and format not in (None, *formats.PACKABLE):
        packable = ", ".join(formats.PACKABLE)
        raise Failure(f"{format} holds one board a file: for a pack, choose from {packable}")
    drew_seed, seed = seed is None, seed_or_new(seed)
    to_file = output not in (None, "-")
    to_screen = on_terminal() and not to_file
    with ExitStack() as stack:
        # The file is opened first, so that a bad path is found before any work is done.
        file = stack.enter_context(destination(output))
        executor = None
        if scheduler is not None:
            executor, threads = stack.enter_context(cluster_at(scheduler))
            jobs = threads if jobs is None else jobs
        pack = sapper.generate_many(
            recipe.spec,
            count,
            recipe.generator,
            first,
            seed,
            method=method,
            difficulty=difficulty,
            jobs=jobs,
            executor=executor,
        )
        boards: Iterable[Board] = stack.enter_context(closing(pack))
        if count == 1:
            with working("Dealing"):
                boards = list(boards)
        if to_screen and format is None:
            for number, board in enumerate(boards, start=1):
                label = f"Board {number:,}" if count > 1 else "Board"
                _show(board, [(label, board_line(board.spec, first, recipe.generator, seed))])
                print(end="\n" if number < count else "")
            return
        if drew_seed:
            note(f"Dealt from --seed {seed}")
        if count > 1 and not to_screen:  # A bar would run through the boards.
            boards = followed(boards, stack.enter_context(progress("Dealing", count)))
        formats.dump_all(boards, file, format or "text")
    if to_file:
        note(f"Wrote {counted(count, 'board')} to {output}")
    _options.note_json_lines(format, output, count)


def _show(board: Board, facts: Facts) -> None:
    from sapper.cli.drawing import _grids

    if has_room(board):
        legend = [(_grids.START, "start"), (_grids.MINE, "mine")]
        _grids.show(_grids.board_tiles(board), legend)
        facts += grade_facts(board, board.start)
    else:
        facts.append(("", "Too large to show: save it with -o PATH."))
    print_facts(facts)
