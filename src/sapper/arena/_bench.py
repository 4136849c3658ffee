"""`bench` and `compare`. What they need is imported late, to keep `import sapper` quick."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from sapper._players import DEFAULT_PLAYER
from sapper.arena._report import Comparison, Report, Start
from sapper.board import Board
from sapper.spec import Spec

if TYPE_CHECKING:
    from concurrent.futures import Executor

Boards = Spec | str | os.PathLike[str] | Iterable[Board]
Player = str


def bench(
    spec: Boards,
    player: Player = DEFAULT_PLAYER,
    generator: str = "classic",
    start: Start | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    method: str = "auto",
    difficulty: str | None = None,
    why: bool = False,
    executor: "Executor | None" = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Plays many games, and reports the win rate with its 95% interval."""
    from sapper.arena._plan import Rule, plan

    run = plan([spec], [player], Rule(generator, start, method, difficulty), games, seed, why)
    for played in run.play(jobs, executor):
        if progress:
            progress(played)
    return run.reports()[0]


def compare(
    spec: Boards,
    baseline: Player,
    challenger: Player,
    generator: str = "classic",
    start: Start | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    *,
    method: str = "auto",
    difficulty: str | None = None,
    why: bool = False,
    executor: "Executor | None" = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """As `bench`, for two players on the same boards and from the same start."""
    from sapper.arena._plan import Rule, plan

    run = plan(
        [spec], [baseline, challenger], Rule(generator, start, method, difficulty), games, seed, why
    )
    for played in run.play(jobs, executor):
        if progress:
            progress(played)
    return run.comparisons()[0]
