"""The trainable twin of the core's `Correction`, and what each of the two learns.

Only the order of a position's candidates matters, so each loss compares them with one another.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn import Linear

from sapper._core import UNITS_A_BLOCK, correction_shapes
from training.corrections.labels import Example
from training.network import Decorrelated, rounded

POSITIONS_A_STEP = 128
LEARNING_RATE = 6e-3
DEEP_SCALE, DIRECT_SCALE = 0.05, 0.02
# A candidate whose promise is lower by this share is e times less likely to be the best.
PROMISE_SPREAD = 0.035
# Values that differ by this share are hard to tell apart.
VALUE_SPREAD = 0.004
# The first few positions of a game are so common that they would crowd out the rest.
MOST_VISITS = 5


class Step(NamedTuple):
    """Some positions, with a row for each and a column for each candidate.

    A row of `terms` corrects its `part` of the `estimates` at its `place`, counted row by row.
    """

    terms: torch.Tensor
    parts: torch.Tensor
    places: torch.Tensor
    estimates: torch.Tensor
    values: torch.Tensor
    importance: torch.Tensor


class Correction(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, sample: torch.Tensor, hidden: int) -> None:
        super().__init__()
        self.least, self.most = sample.amin(0), sample.amax(0)
        self.first = Decorrelated(sample, hidden + 1, damped=0.1)  # The last unit is direct.
        self.second = Linear(hidden, UNITS_A_BLOCK)
        self.last = Linear(UNITS_A_BLOCK, 1)
        torch.nn.init.zeros_(self.last.weight)
        torch.nn.init.zeros_(self.first.layer.weight[hidden])

    def logarithms(self, terms: torch.Tensor) -> torch.Tensor:
        units = self.first(terms.clamp(self.least, self.most))
        deep = self.last(self.second(units[:, :-1].relu()).relu_())[:, 0]
        return DEEP_SCALE * deep + DIRECT_SCALE * units[:, -1]

    def forward(self, step: Step) -> torch.Tensor:
        """The logarithms of the corrected estimates."""
        parts = step.parts * self.logarithms(step.terms.float()).exp()
        factors = torch.zeros(step.estimates.numel()).index_add(0, step.places, parts)
        return (factors.view_as(step.estimates) * step.estimates + 1e-20).log()

    def weights(self) -> dict[str, list[float]]:
        first, biases = self.first.plain()
        last_bias = DEEP_SCALE * self.last.bias + DIRECT_SCALE * biases[-1]
        parts = {
            "least": [self.least],
            "most": [self.most],
            "first": [first[:, :-1], biases[:-1]],
            "second": [self.second.weight.T, self.second.bias],
            "last": [DEEP_SCALE * self.last.weight, last_bias],
            "direct": [DIRECT_SCALE * first[:, -1]],
        }
        return {name: rounded(tensors) for name, tensors in parts.items()}


def _step(examples: Sequence[Example], kind: str) -> Step:
    width = max(len(example.values) for example in examples)
    estimates, values = np.zeros((2, len(examples), width), np.float32)
    terms, parts, places = [], [], []
    for row, (candidates, searched, _) in enumerate(examples):
        count = len(searched)
        values[row, :count] = searched
        if kind == "promise":
            estimates[row, :count] = candidates["promise"]
            terms.append(candidates["own_terms"])
            parts.append(np.ones(count))
            places.append(row * width + np.arange(count))
            continue
        estimates[row, :count] = candidates["scores"] * (searched > 0)
        kept = searched[candidates["owners"]] > 0
        owners, shares = candidates["owners"][kept], candidates["parts"][kept]
        terms.append(candidates["terms"][kept])
        parts.append(shares / np.bincount(owners, shares)[owners])
        places.append(row * width + owners)
    visits = np.minimum([example.visits for example in examples], MOST_VISITS)
    return Step(
        torch.tensor(np.concatenate(terms), dtype=torch.float16),
        torch.tensor(np.concatenate(parts), dtype=torch.float32),
        torch.tensor(np.concatenate(places), dtype=torch.int64),
        torch.from_numpy(estimates),
        torch.from_numpy(values),
        torch.tensor(visits * values.max(1), dtype=torch.float32),
    )


def steps_of(examples: Sequence[Example], kind: str) -> list[Step]:
    """Each takes positions from all over the batch."""
    count = max(1, len(examples) // POSITIONS_A_STEP)
    return [_step(examples[first::count], kind) for first in range(count)]


def promise_loss(promises: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
    """The surprise at which candidate is the best."""
    best = (values / VALUE_SPREAD).softmax(1)
    return -(best * (promises / PROMISE_SPREAD).log_softmax(1)).sum(1)


def score_loss(scores: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
    """The error in the leaders' gaps, and what is lost by choosing by the score."""
    gaps = values.amax(1, keepdim=True) - values
    say = (gaps < 20) / (1 + gaps / 0.02)
    say = say / say.sum(1, keepdim=True)
    errors = scores - values
    errors = errors - (say * errors).sum(1, keepdim=True)
    lost = (scores / VALUE_SPREAD).softmax(1) * gaps.clamp(max=0.2)
    return 100 * (say * (errors**2 + 0.005**2).sqrt() + lost).sum(1)


LOSSES: dict[str, Callable[[torch.Tensor, torch.Tensor], torch.Tensor]] = {
    "promise": promise_loss,
    "score": score_loss,
}


def fit(kind: str, steps: Sequence[Step], epochs: int) -> Correction:
    """The correction of the "promise" or of the "score"."""
    torch.manual_seed(0)
    sample = torch.cat([step.terms for step in steps[:: max(1, len(steps) // 40)]]).float()
    network = Correction(sample, correction_shapes(kind)["first"][1])
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    total = epochs * len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda done: min((done + 1) / 200, 1) * (1 - done / total)
    )
    for epoch in range(epochs):
        summed = 0.0
        for index in np.random.default_rng(epoch).permutation(len(steps)):
            step = steps[index]
            losses = LOSSES[kind](network(step), (step.values + 1e-20).log())
            loss: Any = (step.importance * losses).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            summed += loss.item()
        print(f"{kind}, epoch {epoch + 1} of {epochs}: loss {summed / len(steps):.4f}", flush=True)
    return network
