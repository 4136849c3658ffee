"""Stops a game at a position, and rates that position. docs/tasks.md has the definition."""

from bisect import bisect_right
from typing import NamedTuple

from sapper._base import Cell, Mask, Numbers
from sapper._bridge import BANDS, Engine, band_of, clues_partway, clues_when_stuck, rater_of
from sapper._core import Rng

# The logic that is not enough for each difficulty, the hardest first.
_SINGLE = ("single",)
_SIMPLER = {"hard": (*_SINGLE, "subset"), "medium": _SINGLE}
# The cells to find from which a `certain` task has its band's second rating, and its third.
_MANY_CELLS = {"easy": (9, 15), "medium": (3, 6)}
# A `move` with so many cells to choose from has its band's first rating, and each fewer adds one.
_WIDE_CHOICE = 3
_LEAST_HARD_CLUES = 3


class Stop(NamedTuple):
    clues: Numbers
    rating: int


def rated_stop(
    engine: Engine, mines: Mask, start: Cell, kind: str, most: int, rng: Rng
) -> Stop | None:
    """A position of the hardest band that the game reaches, among the bands up to rating `most`.

    None if full marks there would take other logic than the band's.
    """
    band, clues = _hardest_stop(engine, mines, start, most, rng)
    most_clues, cells, by_pairs = rater_of(engine).measure(clues.tobytes(), kind == "move")
    rating = _rating(kind, most_clues, cells)
    return Stop(clues, rating) if band_of(rating) == band and by_pairs == (band != "hard") else None


def _hardest_stop(
    engine: Engine, mines: Mask, start: Cell, most: int, rng: Rng
) -> tuple[str, Numbers]:
    for band, methods in _SIMPLER.items():
        if BANDS[band][0] <= most:
            stuck = clues_when_stuck(engine, mines, start, methods)
            if stuck is not None:
                return band, stuck
    # Late in a game every old mine is a cell to find, so the lowest ratings come early.
    share = rng.fraction() ** (1 if most >= BANDS["easy"][1] else 4)
    return "easy", clues_partway(engine, mines, start, _SINGLE, share)


def _rating(kind: str, clues: int, cells: int) -> int:
    if clues >= _LEAST_HARD_CLUES:
        return BANDS["hard"][0] + clues - _LEAST_HARD_CLUES
    band = "easy" if clues == 1 else "medium"
    if kind == "move":
        return BANDS[band][0] + _WIDE_CHOICE - min(max(cells, 1), _WIDE_CHOICE)
    return BANDS[band][0] + bisect_right(_MANY_CELLS[band], cells)
