"""Topologies and games on them for property-based tests, and a check that a board is fair."""

import random
from contextlib import suppress
from itertools import combinations

import brute
import numpy as np
from exact import Exact
from hypothesis import strategies as st

from sapper import Board, InvalidSpec, Position, Topology

NAMES = ["square", "hex", "triangle", "knight", "cross"]


def random_graph(rng, cells, chance):
    """Each pair is linked with this chance, as long as both have fewer than 16 neighbours."""
    links = [[] for _ in range(cells)]
    for one, other in combinations(range(cells), 2):
        if rng.random() < chance and max(len(links[one]), len(links[other])) < 16:
            links[one].append(other)
            links[other].append(one)
    return Topology.from_neighbours(links)


def ring(cells, reach):
    """Each cell touches so many on each side."""
    steps = [step for step in range(-reach, reach + 1) if step]
    return Topology.from_neighbours([(cell + s) % cells for s in steps] for cell in range(cells))


def small_topology(rng, most_cells):
    """A named one, perhaps with wrap-around and holes, or else a random graph."""
    while rng.random() < 0.7:
        width, height = rng.randint(1, 7), rng.randint(1, 6)
        cells = list(np.ndindex(height, width))
        holes = rng.sample(cells, max(len(cells) - most_cells, rng.choice([0, 0, len(cells) // 5])))
        with suppress(InvalidSpec):  # It cannot wrap at this size.
            return Topology(rng.choice(NAMES), width, height, rng.random() < 0.5, holes)
    return random_graph(rng, rng.randint(1, most_cells), rng.choice([0.1, 0.25, 0.5, 0.95]))


def board_on(topology, mines, start=None):
    mask = np.zeros((topology.height, topology.width), bool)
    for cell in mines:
        mask[cell] = True
    return Board(mask, start, topology)


def mines_of(board):
    return set(map(tuple, np.argwhere(board.mines).tolist()))


def shown(board, opened):
    """The position with these cells open. Its numbers owe nothing to the engine."""
    mines = mines_of(board)
    clues = np.where(board.topology.exists, -1, -2)
    for cell in opened:
        clues[cell] = len(mines.intersection(brute.near(board, cell)))
    return Position(clues, len(mines), topology=board.topology)


@st.composite
def boards(draw, most_cells=30):
    rng = random.Random(draw(st.integers(0, 2**32)))
    topology = small_topology(rng, most_cells)
    density = rng.choice([0.1, 0.2, 0.4, 0.8])
    return board_on(topology, [cell for cell in topology.cells[1:] if rng.random() < density])


@st.composite
def positions(draw, most_covered=11):
    """With a safe cell left, and so few covered that the brute force is quick."""
    board = draw(boards())
    rng = random.Random(draw(st.integers(0, 2**32)))
    mines = rng.sample(sorted(mines_of(board)), min(board.spec.mines, most_covered * 2 // 3))
    safe = sorted(set(board.topology.cells) - set(mines))
    rng.shuffle(safe)
    return shown(board_on(board.topology, mines), safe[rng.randint(1, most_covered - len(mines)) :])


def is_fair(board):
    """Whether opening only certain cells clears the board: by single clues, or an exact count."""
    mines, found, opened = mines_of(board), set(), {board.start}
    near = {cell: set(brute.near(board, cell)) for cell in board.topology.cells}
    while len(opened) + len(mines) < len(near):
        known = len(opened) + len(found)
        for clue in list(opened):
            unknown = near[clue] - opened - found
            if unknown <= mines:
                found |= unknown
            elif not unknown & mines:
                opened |= unknown
        if len(opened) + len(found) == known:
            position = shown(board, opened)
            exact = Exact(Position(position.clues, len(mines), found, topology=board.topology))
            safe = (cell for cell in sorted(exact.covered - mines) if not exact.probability(cell))
            if (cell := next(safe, None)) is None:
                return False
            opened.add(cell)
    return True
