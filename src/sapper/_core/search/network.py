"""The network that rates a position's chance of being won. `training/` learns its weights.

Each cell's row goes through two layers. Their outputs are summed over each group and go through two
more, and the sum of the groups goes through the last two, beside the position's own features. Sums
also reach the output directly, since the risks of places far apart multiply.
"""

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython import Py_ssize_t as isize
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.math import sqrtf
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.search.features import (
    CELL_INPUTS,
    FEATURES,
    ROW_BYTES,
    ROW_WORDS,
)
from cython.cimports.sapper._core.search.network import REMEMBERED_GROUPS
from cython.cimports.sapper._core.search.vectors import BLOCK, dot

from sapper._core.base.buffers import floats, words
from sapper._core.search.cell_layers import CellLayers
from sapper._core.search.layer import Layer


def part_shapes(hidden: int) -> dict[str, tuple[int, ...]]:
    """The arrays of a network. A layer has a row for each source, and a last row of biases."""
    return {
        "cell_first": (CELL_INPUTS + 1, hidden),
        "cell_second": (hidden + 1, BLOCK),
        "group_first": (BLOCK + 1, hidden),
        "group_second": (hidden + 1, BLOCK),
        "least": (FEATURES,),
        "most": (FEATURES,),
        "first": (FEATURES + BLOCK + 1, hidden),
        "second": (hidden + 1, hidden),
        "last": (hidden + 1,),
        "direct": (FEATURES + BLOCK,),
    }


def _group_key(rows: cython.p_uchar, size: i32) -> u64:
    """A hash of the rows. Each word's part is found apart, so none waits for another."""
    multiplier: u64 = 0x9E3779B97F4A7C15
    word: u64 = 0
    key: u64 = 0
    index: isize
    for index in range(size * ROW_WORDS):
        memcpy(cython.address(word), cython.address(rows[8 * index]), 8)
        part: u64 = (word + (index + 1) * multiplier) * multiplier
        part = (part ^ part >> 32) * multiplier
        key += part ^ part >> 32
    return key


class Network:
    """The position's features are held between `least` and `most`, the range seen in training."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        parts = {
            name: np.array(weights[name], np.float32).reshape(shape)
            for name, shape in part_shapes(weights["hidden"]).items()
        }
        self.cell_layers = CellLayers(parts["cell_first"], parts["cell_second"])
        self.group_first = Layer(parts["group_first"])
        self.group_second = Layer(parts["group_second"])
        self.first, self.second = Layer(parts["first"]), Layer(parts["second"])
        self.least, self.most = parts["least"], parts["most"]
        self.direct, self.last = parts["direct"], parts["last"]
        self.group_keys = words(REMEMBERED_GROUPS)
        self.group_outputs = floats(REMEMBERED_GROUPS, BLOCK, kind="float32")

    def __call__(self, features: Any, rows: Any, sizes: Any) -> float:
        """`logarithm`, for NumPy's arrays."""
        numbers = cython.declare("float[::1]", features)
        codes = cython.declare("unsigned char[:, ::1]", rows)
        counts = cython.declare("int[::1]", sizes)
        return self.logarithm(
            cython.address(numbers[0]),
            cython.address(codes[0, 0]),
            cython.address(counts[0]),
            counts.shape[0],
        )

    def logarithm(
        self, features: cython.p_float, rows: cython.p_uchar, sizes: cython.p_int, groups: i32
    ) -> f64:
        """Of the chance of winning. The `rows` are those of the groups, which have these sizes."""
        signals = cython.declare("float[FEATURES + BLOCK]")
        totals = cython.declare("float[BLOCK]")
        index: isize
        unit: isize
        for index in range(FEATURES):
            signals[index] = min(max(features[index], self.least[index]), self.most[index])
        for unit in range(BLOCK):
            totals[unit] = 0
        for index in range(groups):
            outputs: cython.p_float = self._read_group(rows, sizes[index])
            for unit in range(BLOCK):
                totals[unit] += outputs[unit]
            rows = cython.address(rows[sizes[index] * ROW_BYTES])
        for unit in range(BLOCK):
            signals[FEATURES + unit] = totals[unit]
        total: f64 = dot(signals, cython.address(self.direct[0]), FEATURES + BLOCK)
        for unit in range(BLOCK):
            signals[FEATURES + unit] = sqrtf(1 + totals[unit])
        units: cython.p_float = self.second.apply(self.first.apply(signals, True), True)
        hidden: i32 = self.last.shape[0] - 1
        deep: f64 = dot(units, cython.address(self.last[0]), hidden) + self.last[hidden]
        return total + deep

    def _read_group(self, rows: cython.p_uchar, size: i32) -> cython.p_float:
        """Half the groups recur within a search, so their outputs are remembered."""
        sums = cython.declare("float[BLOCK]")
        roots = cython.declare("float[BLOCK]")
        unit: isize
        key: u64 = _group_key(rows, size)
        slot: i32 = key % REMEMBERED_GROUPS
        outputs: cython.p_float = cython.address(self.group_outputs[slot, 0])
        if self.group_keys[slot] == key:
            return outputs
        self.cell_layers.sum_outputs(rows, size, sums)
        for unit in range(BLOCK):
            roots[unit] = sqrtf(1 + sums[unit])
        units: cython.p_float = self.group_second.apply(self.group_first.apply(roots, True), False)
        for unit in range(BLOCK):
            sums[unit] += units[unit]
            sums[unit] = sums[unit] if sums[unit] > 0 else 0
        memcpy(outputs, sums, 4 * BLOCK)
        self.group_keys[slot] = key
        return outputs
