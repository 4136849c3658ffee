"""The trainable twin of the core's `Network`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

Rows = NDArray[Any]


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, sample: Rows, hidden: int) -> None:
        super().__init__()
        least, most = torch.tensor(np.quantile(sample, [1e-4, 1 - 1e-4], axis=0)).float()
        spread = torch.tensor(sample).std(0, correction=0)
        self.register_buffer("least", least)
        self.register_buffer("most", most)
        self.register_buffer("mean", torch.tensor(sample).mean(0))
        self.register_buffer("spread", spread.where(spread > 1e-4, 1))  # A feature may not vary.
        self.direct = torch.nn.Linear(sample.shape[1], 1, bias=False)
        self.first = torch.nn.Linear(sample.shape[1], hidden)
        self.second = torch.nn.Linear(hidden, hidden)
        self.last = torch.nn.Linear(hidden, 1)
        torch.nn.init.zeros_(self.direct.weight)
        torch.nn.init.zeros_(self.last.weight)

    @classmethod
    def restored(cls, state: Mapping[str, torch.Tensor]) -> "Network":
        hidden, inputs = state["first.weight"].shape
        network = cls(np.zeros((1, inputs), np.float32), hidden)
        network.load_state_dict(state)
        return network

    def standardised(self, features: Rows) -> torch.Tensor:
        return (
            torch.from_numpy(features)
            .clamp(self.least, self.most)
            .sub_(self.mean)
            .div_(self.spread)
        )

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        deep = self.second(self.first(rows).relu_()).relu_()
        return (self.last(deep) + self.direct(rows)).squeeze(1)

    def outputs(self, rows: torch.Tensor) -> torch.Tensor:
        with torch.no_grad():
            return torch.cat([self(part) for part in rows.split(4096)])

    def weights(self, scale: float = 1.0) -> dict[str, Any]:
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
        numbers = {
            name: [float(f"{x:.5g}") for tensor in tensors for x in tensor.flatten().tolist()]
            for name, tensors in parts.items()
        }
        return {"hidden": self.first.out_features, **numbers}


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
