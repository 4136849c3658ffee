"""What decides a puzzle, and the parts of the core that make and score one."""

from dataclasses import dataclass

import numpy as np

from sapper._base import Mask, Numbers, require_memory
from sapper._bridge.engine import Engine
from sapper._bridge.ratings import RATINGS, Range, checked_range, range_text, rater_of, scores_of
from sapper._core import Dealer, PuzzleMaker, PuzzleRater
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.spec import Spec

# The work allowed on one puzzle: a few seconds, and more on a large board.
_BUDGET = 300_000_000
_WORK_A_CELL = 100_000
_BYTES_A_CELL = 80
# Each number that is hidden costs a whole rating, so the work grows as the square of the cells.
_MOST_RATED_CELLS = 2_500


@dataclass(frozen=True)
class PuzzleRecipe:
    """All that decides a puzzle, but for the seed."""

    spec: Spec
    rating: Range | None = None

    @classmethod
    def checked(cls, spec: Spec | str, rating: int | Range | None) -> "PuzzleRecipe":
        spec = Spec.parse(spec)
        rating = None if rating is None else checked_range(rating, "the rating", RATINGS)
        reach = spec.topology.most_neighbours
        if spec.mines > (most := spec.cells * reach // (reach + 1)):
            raise InvalidSpec(
                f"too many mines for a {spec.label} puzzle: each needs a number beside it, "
                f"so there is room for at most {most:,}"
            )
        if rating and rating[1] < RATINGS[1] and spec.cells > _MOST_RATED_CELLS:
            raise InvalidSpec(
                f"a puzzle can be held to a rating up to {_MOST_RATED_CELLS:,} cells, "
                f"not {spec.cells:,}: use a smaller board, or leave out the rating"
            )
        return cls(spec, rating)

    def make(self, seed: int, index: int) -> tuple[Numbers, Mask]:
        """The clues and the mines of one of the seed's puzzles."""
        require_memory(self.spec.width, self.spec.height, _BYTES_A_CELL)
        with Engine.borrow(self.spec.topology) as engine:
            return self._make(engine, seed, index)

    def _make(self, engine: Engine, seed: int, index: int) -> tuple[Numbers, Mask]:
        if engine.parts.get(PuzzleRecipe) != self:  # The puzzles of a pack share one maker.
            dealer = Dealer(engine.grid, self.spec.mines, engine.meter)
            budget = _BUDGET + _WORK_A_CELL * self.spec.cells
            scores = scores_of(self.rating or RATINGS)
            maker = PuzzleMaker(dealer, PuzzleRater(rater_of(engine)), scores, budget)
            engine.parts[PuzzleRecipe], engine.parts[PuzzleMaker] = self, (dealer, maker)
        dealer, maker = engine.parts[PuzzleMaker]
        if not maker.make(seed, index):
            raise self._failure(maker.drafts)
        clues = np.array(maker.clues)
        return clues, np.array(dealer.layout, np.bool_).reshape(clues.shape)

    def _failure(self, drafts: int) -> BudgetExceeded:
        wanted, advice = f"{self.spec.label} puzzle", "use fewer mines"
        if drafts == 1:
            advice = "use a smaller board or fewer mines, or ask for a rating up to 6"
        elif drafts and self.rating:
            wanted += f" with a rating of {range_text(self.rating)}"
            advice = "ask for a wider range of ratings"
            if self.rating[0] > RATINGS[0]:
                advice = "ask for a lower rating, or use a larger board with about 30% mines"
        return BudgetExceeded(f"no {wanted} was found, and there may be none: {advice}")
