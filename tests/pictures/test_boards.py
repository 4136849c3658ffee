"""Boards in many conditions: each is read right, or says where it may not be."""

import io
from random import Random

import numpy as np
import pytest
from pictures_support import (
    CLASSIC,
    DARK,
    FLAT,
    SMALL,
    WIDE,
    cell_picture,
    grid,
    picture_of,
    read,
    saved,
)
from PIL import Image, ImageDraw

import sapper
from training.pictures import icons
from training.pictures.decoys import DECOYS, draw_decoy
from training.pictures.games import draw_game, game_in_progress


def place_of(cell):
    return 40 + 24 * cell[1], 70 + 24 * cell[0]


def misread(reading, position):
    """The cells that are wrong and not marked doubtful."""
    assert reading.likely.clues.shape == position.clues.shape
    wrong = np.argwhere(reading.likely.clues != position.clues).tolist()
    return {tuple(cell) for cell in wrong} - set(reading.doubtful)


@pytest.mark.parametrize("theme", [CLASSIC, FLAT, DARK], ids=["classic", "flat", "dark"])
@pytest.mark.parametrize("scale", [(0.61, 0.61), (1, 1), (1.37, 1.1), (3.3, 3.3)], ids=str)
def test_any_theme_at_any_scale(theme, scale):
    image = picture_of(WIDE, theme)
    image = image.resize(np.multiply(image.size, scale).astype(int).tolist())
    assert grid(read(image).likely) == grid(WIDE)


def test_through_heavy_jpeg_noise():
    image = Image.open(io.BytesIO(saved(picture_of(WIDE), "JPEG", quality=30)))
    assert grid(read(image).likely) == grid(WIDE)


def test_a_small_board_on_a_desktop_beside_a_spreadsheet():
    desktop = draw_decoy("photograph", 0).resize((1920, 1080))
    desktop.paste(draw_decoy("spreadsheet", 0), (20, 30))
    desktop.paste(picture_of(SMALL), (1400, 600))
    assert read(desktop).likely == SMALL


def test_the_largest_numbers():
    mines = np.zeros((9, 12), bool)
    mines[1:4, 1:4] = mines[5:8, 1:4] = mines[1:4, 6:9] = mines[5:8, 6:9] = True
    mines[[2, 6, 5, 2, 1, 1, 6, 5, 5, 5], [2, 2, 1, 7, 6, 7, 7, 6, 7, 8]] = False
    position = sapper.Position(sapper.Board(mines).numbers)
    assert {5, 6, 7, 8} <= set(position.clues.flat)
    assert grid(read(picture_of(position)).likely) == grid(position)


@pytest.mark.parametrize("seed", range(3))
def test_numbers_that_are_only_colours_are_named_by_the_rules(seed):
    position = game_in_progress("16x16/40", seed, moves=40)
    image = picture_of(position, FLAT)
    colours = Random(seed).sample(("red", "green", "gold", "purple", "pink", "gray", "cyan"), 7)
    for cell in np.argwhere(position.clues > 0).tolist():
        left, top = place_of(cell)
        image.paste(colours[position.clues[*cell] - 1], (left + 1, top + 1, left + 24, top + 24))
    reading = read(image)
    assert not misread(reading, position)
    assert (reading.likely.clues != position.clues).sum() <= 3


def test_digits_on_the_walls_of_another_puzzle_are_refused():
    """As in Light Up: they fit as mines' numbers, but some of their tiles are empty."""
    clues = np.full((7, 7), -1)
    clues[[0, 1, 2, 4, 4, 6], [4, 1, 5, 1, 5, 3]] = 1, 2, 1, 2, 2, 1
    image = picture_of(sapper.Position(clues), DARK)
    for cell in ((3, 3), (6, 0), (5, 6)):
        image.paste(cell_picture("0", DARK, 24), place_of(cell))
    with pytest.raises(sapper.FormatError, match="no game of Minesweeper"):
        read(image)


def test_a_puzzle_with_no_zeros():
    clues = WIDE.clues.copy()
    clues[(clues == 0) | (np.indices(clues.shape).sum(axis=0) % 3 == 0)] = -1
    assert grid(read(picture_of(sapper.Position(clues))).likely) == grid(sapper.Position(clues))


def test_a_new_game_of_a_usual_size():
    position = sapper.Position(np.full((9, 9), -1), 10)
    assert read(picture_of(position)).likely == position


def test_a_pointer_never_makes_a_confident_mistake():
    for seed, cell in enumerate(np.argwhere(WIDE.clues > 0)[::9].tolist()):
        image, arrow = picture_of(WIDE), icons.pointer(Random(seed), 24)
        image.paste(arrow, np.add(place_of(cell), (5, 2)).tolist(), arrow)
        assert not misread(read(image), WIDE)


def test_a_held_down_cell_is_covered_and_doubtful():
    cell = tuple(np.argwhere(WIDE.covered)[-1].tolist())
    image = picture_of(WIDE)
    image.paste(cell_picture("0", CLASSIC, 24), place_of(cell))
    reading = read(image)
    assert reading.likely.covered[cell] and cell in reading.doubtful


def test_a_number_that_cannot_be_is_doubtful():
    cell = tuple(np.argwhere(WIDE.clues == 1)[0].tolist())
    image = picture_of(WIDE)
    image.paste(cell_picture("8", CLASSIC, 24), place_of(cell))
    reading = read(image)
    assert cell in reading.doubtful and not misread(reading, WIDE)
    sapper.analyze(reading.likely)


def test_cells_behind_a_dialog_are_doubtful():
    position = game_in_progress("16x16/40", seed=2, moves=40)
    image = picture_of(position)
    ImageDraw.Draw(image).rectangle((150, 200, 270, 270), "#f4f4f4", "black")
    assert not misread(read(image), position)


def test_made_up_skins():
    """Past the seeds of the network's lessons. `run.py benchmark pictures` draws many more."""
    exact = 0
    for seed in range(2_000_000, 2_000_006):
        image, position, _ = draw_game(seed)
        try:
            reading = read(image)
        except sapper.FormatError:
            continue
        assert not misread(reading, position)
        exact += grid(reading.likely) == grid(position)
    assert exact >= 4


@pytest.mark.parametrize("kind", DECOYS)
def test_pictures_of_no_board_are_refused(kind):
    with pytest.raises(sapper.FormatError, match="take a screenshot"):
        read(draw_decoy(kind, 1))
