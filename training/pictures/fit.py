"""Fits the network to the examples."""

from itertools import pairwise

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from sapper.formats.pictures._network import CONVOLUTIONS, SYMBOLS, features
from training.pictures.examples import NO_LABEL, Examples

_CHANNELS = (4, 24, 48, 64)
_HIDDEN = 96
_BATCH = 256


def _network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for (kernel, stride), before, after in zip(
        CONVOLUTIONS, _CHANNELS, _CHANNELS[1:], strict=False
    ):
        layers += [nn.Conv2d(before, after, kernel, stride), nn.BatchNorm2d(after), nn.ReLU(True)]
    # A dense layer, written as a convolution over all that is left of the tile.
    layers += [nn.Conv2d(_CHANNELS[-1], _HIDDEN, 3), nn.BatchNorm2d(_HIDDEN), nn.ReLU(True)]
    return nn.Sequential(*layers, nn.Conv2d(_HIDDEN, SYMBOLS + 2, 1), nn.Flatten())


def _inputs(examples: Examples) -> torch.Tensor:
    parts = np.array_split(examples.tiles, len(examples.tiles) // 1024 + 1)
    return torch.cat([torch.from_numpy(features(part.astype(np.float32))).half() for part in parts])


def _loss(outputs: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    loss = functional.cross_entropy(
        outputs[:, :SYMBOLS], labels[:, 0], ignore_index=NO_LABEL, label_smoothing=0.002
    )
    for output, label, weight in ((-2, 1, 0.7), (-1, 2, 0.2)):
        known = labels[:, label] != NO_LABEL
        odds, truth = outputs[known, output], labels[known, label].float()
        loss = loss + weight * functional.binary_cross_entropy_with_logits(odds, truth)
    return loss


def fit(examples: Examples, unseen: Examples, epochs: int) -> list[NDArray[np.float16]]:
    """Each layer's weights and bias, as the reader takes them."""
    inputs, labels = _inputs(examples), torch.from_numpy(examples.labels).long()
    network = _network()
    steps = len(inputs) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, epochs * steps, pct_start=0.15)
    for epoch in range(epochs):
        network.train()
        for batch in torch.randperm(len(inputs))[: steps * _BATCH].view(steps, _BATCH):
            tiles = inputs[batch].float()
            # Other hues for free, in a third of the batch.
            tiles[: _BATCH // 3, ..., :3] = tiles[: _BATCH // 3, ..., torch.randperm(3)]
            optimiser.zero_grad()
            torch.autograd.backward(_loss(network(tiles.permute(0, 3, 1, 2)), labels[batch]))
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1} of {epochs}: {_accuracy(network, unseen)}", flush=True)
    return _weights(network)


def _accuracy(network: nn.Sequential, unseen: Examples) -> str:
    outputs = network.eval()(_inputs(unseen).float().permute(0, 3, 1, 2)).detach().numpy()
    symbol, is_cell, _ = unseen.labels.T
    named = (outputs[:, :SYMBOLS].argmax(axis=1) == symbol)[symbol != NO_LABEL].mean()
    placed = ((outputs[:, -2] > 0) == is_cell).mean()
    return f"of unseen tiles, {named:.2%} named right and {placed:.2%} placed on or off the board"


def _weights(network: nn.Sequential) -> list[NDArray[np.float16]]:
    arrays = []
    layers = list(network.eval())
    for layer, after in pairwise(layers):
        if isinstance(layer, nn.Conv2d):
            if isinstance(after, nn.BatchNorm2d):
                layer = nn.utils.fuse_conv_bn_eval(layer, after)
            assert layer.bias is not None
            arrays += [layer.weight.permute(2, 3, 1, 0).flatten(0, 2), layer.bias]
    return [array.detach().half().numpy() for array in arrays]
