"""`analyze --think`: ranks the guesses for as long as the user allows."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import sapper
from sapper import Position
from sapper._base import cores_at_hand, percent
from sapper.cli._failures import Failure
from sapper.cli._progress import progress
from sapper.cli._report import Facts, listed, under

if TYPE_CHECKING:
    from sapper import RankedMove

_MOST_SECONDS = 86_400


class _OutOfTime(Exception):
    pass


def check_seconds(seconds: float) -> None:
    if not 0 < seconds <= _MOST_SECONDS:
        raise Failure(f"--think takes a number of seconds above 0, up to {_MOST_SECONDS:,}")


def ranking_after(
    seconds: float, position: Position, trust_flags: bool, jobs: int | None, player: str
) -> tuple[tuple[RankedMove, ...], bool]:
    """Also whether Ctrl-C cut it short. Time never cuts the first round of playouts short."""
    ranking: tuple[RankedMove, ...] = ()
    began = time.monotonic()

    def follow(_: float) -> None:
        share = (time.monotonic() - began) / seconds
        update(min(share, 1))
        if share >= 1 and ranking:
            raise _OutOfTime

    jobs = cores_at_hand() if jobs is None else jobs
    try:
        with progress("Thinking") as update, sapper.watched(follow):
            for surer in sapper.think(position, trust_flags=trust_flags, jobs=jobs, player=player):
                ranking = surer
                follow(0)
    except _OutOfTime:
        pass
    except KeyboardInterrupt:
        if not ranking:
            raise
        return ranking, True
    return ranking, False


def facts(ranking: tuple[RankedMove, ...]) -> Facts:
    chance = ranking[0].win_chance
    how = "With perfect play" if chance.exact else f"After up to {chance.playouts:,} playouts each"
    lines = [
        f"{listed([move.cell]):7} {percent(move.mine_probability, short=True)} risk, "
        f"wins {move.win_chance}{_standing(move) if place else ''}"
        f"{' (recommended)' * move.recommended}"
        for place, move in enumerate(ranking)
    ]
    return under("Ranking", [f"{how}:", *lines])


def _standing(move: RankedMove) -> str:
    if not move.worse:
        return ", as good" if move.win_chance.exact else ", too close to call"
    reach = "" if move.win_chance.exact else f" ± {100 * (move.cost_interval[1] - move.cost):.1f}"
    return f", {100 * move.cost:.1f}{reach} points worse"
