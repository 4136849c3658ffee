"""Runs a small neural network, whose weights `training/` learns from self-play."""

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython.cimports.sapper._core.search.network import BLOCK

from sapper._core.base.buffers import floats


def part_shapes(inputs: int, hidden: int) -> dict[str, tuple[int, ...]]:
    """The arrays of a network. A layer has a row for each source, and a last row of biases."""
    return {
        "least": (inputs,),
        "most": (inputs,),
        "direct": (inputs,),
        "first": (inputs + 1, hidden),
        "second": (hidden + 1, hidden),
        "last": (hidden + 1,),
    }


def _in_blocks(layer: Any) -> Any:
    """A layer's weights, one block of units after another."""
    return layer.reshape(len(layer), -1, BLOCK).swapaxes(0, 1).flatten()


def _apply_layer(
    weights: cython.p_float,
    signals: cython.p_float,
    sources: i32,
    units: cython.p_float,
    count: i32,
) -> i32:
    sums = cython.declare("float[BLOCK]")
    block: i32
    source: i32
    unit: i32
    for block in range(count // BLOCK):
        rows: cython.p_float = cython.address(weights[block * (sources + 1) * BLOCK])
        for unit in range(BLOCK):
            sums[unit] = rows[sources * BLOCK + unit]
        for source in range(sources):
            signal: cython.float = signals[source]
            row: cython.p_float = cython.address(rows[source * BLOCK])
            if signal:
                for unit in range(BLOCK):
                    sums[unit] += signal * row[unit]
        for unit in range(BLOCK):
            units[block * BLOCK + unit] = max(sums[unit], 0)
    return 0


class Network:
    """Two layers of rectified units, beside a `direct` linear path.

    Inputs are held between `least` and `most`, the range seen in training.
    """

    def __init__(self, weights: Mapping[str, Any], inputs: int) -> None:
        given = weights["hidden"]
        parts = {
            name: np.array(weights[name], np.float32).reshape(shape)
            for name, shape in part_shapes(inputs, given).items()
        }
        idle = (BLOCK - given % BLOCK) % BLOCK  # Units with no weights fill the last block.
        self.inputs = inputs
        self.hidden = given + idle
        self.least, self.most, self.direct = parts["least"], parts["most"], parts["direct"]
        self.first = _in_blocks(np.pad(parts["first"], [(0, 0), (0, idle)]))
        second = np.insert(parts["second"], [given] * idle, 0, axis=0)
        self.second = _in_blocks(np.pad(second, [(0, 0), (0, idle)]))
        self.last = np.insert(parts["last"], [given] * idle, 0)
        self.held = floats(inputs, kind="float32")
        self.near = floats(self.hidden, kind="float32")
        self.deep = floats(self.hidden, kind="float32")

    def __call__(self, signals: Any) -> float:
        row = cython.declare("float[::1]", np.array(signals, np.float32).reshape(self.inputs))
        return self.output(cython.address(row[0]))

    def output(self, signals: cython.p_float) -> f64:
        held: cython.p_float = cython.address(self.held[0])
        near: cython.p_float = cython.address(self.near[0])
        deep: cython.p_float = cython.address(self.deep[0])
        total: f64 = self.last[self.hidden]
        index: i32
        for index in range(self.inputs):
            held[index] = min(max(signals[index], self.least[index]), self.most[index])
            total += held[index] * self.direct[index]
        _apply_layer(cython.address(self.first[0]), held, self.inputs, near, self.hidden)
        _apply_layer(cython.address(self.second[0]), near, self.hidden, deep, self.hidden)
        for index in range(self.hidden):
            total += deep[index] * self.last[index]
        return total
