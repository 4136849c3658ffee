"""`sapper bench`: the referee."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sapper.arena.reports import _plot
from sapper.arena.reports._report import Start
from sapper.arena.running import _plan
from sapper.arena.running._cluster import cluster_at
from sapper.arena.running._run import Run
from sapper.arena.running._session import Files, conduct
from sapper.cli import _options
from sapper.cli._failures import Failure
from sapper.cli._output import counted, note, print_json
from sapper.cli._progress import progress
from sapper.cli.drawing import _bench_tables as tables
from sapper.players import DEFAULT_PLAYER, PLAYERS

EXAMPLES = """
sapper bench expert --games 10000         # the default player's win rate
sapper bench expert -p simple -p safest   # two players on the same boards
sapper bench beginner -p mybot.py:choose  # your bot: position in, cell out
sapper bench course -p path/to/MyAI.py    # an agent for UC Irvine's course
sapper bench worlds/ --save-losses lost/  # a folder of boards
sapper bench 16x16/30 16x16/40 16x16/50 --plot rates.png
sapper bench expert -n 1000000 --checkpoint run.json --csv games.csv
"""

_Boards = Annotated[
    list[str],
    Argument(
        metavar="SPEC|FOLDER...",
        help="Sizes such as 30x16/99 or expert, folders or packs of boards, or `course` for the "
        "four sets of UC Irvine's course.",
    ),
]
_Players = Annotated[
    list[str] | None,
    Option(
        "--player",
        "-p",
        metavar="NAME",
        help=f"One of {', '.join(PLAYERS)} (the default is {DEFAULT_PLAYER}), FILE.py:FUNCTION, "
        "or a course agent's MyAI.py. A bot is code that runs with your rights. "
        "Repeat it to compare each player with the first.",
    ),
]
_Start = Annotated[
    str | None,
    Option(metavar="R,C", help="The first click, or `random`. Without it, the player chooses."),
]
_Games = Annotated[
    int | None,
    Option("--games", "-n", metavar="N", help="How many of each: 1,000, or all of a folder."),
]
_Timeout = Annotated[float, Option(metavar="SECONDS", help="How long a bot may take over a move.")]
_Why = Annotated[
    bool, Option("--why", help="Weigh a built-in player's guesses too, as a bot's are. Slower.")
]
_Losses = Annotated[
    Path | None, Option(metavar="DIR", help="Write the last position of each lost game there.")
]
_Csv = Annotated[
    bool,
    Option("--csv", help="Print a row for each game, or as `--csv FILE.csv` write them to a file."),
]
_Plot = Annotated[
    Path | None, Option(metavar="FILE", help="Draw the win rates in a .png, .svg or .pdf file.")
]
_Checkpoint = Annotated[
    Path | None, Option(metavar="FILE", help="Keep the totals there, and go on from them.")
]
_Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://HOST:8786.")
]


def bench(
    boards: _Boards,
    player: _Players = None,
    generator: _options.Generator = None,
    start: _Start = None,
    games: _Games = None,
    seed: _options.Seed = None,
    jobs: _options.Jobs = None,
    method: _options.Method = "auto",
    difficulty: _options.Difficulty = None,
    timeout: _Timeout = _plan.DEFAULT_TIMEOUT,
    why: _Why = False,
    save_losses: _Losses = None,
    json: _options.Json = False,
    csv: _Csv = False,
    plot: _Plot = None,
    checkpoint: _Checkpoint = None,
    scheduler: _Scheduler = None,
) -> None:
    """Measure players over many games, and compare them on the same boards."""
    boards, csv_file = _split_off_csv(boards) if csv else (boards, None)
    files = Files.named(checkpoint, csv_file, save_losses)
    if prints_csv := csv and not csv_file:
        if json or checkpoint:
            other = "--json" if json else "--checkpoint"
            raise Failure(f"with {other}, the rows need a file: write --csv FILE.csv")
        files = replace(files, csv=sys.stdout.buffer)
    if plot:
        _plot.check(plot)
    first: Start | None = "random" if start == "random" else _options.parse_cell(start, "--start")
    implied = "classic" if (method, difficulty) == ("auto", None) else "no-guess"
    rule = _plan.Rule(implied if generator is None else generator, first, method, difficulty)
    if course := "course" in boards:
        if len(boards) > 1 or generator or rule != _plan.Rule():
            raise Failure("the course has its own boards and rule: give no other")
        boards, rule = [str(spec) for spec in _plan.COURSE], _plan.COURSE_RULE
    with progress("Loading"):  # A large pack, or a bot with a large model.
        run = _plan.plan(boards, player or [DEFAULT_PLAYER], rule, games, seed, why, timeout, files)

    def show() -> None:
        if json:
            print_json(tables.as_json(run, course))
        elif not prints_csv:
            tables.show(run, course)
        if plot:
            _plot.save(run.reports_by_series(), "\n".join(tables.rules(run)), plot)

    try:
        _play(run, jobs, scheduler, files)
    except KeyboardInterrupt:
        if run.played:
            again = ": the same command goes on from there" if checkpoint else ""
            note(f"Stopped after {run.played:,} of {counted(run.games, 'game')}{again}.")
            show()
        raise
    show()


def _split_off_csv(arguments: list[str]) -> tuple[list[str], str | None]:
    """Typer has no option whose value may be left out, so FILE.csv arrives among the boards."""
    names = [name for name in arguments if name.lower().endswith(".csv")]
    boards = [name for name in arguments if name not in names]
    if len(names) > 1 or not boards:
        raise Failure("name the boards, and at most one FILE.csv: sapper bench expert --csv a.csv")
    return boards, names[0] if names else None


def _play(run: Run, jobs: int | None, scheduler: str | None, files: Files) -> None:
    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            executor, threads = stack.enter_context(cluster_at(scheduler))
            jobs = threads if jobs is None else jobs
        conduct(run, jobs, executor, files, stack.enter_context(progress("Playing", run.games)))
