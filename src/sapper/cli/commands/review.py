"""`sapper review`: the guesses, statistics and pauses of replays."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sapper import coach, formats
from sapper._base import counted
from sapper.cli._failures import BAD_INPUT, Failure
from sapper.cli._input import files_within, reading_from
from sapper.cli._options import InputFormat, Json, PlayerName
from sapper.cli._output import destination, note, print_json
from sapper.cli._progress import followed, progress, working
from sapper.cli.drawing import _reviews
from sapper.cli.drawing._reviews import Reviewed
from sapper.errors import SapperError
from sapper.replay import Replay
from sapper.solver import DEFAULT_PLAYER, checked_effort, player_name

EXAMPLES = """
sapper review game.avf                  # did I have to guess, and how fast was I?
sapper review replays/                  # a row for each game, and a summary
sapper review replays/ --csv games.csv  # the same rows, with every figure, for a spreadsheet
"""


def review(
    sources: Annotated[
        list[str],
        Argument(
            metavar="REPLAY...",
            help="AVF, RMV, EVF, MVF, RAWVF or Sapper's JSON: files, folders, or -.",
        ),
    ],
    as_json: Json = False,
    csv: Annotated[
        str | None,
        Option("--csv", metavar="FILE", help="Write a row for each game, or - to print."),
    ] = None,
    player: PlayerName = DEFAULT_PLAYER,
    effort: Annotated[
        float | None,
        Option(metavar="N", help="Work on what each guess cost: 1 for one replay, 0 for many."),
    ] = None,
    input_format: InputFormat = None,
) -> None:
    """Several files, or a folder, give a row for each game and a summary. A file that cannot be
    read is named, the rest go on, and the exit status is 2.
    """
    player = player_name(player)
    files = [file for source in sources for file in _files_in(source)]
    _check_csv(csv, files, as_json)
    is_lone = len(sources) == 1 and files == sources
    if effort:
        checked_effort(effort)
    effort = int(is_lone) if effort is None else effort
    review_of = partial(coach.review_replay, player=player, effort=effort, text_only=not as_json)
    failures: list[str] = []
    with nullcontext() if csv is None else destination(csv) as rows:
        if is_lone:
            replay = _load(files[0], input_format)
            with working("Reviewing"):
                games = [Reviewed(files[0], review_of(replay))]
        else:
            games = []
            try:
                for game in _review_each(files, input_format, review_of, failures):
                    games.append(game)
            except KeyboardInterrupt:
                if games and not as_json and csv != "-":
                    _reviews.show_all(games)
                    note(f"Stopped after {len(games) + len(failures):,} of {len(files):,} files.")
                raise
        if rows is not None:
            rows.write(_reviews.as_csv(games))
    if as_json:
        print_json(_reviews.lone_json(games[0]) if is_lone else _reviews.all_json(games, failures))
    elif csv != "-" and is_lone:
        _reviews.show_game(games[0].review)
    elif csv != "-":
        _reviews.show_all(games)
    if failures:
        note(f"sapper: error: {counted(len(failures), 'file')} of {len(files):,} could not be read")
        raise Exit(BAD_INPUT)


def _files_in(source: str) -> Iterator[str]:
    """Of a folder and those within it, the files that are named as replays are."""
    folder = Path(source)
    if source in ("", "-") or formats.is_link(source) or not folder.is_dir():
        yield source
        return
    paths = files_within(folder)
    replays = [path for path in paths if path.suffix.lower() in formats.REPLAY_SUFFIXES]
    suffixes = ", ".join(formats.REPLAY_SUFFIXES)
    if not replays:
        raise Failure(f"{source} holds no replay: no file there ends in one of {suffixes}")
    if others := len(paths) - len(replays):
        note(f"{source}: passed over {counted(others, 'file')} not ending in one of {suffixes}")
    yield from map(str, replays)


def _check_csv(csv: str | None, files: list[str], as_json: bool) -> None:
    if csv == "-" and as_json:
        raise Failure("--json and --csv - would both print: give the CSV a file")
    if csv is None or csv == "-":
        return
    path = Path(csv)
    inputs = (Path(file) for file in files if not formats.is_link(file))
    is_input = path.exists() and any(each.exists() and each.samefile(path) for each in inputs)
    if is_input or path.suffix.lower() in formats.REPLAY_SUFFIXES:
        raise Failure(f"--csv would write over the replay {csv}: give it a file of its own")


def _load(file: str, format: str | None) -> Replay:
    with reading_from(file):
        return formats.load_replay(file, format)


def _review_each(
    files: list[str],
    format: str | None,
    review_of: Callable[[Replay], coach.Review],
    failures: list[str],
) -> Iterator[Reviewed]:
    with progress("Reviewing", len(files)) as update:
        for file in followed(files, update):
            try:
                found = review_of(_load(file, format))
            except (Failure, SapperError) as error:
                failures.append(str(error) if isinstance(error, Failure) else f"{file}: {error}")
                note(f"sapper: {failures[-1]}")
                continue
            # The safe moves of thousands of games would fill the memory.
            unsafe = tuple(move for move in found if move.verdict != "safe")
            yield Reviewed(file, replace(found, moves=unsafe))
    if len(failures) == len(files):
        raise Failure(f"none of the {len(files):,} files could be read")
