"""Shares games out among workers, and gives back their results in the order of the games."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from concurrent.futures import ThreadPoolExecutor as Threads
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple, Protocol

from sapper._base import cores_at_hand, memory_at_hand, watched
from sapper.arena.reports._scores import Scores
from sapper.arena.running._series import Hand, Series
from sapper.errors import SapperError

# How many workers an executor is taken to have, since it cannot be asked.
_ASSUMED_WORKERS = 32
# A hand takes about this long: enough to hide the cost of sending it, and soon over after Ctrl-C.
_LOCAL_SECONDS = 0.2
_REMOTE_SECONDS = 0.5
_MOST_GAMES_A_HAND = 20_000
# While one hand is slow, the others may run this far ahead of it, for each worker.
_HANDS_AHEAD = 16
_BYTES_A_CELL = 32


class Entrant(Protocol):
    """A player in the arena. `identity` changes when its code does, where that can be told."""

    @property
    def name(self) -> str: ...
    @property
    def identity(self) -> str: ...
    @property
    def audited(self) -> bool: ...
    def play(self, hand: Hand, keep_losses: bool, stop: Event) -> Scores: ...


class Played(NamedTuple):
    """A hand, with the scores of each player and the seconds that each took."""

    hand: Hand
    scores: list[Scores]
    seconds: list[float]


def play_hand(
    hand: Hand, entrants: Sequence[Entrant], keep_losses: bool, stop: Event | None
) -> tuple[list[Scores], list[float]]:
    """The task that a worker runs, on this machine or another."""
    halt = stop or Event()

    def check(_: float) -> None:
        if halt.is_set():
            raise CancelledError

    scores, seconds = [], []
    with watched(check):
        for entrant in entrants:
            began = time.perf_counter()
            scores.append(entrant.play(hand, keep_losses, halt))
            seconds.append(max(time.perf_counter() - began, 1e-9))
    return scores, seconds


class Crew:
    """Those who play: an executor's workers, threads of our own, or for one job this thread."""

    def __init__(self, jobs: int, executor: Executor | None, stop: Event | None) -> None:
        self._jobs = jobs
        self._executor = executor
        self._stop = stop  # None for a caller's executor, since an event cannot be sent away.

    @classmethod
    @contextmanager
    def hired(cls, jobs: int | None, executor: Executor | None, cells: int) -> Iterator["Crew"]:
        """A crew for boards of up to so many cells. Its work stops with the block."""
        if executor is not None:
            yield cls(jobs or _ASSUMED_WORKERS, executor, None)
            return
        jobs = jobs or cores_at_hand()
        if cells > 1_000_000:
            jobs = max(1, min(jobs, memory_at_hand() // (_BYTES_A_CELL * cells)))
        stop = Event()
        with Threads(jobs, "sapper") as threads:
            try:
                yield cls(jobs, threads if jobs > 1 else None, stop)
            finally:
                stop.set()

    def play(
        self, series: Series, first: int, entrants: Sequence[Entrant], keep_losses: bool
    ) -> Generator[Played, None, None]:
        """Plays a series from game number `first`."""
        cut = series.cutter(first)
        pace = _Pace(series.games[first:], self._jobs, self._stop is None)
        if self._executor is None:
            while games := pace.next_games():
                hand = cut(games)
                played = Played(hand, *play_hand(hand, entrants, keep_losses, self._stop))
                pace.note(played)
                yield played
        else:
            submit = self._executor.submit
            yield from self._in_order(
                pace, cut, lambda hand: submit(play_hand, hand, entrants, keep_losses, self._stop)
            )

    def _in_order(
        self,
        pace: "_Pace",
        cut: Callable[[range], Hand],
        submit: Callable[[Hand], Future[tuple[list[Scores], list[float]]]],
    ) -> Iterator[Played]:
        queue: deque[tuple[Hand, Future[tuple[list[Scores], list[float]]]]] = deque()
        try:
            while True:
                busy = [future for _, future in queue if not future.done()]
                while len(busy) < 2 * self._jobs and len(queue) < _HANDS_AHEAD * self._jobs:
                    if not (games := pace.next_games()):
                        break
                    hand = cut(games)
                    busy.append(submit(hand))
                    queue.append((hand, busy[-1]))
                if not queue:
                    return
                if not queue[0][1].done():
                    wait(busy, 0.5, FIRST_COMPLETED)  # On Windows, Ctrl-C cannot end a wait.
                    continue
                hand, future = queue.popleft()
                played = Played(hand, *future.result())
                pace.note(played)
                yield played
        except CancelledError:
            raise SapperError("the executor dropped its work: has it been shut down?") from None
        finally:
            for _, future in queue:
                future.cancel()


class _Pace:
    """Sizes each hand by the speed of those before: a game takes from microseconds to minutes."""

    def __init__(self, games: range, jobs: int, remote: bool) -> None:
        self._left = games
        self._jobs = jobs
        self._aim = _REMOTE_SECONDS if remote else _LOCAL_SECONDS
        self._size = 1
        self._games = 0
        self._seconds = 0.0

    def next_games(self) -> range:
        # Hands shrink at the end, so that the workers finish together.
        size = min(self._size, max(len(self._left) // self._jobs, self._size // 8, 1))
        games, self._left = self._left[:size], self._left[size:]
        return games

    def note(self, played: Played) -> None:
        self._games += len(played.hand.games)
        self._seconds += sum(played.seconds)
        fitting = int(self._aim * self._games / self._seconds)
        # A few quick games say little, since most of the time goes on the rare hard ones.
        self._size = max(1, min(fitting, 2 * self._games, _MOST_GAMES_A_HAND))
