"""Counts of layouts, in floating point that can neither overflow nor underflow.

A weight is `mantissa * 2 ** (512 * scale)`. Weights are never negative and never subtracted, so
one is zero exactly when no layout lies behind it. That is what makes certainty a proof.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython.cimports.libc.math import log
from cython.cimports.libc.string import memset
from cython.cimports.sapper._core.base.terms import NEGLIGIBLE_SCALE

from sapper._core.base.buffers import floats, grown, ints


class Weights:
    """A stack of weights, named by index. A run of them is a polynomial in the number of mines.

    While they are `plain`, the caller vouches that a double holds each, and the scales are unused.
    """

    def __init__(self) -> None:
        self.mantissa = floats(1024)
        self.scale = ints(1024)
        self.size = 0
        self.plain = False

    def expect(self, cells: cython.longlong) -> i32:
        """Starts afresh, for weights that all lie within 2 ** +-cells."""
        self.size = 0
        self.plain = cells <= 900
        return 0

    def take(self, count: i32) -> i32:
        """A run of zeros. Setting `size` back to its index releases it."""
        first: i32 = self.size
        self.size += count
        if self.size >= self.scale.shape[0]:
            with cython.gil:
                self._grow()
        memset(cython.address(self.mantissa[first]), 0, 8 * cython.cast(cython.longlong, count))
        if not self.plain:
            memset(cython.address(self.scale[first]), 0, 4 * cython.cast(cython.longlong, count))
        return first

    def _grow(self) -> None:
        self.mantissa = grown(self.mantissa, self.size + 1)
        self.scale = grown(self.scale, self.size + 1)

    def constant(self, value: f64) -> i32:
        index: i32 = self.take(1)
        self._add(index, value, 0)
        return index

    def add(self, target: i32, value: f64) -> i32:
        return self._add(target, value, 0)

    def make_positive(self, target: i32) -> i32:
        """Stands in for a weight that is known not to be zero, and too small to matter."""
        return self._add(target, 1, NEGLIGIBLE_SCALE)

    def multiply(self, target: i32, factor: f64) -> i32:
        product: f64 = self.mantissa[target] * factor
        self.mantissa[target] = 0
        return self._add(target, product, self.scale[target])

    def multiply_by_weight(self, target: i32, factor: i32) -> i32:
        self.scale[target] += 0 if self.plain else self.scale[factor]
        return self.multiply(target, self.mantissa[factor])

    def extend_binomials(self, first: i32, count: i32, mines: i32, safe: i32) -> i32:
        """Fills a run with the ways to place `mines`, one fewer and so on, given the first."""
        i: i32
        for i in range(count - 1):
            ways: f64 = self.mantissa[first + i] * ((mines - i) / (safe + i + 1.0))
            self._add(first + i + 1, ways, self.scale[first + i])
        return 0

    def add_scaled(self, target: i32, source: i32, count: i32, factor: f64) -> i32:
        """Adds a run, times a plain number, to another run."""
        return self._add_run(target, source, count, factor, 0)

    def add_times(self, target: i32, source: i32, count: i32, factor: i32) -> i32:
        """Adds a run, times a weight, to another run."""
        return self._add_run(target, source, count, self.mantissa[factor], self.scale[factor])

    def _add_run(self, target: i32, source: i32, count: i32, mantissa: f64, scale: i32) -> i32:
        i: cython.Py_ssize_t
        if not self.plain:
            return self._add_run_rescaled(target, source, count, mantissa, scale)
        for i in range(count):
            self.mantissa[target + i] += self.mantissa[source + i] * mantissa
        return 0

    def _add_run_rescaled(
        self, target: i32, source: i32, count: i32, mantissa: f64, scale: i32
    ) -> i32:
        i: i32
        for i in range(count):
            product: f64 = self.mantissa[source + i] * mantissa
            self._add(target + i, product, self.scale[source + i] + scale)
        return 0

    def add_dot(self, target: i32, left: i32, right: i32, count: i32, factor: f64) -> i32:
        """Adds the dot product of two runs, times a plain number, to one weight."""
        return self.add_sloped_dot(target, left, right, count, factor, 0)

    def add_sloped_dot(
        self, target: i32, left: i32, right: i32, count: i32, factor: f64, slope: f64
    ) -> i32:
        """As `add_dot`, with a factor that changes by `slope` from each term to the next."""
        i: cython.Py_ssize_t
        for i in range(count):
            product: f64 = self.mantissa[left + i] * self.mantissa[right + i] * factor
            self._add(target, product, self.scale[left + i] + self.scale[right + i])
            factor += slope
        return 0

    def _add(self, target: i32, mantissa: f64, scale: i32) -> i32:
        total: f64 = self.mantissa[target] + mantissa
        if self.plain or (scale == self.scale[target] and 2.0**-256 <= total < 2.0**256):
            self.mantissa[target] = total
        elif mantissa != 0:
            self._add_rescaled(target, mantissa, scale)
        return 0

    def _add_rescaled(self, target: i32, mantissa: f64, scale: i32) -> i32:
        """Keeps a mantissa within 2 ** +-256, so that a product of two is still a double."""
        while mantissa >= 2.0**256:
            mantissa *= 2.0**-512
            scale += 1
        while mantissa < 2.0**-256:
            mantissa *= 2.0**512
            scale -= 1
        other: f64 = self.mantissa[target]
        lead: i32 = scale - self.scale[target]
        if other != 0 and lead < 0:
            mantissa, other = other, mantissa
            scale, lead = self.scale[target], -lead
        if lead == 0:
            mantissa += other
        elif lead == 1:
            mantissa += other * 2.0**-512
        if mantissa >= 2.0**256:
            mantissa *= 2.0**-512
            scale += 1
        self.mantissa[target] = mantissa
        self.scale[target] = scale
        return 0

    def ratio(self, top: i32, bottom: i32) -> f64:
        """One weight over another that is not zero, held within 1e+-300 unless it is zero."""
        if self.mantissa[top] == 0:
            return 0
        quotient: f64 = self.mantissa[top] / self.mantissa[bottom]
        lead: i32 = self.scale[top] - self.scale[bottom]
        if self.plain or lead == 0:
            return quotient
        for _ in range(min(max(lead, -lead), 4)):
            quotient *= 2.0**512 if lead > 0 else 2.0**-512
        return min(max(quotient, 1e-300), 1e300)

    def chance(self, mine: i32, safe: i32) -> f64:
        """mine / (mine + safe), which is exactly 0 or 1 only if one of the two is zero."""
        if self.mantissa[safe] == 0:
            return 1
        part: f64 = self.mantissa[mine] if self.plain else self.ratio(mine, safe)
        rest: f64 = self.mantissa[safe] if self.plain else 1
        return min(part / (part + rest), 1 - 2.0**-53)

    def write_chances(self, pairs: i32, count: i32, chances: cython.p_double) -> i32:
        """The `chance` of each pair in a run of mines and safe cells by turns."""
        i: i32
        for i in range(count):
            chances[i] = self.chance(pairs + 2 * i, pairs + 2 * i + 1)
        return 0

    def logarithm(self, index: i32) -> f64:
        scale: i32 = 0 if self.plain else self.scale[index]
        logarithm: f64 = log(self.mantissa[index]) + scale * log(2.0**512)
        return logarithm
