"""The recorder's rows, joined up and indexed."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from sapper._core.learn.recorder import ROLES
from training.network import Rows
from training.selfplay import COLUMNS, MIX


def firsts(keys: Rows) -> Rows:
    """Where each run of equal keys begins."""
    return np.flatnonzero(np.diff(keys, prepend=-1))


class Recording:
    """`stuck`, `outcomes`, `reached` and `rivals` are the rows of each role."""

    def __init__(self, paths: Iterable[Path]) -> None:
        parts: dict[str, list[Rows]] = {column: [] for column in COLUMNS}
        rows = 0
        for path in paths:
            with np.load(path) as batch:
                for kind in range(len(MIX)):
                    for column in COLUMNS:
                        parts[column].append(batch[f"{column}{kind}"])
                    parts["links"][-1][parts["roles"][-1] == ROLES.index("reached")] += rows
                    rows += len(parts["roles"][-1])
        self.features, roles, self.links, self.shares, self.results = (
            np.concatenate(parts.pop(column)) for column in COLUMNS
        )
        self.stuck, self.outcomes, self.reached, self.rivals = (
            np.flatnonzero(roles == role) for role in range(len(ROLES))
        )
        # For every row, the number of the stuck position that it belongs to.
        self.guess = np.cumsum(roles == ROLES.index("stuck")) - 1

    def candidate(self, rows: Rows) -> Rows:
        """A key for the candidate of each outcome or rival, which rises with the row."""
        keys: Rows = self.guess[rows] * 256 + self.links[rows]
        return keys
