"""`bench`, `compare`, `bench_many` and `solve`."""

from collections.abc import Sequence
from contextlib import closing
from typing import Unpack

from sapper._base import Cell, brief
from sapper.arena._arguments import AnyPlayer, Boards, Options
from sapper.arena.reports import Comparison, Report, Results, Start
from sapper.board import Board
from sapper.boards import seed_or_new
from sapper.errors import InvalidSpec
from sapper.solver import DEFAULT_PLAYER, Solution, checked_start
from sapper.solver import solve as solve_built_in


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

    `player` is a built-in player's name, a callable from a position to a cell, a bot in a file
    ("mybot.py:choose" or "path/to/MyAI.py") or any program ("exec:./mybot", see docs/bots.md).
    A bot is code that runs with your rights.

    `jobs` is the number of workers: by default one a core, or one for a callable. It changes the
    result only for a bot that remembers earlier games. The other options:

    - `method`, `difficulty`, `rating`, `bbbv`: as in `generate`.
    - `why`: weighs the guesses of a built-in player, as is always done for a bot.
    - `batch`: a function is given the clues of up to so many positions at once, by
      `[position, row, column]`, and returns a row and a column for each.
    - `game_timeout`: the seconds that a bot has for a whole game.
    - `timeout`: the seconds that it has for a move: 10, unless the game has a limit.
    - `executor`: plays on its workers, of which `jobs` are then kept busy.
    - `checkpoint`: a file that lets a run which was stopped go on.
    - `csv`: a path, or an open binary file, for a row on each game.
    - `save_losses`: a folder for the replay and the last position of each game lost.
    - `plot`: a .png, .svg or .pdf file for a chart of the win rates.
    - `progress`: is called now and then with the number of games played.
    - `on_results`: is given the `Results` so far: before play, now and then, and on stopping.

    To cancel the run, raise any exception in one of those two, or use `sapper.watched`.
    """
    return _run([spec], [player], generator, start, games, seed, jobs, options).reports[0]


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

    With `bounds`, such as (0, 0.01), it stops once a sequential test can tell a gain of the first
    from one of the second, and gives a `verdict`. `games` is then the most to play.
    """
    players = [baseline, challenger]
    return _run([spec], players, generator, start, games, seed, jobs, options).comparisons[0]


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
    """As `bench`, for each of several players on each of several sizes or sets of boards.

    A range of densities, such as "30x16/10-30%", is a size for each. In a tree of folders, each
    folder of boards is a set of its own.
    """
    from sapper.arena import running  # Late, here and below, to keep `import sapper` quick.

    for name, given in {"boards": boards, "players": players}.items():
        if not (isinstance(given, list | tuple) and given):
            raise InvalidSpec(f"{name} must be a list of one or more, not {brief(given)}")
    sets = [each for given in boards for each in running.each_set(given)]
    return _run(sets, players, generator, start, games, seed, jobs, options)


def solve(
    board: Board,
    player: AnyPlayer = DEFAULT_PLAYER,
    start: Cell | None = None,
    *,
    seed: int = 0,
    timeout: float | None = None,
    game_timeout: float | None = None,
) -> Solution:
    """As `sapper.solve`, for any player that `bench` takes one position at a time.

    A bot in a file draws the random numbers of the first game of a `bench` with this `seed`.
    """
    from sapper.arena import running

    start, seed = checked_start(board, start), seed_or_new(seed)
    if bot := running.outsider(player, running.Limits.checked(timeout, game_timeout)):
        return running.play_one(bot, board, start, seed)
    return solve_built_in(board, str(player), start)


def _run(
    boards: Sequence[Boards],
    players: Sequence[AnyPlayer],
    generator: str | None,
    start: Start | None,
    games: int | None,
    seed: int | None,
    jobs: int | None,
    options: Options,
) -> Results:
    from sapper.arena import running

    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    files, executor = running.Files.named(options), options.get("executor")
    wishes = options.get("difficulty"), options.get("rating"), options.get("bbbv")
    rule = running.Rule(generator, start, options.get("method", "auto"), *wishes)
    if jobs is None and executor is None and any(map(callable, players)):
        jobs = 1  # It may keep state, and would hold the GIL anyway.
    with closing(running.plan(boards, players, rule, games, seed, options, files)) as run:
        running.play_and_record(run, jobs, executor, files, running.Callbacks(options))
    return run.results()
