"""Turns what the user asked for into a run, or refuses it."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sapper._base import SIZE_PATTERN, SequentialTest, brief, whole_number
from sapper._bridge import read_player_file
from sapper.arena._arguments import AnyPlayer, Boards, Options
from sapper.arena._ranges import is_range, sizes_in_range
from sapper.arena.bots import is_command
from sapper.arena.reports import Start
from sapper.arena.running._builtin import BuiltIn
from sapper.arena.running._chunks import Entrant
from sapper.arena.running._files import Files
from sapper.arena.running._folders import sets_in
from sapper.arena.running._limits import Limits
from sapper.arena.running._outside import CallableBot, FileBot, Outsider, ProgramBot
from sapper.arena.running._run import Run
from sapper.arena.running._series import Dealt, Series, Stored
from sapper.boards import Range, Recipe, seed_or_new
from sapper.errors import InvalidSpec
from sapper.formats import is_link
from sapper.solver import PLAYERS, start_of_run
from sapper.spec import Spec

DEFAULT_GAMES = 1000
_MOST_TESTED_GAMES = 1_000_000
_LARGEST_BATCH = 100_000


@dataclass(frozen=True)
class Rule:
    """How boards are dealt and begun."""

    generator: str | None = None
    start: Start | None = None
    method: str = "auto"
    difficulty: str | None = None
    rating: int | Range | None = None
    bbbv: int | Range | None = None

    def is_default(self) -> bool:
        chosen = [self.start, self.difficulty, self.rating, self.bbbv]
        names = "classic" if self.generator is None else str(self.generator), str(self.method)
        return all(option is None for option in chosen) and names == ("classic", "auto")


def plan(
    boards: Sequence[Boards],
    players: Sequence[AnyPlayer],
    rule: Rule,
    games: int | None,
    seed: int | None,
    options: Options,
    files: Files,
) -> Run:
    limits = Limits.checked(options.get("timeout"), options.get("game_timeout"))
    if (batch := options.get("batch")) is not None:
        batch = whole_number(batch, "the batch", 1, _LARGEST_BATCH)
    if games is not None:
        games = whole_number(games, "the number of games", 1, 10**15)
    test = None if (bounds := options.get("bounds")) is None else SequentialTest.checked(bounds)
    if test and (len(boards), len(players)) != (1, 2):
        raise InvalidSpec("a sequential test needs two players and one set of boards")
    seed = seed_or_new(files.checkpoint.seed if seed is None and files.checkpoint else seed)
    why = bool(options.get("why")) or files.losses is not None
    dealt = games or (_MOST_TESTED_GAMES if test else DEFAULT_GAMES)
    series = [_series(each, rule, games, dealt, seed) for each in boards]
    if not rule.is_default() and not any(isinstance(each, Dealt) for each in series):
        raise InvalidSpec(
            "stored boards are played as they are: give no option for dealing or starting"
        )
    entrants: list[Entrant] = [
        _from_player_file(player, why)
        or outsider(player, limits, batch)
        or BuiltIn(str(player), why)
        for player in players
    ]
    for each in entrants:
        if isinstance(each, Outsider) and each.terms.batch and not why:
            each.logic = "skipped"
    if batch and not any(isinstance(each, Outsider) and each.terms.batch for each in entrants):
        raise InvalidSpec(
            "a batch is for a function of yours, not a built-in player, an agent or a program"
        )
    inputs = [source for each in series for source in each.inputs]
    files.check_apart_from([*inputs, *(path for each in entrants for path in each.inputs)], seed)
    return Run(series, entrants, test)


def each_set(boards: Boards) -> list[Boards]:
    """Each size of a range, or each folder of boards in a tree. Anything else stays as it is."""
    if isinstance(boards, str):
        if sizes := sizes_in_range(boards):
            return list(sizes)
        with suppress(InvalidSpec):
            Spec.parse(boards)  # A size comes before a folder of that name.
            return [boards]
    if not (isinstance(boards, str | os.PathLike) and os.path.isdir(boards)):  # noqa: PTH112
        return [boards]
    return [folder for folder, _ in sets_in(Path(boards)) if folder != Path(boards)] or [boards]


def _series(boards: Boards, rule: Rule, games: int | None, dealt: int, seed: int) -> Series:
    if not isinstance(boards, Spec | str):
        if not isinstance(boards, os.PathLike | Iterable):
            raise InvalidSpec(f"expected a size, a path or boards, not {brief(boards)}")
        return Stored(boards, seed, games)
    try:
        spec = Spec.parse(boards)
    except InvalidSpec:
        text = str(boards)
        if text == "-" or os.path.lexists(text) or is_link(text):
            return Stored(text, seed, games)
        if is_range(text):
            raise InvalidSpec(
                f"{brief(text)} is a range of sizes: give it to sapper.arena.bench_many, in a list"
            ) from None
        if re.match(SIZE_PATTERN, text):
            raise
        raise InvalidSpec(
            f"{brief(text)} is not a folder, a file, or a size such as 30x16/99 or expert"
        ) from None
    recipe = Recipe.checked(
        spec, rule.generator, rule.method, rule.difficulty, rule.rating, rule.bbbv
    )
    return Dealt(recipe, start_of_run(recipe, rule.start), seed, range(dealt))


def _from_player_file(player: AnyPlayer, why: bool) -> BuiltIn | None:
    name = os.fspath(player) if isinstance(player, os.PathLike) else player
    if isinstance(name, str) and name.lower().endswith(".json") and not is_command(name):
        return BuiltIn(name, why, read_player_file(Path(name)))
    return None


def outsider(player: AnyPlayer, limits: Limits, batch: int | None = None) -> Outsider | None:
    """The bot, loaded; or None for a built-in player."""
    if callable(player):
        return CallableBot(player, limits, batch)
    if isinstance(player, str) and player in PLAYERS:
        return None
    if is_command(player):
        return ProgramBot(str(player), limits)
    name = os.fspath(player) if isinstance(player, os.PathLike) else player
    if _from_player_file(player, False):
        raise InvalidSpec(f"{brief(name)} is a player file, which only bench and compare take")
    if isinstance(name, str) and re.search(r"[.:/\\]", name):
        return FileBot(name, limits, batch)
    raise InvalidSpec(
        f"unknown player {brief(player)}: choose from {', '.join(PLAYERS)}, "
        "or name a bot as FILE.py:FUNCTION, path/to/MyAI.py or exec:COMMAND"
    )
