"""The two layers that read a cell, where most of the network's work lies.

They work in 16-bit whole numbers, so that a vector holds twice as many and all the weights fit in
the processor's nearest cache. `setup.py` has them compiled for wider vectors too.
"""

from math import fsum
from typing import Any

import cython
import numpy as np
from cython import Py_ssize_t as isize
from cython import int as i32
from cython.cimports.sapper._core.search.cell_layers import WHOLE_BLOCK
from cython.cimports.sapper._core.search.features import (
    CELL_FEATURES,
    CELL_INPUTS,
    KINDS,
    LEVELS,
    ROW_BYTES,
    WINDOW,
)
from cython.cimports.sapper._core.search.vectors import BLOCK

from sapper._core.base.buffers import aligned


class CellLayers:
    """Each unit has a scale of its own, at which no row can make its sum overflow."""

    def __init__(self, first: Any, second: Any) -> None:
        padding = -first.shape[1] % WHOLE_BLOCK
        self.blocks = (first.shape[1] + padding) // WHOLE_BLOCK
        first, scales = _whole_first_layer(np.pad(first.astype(float), [(0, 0), (0, padding)]))
        self.first = aligned(first.reshape(len(first), -1, WHOLE_BLOCK).swapaxes(0, 1))
        self.biases = second[len(second) - 1]
        weights = np.pad(second[: len(second) - 1], [(0, padding), (0, 0)]) / scales[:, None]
        # The sizes of a unit's weights add up to less than 2 ** 16, so 32 bits hold its sum.
        steps = np.maximum(2 * np.abs(weights).max(0), _sum_of_sizes(weights)) / 64_000 + 1e-30
        whole = np.rint(weights / steps).astype(np.int16)
        self.second = aligned(whole.reshape(-1, WHOLE_BLOCK, BLOCK).swapaxes(1, 2))
        self.steps = steps.astype(np.float32)
        # By the byte of a row. A code less its strength is how far on its kind's weights start.
        self.strength_bits = [255] * CELL_FEATURES + [LEVELS - 1] * WINDOW
        self.gains = [1 << 7] * CELL_FEATURES + [1 << 9] * WINDOW
        sources = [*range(CELL_FEATURES), *range(CELL_FEATURES, CELL_INPUTS, KINDS)]
        self.first_starts = [source * WHOLE_BLOCK for source in sources]

    def sum_outputs(self, rows: cython.p_uchar, size: i32, totals: cython.p_float) -> i32:
        """Of so many rows."""
        sums = cython.declare("float[BLOCK]")
        index: isize
        for index in range(BLOCK):
            sums[index] = 0
        for index in range(size):
            self._add_outputs(cython.address(rows[index * ROW_BYTES]), sums)
        for index in range(BLOCK):
            totals[index] = sums[index]
        return 0

    def _add_outputs(self, row: cython.p_uchar, totals: cython.p_float) -> i32:
        units = cython.declare("short[WHOLE_BLOCK]")
        sums = cython.declare("int[BLOCK]")
        outputs = cython.declare("float[BLOCK]")
        steps: cython.p_float = cython.address(self.steps[0])
        biases: cython.p_float = cython.address(self.biases[0])
        block: isize
        output: isize
        unit: isize
        for output in range(BLOCK):
            outputs[output] = biases[output]
        for block in range(self.blocks):
            self._read_row(row, block, units)
            weights: cython.p_short = cython.address(self.second[block * BLOCK * WHOLE_BLOCK])
            for output in range(BLOCK):
                total: i32 = 0
                for unit in range(WHOLE_BLOCK):
                    total += units[unit] * weights[output * WHOLE_BLOCK + unit]
                sums[output] = total
            for output in range(BLOCK):
                outputs[output] += sums[output] * steps[output]
        for output in range(BLOCK):
            outputs[output] = outputs[output] if outputs[output] > 0 else 0
        for output in range(BLOCK):
            totals[output] += outputs[output]
        return 0

    def _read_row(self, row: cython.p_uchar, block: isize, units: cython.p_short) -> i32:
        """Of the inputs for a place in the window, all but that of its kind are zero."""
        sums = cython.declare("short[WHOLE_BLOCK]")
        signals = cython.declare("short[ROW_BYTES]")
        starts = cython.declare("unsigned short[ROW_BYTES]")
        rows: cython.p_short = cython.address(self.first[block * (CELL_INPUTS + 1) * WHOLE_BLOCK])
        index: isize
        unit: isize
        for index in range(ROW_BYTES):
            strength: cython.short = row[index] & self.strength_bits[index]
            signals[index] = strength * self.gains[index]
            starts[index] = self.first_starts[index] + (row[index] - strength)
        for unit in range(WHOLE_BLOCK):
            sums[unit] = rows[CELL_INPUTS * WHOLE_BLOCK + unit]
        for index in range(ROW_BYTES):
            weights: cython.p_short = cython.address(rows[starts[index]])
            signal: cython.short = signals[index]
            for unit in range(WHOLE_BLOCK):
                # The top 16 bits of the product, which processors find in one instruction.
                sums[unit] += cython.cast(cython.short, weights[unit] * signal >> 16)
        for unit in range(WHOLE_BLOCK):
            units[unit] = sums[unit] if sums[unit] > 0 else 0
        return 0


def _sum_of_sizes(weights: Any) -> Any:
    """Of each column. The order of NumPy's own sums may depend on the processor."""
    return np.array([fsum(column) for column in np.abs(weights).T.tolist()])


def _whole_first_layer(weights: Any) -> tuple[Any, Any]:
    """The layer for signals shifted to fill 15 bits, and each unit's scale."""
    # What each input would add at a signal of 2 ** 15.
    most = weights * np.array([256] * CELL_FEATURES + [LEVELS] * (WINDOW * KINDS) + [1])[:, None]
    places = np.abs(most[CELL_FEATURES:CELL_INPUTS]).reshape(WINDOW, KINDS, -1).max(1)
    bounds = _sum_of_sizes(np.vstack([most[:CELL_FEATURES], places, most[CELL_INPUTS]]))
    scales = 32_000 / (np.maximum(bounds, 2 * np.abs(most).max(0)) + 1e-9)
    whole = 2 * most * scales
    # Each product is rounded down, and about 32 of them are not zero.
    whole[CELL_INPUTS] = most[CELL_INPUTS] * scales + 16
    return np.rint(whole).astype(np.int16), scales
