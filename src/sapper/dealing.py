"""Dealing boards."""

import os
from dataclasses import dataclass

import numpy as np

from sapper import _checks
from sapper._checks import Cell
from sapper._core.dealer import GENERATORS, Dealer
from sapper._core.source import Source
from sapper._engine import ANALYSIS_BUDGET, Engine
from sapper.board import Board
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.spec import Spec

_ALIASES = {"default": "classic", "modified": "opening", "no-50-50": "no-guess"}
# Rejection gives up once it has dealt this many cells: a few seconds.
_REJECTION_CELLS = 100_000_000


def generator_name(generator: object) -> str:
    """The generator's own name, given that or an alias."""
    if isinstance(generator, str):
        generator = _ALIASES.get(generator, generator)
    return _checks.one_of(generator, GENERATORS, "generator")


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(6))  # Short enough to type, and exact in JavaScript.
    return _checks.whole_number(seed, "the seed", most=2**64 - 1)


@dataclass(frozen=True)
class Recipe:
    """All that decides a board, but for the seed and the start. Private to the package."""

    spec: Spec
    generator: str

    @classmethod
    def checked(cls, spec: Spec | str, generator: str) -> "Recipe":
        return cls(Spec.parse(spec), generator_name(generator))

    def default_start(self) -> Cell:
        if self.generator == "classic":
            return 0, 0
        return self.spec.height // 2, self.spec.width // 2

    def check_start(self, start: Cell) -> Cell:
        """Checks that the start is on the board and leaves room for the mines."""
        spec = self.spec
        row, column = start = _checks.cell_on_board(start, spec.width, spec.height, "the start")
        clear = 1
        if self.generator != "classic":
            rows = min(row + 2, spec.height) - max(row - 1, 0)
            clear = rows * (min(column + 2, spec.width) - max(column - 1, 0))
        if spec.mines > spec.cells - clear:
            raise InvalidSpec(
                f"too many mines for {spec}: the {self.generator} generator keeps "
                f"{clear} {'cell' if clear == 1 else 'cells'} clear at {start}, "
                f"which leaves room for {spec.cells - clear}"
            )
        return start

    def source(self, engine: Engine) -> Source:
        spec = self.spec
        checker = None
        if self.generator == "no-guess":
            checker = engine.referee("safest", ANALYSIS_BUDGET)
        source: Source
        key, source = engine.parts.get(Source, (None, None))
        if key != self:
            _checks.require_memory(spec.width, spec.height, 2)
            dealer = Dealer(spec.width, spec.height, spec.mines, engine.meter)
            source = Source(dealer, self.generator, checker)
            source.max_attempts = max(3, _REJECTION_CELLS // max(spec.cells, 200))
            engine.parts[Source] = self, source
        return source

    def failure(self, source: Source) -> BudgetExceeded:
        return BudgetExceeded(
            f"no {self.spec} board that needs no guess was found in {source.attempts:,} deals: "
            "use fewer mines or a smaller board"
        )

    def deal(self, start: Cell, seed: int, index: int = 0) -> Board:
        """Board number `index` of the seed. The start has been checked."""
        spec = self.spec
        with Engine.borrow(spec.width, spec.height) as engine:
            source = self.source(engine)
            if not source.deal_board(seed, index, *start):
                raise self.failure(source)
            mines = np.array(source.dealer.layout).view(np.bool_)
        return Board._adopt(mines.reshape(spec.height, spec.width), spec, start)


def generate(
    spec: Spec | str,
    generator: str = "classic",
    start: Cell | None = None,
    seed: int | None = None,
) -> Board:
    """Deals a board on which `start` is safe.

    - `classic`: the mines are uniform over the other cells. The default start is a corner.
    - `opening`: the start shows 0. The default start is the centre.
    - `no-guess`: an opening, from which logic alone clears the board.

    Raises `InvalidSpec` if the mines do not fit, and `BudgetExceeded` if no board is found.
    """
    recipe = Recipe.checked(spec, generator)
    start = recipe.check_start(recipe.default_start() if start is None else start)
    return recipe.deal(start, seed_or_new(seed))
