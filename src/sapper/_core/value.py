"""A position's chance of being won, as a small network that `training/` learns from self-play."""

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import exp
from cython.cimports.sapper._core.features import FEATURES, HIDDEN

from sapper._core.buffers import Buffer


class Value:
    """Two layers of rectified units and a logistic output. A layer's last row is its biases.

    Features are held between `least` and `most`, the range seen in training.
    """

    def __init__(self, weights: Mapping[str, Any]) -> None:
        def part(name: str, size: int) -> Any:
            return np.array(weights[name], np.float32).reshape(size)

        self.least = part("least", FEATURES)
        self.most = part("most", FEATURES)
        self.first = part("first", (FEATURES + 1) * HIDDEN)
        self.second = part("second", (HIDDEN + 1) * HIDDEN)
        self.last = part("last", HIDDEN + 1)

    def rate(self, features: Buffer[float]) -> f64:
        near = cython.declare("float[32]")
        deep = cython.declare("float[32]")
        source: i32
        unit: i32
        for unit in range(HIDDEN):
            near[unit] = self.first[FEATURES * HIDDEN + unit]
            deep[unit] = self.second[HIDDEN * HIDDEN + unit]
        for source in range(FEATURES):
            signal: cython.float = min(max(features[source], self.least[source]), self.most[source])
            for unit in range(HIDDEN):
                near[unit] += signal * self.first[source * HIDDEN + unit]
        for source in range(HIDDEN):
            signal = max(near[source], 0)
            for unit in range(HIDDEN):
                deep[unit] += signal * self.second[source * HIDDEN + unit]
        odds: f64 = self.last[HIDDEN]
        for source in range(HIDDEN):
            odds += max(deep[source], 0) * self.last[source]
        chance: f64 = 1 / (1 + exp(-odds))
        return chance
