"""Shares games out among workers, and gives back their results in the order of the games."""

import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple, Protocol

from sapper._base import Mask, cores_at_hand, map_in_order, memory_at_hand
from sapper.arena.reports import Scores
from sapper.arena.running._logic import Logic, cleared_by_logic
from sapper.arena.running._series import Chunk, Series

# How many workers an executor is taken to have, since it cannot be asked.
_ASSUMED_WORKERS = 32
# A chunk takes about this long: enough to hide the cost of sending it, and soon over after Ctrl-C.
_LOCAL_SECONDS = 0.2
_REMOTE_SECONDS = 0.5
_MOST_GAMES_A_CHUNK = 20_000
# While one chunk is slow, the others may run this far ahead of it, for each worker.
_CHUNKS_AHEAD = 16
_BYTES_A_CELL = 32


class Worker(NamedTuple):
    """Where a chunk is played. Only workers that take their chunks in turn have a `number`."""

    number: int | None
    stop: Event


class Entrant(Protocol):
    """A player in the arena. `identity` changes when its code does, where that can be told.

    `parts` are the names in `VERSIONS` of what decides its moves, and `inputs` are the files that
    it is loaded from. If its moves may depend on the other games that it plays, it has a fixed
    number of `games_a_chunk`, so that no clock decides which those are.
    """

    @property
    def name(self) -> str: ...
    @property
    def identity(self) -> str: ...
    @property
    def parts(self) -> Sequence[str]: ...
    @property
    def audited(self) -> bool: ...
    @property
    def logic(self) -> Logic: ...
    @property
    def inputs(self) -> Sequence[Path]: ...
    def games_a_chunk(self, remote: bool) -> int | None: ...
    def play(self, chunk: Chunk, keep_losses: bool, worker: Worker) -> Scores: ...
    def close(self) -> None: ...


class Played(NamedTuple):
    """A chunk, with each player's scores and seconds, and the boards that logic alone clears."""

    chunk: Chunk
    scores: list[Scores]
    seconds: list[float]
    cleared: Mask | None


def play_in_chunks(
    series: Series,
    games: range,
    entrants: Sequence[Entrant],
    keep_losses: bool,
    jobs: int | None,
    executor: Executor | None,
) -> Generator[Played, None, None]:
    """Plays those games of a series."""
    if executor is not None:
        jobs = jobs or _ASSUMED_WORKERS
    else:
        jobs = jobs or cores_at_hand()
        if series.most_cells > 1_000_000:
            jobs = max(1, min(jobs, memory_at_hand() // (_BYTES_A_CELL * series.most_cells)))
    remote = executor is not None
    sizes = _ChunkSizes(games, jobs, remote)
    fixed = max(entrant.games_a_chunk(remote) or 0 for entrant in entrants)
    chunks = map(series.cutter(games.start), _cut_at_multiples(games, fixed) if fixed else sizes)
    turns = (fixed, jobs) if fixed and not remote else None
    work = partial(_play_chunk, entrants, keep_losses, turns)
    with closing(map_in_order(work, chunks, jobs, executor, _CHUNKS_AHEAD, bool(turns))) as results:
        for chunk, result in results:
            played = Played(chunk, *result)
            sizes.note(played)
            yield played


def _cut_at_multiples(games: range, size: int) -> Iterator[range]:
    for first in range(games.start - games.start % size, games.stop if games else 0, size):
        yield range(max(first, games.start), min(first + size, games.stop))


def _play_chunk(
    entrants: Sequence[Entrant],
    keep_losses: bool,
    turns: tuple[int, int] | None,
    chunk: Chunk,
    stop: Event,
) -> tuple[list[Scores], list[float], Mask | None]:
    """The task that a worker runs. `turns` are the games of a turn, and the number of workers."""
    worker = Worker(chunk.games.start // turns[0] % turns[1] if turns else None, stop)
    scores, seconds = [], []
    for entrant in entrants:
        began = time.perf_counter()
        scores.append(entrant.play(chunk, keep_losses, worker))
        seconds.append(max(time.perf_counter() - began, 1e-9))
    return scores, seconds, cleared_by_logic(chunk, [each.logic for each in entrants], scores)


class _ChunkSizes:
    """Sizes each chunk by the speed of those before: a game takes from microseconds to minutes."""

    def __init__(self, games: range, jobs: int, remote: bool) -> None:
        self._left = games
        self._jobs = jobs
        self._aim = _REMOTE_SECONDS if remote else _LOCAL_SECONDS
        self._size = 1
        self._games = 0
        self._seconds = 0.0

    def __iter__(self) -> Iterator[range]:
        while self._left:
            # Chunks shrink at the end, so that the workers finish together.
            size = min(self._size, max(len(self._left) // self._jobs, self._size // 8, 1))
            games, self._left = self._left[:size], self._left[size:]
            yield games

    def note(self, played: Played) -> None:
        self._games += len(played.chunk.games)
        self._seconds += sum(played.seconds)
        fitting = int(self._aim * self._games / self._seconds)
        # A few quick games say little, since most of the time goes on the rare hard ones.
        self._size = max(1, min(fitting, 2 * self._games, _MOST_GAMES_A_CHUNK))
