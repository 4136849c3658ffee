"""`sapper tasks`: writes tasks for language models."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from sapper._base import cores_at_hand, number_of_jobs, whole_number
from sapper.cli import _options, _packs, _topologies
from sapper.cli._output import destination
from sapper.cli._processes import process_pool
from sapper.tasks import KINDS, Task, make_many

EXAMPLES = """
sapper tasks certain 8x8/12                      # see one
sapper tasks move beginner -n 1000 --seed 1 -o tasks.jsonl
sapper tasks certain intermediate --rating 4-6 --proofs -n 100000 -o train.jsonl
sapper tasks puzzle "7x7/14 hex" --form list -n 500 -o puzzles.jsonl
"""

# Fewer are made sooner than a process starts, unless --jobs says otherwise.
_LEAST_FOR_PROCESSES = 1_000


def tasks(
    kind: Annotated[str, Argument(metavar="KIND", help=f"One of {', '.join(KINDS)}.")],
    spec: Annotated[str, Argument(metavar="SPEC", help=_options.SPEC_HELP)],
    topology: _topologies.Name = None,
    wrap: _topologies.Wrap = False,
    holes: _topologies.Holes = None,
    rating: Annotated[
        str | None, Option(metavar="N|N-M", help="From 1 (the easiest) to 10. Default: any.")
    ] = None,
    form: Annotated[
        str, Option(metavar="grid|list", help="How a prompt shows the board.")
    ] = "grid",
    proofs: Annotated[bool, Option("--proofs", help="Add a worked proof, to train on.")] = False,
    seed: _options.Seed = None,
    count: _packs.Count = 1,
    index: _packs.Index = 0,
    rising: _packs.Rising = False,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE.jsonl", help="Written whole or not at all."),
    ] = None,
    jobs: _options.Jobs = None,
    scheduler: _packs.Scheduler = None,
) -> None:
    """`certain` asks for every cell that can be proven, `move` for one cell to open, and `puzzle`
    for all the mines. `sapper score` scores the replies.
    """
    size = _topologies.Choice.of(topology, wrap, holes).spec(spec)
    ratings = _options.parse_range(rating, "--rating")
    count = whole_number(count, "the number of tasks", 1)
    make = partial(make_many, kind, size, rating=ratings, form=form, proofs=proofs, rising=rising)
    make(count, seed=seed, index=index).close()  # Checks the options before any worker starts.
    pack = _packs.Pack(count, index, seed, None, output, jobs, scheduler)
    words = _packs.Words("task", "Making", "Made")
    pack.deliver(words, partial(_on_workers, make), _writer(output, proofs), partial(_show, proofs))


def _on_workers(
    make: Callable[..., Iterator[Task]],
    count: int,
    jobs: int | None,
    executor: Executor | None,
    **options: Any,
) -> Generator[Task, None, None]:
    """Threads would gain nothing, since most of the work is in Python."""
    if jobs is None:
        jobs = cores_at_hand() if count >= _LEAST_FOR_PROCESSES else 1
    if executor is not None or min(number_of_jobs(jobs), count) == 1:
        yield from make(count, jobs=jobs, executor=executor, **options)
        return
    with process_pool(min(jobs, cores_at_hand())) as pool:
        yield from make(count, jobs=jobs, executor=pool, **options)


@contextmanager
def _writer(output: str | None, proofs: bool) -> Iterator[Callable[[Iterable[Task]], None]]:
    with destination(output) as file:
        yield lambda made: file.writelines(
            json.dumps(task.record(proofs)).encode() + b"\n" for task in made
        )


def _show(proofs: bool, task: Task, label: str) -> None:
    print(f"{label}: {task.id}", task.prompt, task.proof if proofs else task.answer, sep="\n\n")
