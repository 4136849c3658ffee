"""Turns what the user asked for into a run, or refuses it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sapper import _checks
from sapper._players import DEFAULT_PLAYER, PLAYERS, player_name
from sapper.arena._bench import Boards, Player
from sapper.arena._builtin import BuiltIn
from sapper.arena._report import Start
from sapper.arena._run import Run
from sapper.arena._schedule import Entrant
from sapper.arena._series import Dealt, Series, Stored
from sapper.dealing import Recipe, seed_or_new
from sapper.errors import InvalidSpec
from sapper.solving import first_click
from sapper.spec import Spec

DEFAULT_GAMES = 1000


@dataclass(frozen=True)
class Rule:
    """How boards are dealt and begun."""

    generator: str = "classic"
    start: Start | None = None
    method: str = "auto"
    difficulty: str | None = None


def plan(
    boards: Sequence[Boards],
    players: Sequence[Player],
    rule: Rule,
    games: int | None,
    seed: int | None,
    why: bool,
) -> Run:
    if games is not None:
        games = _checks.whole_number(games, "the number of games", 1, 10**15)
    seed = seed_or_new(seed)
    # Players that are compared share a start, and it does not depend on their order.
    alone = players[0] if len(players) == 1 else None
    chooser = alone if isinstance(alone, str) and alone in PLAYERS else DEFAULT_PLAYER
    series = [_series(each, rule, chooser, games, seed) for each in boards]
    if rule != Rule() and not any(isinstance(each, Dealt) for each in series):
        raise InvalidSpec("stored boards are played as they are: give no generator and no start")
    return Run(series, [_entrant(player, why) for player in players])


def _series(boards: Boards, rule: Rule, chooser: str, games: int | None, seed: int) -> Series:
    if not isinstance(boards, Spec | str):
        if not isinstance(boards, os.PathLike | Iterable):
            raise InvalidSpec(f"expected a size, a path or boards, not {_checks.brief(boards)}")
        return Stored(boards, seed, games)
    try:
        spec = Spec.parse(boards)
    except InvalidSpec:
        if isinstance(boards, str) and (boards == "-" or os.path.lexists(boards)):
            return Stored(boards, seed, games)
        raise
    recipe = Recipe.checked(spec, rule.generator, rule.method, rule.difficulty)
    start = None
    if rule.start is None:
        start = first_click(spec, recipe.generator, chooser)
    elif isinstance(rule.start, str):
        _checks.one_of(rule.start, ["random"], "start")
        recipe.check_start((spec.height // 2, spec.width // 2))  # It leaves the least room.
    else:
        start = recipe.check_start(rule.start)
    return Dealt(recipe, start, seed, range(games or DEFAULT_GAMES))


def _entrant(player: Player, why: bool) -> Entrant:
    return BuiltIn(player_name(player), why)
