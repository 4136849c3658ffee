"""The three levels on each named topology.

A level has the square level's size, with a row or a column more where a grid could not wrap
otherwise. Its mines are those with which `safest` wins most nearly as often as on the square level,
in classic games from its usual start. They are searched for with 10,000 games a try on seed 1.
The rates are then measured on 10,000 games of seed 2, and `spec.LEVELS_ON` holds the result.
"""

from bisect import bisect_left
from functools import cache
from itertools import product

from benchmarks._report import table
from sapper import Spec, Topology
from sapper._bridge import Recipe, play_games, preferred_start
from sapper.spec import LEVELS
from sapper.topology import TOPOLOGIES

GAMES = 10_000


@cache
def win_rate(spec: Spec, seed: int) -> float:
    start = preferred_start(spec, "classic")
    return play_games(Recipe(spec, "classic"), "safest", start, seed, range(GAMES)).won.mean()


def level(square: Spec, name: str, wrap: bool) -> Spec:
    width = square.width + square.width % 2 * (wrap and name == "triangle")
    height = square.height + square.height % 2 * (wrap and name in ("hex", "triangle"))
    topology = Topology(name, width, height, wrap)
    specs = [Spec(width, height, mines, topology) for mines in range(1, width * height // 3)]
    wanted = win_rate(square, 1)
    harder = bisect_left(specs, True, key=lambda spec: win_rate(spec, 1) < wanted)
    return min(specs[harder - 1 : harder + 1], key=lambda spec: abs(win_rate(spec, 1) - wanted))


def described(spec: Spec) -> str:
    rate = win_rate(spec, 2)
    error = 196 * (rate * (1 - rate) / GAMES) ** 0.5
    return f"{spec.width}x{spec.height}/{spec.mines}: {rate:.1%} \N{PLUS-MINUS SIGN} {error:.1f}"


def row(name: str, wrap: bool) -> list[str]:
    specs = [Spec.parse(square) for square in LEVELS]
    if wrap or name != "square":
        specs = [level(square, name, wrap) for square in specs]
    return [specs[0].topology.label, *map(described, specs)]


def main() -> None:
    header = ["Topology", *map(str.capitalize, LEVELS)]
    table(header, (row(name, wrap) for name, wrap in product(TOPOLOGIES, (False, True))))
