"""`bench`, `compare` and `bench_many`."""

from collections.abc import Sequence
from typing import Unpack

from sapper._base import brief
from sapper.arena._arguments import DEFAULT_TIMEOUT, AnyPlayer, Boards, Options
from sapper.arena.reports import Comparison, Report, Results, Start
from sapper.errors import InvalidSpec
from sapper.players import DEFAULT_PLAYER


def bench(
    spec: Boards,
    player: AnyPlayer = DEFAULT_PLAYER,
    generator: str | None = None,
    start: Start | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> Report:
    """Plays many games, and reports the win rate with its 95% interval.

    `spec` is a size, of which `games` boards are dealt (1,000 by default), or else a folder, a
    pack or a list of boards. `start` is a cell, "random", or None for `first_click`.

    `player` is a built-in player's name, a callable from a position to a cell, or a bot in a
    file: "mybot.py:choose" or "path/to/MyAI.py". A bot is code that runs with your rights.

    `jobs` is the number of threads, which never changes the result: by default one a core, or one
    for a callable. The other options:

    - `method`, `difficulty`: as in `generate`. With no generator, either implies no-guess.
    - `why`: weighs the guesses of a built-in player, as is always done for a bot.
    - `timeout`: the seconds that a bot has for a move, 10 by default.
    - `executor`: plays on its workers, of which `jobs` are then kept busy.
    - `checkpoint`: a file that lets a run which was stopped go on.
    - `csv`: a path, or an open binary file, for a row on each game.
    - `save_losses`: a folder for the last position of each game lost.
    - `plot`: a .png, .svg or .pdf file for a chart of the win rates.
    - `progress`: is called now and then with the number of games played.
    - `on_results`: is given the `Results` so far: before play, now and then, and on stopping.
    - `on_recheck`: is told how many of how many games have been played again, while a checkpoint
      from another version is checked.

    To cancel the run, raise any exception in one of those three, or use `sapper.watched`.
    """
    return bench_many([spec], [player], generator, start, games, seed, jobs, **options).reports[0]


def compare(
    spec: Boards,
    baseline: AnyPlayer,
    challenger: AnyPlayer,
    generator: str | None = None,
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
    results = bench_many([spec], players, generator, start, games, seed, jobs, **options)
    return results.comparisons[0]


def bench_many(
    boards: Sequence[Boards],
    players: Sequence[AnyPlayer] = (DEFAULT_PLAYER,),
    generator: str | None = None,
    start: Start | None = None,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    **options: Unpack[Options],
) -> Results:
    """As `bench`, for each of several players on each of several sizes or sets of boards."""
    from sapper.arena import running  # Late, to keep `import sapper` quick.

    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    for name, given in {"boards": boards, "players": players}.items():
        if not (isinstance(given, list | tuple) and given):
            raise InvalidSpec(f"{name} must be a list of one or more, not {brief(given)}")
    files = running.Files.named(options)
    rule = running.Rule(generator, start, options.get("method", "auto"), options.get("difficulty"))
    why, timeout = options.get("why", False), options.get("timeout", DEFAULT_TIMEOUT)
    run = running.plan(boards, players, rule, games, seed, why, timeout, files)
    if jobs is None and options.get("executor") is None and any(map(callable, players)):
        jobs = 1  # It may keep state, and would hold the GIL anyway.
    running.play_and_record(run, jobs, options.get("executor"), files, running.Callbacks(options))
    return run.results()
