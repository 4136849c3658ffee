"""Plays games, learns their value, and ships the weights if they pass the sequential test."""

import argparse
from contextlib import closing
from pathlib import Path

import torch

from sapper._base import map_in_order
from sapper._bridge import read_weights, write_weights
from training.learner import Learner
from training.options import parse
from training.running import saved_run, write_json
from training.selfplay import record_batch, signature
from training.trial import run_trial


def take_folder(options: argparse.Namespace) -> None:
    plan = {name: getattr(options, name) for name in ("batches", "batch_games", "hidden")}
    plan["self_play"] = signature()
    path = options.folder / "plan.json"
    if path.exists():
        saved_run(path, plan, options.folder)
    options.folder.mkdir(parents=True, exist_ok=True)
    write_json(path, plan)


def fit_weights(options: argparse.Namespace, path: Path) -> None:
    """The first batch only gives the inputs' ranges."""
    learner = Learner(record_batch(0, options.batch_games), options.hidden, options.batches)
    state = options.folder / "learner.pt"
    if state.exists():
        learner.restore(state)
    batches = map_in_order(
        lambda batch, _: record_batch(batch, options.batch_games),
        range(learner.done + 1, options.batches + 1),
        options.jobs,
    )
    with closing(batches):
        for batch, games in batches:
            error = learner.learn(games)
            learner.save(state)
            print(f"batch {batch} of {options.batches}: error {error:.4f}", flush=True)
    write_weights(path, learner.network.weights())


def main(arguments: list[str] | None = None) -> int:
    options = parse(arguments)
    take_folder(options)
    torch.set_num_threads(1)  # A network this small gains nothing from more, and the run repeats.
    weights, player, trial = (
        options.folder / f"{kind}.json" for kind in ("weights", "player", "trial")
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
