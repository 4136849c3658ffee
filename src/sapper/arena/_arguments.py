"""What `bench`, `compare` and `bench_many` take."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import IO, TypedDict

from sapper._base import Numbers
from sapper.arena.reports import Results
from sapper.board import Board
from sapper.boards import Range
from sapper.position import Position
from sapper.spec import Spec

File = str | os.PathLike[str]
Boards = Spec | File | Iterable[Board]
AnyPlayer = File | Callable[[Position], object] | Callable[[Numbers], object] | type

DEFAULT_TIMEOUT = 10.0
# The sizes of UC Irvine's course, which deals them with an opening at a random cell.
COURSE = (Spec(5, 5, 1), Spec(8, 8, 10), Spec(16, 16, 40), Spec(30, 16, 99))


class Options(TypedDict, total=False):
    """The keywords that all three share. `bench` describes them."""

    method: str
    difficulty: str | None
    rating: int | Range | None
    bbbv: int | Range | None
    why: bool
    bounds: tuple[float, float] | None
    timeout: float | None
    game_timeout: float | None
    batch: int | None
    executor: Executor | None
    checkpoint: File | None
    csv: File | IO[bytes] | None
    save_losses: File | None
    plot: File | None
    progress: Callable[[int], object] | None
    on_results: Callable[[Results], object] | None
