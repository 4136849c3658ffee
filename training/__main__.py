"""Plays the games, fits both networks and writes the weights: about half an hour of CPU."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

from sapper._bridge.players import WEIGHTS
from sapper.formats import whole_file
from training.correction import SCALE, Contests, fit_correction
from training.recording import Recording
from training.selfplay import record_batch
from training.value import fit_value


def record(batches: range, folder: Path, value: dict | None = None) -> Recording:
    folder.mkdir(parents=True, exist_ok=True)
    pool = ThreadPoolExecutor(torch.multiprocessing.cpu_count())
    paths = []
    try:
        for path in pool.map(lambda batch: record_batch(batch, folder, value), batches):
            paths.append(path)
            print(f"recorded {len(paths)} of {len(batches)} batches", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return Recording(paths)


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py train", description=__doc__)
    parser.add_argument("--value-batches", type=int, default=20)
    parser.add_argument("--rival-batches", type=int, default=110)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument(
        "--games",
        type=Path,
        default=Path("build/training"),
        help="keeps the games (5 GB), so that a stopped run goes on; delete it after any change",
    )
    options = parser.parse_args()
    torch.set_num_threads(1)  # Networks this small gain nothing from more, and the run repeats.
    torch.manual_seed(0)
    value = fit_value(record(range(1, 2 * options.value_batches, 2), options.games))
    games = record(range(0, 2 * options.rival_batches, 2), options.games, value.weights())
    contests = Contests(games, value)
    torch.manual_seed(0)
    correction = fit_correction(contests, contests.guesses)
    weights = {"value": value.weights(), "correction": correction.weights(SCALE)}
    with whole_file(options.output) as file:
        file.write(json.dumps(weights, separators=(",", ":")).encode() + b"\n")


main()
