"""Positions for the tests to work on."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

import sapper

SHARED = Path(__file__).resolve().parents[2] / "shared"


def reference(name):
    """The records of a file of known answers, which is kept outside the project."""
    path = SHARED / "reference" / name
    if not path.exists():
        pytest.skip(f"../shared/reference/{name} is not beside this checkout")
    return [json.loads(line) for line in path.read_text().splitlines()]


def position_of(record):
    return sapper.Position.parse("\n".join(record["rows"]), mines=record["mines"])


def numbers(mines):
    """The number that each cell of a layout would show."""
    padded = np.pad(np.asarray(mines, int), 1)
    height, width = np.shape(mines)
    block = sum(padded[r : r + height, c : c + width] for r in range(3) for c in range(3))
    return block - mines


def view(mines, opened):
    """The position of a layout with just these safe cells open."""
    return sapper.Position(np.where(opened & ~mines, numbers(mines), -1), int(mines.sum()))


@st.composite
def small_positions(draw, most_covered=12):
    """Possible positions, few enough cells covered for the brute force. Zeros need not spread."""
    width, height = draw(st.integers(1, 7)), draw(st.integers(1, 5))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    covered = random.permutation(width * height) < random.integers(4, most_covered + 1)
    if draw(st.booleans()):  # A covered block has cells that no clue touches.
        covered = np.arange(width * height) % width < covered.sum() // height
    covered = covered.reshape(height, width)
    return view(covered & (random.random(covered.shape) < random.uniform(0.2, 0.6)), ~covered)


def stuck_positions(spec, count, seed=0):
    """Positions from real play in which no cell is safe."""
    found = []
    while len(found) < count:
        board = sapper.generate(spec, seed=seed)
        game = sapper.Game.from_board(board)
        for move in sapper.solve(board, "safest").moves:
            if move.method == "guess":
                found.append(game.position)
            game.open(move.cell)
        seed += 1
    return found[:count]


def scattered(width, height, opened, seed, density=0.2):
    """A position with a share of the safe cells opened at random."""
    random = np.random.default_rng(seed)
    return view(random.random((height, width)) < density, random.random((height, width)) < opened)


def lattice(width, height, number=None):
    """A clue on every other cell of every other row: one region, as wide as the board.

    With a `number`, every clue shows it, and no cell is certain.
    """
    opened = np.zeros((height, width), bool)
    opened[1:-1:2, 1:-1:2] = True
    if number is not None:
        return sapper.Position(np.where(opened, number, -1), int((~opened).sum() * number / 8))
    return view((np.random.default_rng(0).random(opened.shape) < 0.45) & ~opened, opened)


def in_fifty_fifty(position, cell):
    return any(tuple(cell) in group for group in sapper.best_move(position, "strong").fifty_fifties)
