"""The trainable twin of the core's `Network`.

Inputs are decorrelated and outputs scaled down, so that one learning rate suits all the layers.
`weights` folds that into the layers, which is the core's form.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch.nn import Linear

from sapper._core import UNITS_A_BLOCK
from training.recording import Recording

# About the mean of the roots that the layers of a group and of a position take.
GROUP_ROOT, POSITION_ROOT = 1.3, 1.7
GROUP_SCALE, LAST_SCALE, FEATURE_SCALE, SUM_SCALE = 3.0, 0.25, 0.075, 0.02


def sums(rows: torch.Tensor, sizes: torch.Tensor) -> torch.Tensor:
    """Of each run of rows. It gives what `torch.segment_reduce` does, many times as fast."""
    return _Sums.apply(rows, sizes)


def rounded(tensors: Iterable[torch.Tensor]) -> list[float]:
    """One after another, as a file keeps them."""
    return [float(f"{x:.5g}") for tensor in tensors for x in tensor.flatten().tolist()]


class _Sums(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, sizes: torch.Tensor) -> torch.Tensor:
        context.sizes = sizes
        starts = sizes.cumsum(0) - sizes
        every = torch.arange(len(rows))
        return torch.nn.functional.embedding_bag(every, rows.detach(), starts, mode="sum")

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return gradient.index_select(0, torch.repeat_interleave(context.sizes)), None


class Decorrelated(torch.nn.Module):  # type: ignore[misc]
    """A linear layer on inputs like the `sample`'s. Directions that hardly vary are `damped`."""

    def __init__(self, sample: torch.Tensor, units: int, damped: float) -> None:
        super().__init__()
        spread = sample.std(0).where(sample.std(0) > 1e-3, torch.inf)  # An input may not vary.
        scaled = ((sample - sample.mean(0)) / spread).double()
        variances, axes = torch.linalg.eigh(scaled.T @ scaled / len(scaled))
        turn = axes * (variances.clamp(min=0) + damped).rsqrt() @ axes.T
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("turn", turn.float() / spread[:, None])
        self.layer = Linear(sample.shape[1], units)

    def plain(self) -> tuple[torch.Tensor, torch.Tensor]:
        weights = self.turn @ self.layer.weight.T
        return weights, self.layer.bias - self.mean @ weights

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        weights, biases = self.plain()
        return torch.addmm(biases, rows, weights)


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, sample: Recording, hidden: int) -> None:
        super().__init__()
        self.register_buffer("least", sample.features.amin(0))
        self.register_buffer("most", sample.features.amax(0))
        self.cell_first = Decorrelated(sample.cells, hidden, damped=1.0)
        self.cell_second = Linear(hidden, UNITS_A_BLOCK)
        self.group_first = Linear(UNITS_A_BLOCK, hidden)
        self.group_second = Linear(hidden, UNITS_A_BLOCK)
        self.feature_first = Decorrelated(sample.features, hidden, damped=0.05)
        self.sum_first = Linear(UNITS_A_BLOCK, hidden, bias=False)
        self.second = Linear(hidden, hidden)
        self.last = Linear(hidden, 1)
        self.feature_direct = Decorrelated(sample.features, 1, damped=0.05)
        self.sum_direct = Linear(UNITS_A_BLOCK, 1, bias=False)
        for layer in self.last, self.feature_direct.layer, self.sum_direct:
            torch.nn.init.zeros_(layer.weight)
        torch.nn.init.constant_(self.last.bias, -0.6 / LAST_SCALE)

    def forward(self, games: Recording) -> torch.Tensor:
        """The logarithm of each position's chance of being won."""
        cells = self.cell_second(self.cell_first(games.cells).relu_()).relu_()
        groups = sums(cells, games.sizes)
        inner = self.group_first((1 + groups).sqrt() - GROUP_ROOT).relu_()
        totals = sums((groups + GROUP_SCALE * self.group_second(inner)).relu_(), games.groups)
        features = games.features.clamp(self.least, self.most)
        near = self.feature_first(features) + self.sum_first((1 + totals).sqrt() - POSITION_ROOT)
        deep = LAST_SCALE * self.last(self.second(near.relu_()).relu_())
        direct = FEATURE_SCALE * self.feature_direct(features) + SUM_SCALE * self.sum_direct(totals)
        return (deep + direct).squeeze(1)

    def weights(self) -> dict[str, Any]:
        group_first, sum_first = self.group_first.weight.T, self.sum_first.weight.T
        feature_first, first_biases = self.feature_first.plain()
        feature_direct, direct_bias = self.feature_direct.plain()
        parts = {
            "cell_first": self.cell_first.plain(),
            "cell_second": [self.cell_second.weight.T, self.cell_second.bias],
            "group_first": [group_first, self.group_first.bias - GROUP_ROOT * group_first.sum(0)],
            "group_second": [
                GROUP_SCALE * self.group_second.weight.T,
                GROUP_SCALE * self.group_second.bias,
            ],
            "least": [self.least],
            "most": [self.most],
            "first": [feature_first, sum_first, first_biases - POSITION_ROOT * sum_first.sum(0)],
            "second": [self.second.weight.T, self.second.bias],
            "last": [
                LAST_SCALE * self.last.weight,
                LAST_SCALE * self.last.bias + FEATURE_SCALE * direct_bias,
            ],
            "direct": [FEATURE_SCALE * feature_direct, SUM_SCALE * self.sum_direct.weight],
        }
        numbers = {name: rounded(tensors) for name, tensors in parts.items()}
        return {"hidden": self.second.in_features, **numbers}
