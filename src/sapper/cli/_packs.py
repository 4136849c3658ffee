"""What the commands that deal packs share."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from sapper import arena, formats
from sapper.cli import _options
from sapper.cli._failures import Failure
from sapper.cli._output import is_folder

Count = Annotated[int, Option("--count", "-n", metavar="N", help="How many.")]
Index = Annotated[int, Option("--index", metavar="N", help="Begin at this one of the seed's pack.")]
Rising = Annotated[
    bool,
    Option("--rising", help="Spread the pack evenly over the ratings, easiest first, no repeats."),
]
Scheduler = Annotated[
    str | None,
    Option("--scheduler", metavar="ADDRESS", help="Deal on the Dask cluster at this address."),
]


def format_for(
    format: str | None, as_json: bool, details: bool, output: str | None, count: int
) -> str | None:
    """The format that the options name, if any. Checks that it can hold the pack."""
    if as_json and format not in (None, "json"):
        raise Failure("--json and --format name different formats")
    format = _options.output_format("json" if as_json else format, output)
    if details and format not in (None, "json"):
        raise Failure(f"--details writes JSON, not {format}: name the file .jsonl, or add --json")
    format = "json" if details else format
    if details and is_folder(output):
        raise Failure("--details writes one file of JSON Lines, not a folder: name a .jsonl file")
    if count > 1 and format and not is_folder(output):
        formats.require_packable(format)
    return format


@contextmanager
def workers(
    scheduler: str | None, jobs: int | None
) -> Iterator[tuple[Executor | None, int | None]]:
    """The `executor` and the `jobs` that the options ask for."""
    if scheduler is None:
        yield None, jobs
        return
    with arena.cluster_at(scheduler) as (executor, threads):
        yield executor, threads if jobs is None else jobs
