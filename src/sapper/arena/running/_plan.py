"""Turns what the user asked for into a run, or refuses it."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

from sapper._base import SIZE_PATTERN, brief, one_of, whole_number
from sapper.arena._arguments import AnyPlayer, Boards
from sapper.arena.reports import Start
from sapper.arena.running._builtin import BuiltIn
from sapper.arena.running._chunks import Entrant
from sapper.arena.running._files import Files
from sapper.arena.running._outside import CallableBot, FileBot
from sapper.arena.running._run import Run
from sapper.arena.running._series import Dealt, Series, Stored
from sapper.dealing import Recipe, seed_or_new
from sapper.errors import InvalidSpec
from sapper.formats import is_link
from sapper.players import PLAYERS
from sapper.solving import first_click
from sapper.spec import Spec

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class Rule:
    """How boards are dealt and begun."""

    generator: str | None = None
    start: Start | None = None
    method: str = "auto"
    difficulty: str | None = None

    def is_default(self) -> bool:
        chosen = [self.start, self.difficulty]
        names = "classic" if self.generator is None else str(self.generator), str(self.method)
        return all(option is None for option in chosen) and names == ("classic", "auto")


def plan(
    boards: Sequence[Boards],
    players: Sequence[AnyPlayer],
    rule: Rule,
    games: int | None,
    seed: int | None,
    why: bool,
    timeout: float,
    files: Files,
) -> Run:
    if not (isinstance(timeout, Real) and timeout > 0):
        raise InvalidSpec(f"the timeout must be above 0 seconds, not {brief(timeout)}")
    if games is not None:
        games = whole_number(games, "the number of games", 1, 10**15)
    seed = seed_or_new(files.checkpoint.seed if seed is None and files.checkpoint else seed)
    why = bool(why) or files.losses is not None
    series = [_series(each, rule, games, seed) for each in boards]
    if not rule.is_default() and not any(isinstance(each, Dealt) for each in series):
        raise InvalidSpec(
            "stored boards are played as they are: give no option for dealing or starting"
        )
    entrants = [_entrant(player, why, float(timeout)) for player in players]
    inputs = [source for each in series for source in each.inputs]
    files.check_apart_from([*inputs, *(path for each in entrants for path in each.inputs)], seed)
    return Run(series, entrants)


def _series(boards: Boards, rule: Rule, games: int | None, seed: int) -> Series:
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
        if re.match(SIZE_PATTERN, text):
            raise
        raise InvalidSpec(
            f"{brief(text)} is not a folder, a file, or a size such as 30x16/99 or expert"
        ) from None
    recipe = Recipe.checked(spec, rule.generator, rule.method, rule.difficulty)
    start = None
    if rule.start is None:
        start = first_click(spec, recipe.generator)
    elif isinstance(rule.start, str):
        one_of(rule.start, ["random"], "start")
        recipe.check_start((spec.height // 2, spec.width // 2))  # It leaves the least room.
    else:
        start = recipe.check_start(rule.start)
    return Dealt(recipe, start, seed, range(games or DEFAULT_GAMES))


def _entrant(player: AnyPlayer, why: bool, timeout: float) -> Entrant:
    if callable(player):
        return CallableBot(player, timeout)
    name = os.fspath(player) if isinstance(player, os.PathLike) else player
    if isinstance(name, str) and name in PLAYERS:
        return BuiltIn(name, why)
    if isinstance(name, str) and re.search(r"[.:/\\]", name):
        return FileBot(name, timeout)
    raise InvalidSpec(
        f"unknown player {brief(player)}: choose from {', '.join(PLAYERS)}, "
        "or name a bot as FILE.py:FUNCTION or path/to/MyAI.py"
    )
