"""The settings of a look-ahead player. The benchmarks switch them off one by one."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class SearchSettings:
    # At most so many cells are looked at, if their promise is this share of the best one's.
    candidates: int = 8
    margin: float = 0.88
    off_frontier: bool = True
    dead_cells: bool = True
    fifty_fifties: bool = True
    coming_fifty_fifties: bool = True
    enclosed_regions: bool = True
    # The search is tried on up to so many layouts, and given up after so much work.
    endgame_layouts: int = 1000
    endgame_budget: int = 1_000_000
    # The networks that correct the hand-set score, by name.
    weights: Mapping[str, Any] | None = field(default=None, hash=False)
    # They correct so many candidates at most, if their score is this share of the best one's.
    rivals: int = 6
    leeway: float = 0.92

    def checksum(self) -> int:
        """Unlike the hash, it covers the weights and is the same in every process."""
        return zlib.crc32(repr(self).encode())
