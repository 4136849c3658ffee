"""The options of `run.py train`, which can be read without PyTorch."""

import argparse
from pathlib import Path

from sapper._base import SequentialTest
from sapper._bridge import HIDDEN_SIZES, SHIPPED_WEIGHTS, Recipe
from training.trial import add_trial_options, positive

_FOLDER = Path(__file__).parents[1] / "build/training"


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="run.py train",
        description="Plays games, learns their value, and ships the weights if they pass a trial "
        "against the shipped ones. The same command goes on after a stop.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--folder", type=Path, default=_FOLDER, help="keeps the state of the run")
    parser.add_argument("--batches", type=positive, default=400, help="how many to learn from")
    parser.add_argument("--batch-games", type=positive, default=2000, help="of classic expert")
    parser.add_argument(
        "--hidden", type=int, choices=HIDDEN_SIZES, default=64, metavar="N", help="units in a layer"
    )
    parser.add_argument(
        "--output", type=Path, default=SHIPPED_WEIGHTS, help="is rewritten if the weights pass"
    )
    add_trial_options(parser, (-0.1, 0.0))
    options = parser.parse_args(arguments)
    # The trial comes last, and its options are better refused now.
    SequentialTest.checked([points / 100 for points in options.bounds])
    Recipe.checked(options.board, options.generator)
    return options
