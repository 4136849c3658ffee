"""Whether today's code plays a checkpoint's games as the code that wrote it did.

Only playing all of them again can show that: two players may differ in one game of a million.
"""

import csv
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sapper.arena.running._checkpoint import Mark, Milestone
from sapper.arena.running._chunks import Played
from sapper.arena.running._records import COLUMNS
from sapper.arena.running._run import Run

_START = slice(COLUMNS.index("start_row"), COLUMNS.index("start_column") + 1)


def played_again(
    run: Run,
    mark: Mark,
    csv_file: Path | None,
    jobs: int | None,
    executor: Executor | None,
    progress: Callable[[int, int], object],
) -> Mark | None:
    """The mark with the totals of today's code, or None if any of its games goes differently."""
    again = Run(run.series, run.entrants)
    ends = [Milestone.of(index, row) for index, row in enumerate(mark.totals)]
    held = sum(end.games for end in ends)
    progress(0, held)
    with ExitStack() as stack:
        rows = None
        if csv_file:
            file = stack.enter_context(csv_file.open(encoding="utf-8", newline=""))
            rows = islice(csv.reader(file), 1, None)
        for goal in sorted([*mark.milestones, *ends]):
            chunks = again.play_series(goal.series, jobs, executor, until=goal.games)
            with closing(chunks):
                for played in chunks:
                    if rows and not _same_starts(played, rows):
                        return None
                    progress(again.played, held)
            if Milestone.of(goal.series, again.totals[goal.series]) != goal:
                return None
    totals = [
        [replace(now, seconds=then.seconds) for now, then in zip(*pair, strict=True)]
        for pair in zip(again.totals, mark.totals, strict=True)
    ]
    return mark._replace(totals=totals)


def _same_starts(played: Played, rows: Iterator[list[str]]) -> bool:
    """A built-in player's fingerprint leaves out the first click, but the CSV has it."""
    return all(
        next(rows)[_START] == [str(row), str(column)]
        for row, column in played.chunk.starts()
        for _ in played.scores
    )
