"""Runs a small neural network, whose weights `training/` learns from self-play."""

from collections.abc import Mapping, Sequence
from typing import Any

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.search.features import HIDDEN


class Network:
    """Two layers of rectified units, beside a `direct` linear path. A layer ends with its biases.

    Inputs are held between `least` and `most`, the range seen in training.
    """

    def __init__(self, weights: Mapping[str, Sequence[float]], inputs: int) -> None:
        def part(name: str, size: int) -> Any:
            return np.array(weights[name], np.float32).reshape(size)

        self.inputs = inputs
        self.least = part("least", inputs)
        self.most = part("most", inputs)
        self.direct = part("direct", inputs)
        self.first = part("first", (inputs + 1) * HIDDEN)
        self.second = part("second", (HIDDEN + 1) * HIDDEN)
        self.last = part("last", HIDDEN + 1)

    def output(self, signals: cython.p_float) -> f64:
        near = cython.declare("float[32]")
        deep = cython.declare("float[32]")
        total: f64 = self.last[HIDDEN]
        source: i32
        unit: i32
        for unit in range(HIDDEN):
            near[unit] = self.first[self.inputs * HIDDEN + unit]
            deep[unit] = self.second[HIDDEN * HIDDEN + unit]
        for source in range(self.inputs):
            signal: cython.float = min(max(signals[source], self.least[source]), self.most[source])
            total += signal * self.direct[source]
            row: cython.p_float = cython.address(self.first[source * HIDDEN])
            for unit in range(HIDDEN):
                near[unit] += signal * row[unit]
        for source in range(HIDDEN):
            signal = max(near[source], 0)
            row = cython.address(self.second[source * HIDDEN])
            for unit in range(HIDDEN):
                deep[unit] += signal * row[unit]
        for source in range(HIDDEN):
            total += max(deep[source], 0) * self.last[source]
        return total
