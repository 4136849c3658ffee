"""Learns a position's chance of being won from the positions that follow it, by TD(lambda)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pytorch_optimizer import SOAP

from sapper._base import whole_file
from training.network import Network
from training.recording import Game, Recording

GAMES_A_STEP = 96
LEARNING_RATE = 3e-3
WARM_UP_STEPS = 50
# The share of a target that looks further than the next position. More means more noise.
LAMBDA = 0.4


def targets(games: Recording, values: NDArray[Any]) -> NDArray[Any]:
    """A random guess says nothing of the position before it, which keeps its value."""
    found = values
    for _ in range(8):  # What lies further on has next to no weight.
        onward = np.roll((1 - LAMBDA) * values + LAMBDA * found, -1)
        found = np.where(games.random, values, games.survivals * np.where(games.last, 1, onward))
    return found


class Learner:
    """Sees each game once. The learning rate falls to zero over the run's `batches`."""

    def __init__(self, sample: Sequence[Game], hidden: int, batches: int) -> None:
        torch.manual_seed(0)
        self.network = Network(Recording(sample), hidden)
        self.optimiser = SOAP(
            self.network.parameters(),
            betas=(0.95, 0.99),
            weight_decay=0.01,
            precondition_frequency=40,
            eps=1e-10,
        )
        self.batches = batches
        self.done = self.steps = 0

    def learn(self, batch: Sequence[Game]) -> float:
        """Returns the root of the mean square of the errors."""
        squares = []
        for first in range(0, len(batch), GAMES_A_STEP):
            self.steps += 1
            left = 1 - (self.done + first / len(batch)) / self.batches
            rate = LEARNING_RATE * left * min(self.steps / WARM_UP_STEPS, 1)
            self.optimiser.param_groups[0]["lr"] = rate
            squares.append(self._step(Recording(batch[first : first + GAMES_A_STEP])))
        self.done += 1
        return float(np.sqrt(np.mean(squares)))

    def _step(self, games: Recording) -> float:
        logarithms = self.network(games)
        values = logarithms.detach().clamp(max=0.5).exp().numpy()
        errors = np.where(games.random, 0, values - targets(games, np.minimum(values, 1)))
        self.optimiser.zero_grad()
        logarithms.backward(torch.from_numpy(errors / 1000))  # The slope of Poisson's loss.
        self.optimiser.step()
        return float(np.mean(errors**2))

    def save(self, path: Path) -> None:
        state = self.network.state_dict(), self.optimiser.state_dict(), self.done, self.steps
        with whole_file(path) as file:
            torch.save(state, file)

    def restore(self, path: Path) -> None:
        network, optimiser, self.done, self.steps = torch.load(path, weights_only=True)
        self.network.load_state_dict(network)
        self.optimiser.load_state_dict(optimiser)
