"""The trainable twin of the core's `Network`."""

from collections.abc import Callable, Iterator

import numpy as np
import torch

HIDDEN = 32


class Network(torch.nn.Module):
    def __init__(self, sample: np.ndarray) -> None:
        super().__init__()
        self.least, self.most = torch.tensor(np.quantile(sample, [1e-4, 1 - 1e-4], axis=0)).float()
        self.mean = torch.tensor(sample).mean(0)
        self.spread = torch.tensor(sample).std(0)
        self.direct = torch.nn.Linear(sample.shape[1], 1, bias=False)
        self.first = torch.nn.Linear(sample.shape[1], HIDDEN)
        self.second = torch.nn.Linear(HIDDEN, HIDDEN)
        self.last = torch.nn.Linear(HIDDEN, 1)
        torch.nn.init.zeros_(self.direct.weight)
        torch.nn.init.zeros_(self.last.weight)

    def standardised(self, features: np.ndarray) -> torch.Tensor:
        return (
            torch.from_numpy(features)
            .clamp(self.least, self.most)
            .sub_(self.mean)
            .div_(self.spread)
        )

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        deep = self.second(self.first(rows).relu_()).relu_()
        return (self.last(deep) + self.direct(rows)).squeeze(1)

    @torch.no_grad()
    def outputs(self, rows: torch.Tensor) -> torch.Tensor:
        return torch.cat([self(part) for part in rows.split(4096)])

    @torch.no_grad()
    def weights(self, scale: float = 1.0) -> dict[str, list[float]]:
        """In the core's form, which takes the features as they come and has its output scaled."""
        first = self.first.weight / self.spread
        direct = self.direct.weight / self.spread
        parts = {
            "least": [self.least],
            "most": [self.most],
            "direct": [scale * direct],
            "first": [first.T, self.first.bias - first @ self.mean],
            "second": [self.second.weight.T, self.second.bias],
            "last": [scale * self.last.weight, scale * (self.last.bias - direct @ self.mean)],
        }
        return {
            name: [float(f"{x:.5g}") for tensor in tensors for x in tensor.flatten().tolist()]
            for name, tensors in parts.items()
        }


def descend(
    network: Network,
    losses: Callable[[], Iterator[torch.Tensor]],
    steps: int,
    rate: float,
    decay: float,
) -> None:
    """Takes a step of AdamW on each of the `steps` losses."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=steps, pct_start=0.1, final_div_factor=30
    )
    for loss in losses():
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
