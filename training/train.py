"""Plays the games, fits both networks, and ships the weights if they pass the sequential test.

Each step leaves its result in the folder, so the same command goes on after a stop.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import torch

from sapper._base import SequentialTest, map_in_order, whole_file
from sapper._bridge import SHIPPED_WEIGHTS, Recipe, read_weights, write_weights
from training.correction import SCALE, Contests, fit_correction
from training.network import Network
from training.recording import Recording
from training.running import require_same, write_json
from training.selfplay import record_batch, signature
from training.trial import add_trial_options, positive, run_trial
from training.value import fit_value


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="run.py train", description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build/training"))
    parser.add_argument("--value-batches", type=positive, default=20)
    parser.add_argument("--rival-batches", type=positive, default=110)
    parser.add_argument("--batch-games", type=positive, default=1000, help="of classic expert")
    parser.add_argument("--value-hidden", type=positive, default=32, help="units in a layer")
    parser.add_argument("--hidden", type=positive, default=32, help="the same, of the correction")
    parser.add_argument("--output", type=Path, default=SHIPPED_WEIGHTS)
    add_trial_options(parser, (-0.1, 0.0))
    options = parser.parse_args(arguments)
    # The trial comes last, and its options are better refused now.
    SequentialTest.checked([points / 100 for points in options.bounds])
    Recipe.checked(options.board, options.generator)
    return options


def take_folder(options: argparse.Namespace) -> None:
    """More rival batches, or another size of correction, can use the games that are there."""
    plan = {
        name: getattr(options, name) for name in ("value_batches", "batch_games", "value_hidden")
    }
    plan["self_play"] = signature()
    path = options.folder / "plan.json"
    if path.exists():
        require_same(json.loads(path.read_bytes()), plan, options.folder)
    options.folder.mkdir(parents=True, exist_ok=True)
    write_json(path, plan)


def record(
    batches: range, options: argparse.Namespace, value: dict[str, Any] | None = None
) -> Recording:
    paths = []
    for _, path in map_in_order(
        lambda batch, _: record_batch(batch, options.batch_games, options.folder, value),
        batches,
        options.jobs,
    ):
        paths.append(path)
        print(f"recorded {len(paths)} of {len(batches)} batches", flush=True)
    return Recording(paths)


def value_network(options: argparse.Namespace) -> Network:
    path = options.folder / "value.pt"
    if not path.exists():
        games = record(range(1, 2 * options.value_batches, 2), options)
        torch.manual_seed(0)
        network = fit_value(games, options.value_hidden)
        with whole_file(path) as file:
            torch.save(network.state_dict(), file)
    return Network.restored(torch.load(path, weights_only=True))


def fit_weights(options: argparse.Namespace, path: Path) -> None:
    value = value_network(options)
    games = record(range(0, 2 * options.rival_batches, 2), options, value.weights())
    contests = Contests(games, value)
    torch.manual_seed(0)
    correction = fit_correction(contests, options.hidden)
    write_weights(path, {"value": value.weights(), "correction": correction.weights(SCALE)})


def main(arguments: list[str] | None = None) -> int:
    options = parse(arguments)
    take_folder(options)
    torch.set_num_threads(1)  # Networks this small gain nothing from more, and the run repeats.
    name = f"{options.rival_batches}-batches-{options.hidden}-units"
    weights, player, trial = (
        options.folder / f"{name}.{kind}.json" for kind in ("weights", "player", "trial")
    )
    if not weights.exists():
        fit_weights(options, weights)
    if options.output.exists() and options.output.read_bytes() == weights.read_bytes():
        print(f"{options.output} has these weights already")
        return 0
    write_json(player, {"like": "best", "weights": weights.name})
    if run_trial("best", str(player), options, trial) != "passed":
        print(f"{options.output} is left as it was. The new weights are in {weights}")
        return 1
    write_weights(options.output, read_weights(weights))
    print(f"wrote {options.output}")
    return 0
