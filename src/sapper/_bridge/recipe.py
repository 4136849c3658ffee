"""What decides a board, and the parts of the core that deal it."""

import os
from dataclasses import dataclass

import numpy as np

from sapper._base import (
    Cell,
    Mask,
    cell_on_board,
    frozen,
    neighbours,
    one_of,
    require_memory,
    whole_number,
)
from sapper._bridge.engine import Engine
from sapper._bridge.rejection import rejection_is_quick
from sapper._core import COMPLETE, GENERATORS, BoardSource, Dealer, PlainPlayer, Referee, Repairer
from sapper.board import Board
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.spec import Spec

DEALING_METHODS = ("auto", "rejection", "repair")
DIFFICULTIES = ("easy", "medium", "hard")

# For each difficulty: the logic that must clear the board, and the method that it must have used.
_LOGIC = {
    None: (COMPLETE, "start"),
    "easy": (("single",), "start"),
    "medium": (("single", "subset"), "subset"),
    "hard": (COMPLETE, "count"),
}
_ALIASES = {"default": "classic", "modified": "opening", "no-50-50": "no-guess"}
# Each method gives up once it has been over this many cells: a few seconds.
_REJECTION_CELLS = 100_000_000
_REPAIR_CELLS = 15_000_000
_FEWEST_PASSES = 48


def generator_name(generator: object) -> str:
    """The generator's own name, given that or an alias."""
    if isinstance(generator, str):
        generator = _ALIASES.get(generator, generator)
    return one_of(generator, GENERATORS, "generator")


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(6))  # Short enough to type, and exact in JavaScript.
    return whole_number(seed, "the seed", most=2**64 - 1)


@dataclass(frozen=True)
class Recipe:
    """All that decides a board, but for the seed and the start. Private to the package."""

    spec: Spec
    generator: str
    method: str = "auto"
    difficulty: str | None = None

    @classmethod
    def checked(
        cls,
        spec: Spec | str,
        generator: str | None,
        method: str = "auto",
        difficulty: str | None = None,
    ) -> "Recipe":
        """With no generator, a method or a difficulty implies no-guess, which alone has them."""
        if generator is None:
            generator = "classic" if method == "auto" and difficulty is None else "no-guess"
        spec, generator = Spec.parse(spec), generator_name(generator)
        one_of(method, DEALING_METHODS, "method")
        if difficulty is not None:
            one_of(difficulty, DIFFICULTIES, "difficulty")
        if generator != "no-guess" and (difficulty or method != "auto"):
            option = "a difficulty" if difficulty else "a method"
            raise InvalidSpec(f"{option} needs the no-guess generator, not {generator}")
        if not spec.mines and difficulty in ("medium", "hard"):
            raise InvalidSpec(f"every {spec} board is easy: add mines for a {difficulty} one")
        return cls(spec, generator, method, difficulty)

    def default_start(self) -> Cell:
        if self.generator == "classic":
            return 0, 0
        return self.spec.height // 2, self.spec.width // 2

    def check_start(self, start: Cell) -> Cell:
        """Checks that the start is on the board and leaves room for the mines."""
        spec = self.spec
        start = cell_on_board(start, spec.width, spec.height, "the start")
        clear = 1
        if self.generator != "classic":
            clear += len(neighbours(start, spec.width, spec.height))
        if spec.mines > spec.cells - clear:
            raise InvalidSpec(
                f"too many mines for {spec}: the {self.generator} generator keeps "
                f"{clear} {'cell' if clear == 1 else 'cells'} clear at {start}, "
                f"which leaves room for {spec.cells - clear}"
            )
        if self.generator == "no-guess" and 2 in (spec.width, spec.height) and spec.mines % 2:
            raise InvalidSpec(
                f"every {spec} board needs a guess, since no clue tells apart the two cells across "
                "it: use an even number of mines, or a broader board"
            )
        return start

    def source(self, engine: Engine) -> BoardSource:
        source: BoardSource
        key, source = engine.parts.get(BoardSource, (None, None))
        if key != self:
            source = self._new_source(engine)
            engine.parts[BoardSource] = self, source
        return source

    def _new_source(self, engine: Engine) -> BoardSource:
        spec = self.spec
        no_guess = self.generator == "no-guess"
        require_memory(spec.width, spec.height, 16 if no_guess else 2)
        dealer = Dealer(spec.width, spec.height, spec.mines, engine.meter)
        methods, needed = _LOGIC[self.difficulty]
        checker = Referee(engine.field, PlainPlayer(engine.logic(methods))) if no_guess else None
        repairer = None
        if checker is not None and self.method != "rejection":
            repairer = Repairer(dealer, checker, by_groups=self.difficulty == "hard")
            repairer.max_passes = max(_FEWEST_PASSES, _REPAIR_CELLS // max(spec.cells, 200))
        source = BoardSource(dealer, self.generator, checker, needed, repairer)
        if self.first_method() == "rejection":
            source.max_attempts = max(3, _REJECTION_CELLS // max(spec.cells, 200))
        return source

    def first_method(self) -> str:
        """What "auto" stands for. It turns to repair also if rejection comes to nothing."""
        if self.method != "auto":
            return self.method
        return "rejection" if rejection_is_quick(self.spec, self.difficulty) else "repair"

    def failure(self, source: BoardSource) -> BudgetExceeded:
        spec = self.spec
        wanted = f"{spec} board that needs no guess"
        advice = "use fewer mines or another start"
        if source.too_easy:
            wanted = f"{self.difficulty} {spec} board"
            mines = "more" if 4 * spec.mines < spec.cells else "fewer"
            advice = f"use an easier difficulty, {mines} mines or a broader board"
        if self.method == "rejection":
            advice = f"try the repair method, or {advice}"
            return BudgetExceeded(f"no {wanted} was found in {source.attempts:,} deals: {advice}")
        return BudgetExceeded(f"no {wanted} was found, and there may be none: {advice}")

    def layouts(self, start: Cell, seed: int, numbers: range) -> Mask:
        """The mines of some of the seed's boards, by `[board, row, column]`."""
        spec = self.spec
        with Engine.borrow(spec.width, spec.height) as engine:
            mines = np.empty((len(numbers), spec.cells), np.uint8)
            if not self.source(engine).fill(mines, seed, numbers.start, *start):
                raise self.failure(self.source(engine))
        return frozen(mines).view(np.bool_).reshape(-1, spec.height, spec.width)

    def deal(self, start: Cell, seed: int, index: int = 0) -> Board:
        """Board number `index` of the seed. The start has been checked."""
        return Board._adopt(self.layouts(start, seed, range(index, index + 1))[0], self.spec, start)
