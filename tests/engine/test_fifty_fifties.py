"""The one definition of a 50/50, against the brute force."""

import brute
import numpy as np
import pytest
from support import view

import sapper
from sapper import Position
from sapper.solver import judge_move

SHAPES = {
    "a pair": ("4x2/1\n?10?\n?10?", (0, 0), 2),
    "one in four": ("3x2/1\n?1?\n?1?", (0, 0), 0),
    "no clue yet": ("6x1/2\n???1??", (0, 0), 0),
    "a pair that the next cell can tell apart": ("6x1/2\n?1????", (0, 0), 0),
    "behind a mine, where only the total reaches": ("6x1/2\n???10?", (0, 0), 2),
    "two lone cells that the total ties": ("7x1/3\n??101??", (0, 0), 2),
    "a square": ("4x4/6\n?22?\n2??2\n2??2\n?22?", (1, 1), 4),
}


def found_by_each(position):
    """The 50/50s by the brute force, by the judge, and in a player's advice."""
    cells = brute.covered_cells(position)
    return (
        {brute.never_settled(position, cell) for cell in cells} - {()},
        {judge_move(position, [cell]).fifty_fifty for cell in cells} - {()},
        set(sapper.best_move(position, "strong").fifty_fifties),
    )


def crowded_positions(count):
    """Small boards with many mines, which wall cells in."""
    random = np.random.default_rng(5)
    while count:
        mines = random.random(random.integers((1, 3), (5, 7))) < 0.33
        position = view(mines, random.random(mines.shape) < 0.7)
        if mines.sum() < position.covered.sum() <= 9:
            count -= 1
            yield position


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape(shape):
    text, cell, size = SHAPES[shape]
    position = Position.parse(text)
    true, judged, advised = found_by_each(position)
    assert true == judged == advised
    assert len(judge_move(position, [cell]).fifty_fifty) == size


def test_the_judge_and_the_players_agree_with_the_brute_force():
    unlinked = 0
    for position in crowded_positions(600):
        true, judged, advised = found_by_each(position)
        assert true == judged == advised, position
        mines = set(brute.certain(position)[1])
        links = [cells - mines for cells, _ in brute.constraints(position)]
        unlinked += sum(len(group) == 2 and set(group) not in links for group in true)
    assert unlinked > 10  # Pairs that no single clue shows.
