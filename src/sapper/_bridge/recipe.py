"""What decides a board: the options, their checks, and what to say when no board is found."""

import os
from dataclasses import dataclass

import numpy as np

from sapper._base import (
    Cell,
    Mask,
    frozen,
    one_of,
    whole_number,
)
from sapper._bridge.engine import Engine, grid_of, new_field
from sapper._bridge.ratings import (
    BANDS,
    RATINGS,
    Range,
    checked_range,
    range_text,
    within_band,
)
from sapper._bridge.rejection import rejection_is_quick
from sapper._bridge.sources import new_source
from sapper._bridge.starts import default_start, preferred_start, widest_start
from sapper._bridge.twin_cells import mines_come_in
from sapper._core import (
    GENERATORS,
    BoardSource,
    count_bbbv,
)
from sapper.board import Board
from sapper.errors import BudgetExceeded, InvalidSpec
from sapper.spec import Spec

DEALING_METHODS = ("auto", "rejection", "repair")
DIFFICULTIES = tuple(BANDS)

_ALIASES = {"default": "classic", "modified": "opening", "no-50-50": "no-guess"}
_SAMPLED_CELLS = 30_000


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
    rating: Range | None = None
    bbbv: Range | None = None

    @classmethod
    def checked(
        cls,
        spec: Spec | str,
        generator: str | None,
        method: str = "auto",
        difficulty: str | None = None,
        rating: int | Range | None = None,
        bbbv: int | Range | None = None,
    ) -> "Recipe":
        """A method, a difficulty or a rating implies no-guess, which alone has them."""
        given = ["a difficulty"] if difficulty is not None else []
        given += ["a rating"] if rating is not None else []
        given += ["a method"] if method != "auto" else []
        if generator is None:
            generator = "no-guess" if given else "classic"
        spec, generator = Spec.parse(spec), generator_name(generator)
        one_of(method, DEALING_METHODS, "method")
        if rating is not None:
            rating = checked_range(rating, "the rating", RATINGS)
        if difficulty is not None:
            one_of(difficulty, DIFFICULTIES, "difficulty")
            rating = rating and within_band(rating, difficulty)
        if generator != "no-guess" and given:
            raise InvalidSpec(f"{given[0]} needs the no-guess generator, not {generator}")
        if not spec.mines and difficulty in ("medium", "hard"):
            raise InvalidSpec(f"every {spec.label} board is easy: add mines for a {difficulty} one")
        bbbv = _checked_bbbv(bbbv, spec)
        if rating and (not spec.mines or (bbbv and bbbv[1] == 1)):
            remedy = "ask for a 3BV of 2 or more" if spec.mines else "add mines"
            raise InvalidSpec(f"a rated board is never won by its first click: {remedy}")
        return cls(spec, generator, method, difficulty, rating, bbbv)

    def default_start(self) -> Cell:
        return default_start(self.spec.topology, self.generator)

    def roomiest_start(self) -> Cell:
        """The start that leaves the most room. Raises if the mines do not fit even so."""
        return self.check_start(preferred_start(self.spec, "classic"))

    def check_every_start(self) -> None:
        self.check_start(widest_start(self.spec.topology))

    def check_start(self, start: Cell) -> Cell:
        """Checks that the start is on the board and leaves room for the mines."""
        spec, topology = self.spec, self.spec.topology
        start = topology.checked(start, "the start")
        clear = 1
        if self.generator != "classic" and spec.mines >= spec.cells - topology.most_neighbours:
            clear += len(topology.neighbours(start))
        if spec.mines > spec.cells - clear:
            raise InvalidSpec(
                f"too many mines for {spec.label}: the {self.generator} generator keeps "
                f"{clear} {'cell' if clear == 1 else 'cells'} clear at {start}, "
                f"which leaves room for {spec.cells - clear}"
            )
        if self.generator == "no-guess":
            self._check_twins(start)
        return start

    def _check_twins(self, start: Cell) -> None:
        spec = self.spec
        if not spec.topology.is_plain:
            if spec.mines % (group := mines_come_in(spec.topology, start)):
                raise InvalidSpec(
                    f"every {spec.label} board needs a guess, since its cells come in groups "
                    f"that no clue tells apart: use a multiple of {group} mines"
                )
        elif 2 in (spec.width, spec.height) and spec.mines % 2:
            raise InvalidSpec(
                f"every {spec.label} board needs a guess, since no clue tells apart the two "
                "cells across it: use an even number of mines, or a broader board"
            )

    def checked_start(self, start: Cell | str | None) -> Cell | None:
        """A start as `generate` takes it. The result is None for a random one."""
        if not isinstance(start, str):
            return self.check_start(self.default_start() if start is None else start)
        one_of(start, ["random"], "start")
        self.check_every_start()
        return None

    def source(self, engine: Engine) -> BoardSource:
        """The last one of each generator is kept, since some work takes turns between two."""
        source: BoardSource
        key, source = engine.parts.get((BoardSource, self.generator), (None, None))
        if key is not self and key != self:
            source = new_source(self, engine)
            engine.parts[BoardSource, self.generator] = self, source
        return source

    @property
    def ratings(self) -> Range | None:
        """The ratings wished for. None also where the checker's logic tells the difficulty."""
        if self.difficulty == "hard" or (self.difficulty and self.bbbv):
            return self.rating or BANDS[self.difficulty]
        return self.rating

    def first_method(self) -> str:
        """What "auto" stands for. It turns to repair also if rejection comes to nothing."""
        if self.method != "auto":
            return self.method
        quick = self.generator != "no-guess" or rejection_is_quick(self.spec, self.difficulty)
        return "rejection" if quick else "repair"

    def failure(self, source: BoardSource) -> BudgetExceeded:
        spec = self.spec
        wanted = f"{spec.label} board that needs no guess"
        advice = "use fewer mines or another start"
        if self.generator == "no-guess" and not grid_of(spec.topology).is_connected():
            return BudgetExceeded(
                f"no {wanted} was found, since the board is in several parts and no clue reaches "
                "from one to another: join them, or use the opening generator"
            )
        if (self.rating or self.bbbv) and (source.too_easy or self.generator != "no-guess"):
            wanted, advice = self._unmet_wish()
        elif source.too_easy:
            wanted = f"{self.difficulty} {spec.label} board"
            mines = "more" if 4 * spec.mines < spec.cells else "fewer"
            advice = f"use an easier difficulty, {mines} mines or a broader board"
        if self.method == "rejection":
            advice = f"try the repair method, or {advice}"
            return BudgetExceeded(f"no {wanted} was found in {source.attempts:,} deals: {advice}")
        return BudgetExceeded(f"no {wanted} was found, and there may be none: {advice}")

    def _unmet_wish(self) -> tuple[str, str]:
        ratings = self.ratings
        asked = [f"a rating of {range_text(ratings)}"] if ratings else []
        changes = []
        if self.rating and self.rating[0] == 1 and _usual_bbbv(self.spec) <= 2:
            changes.append("use more mines or a larger board, so that one click does not win")
        elif ratings:
            changes.append(
                "ask for a lower rating, or use a size nearer to expert's"
                if ratings[0] > 4
                else "ask for a wider range of ratings, or use a smaller board"
            )
        if self.bbbv:
            asked.append(f"a 3BV of {range_text(self.bbbv)}")
            changes.append(f"move the 3BV towards {_usual_bbbv(self.spec)}, which is usual here")
        return f"{self.spec.label} board with {' and '.join(asked)}", "; or ".join(changes)

    def layouts(self, start: Cell, seed: int, numbers: range) -> Mask:
        """The mines of some of the seed's boards, by `[board, row, column]`."""
        spec = self.spec
        with Engine.borrow(spec.topology) as engine:
            mines = np.empty((len(numbers), spec.width * spec.height), np.uint8)
            if not self.source(engine).fill(mines, seed, numbers.start, *start):
                raise self.failure(self.source(engine))
        return frozen(mines).view(np.bool_).reshape(-1, spec.height, spec.width)

    def deal(self, start: Cell, seed: int, index: int = 0) -> Board:
        """Board number `index` of the seed. The start has been checked."""
        return Board._adopt(self.layouts(start, seed, range(index, index + 1))[0], self.spec, start)


def _checked_bbbv(bbbv: int | Range | None, spec: Spec) -> Range | None:
    if bbbv is None:
        return None
    least, most = checked_range(bbbv, "the 3BV", (0, 2**63 - 1))
    highest = spec.cells - spec.mines
    if spec.topology.is_plain:  # A mine makes at most eight clues, and cuts off as many openings.
        highest = min(highest, 1 + 8 * spec.mines)
    if least > highest or not most:
        raise InvalidSpec(
            f"no {spec.label} board has a 3BV of {range_text((least, most))}: "
            f"ask for a range between 1 and {highest}"
        )
    return least, min(most, spec.cells)


def _usual_bbbv(spec: Spec) -> int:
    count = max(1, _SAMPLED_CELLS // spec.cells)
    classic = Recipe(spec, "classic")
    layouts = classic.layouts(classic.default_start(), 0, range(count))
    field, total = new_field(spec.topology), 0
    for layout in layouts.reshape(count, -1).view(np.uint8):
        field.lay(layout)
        total += count_bbbv(field)
    return round(total / count)
