"""A step as a row of frames, each small enough to take in at a glance."""

from dataclasses import dataclass
from typing import Literal

from sapper._base import Cells
from sapper.coach.proofs._groups import Group

Kind = Literal["follows", "suppose", "breaks", "so", "search"]


@dataclass(frozen=True)
class Claim:
    """`cells` hold from `least` to `most` mines. Some may lie beyond a side that is cut off."""

    cells: Cells
    least: int
    most: int


@dataclass(frozen=True)
class Frame:
    """One picture of a step: at most two `clues`, some `groups`, and at most 40 words of `caption`.

    `safe` and `mines` are the cells that the step's earlier frames settled or supposed, and `depth`
    is how many suppositions are open. `given` has the other claims of theirs that this frame uses.
    By its `kind`, the frame says that:

    - "follows": the `claim` follows from all those, the clues and, if `uses_total`, the total.
    - "suppose": the `claim` is taken to be true for now.
    - "breaks": no layout fits all those. There is no claim.
    - "so": the last supposition is dropped with all that came of it, and the `claim` denies it.
    - "search": the `claim` holds in every layout that fits the step's clues. This is the only frame
      of a step for which no short story was found.
    """

    kind: Kind
    clues: Cells
    groups: tuple[Group, ...]
    caption: str
    claim: Claim | None
    uses_total: bool = False
    given: tuple[Claim, ...] = ()
    safe: Cells = ()
    mines: Cells = ()
    depth: int = 0
