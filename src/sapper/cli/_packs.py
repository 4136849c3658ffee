"""What the commands that deal packs share."""

import itertools
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from typer import Option

from sapper import _base, arena, formats
from sapper._base import counted
from sapper.boards import seed_or_new
from sapper.cli import _options
from sapper.cli._failures import Failure
from sapper.cli._output import destination, is_folder, note, on_terminal
from sapper.cli._progress import followed, progress, working

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Item = TypeVar("_Item")
# Opens the output, and gives a function that writes a whole pack to it.
Writer = AbstractContextManager[Callable[[Iterable[Any]], object]]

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


def in_runs(items: Iterable[_Item], length: int) -> Iterator[list[_Item]]:
    """The items, made so many at a time. One kind of work in a row stays in the processor's caches.

    Those made before an error are still given.
    """
    run: list[_Item] = []
    try:
        for item in items:
            run.append(item)
            if len(run) >= length:
                yield run
                run = []
    except Exception:
        if run:
            yield run
        raise
    if run:
        yield run


class Words(NamedTuple):
    """Such as "board", "Dealing" and "Dealt"."""

    noun: str
    doing: str
    done: str


@dataclass
class Pack:
    """Which items of a seed to deal, on which workers, and where to write them."""

    count: int
    index: int
    given_seed: int | None
    format: str | None
    output: str | None
    jobs: int | None
    scheduler: str | None

    def __post_init__(self) -> None:
        self.seed = seed_or_new(self.given_seed)

    @contextmanager
    def details_writer(
        self, describe: Callable[[Iterable[_Item]], Iterable[list[dict[str, object]]]]
    ) -> Iterator[Callable[[Iterable[_Item]], None]]:
        """`describe` gives the items' records, a few at a time."""

        def write(items: Iterable[_Item]) -> None:
            places = itertools.count(self.index)
            for run in describe(items):
                records = [record | {"seed": self.seed, "index": next(places)} for record in run]
                file.write(_base.compact_json(*records).encode() + b"\n")

        with destination(self.output) as file:
            yield write

    def deliver(
        self,
        words: Words,
        deal: Callable[..., Generator[_Item, None, None]],
        writer: Writer,
        show: Callable[[_Item, str], None],
    ) -> None:
        """`deal` takes the keywords of `generate_many`. `show` draws an item, with its label."""
        count, to_file = self.count, self.output not in (None, "-")
        to_screen = on_terminal() and not to_file
        with ExitStack() as stack:
            # The file is opened first, so that a bad path is found before any work is done.
            write = stack.enter_context(writer)
            executor, jobs = stack.enter_context(_workers(self.scheduler, self.jobs))
            pack = deal(count=count, seed=self.seed, index=self.index, jobs=jobs, executor=executor)
            items: Iterable[_Item] = stack.enter_context(closing(pack))
            if count == 1:
                with working(words.doing):
                    items = list(items)
            if to_screen and self.format is None:
                name = words.noun.capitalize()
                for number, item in enumerate(items, start=1):
                    show(item, f"{name} {self.index + number:,}" if count > 1 else name)
                    print(end="\n" if number < count else "")
                return
            if self.given_seed is None:
                note(f"{words.done} from --seed {self.seed}")
            if count > 1 and not to_screen:  # A bar would run through the items.
                items = followed(items, stack.enter_context(progress(words.doing, count)))
            write(items)
        if to_file:
            note(f"Wrote {counted(count, words.noun)} to {self.output}")
        _options.note_json_lines(self.format, self.output, count)


@contextmanager
def _workers(
    scheduler: str | None, jobs: int | None
) -> "Iterator[tuple[Executor | None, int | None]]":
    """The `executor` and the `jobs` that the options ask for."""
    if scheduler is None:
        yield None, jobs
        return
    with arena.cluster_at(scheduler) as (executor, threads):
        yield executor, threads if jobs is None else jobs
