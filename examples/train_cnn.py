"""Trains a small CNN to find safe cells on beginner boards, and compares it with `safest`.

It needs PyTorch (`pip install torch`), and takes under five minutes on one core.
"""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import nn

import sapper
from sapper.datasets import write_dataset

BOARD = "beginner"
POSITIONS, STEPS, BATCH = 100_000, 3_000, 64
CHANNELS, BLOCKS = 32, 3


def layer(inputs: int) -> nn.Module:
    convolution = nn.Conv2d(inputs, CHANNELS, 3, padding=1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(CHANNELS), nn.ReLU())


class Network(nn.Module):
    """From clues by [position, row, column] to the log-odds of a mine on each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.first = layer(10)
        self.blocks = nn.ModuleList(
            nn.Sequential(layer(CHANNELS), layer(CHANNELS)) for _ in range(BLOCKS)
        )
        self.last = nn.Conv2d(CHANNELS, 1, 1)

    def forward(self, clues: torch.Tensor) -> torch.Tensor:
        planes = self.first(nn.functional.one_hot(clues.long() + 1, 10).permute(0, 3, 1, 2).float())
        for block in self.blocks:
            planes = planes + block(planes)
        return self.last(planes)[:, 0]


def train(clues: torch.Tensor, risks: torch.Tensor) -> Network:
    network = Network()
    optimizer = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, total_steps=STEPS)
    for step in range(1, STEPS + 1):
        chosen = torch.randint(len(clues), (BATCH,))
        seen, wanted = clues[chosen], risks[chosen]
        if step % 2:  # A board that is turned over its diagonal is as good an example.
            seen, wanted = seen.mT, wanted.mT
        covered = seen < 0
        loss = nn.functional.binary_cross_entropy_with_logits(
            network(seen)[covered], wanted[covered]
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if step % 500 == 0:
            print(f"Step {step:,} of {STEPS:,}: loss {loss.item():.4f}", flush=True)
    return network.eval()


def main() -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "train.npz")
        write_dataset(file, BOARD, POSITIONS, seed=1, forced=0.1, player="safest")
        with np.load(file) as data:
            network = train(torch.tensor(data["clues"]), torch.tensor(data["mine_probability"]))

    @torch.inference_mode()
    def cnn(clues: np.ndarray) -> np.ndarray:
        """Opens the covered cell that looks safest."""
        risks = np.where(clues < 0, network(torch.from_numpy(clues)).numpy(), np.inf)
        places = risks.reshape(len(clues), -1).argmin(axis=1)
        return np.stack(np.divmod(places, clues.shape[2]), axis=1)

    # Another seed, so that these are boards that it has not seen.
    found = sapper.compare(BOARD, "safest", cnn, games=5_000, seed=2, batch=256)
    print(found.baseline, found.challenger, found, sep="\n")
    print(f"{found.challenger.avoidable_losses:,} of its losses were avoidable.")


if __name__ == "__main__":
    main()
