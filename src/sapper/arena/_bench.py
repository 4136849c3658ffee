"""`bench` and `compare`. What they need is imported late, to keep `import sapper` quick."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypedDict, Unpack

from sapper.arena.reports._report import Comparison, Report, Start
from sapper.board import Board
from sapper.players import DEFAULT_PLAYER
from sapper.position import Position
from sapper.spec import Spec

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from sapper.arena.running._run import Run

File = str | os.PathLike[str]
Boards = Spec | File | Iterable[Board]
Player = File | Callable[[Position], object] | type


class Options(TypedDict, total=False):
    """The keywords that `bench` and `compare` share."""

    method: str
    difficulty: str | None
    why: bool
    timeout: float
    executor: "Executor | None"
    checkpoint: File | None
    csv: File | None
    save_losses: File | None
    progress: Callable[[int], object] | None


def bench(
    spec: Boards,
    player: Player = DEFAULT_PLAYER,
    generator: str = "classic",
    start: Start | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> Report:
    """Plays many games, and reports the win rate with its 95% interval.

    `spec` is a size, of which `games` boards are dealt (1,000 by default), or else a folder, a
    pack or a list of boards. `start` is a cell, "random", or None to let the player choose.

    `player` is a built-in player's name, a callable from a position to a cell, or a bot in a
    file: "mybot.py:choose" or "path/to/MyAI.py". A bot is code that runs with your rights.

    `jobs` is the number of threads, which never changes the result: by default one a core, or one
    for a callable. The other options:

    - `method`, `difficulty`: as in `generate`.
    - `why`: weighs the guesses of a built-in player, as is always done for a bot.
    - `timeout`: the seconds that a bot has for a move, 10 by default.
    - `executor`: plays on its workers, of which `jobs` are then kept busy.
    - `checkpoint`: a file that lets a run which was stopped go on.
    - `csv`: a file for a row on each game.
    - `save_losses`: a folder for the last position of each game lost.
    - `progress`: is called now and then with the number of games played.
    """
    return _play(spec, [player], generator, start, games, seed, jobs, options).reports()[0]


def compare(
    spec: Boards,
    baseline: Player,
    challenger: Player,
    generator: str = "classic",
    start: Start | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """As `bench`, for two players on the same boards and from the same start.

    Both meet the same luck, so a gain shows in far fewer games than two runs would need.
    """
    players = [baseline, challenger]
    return _play(spec, players, generator, start, games, seed, jobs, options).comparisons()[0]


def _play(
    boards: Boards,
    players: list[Player],
    generator: str,
    start: Start | None,
    games: int | None,
    seed: int | None,
    jobs: int | None,
    options: Options,
) -> "Run":
    from sapper.arena.running._plan import DEFAULT_TIMEOUT, Rule, plan
    from sapper.arena.running._session import Files, conduct

    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    files = Files.named(options.get("checkpoint"), options.get("csv"), options.get("save_losses"))
    rule = Rule(generator, start, options.get("method", "auto"), options.get("difficulty"))
    why, timeout = options.get("why", False), options.get("timeout", DEFAULT_TIMEOUT)
    run = plan([boards], players, rule, games, seed, why, timeout, files)
    if jobs is None and options.get("executor") is None and any(map(callable, players)):
        jobs = 1  # It may keep state, and would hold the GIL anyway.
    conduct(run, jobs, options.get("executor"), files, options.get("progress"))
    return run
