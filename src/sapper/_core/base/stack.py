"""A list of integers that grows as needed."""

from typing import Any

import cython
import numpy as np
from cython import int as i32

from sapper._core.base.buffers import grown, ints


class Stack:
    def __init__(self) -> None:
        self.items = ints(256)
        self.size = 0

    def reserve(self, more: i32) -> i32:
        if self.size + more > self.items.shape[0]:
            with cython.gil:
                self.items = grown(self.items, self.size + more)
        return 0

    def push(self, item: i32) -> i32:
        self.reserve(1)
        self.items[self.size] = item
        self.size += 1
        return 0

    def pop(self) -> i32:
        self.size -= 1
        return self.items[self.size]

    def array(self) -> Any:
        return np.asarray(self.items)[: self.size].copy()
