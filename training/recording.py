"""Recorded games, joined up as the network takes them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from sapper._core.learn.recorder import STEPS

Game = Mapping[str, NDArray[Any]]

_WINDOW = 25
_LEVELS = 64
# A code's four inputs, packed in a word: its strength stands at the place of its kind.
_CODES = np.arange(4 * _LEVELS)
_INPUTS = ((_CODES % _LEVELS) << 8 * (_CODES // _LEVELS)).astype("<u4")


class Recording:
    """`cells` has the inputs of every row. The other arrays are those of `Recorder.record`."""

    def __init__(self, games: Sequence[Game]) -> None:
        joined = {name: np.concatenate([game[name] for game in games]) for name in games[0]}
        traits, codes = np.hsplit(joined["rows"], [-_WINDOW])
        inputs = np.hstack([traits, _INPUTS.take(codes).view(np.uint8)])
        self.cells = torch.from_numpy(inputs).float()
        self.features = torch.from_numpy(joined["features"])
        self.sizes = torch.from_numpy(joined["sizes"]).long()
        self.groups = torch.from_numpy(joined["groups"]).long()
        self.survivals = joined["survivals"]
        self.random = joined["steps"] == STEPS.index("random")
        self.last = joined["steps"] == STEPS.index("last")
