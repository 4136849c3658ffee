"""What a picture does not show clearly is said, and nothing is proven from it."""

import numpy as np
import pytest
from pictures_support import (
    FLAT,
    WIDE,
    grid,
    picture_of,
    read,
    saved,
    without_lines,
)
from PIL import ImageDraw

import sapper
from benchmarks._picture_scores import score
from training.pictures.games import game_in_progress

GAME = game_in_progress("16x16/40", seed=2, moves=10)


def test_covered_cells_of_the_pages_colour_leave_the_edge_unseen():
    mines = np.pad(np.pad(sapper.generate("10x8/12", seed=1).mines, 1, constant_values=True), 2)
    shown = np.pad(np.ones((8, 10), bool), 3) & ~mines
    position = sapper.Position(np.where(shown, sapper.Board(mines).numbers, -1))
    image = without_lines(position, page="#3b78c4")
    reading = read(image)
    assert reading.likely.cut_off and reading.likely.mines is None
    assert score(saved(image), position).grid == "A part, and says so"


def test_zeros_are_not_taken_for_covered_cells_where_the_page_joins_the_board():
    with pytest.raises(sapper.FormatError, match="take a screenshot"):
        read(without_lines(GAME, page="#3b78c4"))


def test_zeros_of_the_pages_colour_leave_the_edge_unseen():
    mines = np.pad(sapper.generate("12x9/22", seed=1).mines, ((0, 0), (0, 3)))
    position = sapper.Position(np.where(mines, -1, sapper.Board(mines).numbers))
    image = without_lines(position, page="#f2f2ee")
    reading = read(image)
    assert "right" in reading.likely.cut_off
    assert score(saved(image), position).grid == "A part, and says so"


def test_a_board_with_no_lines_ends_where_its_colours_do():
    assert grid(read(without_lines(WIDE, page="#404040")).likely) == grid(WIDE)


@pytest.mark.parametrize(
    ("box", "colour"),
    [((8, 6, 14, 13), "#6a60b0"), ((0, 0, 22, 22), "#e0a030")],
    ids=["a faint speck", "another colour"],
)
def test_flags_of_no_known_shape_are_doubtful(box, colour):
    image = picture_of(sapper.Position(WIDE.clues), FLAT)
    cells = sapper.deduce(WIDE).mines[:6]
    for row, column in cells:
        corner = 41 + 24 * column, 71 + 24 * row
        ImageDraw.Draw(image).rectangle(np.add(box, 2 * corner).tolist(), colour)
    reading = read(image)
    assert len(cells) == 6 and set(cells) == {*reading.doubtful, *reading.likely.flags}


def test_a_flag_that_is_only_a_shade_is_doubtful():
    image = picture_of(sapper.Position(WIDE.clues), FLAT)
    cells = sapper.deduce(WIDE).mines[:4]
    for row, column in cells:
        left, top = 41 + 24 * column, 71 + 24 * row
        ImageDraw.Draw(image).rectangle((left, top + 3, left + 22, top + 10), "#6898d8")
    assert len(cells) == 4 and set(cells) <= set(read(image).doubtful)
