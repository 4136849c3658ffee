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
    # The networks that correct the promise and the score. Without them, both are hand-set.
    corrections: Mapping[str, Any] | None = field(default=None, hash=False)
    # The network of the learned value. Without it, the score decides.
    weights: Mapping[str, Any] | None = field(default=None, hash=False)
    # With it, so many candidates are searched, if their score is this share of the best one's,
    # through the outcomes that have more than the `finest` share of the layouts.
    rivals: int = 12
    leeway: float = 0.8
    finest: float = 0.03
    # With more cells undecided, the score decides.
    searched_cells: int = 2500

    def checksum(self) -> int:
        """Unlike the hash, it covers the weights and is the same in every process."""
        return zlib.crc32(repr(self).encode())
