"""The one source of randomness: SplitMix64 (Steele, Lea and Flood, 2014).

Seeds deal the same boards in every release, so nothing here may change.
"""

import cython
from cython import double as f64
from cython import int as i32
from cython import ulonglong as u64


def scramble(bits: u64) -> u64:
    """Mixes 64 bits one to one, so that inputs which are close give unrelated outputs."""
    first: u64 = 0xBF58476D1CE4E5B9
    second: u64 = 0x94D049BB133111EB
    bits = (bits ^ (bits >> 30)) * first
    bits = (bits ^ (bits >> 27)) * second
    return bits ^ (bits >> 31)


class Rng:
    def __init__(self, seed: u64 = 0, stream: u64 = 0) -> None:
        self.start(seed, stream)

    def start(self, seed: u64, stream: u64) -> None:
        """Goes to the beginning of one of a seed's streams: game i of a run uses stream i."""
        self.state = seed
        self.state = scramble(self.bits() + stream)

    def bits(self) -> u64:
        step: u64 = 0x9E3779B97F4A7C15
        self.state += step
        return scramble(self.state)

    def below(self, bound: i32) -> i32:
        """Exactly uniform over range(bound), by Lemire's multiply and reject."""
        size: u64 = bound
        span: u64 = 1
        span <<= 32
        product: u64 = (self.bits() >> 32) * size
        while product % span < size and product % span < span % size:
            product = (self.bits() >> 32) * size
        drawn: i32 = cython.cast(i32, product >> 32)
        return drawn

    def fraction(self) -> f64:
        """Uniform over [0, 1)."""
        return (self.bits() >> 11) / 9007199254740992.0
