"""How far the endgame search reaches.

The positions are the first of each size in which `safest` must guess, in classic games from seed 0
on. The search was tuned on other seeds. The times are CPU time, and include the playouts that
`win_chance` falls back on.
"""

import math
from collections.abc import Callable, Iterator
from statistics import median

import sapper
from benchmarks._measure import cpu_timed
from benchmarks._positions import stuck
from benchmarks._report import duration, table
from sapper._bridge import Engine
from sapper._core import COMPLETE

POSITIONS = {"expert": 100, "16x16/60": 50}
BANDS = [range(2, 401), range(401, 7501), range(7501, 30_001), range(30_001, 100_001)]


def layouts(position: sapper.Position) -> int:
    """Their number, or some number beyond the bands."""
    with Engine.borrow(position.topology) as engine:
        engine.load(position)
        logic = engine.logic(COMPLETE)
        logic.exhaust()
        return round(math.exp(min(logic.counter.log_layouts(), 20)))


def endgames(spec: str, count: int) -> dict[range, list[sapper.Position]]:
    found: dict[range, list[sapper.Position]] = {band: [] for band in BANDS}
    for position in stuck(spec):
        size = layouts(position)
        for band in BANDS:
            if size in band and len(found[band]) < count:
                found[band].append(position)
        if all(len(positions) == count for positions in found.values()):
            break
    return found


def solved_by(
    call: Callable[[sapper.Position], bool], positions: list[sapper.Position]
) -> list[str]:
    call(positions[0])  # The first call of all loads the player.
    solved, times = zip(*(cpu_timed(call, position) for position in positions), strict=True)
    return [f"{sum(solved)} of {len(positions)}", duration(median(times)), duration(max(times))]


def has_chance(position: sapper.Position) -> bool:
    return sapper.win_chance(position).exact


def has_advice(position: sapper.Position) -> bool:
    return sapper.best_move(position).win_probability is not None


def rows() -> Iterator[list[str]]:
    found = [endgames(spec, count) for spec, count in POSITIONS.items()]
    for name, call, bands in (
        ("best_move", has_advice, BANDS[:2]),
        ("win_chance", has_chance, BANDS),
    ):
        for band in bands:
            positions = [position for each in found for position in each[band]]
            yield [f"`{name}`", f"{band[0]:,} to {band[-1]:,}", *solved_by(call, positions)]


def main() -> None:
    boards = " and ".join(f"{count} from {spec}" for spec, count in POSITIONS.items())
    print(f"Each row has {boards}.\n")
    table(["Call", "Layouts", "Exact", "Median time", "Worst time"], rows())
