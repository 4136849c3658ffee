"""A dense layer of a network. `setup.py` has it compiled for wider vectors too."""

from typing import Any

import cython
from cython import Py_ssize_t as isize
from cython.cimports.libc.math import fabsf
from cython.cimports.sapper._core.search.vectors import BLOCK

from sapper._core.base.buffers import aligned, floats, ints

UNITS_A_BLOCK = BLOCK


class Layer:
    """Its weights have a row for each source, and a last row of biases."""

    def __init__(self, weights: Any) -> None:
        self.sources = len(weights) - 1
        self.blocks = weights.shape[1] // BLOCK
        self.weights = aligned(weights.reshape(len(weights), -1, BLOCK).swapaxes(0, 1))
        self.units = floats(weights.shape[1], kind="float32")
        self.active = ints(self.sources)

    def apply(self, signals: cython.p_float, rectify: bool) -> cython.p_float:
        """Returns the address of the `units`, which the next call overwrites."""
        sums = cython.declare("float[BLOCK]")
        units: cython.p_float = cython.address(self.units[0])
        active: cython.p_int = cython.address(self.active[0])
        count: isize = 0
        block: isize
        index: isize
        unit: isize
        for index in range(self.sources):  # Many are zero, and a branch would be mispredicted.
            active[count] = index
            count += fabsf(signals[index]) > 0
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
                    sums[unit] = sums[unit] if sums[unit] > 0 else 0
            for unit in range(BLOCK):
                units[block * BLOCK + unit] = sums[unit]
        return units
