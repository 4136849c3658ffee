"""Tries a player against another by the sequential test, on games that are never lost."""

import argparse
import math
import sys
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from threading import Event

from sapper._base import (
    DECISIVE_EVIDENCE,
    SequentialTest,
    Verdict,
    cores_at_hand,
    map_in_order,
    number_of_jobs,
)
from sapper._bridge import Recipe, play_unlosable, search_settings
from sapper.solver import checked_seed
from training.running import run_command, saved_run, write_json

# Far from the seeds of self-play, of the tests and of the published figures.
SEED = 8_000_000
GAMES_A_LOOK = 500


@dataclass
class Tally:
    """Sums over each game's difference: the challenger's score less the baseline's."""

    games: int = 0
    total: float = 0.0
    squares: float = 0.0

    def __str__(self) -> str:
        gain = self.total / self.games
        reach = 1.96 * math.sqrt(max(self.squares / self.games - gain**2, 0) / self.games)
        return f"{100 * gain:+.3f} ± {100 * reach:.3f} points over {self.games:,} games"


def run_trial(
    baseline: str, challenger: str, options: argparse.Namespace, checkpoint: Path | None
) -> Verdict:
    """Plays until the test decides, or to `options.games`. The number of jobs changes nothing."""
    test = SequentialTest.checked([points / 100 for points in options.bounds])
    recipe = Recipe.checked(options.board, options.generator)
    players = [search_settings(baseline), search_settings(challenger)]
    plan = {
        "players": [settings.checksum() for settings in players],
        "board": str(recipe.spec),
        "generator": recipe.generator,
        "seed": options.seed,
        "bounds": list(options.bounds),
    }
    tally = Tally()
    if checkpoint and checkpoint.exists():
        tally = Tally(**saved_run(checkpoint, plan, checkpoint)["tally"])

    def play(first: int, _: Event) -> Tally:
        games = range(first, min(first + GAMES_A_LOOK, options.games))
        theirs, ours = (play_unlosable(recipe, each, options.seed, games) for each in players)
        return Tally(len(games), float((ours - theirs).sum()), float(((ours - theirs) ** 2).sum()))

    firsts = range(tally.games, options.games, GAMES_A_LOOK)
    with closing(map_in_order(play, firsts, number_of_jobs(options.jobs))) as looks:
        while test.verdict(**asdict(tally)) == "undecided" and (look := next(looks, None)):
            tally.games += look[1].games
            tally.total += look[1].total
            tally.squares += look[1].squares
            if checkpoint:
                write_json(checkpoint, {**plan, "tally": asdict(tally)})
            evidence = test.evidence(**asdict(tally))
            print(f"{tally}; evidence {evidence:+.2f} of ±{DECISIVE_EVIDENCE:.2f}", file=sys.stderr)
    verdict = test.verdict(**asdict(tally))
    print(f"{verdict}: {tally}")
    return verdict


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def seed(text: str) -> int:
    return checked_seed(int(text))


def add_trial_options(parser: argparse.ArgumentParser, bounds: tuple[float, float]) -> None:
    add = parser.add_argument_group("the trial").add_argument
    add(
        "--bounds",
        type=float,
        nargs=2,
        default=bounds,
        metavar=("LOW", "HIGH"),
        help="the gains that should fail and pass, in points of win rate",
    )
    add("--board", default="expert", help="a level, or WIDTHxHEIGHT/MINES")
    add("--generator", choices=["classic", "opening"], default="classic", help="deals the boards")
    add("--games", type=positive, default=1_000_000, help="the most to play")
    add("--seed", type=seed, default=SEED, help="of the boards")
    add("--jobs", type=positive, default=cores_at_hand(), help="how many threads")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="run.py trial",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("baseline", help="strong, best or a player file")
    parser.add_argument("challenger", help="the same")
    parser.add_argument("--checkpoint", type=Path, help="lets a stopped trial go on")
    add_trial_options(parser, (0.0, 0.1))
    options = parser.parse_args(arguments)
    run_trial(options.baseline, options.challenger, options, options.checkpoint)
    return 0


if __name__ == "__main__":
    run_command(main)
