"""Fits the network by value iteration on recorded games."""

import numpy as np
import torch

from training.selfplay import Experience

HIDDEN = 32
BATCH = 2048
# A stuck position's target is a sum over all outcomes, so it has far less noise than a playout's.
STUCK_REPEATS = 3


class Network(torch.nn.Module):
    def __init__(self, sample: np.ndarray) -> None:
        super().__init__()
        self.least, self.most = torch.tensor(np.quantile(sample, [1e-4, 1 - 1e-4], axis=0)).float()
        self.mean = torch.tensor(sample).mean(0)
        self.spread = torch.tensor(sample).std(0)
        self.first = torch.nn.Linear(sample.shape[1], HIDDEN)
        self.second = torch.nn.Linear(HIDDEN, HIDDEN)
        self.last = torch.nn.Linear(HIDDEN, 1)

    def standardised(self, features: np.ndarray) -> torch.Tensor:
        """Changes the features in place."""
        rows = torch.from_numpy(features)
        return rows.clamp_(self.least, self.most).sub_(self.mean).div_(self.spread)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return self.last(self.second(self.first(rows).relu_()).relu_()).squeeze(1)

    @torch.no_grad()
    def values(self, rows: torch.Tensor) -> np.ndarray:
        return torch.cat([self(part) for part in rows.split(4096)]).sigmoid().numpy()

    @torch.no_grad()
    def weights(self) -> dict[str, list[float]]:
        """In the core's form, which takes the features as they come."""
        first = self.first.weight / self.spread
        parts = {
            "least": [self.least],
            "most": [self.most],
            "first": [first.T, self.first.bias - first @ self.mean],
            "second": [self.second.weight.T, self.second.bias],
            "last": [self.last.weight, self.last.bias],
        }
        return {
            name: [float(f"{x:.6g}") for tensor in tensors for x in tensor.flatten().tolist()]
            for name, tensors in parts.items()
        }


def fit(network: Network, experience: Experience, sweeps: int) -> None:
    """Each sweep works out the targets afresh, and then takes one pass over them."""
    rows = network.standardised(experience.features)
    taught = np.concatenate([experience.stuck] * STUCK_REPEATS + [experience.played])
    inputs = rows[torch.from_numpy(taught)]
    optimiser = torch.optim.Adam(network.parameters(), fused=True)
    steps = sweeps * -(-len(taught) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 6e-3, total_steps=steps, pct_start=0.1, final_div_factor=30
    )
    for sweep in range(sweeps):
        values = network.values(rows)
        stuck, played = experience.targets(values)
        targets = torch.from_numpy(np.concatenate([stuck] * STUCK_REPEATS + [played]))
        for batch in torch.randperm(len(taught)).split(BATCH):
            odds = network(inputs[batch])
            loss = torch.nn.functional.binary_cross_entropy_with_logits(odds, targets[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
        errors = (values[experience.stuck] - stuck).std(), (values[experience.played] - played).std()
        print(f"sweep {sweep + 1}: errors {errors[0]:.4f} stuck, {errors[1]:.4f} played", flush=True)
