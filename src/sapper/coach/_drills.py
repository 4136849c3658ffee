"""Drills: places in real games where one pattern is the easiest way on.

A game is dealt and played by logic. Wherever single clues run out, the frontier is searched for the
pattern, and a window is cut around it. The window is a drill only if its own hint takes that
pattern and no other, so it is true as it is shown, whatever lay outside it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, islice, pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from sapper._base import (
    COVERED,
    NUMBERLESS,
    Cell,
    Cells,
    Numbers,
    cells_of,
    mask_of,
    one_of,
)
from sapper._bridge import Playfield, seed_or_new
from sapper.board import Board
from sapper.boards import generate
from sapper.coach._lessons import PATTERNS
from sapper.coach.proofs import Step, View, hint, patterns_around, patterns_at_hand
from sapper.position import Position
from sapper.solver import deduce, solve


class _Hunt(NamedTuple):
    """Where to look for a pattern.

    `method` is how the solver proves the moves before which it may be found, and `easier` is the
    strongest method that must find no safe cell there. The clue in the middle of the pattern has
    one of these `needs`, and one of these numbers of `cells`.

    Games seldom come upon the rarest patterns, so they `start` on a 0 that has these rows around
    it: * is a mine, s is safe, and . is either.
    """

    game: str
    method: str
    easier: str | None
    needs: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()
    start: str = ""


# The rare patterns come more often on a denser board.
_DENSE = "30x16/130"
_HUNTS = {
    "all-mines": _Hunt("expert", "single", None),
    "all-safe": _Hunt("expert", "single", None),
    "1-1": _Hunt("intermediate", "subset", "single", (1, 2), (3, 4, 5)),
    "1-2": _Hunt("expert", "subset", "single", (2, 3, 4), (3, 4, 5)),
    "1-2-1": _Hunt("expert", "subset", "single", (2,), (3,)),
    "1-2-2-1": _Hunt("expert", "subset", "single", (2,), (3,), "ss**ss .ssss. ..00.."),
    "hole": _Hunt("expert", "subset", "single", (1,), (4, 5)),
    "triangle": _Hunt(_DENSE, "subset", "single", (1, 2, 3), (4, 5, 6)),
    "1-3-1 corner": _Hunt(_DENSE, "count", "subset", (3,), (5,)),
    "2-2-2 corner": _Hunt("expert", "count", "subset", (2,), (5,), "02. 22. ..s"),
    "1>2<1": _Hunt(_DENSE, "count", "subset", (2,), (4,)),
    "chain": _Hunt(_DENSE, "count", "subset"),
    # The total needs the whole board, so that must be small.
    "mine count": _Hunt("8x8/12", "count", "subset"),
}
# Of the windows to try. A larger one is needed where a known mine is proven from far away.
_SIDES = (6, 8, 11)
_MOST_FRAMES = 8
# These seldom come reduced in a game, so half of their drills are given one more mine.
_SELDOM_REDUCED = ("triangle", "2-2-2 corner")


@dataclass(frozen=True)
class Drill:
    """A `position` whose easiest way on is `pattern`: the `steps` prove `cell` by it.

    `safe` and `mines` are all the cells that are certain there, so any other answer is a guess.
    The flags are on the mines that single clues prove, except in a drill of "all-mines".
    """

    pattern: str
    seed: int
    position: Position
    cell: Cell
    safe: Cells
    mines: Cells
    steps: tuple[Step, ...]
    reduced: bool


def drill(name: str, seed: int | None = None) -> Drill:
    """A drill of one of `PATTERNS`. The same name and seed give the same drill."""
    name, seed = one_of(name, PATTERNS, "pattern"), seed_or_new(seed)
    found = next(filter(None, (_checked(name, seed, each) for each in _candidates(name, seed))))
    chance = Random(seed)
    if name in _SELDOM_REDUCED and not found.reduced and chance.getrandbits(1):
        changed = (_checked(name, seed, each) for each in _with_one_more_mine(found, chance))
        return next((each for each in changed if each and each.reduced), found)
    return found


def _with_one_more_mine(found: Drill, chance: Random) -> Iterator[Position]:
    """The position with a mine in place of an open cell by the pattern, if one clue proves it."""
    position, neighbours = found.position, found.position.topology.neighbours
    pattern = {clue for step in found.steps if step.is_hard for clue in step.pattern_clues}
    beside = {cell for clue in pattern for cell in neighbours(clue) if position.clues[cell] >= 0}
    for cell in chance.sample(sorted(beside - pattern), len(beside - pattern)):
        clues = position.clues.copy()
        for near in neighbours(cell):
            clues[near] += clues[near] >= 0
        clues[cell] = COVERED
        changed = Position(clues, cut_off=position.cut_off)
        if cell in deduce(changed, "single").mines:
            yield changed


def _candidates(name: str, seed: int) -> Iterator[Position]:
    """Positions that may have the pattern, turned and mirrored at random, without end."""
    hunt, chance = _HUNTS[name], Random(seed)
    for board in _boards(name, seed):
        stops = list(islice(_stops(board, hunt.method), 1 if hunt.start else None))
        chance.shuffle(stops)
        tried: set[tuple[Cell, int]] = set()
        for stop in stops:
            if name == "mine count":
                yield Position(_turned(stop.clues, chance), stop.mines)
                continue
            # The two 2s of a 1-2-2-1 would give much the same window.
            places = _places(name, stop, tried)[: 1 if hunt.start else None]
            chance.shuffle(places)
            yield from filter(None, (_window(name, stop, place, chance) for place in places))


def _boards(name: str, seed: int) -> Iterator[Board]:
    hunt = _HUNTS[name]
    # A no-guess board is played to its end, but it has few hard places, and a start of its own.
    generator = "opening" if hunt.method == "count" or hunt.start else "no-guess"
    for index in count():
        board = generate(hunt.game, generator, seed=seed, index=index)
        if hunt.start:
            yield from (Board(board.mines, start) for start in _starts(board, hunt.start.split()))
        else:
            yield board


def _starts(board: Board, rows: list[str]) -> Cells:
    """The cells that can be the 0 of such rows."""
    height, width = board.height - len(rows) + 1, board.width - len(rows[0]) + 1
    kinds = {"*": board.mines, "s": ~board.mines, "0": board.numbers == 0, "2": board.numbers == 2}
    fits = np.ones((height, width), np.bool_)
    for (row, column), symbol in np.ndenumerate([list(row) for row in rows]):
        if symbol in kinds:
            fits &= kinds[symbol][row : row + height, column : column + width]
    down, right = divmod("".join(rows).index("0"), len(rows[0]))
    return tuple((row + down, column + right) for row, column in cells_of(fits))


def _stops(board: Board, method: str) -> Iterator[Position]:
    """The positions in a game before the moves that a method proved."""
    solution = solve(board, "safest")
    if not solution.decided.get(method):
        return
    playfield = Playfield.of(board)
    last = max((i for i, move in enumerate(solution.moves) if move.method == method), default=0)
    for before, move in pairwise((solution.moves[0], *solution.moves[: last + 1])):
        # One count proves many cells, but a pair often opens the way to the next pair.
        if move.method == method and (before.method != method or method == "subset"):
            yield playfield.position(board.spec.mines)
        playfield.open(move.cell)


def _places(name: str, position: Position, tried: set[tuple[Cell, int]]) -> list[Cell]:
    """The cells around which the pattern may be, but for those `tried` before in the same state."""
    hunt = _HUNTS[name]
    if name == "chain":
        return list(deduce(Position(position.clues)).safe[:1])
    by_one = deduce(position, "single")
    if not hunt.needs:
        return list(by_one.safe)
    mines = mask_of(position.clues, by_one.mines)
    around = position.topology.around
    needs, cells = position.clues - around(mines), around(position.covered & ~mines)
    fits = (needs >= hunt.needs[0]) & (needs <= hunt.needs[-1]) & (cells >= hunt.cells[0])
    middles = {(clue, cells.item(clue)) for clue in cells_of(fits & (cells <= hunt.cells[-1]))}
    middles -= tried
    tried |= middles
    clues = sorted(clue for clue, _ in middles)
    return _with_pattern(name, position, by_one.mines, clues) if clues else []


def _with_pattern(name: str, position: Position, mines: Cells, clues: list[Cell]) -> list[Cell]:
    """Those of the clues that are the middle of the pattern, once these mines are taken off."""
    view = View(position)
    remaining = cache(partial(view.remaining, facts=dict.fromkeys(mines, True)))
    return [clue for clue in clues if name in patterns_around(view, clue, remaining)]


def _window(name: str, position: Position, centre: Cell, chance: Random) -> Position | None:
    """The least square around a cell that still shows the pattern, turned and mirrored."""
    for side in _SIDES[name == "chain" :]:
        top, left = (
            min(max(place - side // 2, 0), size - side)
            for place, size in zip(centre, position.clues.shape, strict=True)
        )
        # The rim is covered where the board goes on, so the cut sides turn along with the cells.
        board = np.full((position.height + 2, position.width + 2), NUMBERLESS, np.int8)
        board[1:-1, 1:-1] = COVERED
        cut = board[top : top + side + 2, left : left + side + 2]
        cut[1:-1, 1:-1] = position.clues[top : top + side, left : left + side]
        whole = Position(cut)
        middle = centre[0] - top + 1, centre[1] - left + 1
        mines = deduce(whole, "single").mines
        if _HUNTS[name].needs and not _with_pattern(name, whole, mines, [middle]):
            continue
        cut = _turned(cut, chance)
        beyond = {"top": cut[0, 1], "bottom": cut[-1, 1], "left": cut[1, 0], "right": cut[1, -1]}
        return Position(cut[1:-1, 1:-1], cut_off=[s for s in beyond if beyond[s] == COVERED])
    return None


def _turned(grid: Numbers, chance: Random) -> Numbers:
    return np.rot90(grid.T if chance.getrandbits(1) else grid, chance.getrandbits(2))


def _checked(name: str, seed: int, bare: Position) -> Drill | None:
    """The drill, if hints take the pattern both with the flags and without."""
    easier = _HUNTS[name].easier
    if easier and deduce(bare, easier).safe:
        return None
    certain = deduce(bare)
    if not certain.safe:
        return None
    flags = () if name == "all-mines" else deduce(bare, "single").mines
    position = Position(bare.clues, bare.mines, flags, bare.cut_off)
    found = hint(position)
    step = _step_that_matters(name, found.steps)
    if not step or (flags and step.is_hard and name not in patterns_at_hand(bare, flags, None)):
        return None
    assert found.cell
    return Drill(
        name, seed, position, found.cell, certain.safe, certain.mines, found.steps, step.reduced
    )


def _step_that_matters(name: str, steps: tuple[Step, ...]) -> Step | None:
    """The proof's one hard step, or else its first of that name, if it makes a fair drill."""
    hard = [step for step in steps if step.is_hard]
    named = [step for step in hard or steps if step.pattern == name]
    if not named or len(hard) > 1 or len(named[0].frames) > _MOST_FRAMES:
        return None
    is_shown = not any(group.unshown for step in steps for group in step.groups)
    return named[0] if is_shown else None
