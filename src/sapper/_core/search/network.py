"""The network that rates a position's chance of being won. `training/` learns its weights.

Each cell's row goes through two layers. Their outputs are summed over each group and go through two
more, and the sum of the groups goes through the last two, beside the position's own features. Sums
also reach the output directly, since the risks of places far apart multiply.
"""

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64
from cython.cimports.libc.math import fabsf, sqrtf
from cython.cimports.libc.string import memcpy
from cython.cimports.sapper._core.base.rng import scramble
from cython.cimports.sapper._core.search.features import (
    CELL_FEATURES,
    CELL_INPUTS,
    FEATURES,
    KINDS,
    LEVELS,
    ROW_BYTES,
    ROW_WORDS,
    WINDOW,
)
from cython.cimports.sapper._core.search.network import BLOCK, REMEMBERED_ROWS

from sapper._core.base.buffers import floats, ints, words

UNITS_A_BLOCK = BLOCK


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


def _rectified(value: cython.float) -> cython.float:
    """`max(value, 0)` with no branch, which would be mispredicted half the time."""
    size: cython.float = fabsf(value)
    return (value + size) / 2


class Layer:
    """Its methods return the address of its `units`, which the next call overwrites."""

    def __init__(self, weights: Any) -> None:
        self.sources = len(weights) - 1
        self.blocks = weights.shape[1] // BLOCK
        self.weights = weights.reshape(len(weights), -1, BLOCK).swapaxes(0, 1).flatten()
        self.units = floats(weights.shape[1], kind="float32")
        self.active = ints(self.sources)

    def apply(self, signals: cython.p_float, rectify: bool) -> cython.p_float:
        sums = cython.declare("float[BLOCK]")
        units: cython.p_float = cython.address(self.units[0])
        active: cython.p_int = cython.address(self.active[0])
        count: i32 = 0
        block: i32
        index: i32
        unit: i32
        for index in range(self.sources):  # Many are zero, and a branch would be mispredicted.
            active[count] = index
            count += signals[index] != 0
        for block in range(self.blocks):
            rows: cython.p_float = cython.address(self.weights[block * (self.sources + 1) * BLOCK])
            for unit in range(BLOCK):
                sums[unit] = rows[self.sources * BLOCK + unit]
            for index in range(count):
                signal: cython.float = signals[active[index]]
                row: cython.p_float = cython.address(rows[active[index] * BLOCK])
                for unit in range(BLOCK):
                    sums[unit] += signal * row[unit]
            if rectify:
                for unit in range(BLOCK):
                    sums[unit] = _rectified(sums[unit])
            memcpy(cython.address(units[block * BLOCK]), sums, 4 * BLOCK)
        return units

    def apply_to_row(self, row: cython.p_uchar) -> cython.p_float:
        """Of the inputs for a place in the window, all but that of its kind are zero."""
        sums = cython.declare("float[BLOCK]")
        units: cython.p_float = cython.address(self.units[0])
        block: i32
        index: i32
        unit: i32
        for block in range(self.blocks):
            rows: cython.p_float = cython.address(self.weights[block * (CELL_INPUTS + 1) * BLOCK])
            for unit in range(BLOCK):
                sums[unit] = rows[CELL_INPUTS * BLOCK + unit]
            for index in range(CELL_FEATURES):
                signal: cython.float = row[index]
                weights: cython.p_float = cython.address(rows[index * BLOCK])
                for unit in range(BLOCK):
                    sums[unit] += signal * weights[unit]
            for index in range(WINDOW):
                code: cython.uint = row[CELL_FEATURES + index]
                source: i32 = CELL_FEATURES + KINDS * index + code // LEVELS
                signal, weights = code % LEVELS, cython.address(rows[source * BLOCK])
                for unit in range(BLOCK):
                    sums[unit] += signal * weights[unit]
            for unit in range(BLOCK):
                sums[unit] = _rectified(sums[unit])
            memcpy(cython.address(units[block * BLOCK]), sums, 4 * BLOCK)
        return units


class Network:
    """The position's features are held between `least` and `most`, the range seen in training."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        parts = {
            name: np.array(weights[name], np.float32).reshape(shape)
            for name, shape in part_shapes(weights["hidden"]).items()
        }
        self.cell_first, self.cell_second = Layer(parts["cell_first"]), Layer(parts["cell_second"])
        self.group_first = Layer(parts["group_first"])
        self.group_second = Layer(parts["group_second"])
        self.first, self.second = Layer(parts["first"]), Layer(parts["second"])
        self.least, self.most = parts["least"], parts["most"]
        self.direct, self.last = parts["direct"], parts["last"]
        self.row_keys = words(REMEMBERED_ROWS)
        self.row_outputs = floats(REMEMBERED_ROWS, BLOCK, kind="float32")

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
        index: i32
        for index in range(FEATURES):
            signals[index] = min(max(features[index], self.least[index]), self.most[index])
        for index in range(FEATURES, FEATURES + BLOCK):
            signals[index] = 0
        for index in range(groups):
            self._add_group(rows, sizes[index], cython.address(signals[FEATURES]))
            rows = cython.address(rows[sizes[index] * ROW_BYTES])
        total: f64 = self.last[self.last.shape[0] - 1]
        for index in range(FEATURES + BLOCK):
            total += signals[index] * self.direct[index]
        for index in range(FEATURES, FEATURES + BLOCK):
            signals[index] = sqrtf(1 + signals[index])
        units: cython.p_float = self.second.apply(self.first.apply(signals, True), True)
        for index in range(self.last.shape[0] - 1):
            total += units[index] * self.last[index]
        return total

    def _add_group(self, rows: cython.p_uchar, size: i32, totals: cython.p_float) -> i32:
        sums = cython.declare("float[BLOCK]")
        roots = cython.declare("float[BLOCK]")
        cell: i32
        unit: i32
        for unit in range(BLOCK):
            sums[unit] = 0
        for cell in range(size):
            outputs: cython.p_float = self._read_cell(cython.address(rows[cell * ROW_BYTES]))
            for unit in range(BLOCK):
                sums[unit] += outputs[unit]
        for unit in range(BLOCK):
            roots[unit] = sqrtf(1 + sums[unit])
        outputs = self.group_second.apply(self.group_first.apply(roots, True), False)
        for unit in range(BLOCK):
            sums[unit] = _rectified(sums[unit] + outputs[unit])
        for unit in range(BLOCK):
            totals[unit] += sums[unit]
        return 0

    def _read_cell(self, row: cython.p_uchar) -> cython.p_float:
        """Most rows recur within a search, so their outputs are remembered by a 64-bit hash."""
        parts = cython.declare("unsigned long long[ROW_WORDS]")
        key: u64 = 0
        index: i32
        memcpy(parts, row, ROW_BYTES)
        for index in range(ROW_WORDS):
            key = scramble(key + parts[index])
        slot: i32 = key % REMEMBERED_ROWS
        outputs: cython.p_float = cython.address(self.row_outputs[slot, 0])
        if self.row_keys[slot] != key:
            self.row_keys[slot] = key
            units: cython.p_float = self.cell_first.apply_to_row(row)
            memcpy(outputs, self.cell_second.apply(units, True), 4 * BLOCK)
        return outputs
