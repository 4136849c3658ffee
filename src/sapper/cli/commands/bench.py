"""`sapper bench`: the referee."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sapper import arena
from sapper._base import cores_at_hand, counted
from sapper.cli import _bots, _dealing, _options, _topologies
from sapper.cli._failures import Failure
from sapper.cli._output import note, print_json
from sapper.cli._progress import progress
from sapper.cli.drawing import _bench_tables as tables
from sapper.errors import SapperError
from sapper.solver import DEFAULT_PLAYER

EXAMPLES = """
sapper bench expert --games 10000         # the default player's win rate
sapper bench expert -p simple -p safest   # two players on the same boards
sapper bench beginner -p mybot.py:choose  # your bot: position in, cell out
sapper bench beginner -p exec:./mybot     # a bot in any language
sapper bench course -p path/to/MyAI.py    # an agent for UC Irvine's course
sapper bench Problems -p MyAI.py --jobs 1 # its worlds, played as in its shell
sapper bench expert -p net.py:policy --batch 256
sapper bench worlds/ --save-losses lost/  # a folder of boards
sapper bench 9x9/10-30%:2 30x16/10-30%:2 --plot rates.png
sapper bench expert -n 1000000 --checkpoint run.json --csv games.csv
"""

_Boards = Annotated[
    list[str],
    Argument(
        metavar="SPEC|FOLDER...",
        help="Sizes such as 30x16/99, 30x16/20% or expert; ranges such as 30x16/10-30%, or "
        "30x16/10-30%:2 in steps of 2; folders or packs of boards; or `course` for the "
        "four sets of UC Irvine's course.",
    ),
]
_Players = Annotated[
    list[str] | None,
    Option(
        "--player",
        "-p",
        metavar="NAME",
        help=f"{_bots.PLAYER_HELP} FILE.json is strong or best with other settings. "
        "Repeat it to compare each player with the first.",
    ),
]
_Start = Annotated[
    str | None,
    Option(metavar="R,C", help="The first click, or `random`. Default: in or near a corner."),
]
_Games = Annotated[
    int | None,
    Option("--games", "-n", metavar="N", help="How many of each: 1,000, or all of a folder."),
]
_Batch = Annotated[
    int | None,
    Option(metavar="N", help="Give a function N positions at once: clues in, a cell for each out."),
]
_Bounds = Annotated[
    tuple[float, float] | None,
    Option(metavar="LOW HIGH", help="Stop once the gain, in points, is seen to be one of these."),
]
_Why = Annotated[
    bool, Option("--why", help="Weigh a built-in player's guesses too, as a bot's are. Slower.")
]
_Losses = Annotated[
    Path | None,
    Option(metavar="DIR", help="Write each lost game there: its replay, and last position."),
]
_Csv = Annotated[
    bool,
    Option("--csv", help="Print a row for each game, or as `--csv FILE.csv` write them to a file."),
]
_CsvFile = Annotated[str | None, Option("--csv-file", hidden=True)]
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
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    generator: _options.Generator = None,
    start: _Start = None,
    games: _Games = None,
    seed: _options.Seed = None,
    jobs: _options.Jobs = None,
    method: _dealing.Method = "auto",
    difficulty: _dealing.Difficulty = None,
    rating: _dealing.Rating = None,
    bbbv: _dealing.Bbbv = None,
    batch: _Batch = None,
    timeout: _bots.Timeout = None,
    game_timeout: _bots.GameTimeout = None,
    bounds: _Bounds = None,
    why: _Why = False,
    save_losses: _Losses = None,
    json: _options.Json = False,
    csv: _Csv = False,
    csv_file: _CsvFile = None,
    plot: _Plot = None,
    checkpoint: _Checkpoint = None,
    scheduler: _Scheduler = None,
) -> None:
    prints_csv = csv and csv_file is None
    if prints_csv and (json or checkpoint):
        other = "--json" if json else "--checkpoint"
        raise Failure(f"with {other}, the rows need a file: write --csv FILE.csv")
    first: arena.Start | None = (
        "random" if start == "random" else _options.parse_cell(start, "--start")
    )
    if course := "course" in boards:
        chosen = {generator, start, difficulty, rating, bbbv}
        if (boards, method, chosen) != (["course"], "auto", {None}):
            raise Failure("the course has its own boards and rule: give no other")
        boards, generator, first = list(map(str, arena.COURSE)), "opening", "random"
    grid = _topologies.Choice.of(topology, wrap, holes)
    if grid.for_reading is not None:
        if course:
            raise Failure("the course has its own boards and rule: give no other")
        boards = [grid.spec(each) for each in boards]
    players = player or [DEFAULT_PLAYER]
    has_agent = any(name.endswith(".py") and not name.startswith("exec:") for name in players)

    def show(results: arena.Results) -> None:
        stored = {report.boards for report in results.reports if report.generator is None}
        totalled = course or not stored <= set(boards)  # The folders of a tree.
        if json:
            is_range = arena.is_range(boards[0])
            lone = len(boards) == len(players) == 1 and not (totalled or is_range)
            print_json(tables.as_json(results, totalled, lone))
        elif not prints_csv:
            tables.show(results, totalled)
            if has_agent and (scheduler or (jobs or cores_at_hand()) > 1):
                print("An agent that remembers earlier games needs --jobs 1 to match the shell.")

    bars = _Bars()
    try:
        with ExitStack() as stack:
            stack.callback(bars.close)
            bars.begin("Loading")  # A large pack, or a bot with a large model.
            executor = None
            if scheduler is not None:
                executor, threads = stack.enter_context(arena.cluster_at(scheduler))
                jobs = threads if jobs is None else jobs
            results = arena.bench_many(
                boards,
                players,
                generator,
                first,
                games,
                seed,
                jobs,
                method=method,
                difficulty=difficulty,
                rating=_options.parse_range(rating, "--rating"),
                bbbv=_options.parse_range(bbbv, "--bbbv"),
                why=why,
                bounds=bounds and (bounds[0] / 100, bounds[1] / 100),
                batch=batch,
                timeout=timeout,
                game_timeout=game_timeout,
                executor=executor,
                checkpoint=checkpoint,
                csv=sys.stdout.buffer if prints_csv else csv_file,
                save_losses=save_losses,
                plot=plot,
                on_results=bars.on_results,
            )
    except arena.OutdatedCheckpoint as error:
        if error.results:
            show(error.results)
        raise
    except (KeyboardInterrupt, SapperError) as error:
        stopped = isinstance(error, KeyboardInterrupt) or scheduler is not None  # A lost cluster.
        if stopped and (so_far := bars.results) and so_far.played:
            again = ": the same command goes on from there" if checkpoint else ""
            note(f"Stopped after {so_far.played:,} of {counted(so_far.planned, 'game')}{again}.")
            show(so_far)
        raise
    except OSError:  # A plot that cannot be written must not cost the result.
        if (so_far := bars.results) and so_far.played == so_far.planned:
            show(so_far)
        raise
    show(results)


def rewritten(arguments: list[str]) -> list[str]:
    """Typer has no option whose value may be left out, so `--csv FILE.csv` becomes a hidden one."""
    result = list(arguments)
    for place, argument in enumerate(arguments):
        if argument == "--":
            break
        following = "".join(arguments[place + 1 : place + 2])
        names_a_file = following.lower().endswith(".csv") and not following.startswith("-")
        if argument.startswith("--csv=") or (argument == "--csv" and names_a_file):
            result[place] = argument.replace("--csv", "--csv-file", 1)
    return result


class _Bars:
    """A progress bar for loading and then one for playing, and the run's last `results`."""

    def __init__(self) -> None:
        self.results: arena.Results | None = None
        self._stack = ExitStack()
        self._update: Callable[[float], None]

    def begin(self, description: str, total: int | None = None) -> None:
        self.close()
        self._update = self._stack.enter_context(progress(description, total))

    def close(self) -> None:
        self._stack.close()

    def on_results(self, results: arena.Results) -> None:
        if self.results is None:
            self.begin("Playing", results.planned)
        self.results = results
        self._update(results.played)
