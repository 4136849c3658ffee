"""`sapper dataset`: labelled positions, to train a bot on."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sapper._base import counted
from sapper.arena import cluster_at
from sapper.boards import seed_or_new
from sapper.cli import _dealing, _options, _topologies
from sapper.cli._failures import Failure
from sapper.cli._output import note
from sapper.cli._progress import progress
from sapper.datasets import PLAYERS, write_dataset
from sapper.solver import DEFAULT_PLAYER

EXAMPLES = """
sapper dataset beginner -n 100000 -o train.npz --seed 1
sapper dataset expert -n 50000 --forced 0.5 -o guesses.npz  # half are forced guesses
"""

_Count = Annotated[int, Option("--count", "-n", metavar="N", help="How many positions.")]
_Output = Annotated[
    Path, Option("--output", "-o", metavar="FILE.npz", help="Written whole or not at all.")
]
_Forced = Annotated[
    float | None,
    Option(
        metavar="SHARE",
        help="The share of positions with no safe cell, from 0 to 1. Default: as in play.",
    ),
]
_Player = Annotated[
    str,
    Option("--player", "-p", metavar="NAME", help=f"Who plays the games: {', '.join(PLAYERS)}."),
]
_Start = Annotated[
    str | None,
    Option(metavar="R,C", help="The first click, or `random`. Default: in or near a corner."),
]
_Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://HOST:8786.")
]


def dataset(
    spec: Annotated[str, Argument(metavar="SPEC", help=_options.SPEC_HELP)],
    output: _Output,
    count: _Count = 10_000,
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    forced: _Forced = None,
    player: _Player = DEFAULT_PLAYER,
    generator: _options.Generator = None,
    start: _Start = None,
    seed: _options.Seed = None,
    method: _dealing.Method = "auto",
    difficulty: _dealing.Difficulty = None,
    rating: _dealing.Rating = None,
    bbbv: _dealing.Bbbv = None,
    jobs: _options.Jobs = None,
    scheduler: _Scheduler = None,
) -> None:
    """Each comes from real play, with its exact probabilities, its mines and the best move."""
    if output.suffix.lower() != ".npz":
        raise Failure("a dataset is a NumPy archive: end the file's name in .npz")
    seed = seed_or_new(seed)
    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            executor, threads = stack.enter_context(cluster_at(scheduler))
            jobs = threads if jobs is None else jobs
        write_dataset(
            output,
            _topologies.Choice.of(topology, wrap, holes).spec(spec),
            count,
            generator,
            "random" if start == "random" else _options.parse_cell(start, "--start"),
            seed,
            forced=forced,
            player=player,
            method=method,
            difficulty=difficulty,
            rating=_options.parse_range(rating, "--rating"),
            bbbv=_options.parse_range(bbbv, "--bbbv"),
            jobs=jobs,
            executor=executor,
            progress=stack.enter_context(progress("Labelling", count)),
        )
    note(f"Wrote {counted(count, 'position')} to {output}, from --seed {seed}")
