"""Whether a part of a screenshot, or an unusual total, ever makes Sapper claim too much.

Each certain cell is checked against the whole game, before and after the doubtful cells are
answered truthfully. Half the crops are of real pictures if SAPPER_SAMPLES names a folder of them.
If SAPPER_PROGRESS names a file, each result is added to it, and a later run goes on from there.
"""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random

from benchmarks._picture_crops import KINDS, Verdict, cropped, judge, samples, with_unusual_total
from benchmarks._report import table
from training.pictures.games import Drawn, draw_game
from training.pictures.lettering import Fonts, installed_fonts

# Of each six pictures, five are crops and one is a whole board.
PICTURES = 6_000
# Far from the seeds that the network learned from, and those that the reader was tuned on.
FIRST_SEED = 42_000_000

_drawn = lru_cache(maxsize=1)(draw_game)


def crop_case(seed: int, real: Sequence[Drawn], fonts: Fonts) -> tuple[str, Verdict]:
    """Seeds that follow each other make a crop of each kind from one game."""
    number, kind = divmod(seed, len(KINDS))
    is_real = bool(real) and number % 2 == 1
    game = real[number // 2 % len(real)] if is_real else _drawn(number, fonts)
    name = f"{'Real' if is_real else 'Made-up'}, {KINDS[kind]}"
    return name, judge(*cropped(game, KINDS[kind], Random(seed)))


def whole_case(seed: int, fonts: Fonts) -> tuple[str, Verdict]:
    game = with_unusual_total(seed, fonts)
    return "Whole, with an unusual total", judge(game, game.position._but(mines=None))


def main() -> None:
    fonts = tuple(map(tuple, installed_fonts()))
    real = list(samples(Path(folder))) if (folder := os.environ.get("SAPPER_SAMPLES")) else []
    verdicts = defaultdict(list)
    with Path(os.environ.get("SAPPER_PROGRESS", os.devnull)).open("a+", buffering=1) as progress:
        progress.seek(0)
        done = {seed: (name, verdict) for seed, name, verdict in map(json.loads, progress)}
        for seed in range(FIRST_SEED, FIRST_SEED + PICTURES):
            if seed not in done:
                group, place = divmod(seed, 6)
                crop = 5 * group + place
                done[seed] = crop_case(crop, real, fonts) if place < 5 else whole_case(seed, fonts)
                print(json.dumps([seed, *done[seed]]), file=progress)
            name, verdict = done[seed]
            verdicts[name].append(verdict)
    columns = "Refused", "False certainty", "Cannot be clicked", "Show a safe cell", "Get one"
    rows = (
        [name, len(each), *map(sum, zip(*each, strict=True))] for name, each in verdicts.items()
    )
    table(["Pictures", "Count", *columns], sorted(rows))
