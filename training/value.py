"""Learns a position's chance of being won, by fitted value iteration."""

from collections.abc import Iterator

import numpy as np
import torch

from sapper._core import network_inputs
from training.network import Network, Rows, descend
from training.recording import Recording, firsts

BATCH = 2048
# A stuck position's target is a sum over all outcomes, so it has far less noise than a playout's.
STUCK_REPEATS = 3


def position_features(features: Rows) -> Rows:
    """Leaves out the last inputs, which describe the guess before the position."""
    return features[:, : len(network_inputs()["value"])]


def _targets(games: Recording, values: Rows) -> tuple[Rows, Rows]:
    """Better values, from one step further on: for the stuck rows and the outcomes played on."""
    by_candidate = firsts(games.candidate(games.outcomes))
    scores = np.add.reduceat(values[games.outcomes] * games.shares[games.outcomes], by_candidate)
    best = np.maximum.reduceat(scores, firsts(games.guess[games.outcomes[by_candidate]]))
    onward = np.where(games.shares[games.reached], values[games.reached], 1)
    return best, games.results[games.reached] * onward


def fit_value(games: Recording, hidden: int, sweeps: int = 16) -> Network:
    network = Network(position_features(games.features[games.outcomes[::17]]), hidden)
    rows = network.standardised(position_features(games.features))
    played = games.links[games.reached]
    inputs = rows[torch.from_numpy(np.concatenate([games.stuck] * STUCK_REPEATS + [played]))]

    def losses() -> Iterator[torch.Tensor]:
        for sweep in range(sweeps):
            values = network.outputs(rows).sigmoid().numpy()
            stuck, onward = _targets(games, values)
            error = (values[games.stuck] - stuck).std()
            print(f"value, sweep {sweep + 1} of {sweeps}: error {error:.4f}", flush=True)
            targets = torch.from_numpy(np.concatenate([stuck] * STUCK_REPEATS + [onward])).float()
            for batch in torch.randperm(len(inputs)).split(BATCH):
                odds = network(inputs[batch])
                yield torch.nn.functional.binary_cross_entropy_with_logits(odds, targets[batch])

    descend(network, losses, sweeps * -(-len(inputs) // BATCH), rate=6e-3, decay=0.01)
    return network
