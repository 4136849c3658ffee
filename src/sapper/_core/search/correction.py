"""A small network that corrects a hand-set estimate. `training/corrections/` fits it."""

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython import Py_ssize_t as isize
from cython import double as f64
from cython.cimports.libc.math import exp
from cython.cimports.sapper._core.search.score_terms import SHARE_ROOT, TERMS
from cython.cimports.sapper._core.search.vectors import BLOCK, dot

from sapper._core.base.buffers import floats
from sapper._core.search.layer import Layer


def correction_shapes(kind: str) -> dict[str, tuple[int, ...]]:
    """The arrays that correct the "promise" or the "score". A layer ends with its biases."""
    terms = SHARE_ROOT if kind == "promise" else TERMS
    hidden = BLOCK if kind == "promise" else 2 * BLOCK
    return {
        "least": (terms,),
        "most": (terms,),
        "first": (terms + 1, hidden),
        "second": (hidden + 1, BLOCK),
        "last": (BLOCK + 1,),
        "direct": (terms,),
    }


class Correction:
    """Its terms are held between `least` and `most`, the range seen in fitting.

    They go through two layers, and also reach the output directly.
    """

    def __init__(self, weights: Mapping[str, Any]) -> None:
        parts = {name: np.array(numbers, np.float32) for name, numbers in weights.items()}
        self.least, self.most = parts["least"], parts["most"]
        self.direct, self.last = parts["direct"], parts["last"]
        self.terms = len(parts["least"])
        self.first = Layer(parts["first"].reshape(self.terms + 1, -1))
        self.second = Layer(parts["second"].reshape(-1, BLOCK))
        self.signals = floats(self.terms, kind="float32")

    def __call__(self, terms: Any) -> float:
        """`factor`, for a NumPy array."""
        numbers = cython.declare("float[::1]", terms)
        return self.factor(cython.address(numbers[0]))

    def factor(self, terms: cython.p_float) -> f64:
        """By which the estimate is multiplied."""
        signals: cython.p_float = cython.address(self.signals[0])
        index: isize
        for index in range(self.terms):
            signals[index] = min(max(terms[index], self.least[index]), self.most[index])
        units: cython.p_float = self.second.apply(self.first.apply(signals, True), True)
        logarithm: f64 = dot(units, cython.address(self.last[0]), BLOCK) + self.last[BLOCK]
        logarithm += dot(signals, cython.address(self.direct[0]), self.terms)
        factor: f64 = exp(min(max(logarithm, -20.0), 20.0))  # Whatever a file holds.
        return factor
