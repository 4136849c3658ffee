"""Pictures that invite a confident mistake, and skins that only the rules can read."""

import numpy as np
import pytest
from pictures_support import (
    CLASSIC,
    FLAT,
    WIDE,
    Theme,
    add_display,
    cell_picture,
    grid,
    picture_of,
    read,
    saved,
    with_frame,
    without_lines,
)
from PIL import Image, ImageDraw

import sapper
from benchmarks._picture_scores import score
from sapper.formats._squares import around
from sapper.formats.pictures._cipher import Cipher
from sapper.formats.pictures._extent import find_extent
from sapper.formats.pictures._lattice import find_edges, lattices
from sapper.formats.pictures._naming import Named
from sapper.formats.pictures._plausible import hides_its_ones, is_a_game
from training.pictures.games import game_in_progress

UNFLAGGED = sapper.Position(WIDE.clues)
MINES = sapper.deduce(WIDE).mines


def corner_of(cell):
    return 40 + 24 * cell[1], 70 + 24 * cell[0]


def repainted(image, cells, tile):
    for cell in cells:
        image.paste(tile, corner_of(cell))
    return image


def extent_of(image):
    edges = find_edges(pixels := np.asarray(image))
    return find_extent(pixels, edges, next(lattices(edges)))


def solved(mines):
    return sapper.Position(np.where(mines, -1, sapper.Board(mines).numbers))


def test_a_grid_whose_tiles_are_not_all_cells_is_no_new_game():
    pixels = np.asarray(add_display(picture_of(sapper.Position(np.full((9, 9), -1))), 10, 44))
    extent = extent_of(pixels)
    nothing = np.zeros((9, 9), bool)
    named = Named(np.full((9, 9), -1), nothing, nothing, nothing, 0)
    assert is_a_game(pixels, extent, named)
    extent.guesses.is_cell[::2] = -1
    assert not is_a_game(pixels, extent, named)


def test_a_grid_across_a_gap_is_no_part_of_the_board():
    image = picture_of(WIDE, margin=(40, 142))
    image.paste(picture_of(sapper.Position(np.full((3, 14), -1)), margin=(0, 0)), (40, 46))
    assert grid(read(image).likely) == grid(WIDE)


def test_a_board_ends_at_its_frame_though_the_page_has_the_colour_of_its_zeros():
    position = solved(np.pad(sapper.generate("12x8/20", seed=1).mines, ((2, 0), (0, 0))))
    image = without_lines(position, page="#404040")
    image.paste("#f2f2ee", (40, 46, 40 + 24 * 12, 70))
    ImageDraw.Draw(image).rectangle((39, 69, 40 + 24 * 12, 70 + 24 * 10), outline="black", width=2)
    assert read(image).likely.clues.shape == position.clues.shape


def test_a_narrow_frame_in_the_colour_of_the_zeros_is_a_frame():
    image = picture_of(WIDE, Theme("#a0a0a0", "#006000", "#004000", "#006000", "white", True))
    reading = read(image.crop((24, 54, image.width - 24, image.height - 54)))
    assert grid(reading.likely) == grid(WIDE) and "cut off" not in reading.note


def test_a_counter_does_not_vouch_for_a_size_that_shares_its_total():
    mines = np.pad(sapper.generate("10x7/10", seed=1).mines, ((0, 3), (0, 0)))
    image = add_display(picture_of(solved(mines)), 10, 40)
    assert "bottom" in read(image.crop((0, 0, image.width, 70 + 24 * 8))).position.cut_off


def test_covered_cells_that_are_only_a_dot_reach_to_the_edge():
    mines = np.pad(np.pad(sapper.generate("10x8/12", seed=1).mines, 1, constant_values=True), 4)
    shown = np.pad(np.ones((8, 10), bool), 5) & ~mines
    position = sapper.Position(np.where(shown, sapper.Board(mines).numbers, -1))
    image = picture_of(position, Theme("black", "black", "black", "black", "white"))
    dot = Image.new("RGB", (24, 24))
    ImageDraw.Draw(dot).circle((12, 12), 2, "silver")
    repainted(image, np.argwhere(position.covered).tolist(), dot)
    assert grid(read(image).likely) == grid(position)


def test_flags_that_are_only_a_colour_are_named_by_where_they_lie():
    yellow = cell_picture("?", FLAT._replace(covered="yellow"), 24)
    reading = read(repainted(picture_of(UNFLAGGED, FLAT), MINES, yellow))
    assert set(reading.likely.flags) == set(reading.doubtful) == set(MINES)


def test_zeros_in_another_light_are_not_taken_for_covered_cells():
    mines = np.zeros((9, 14), bool)
    mines[:, 9] = mines[2, 2] = mines[6, 4] = True
    position = solved(mines)
    dimmed = [cell for cell in np.argwhere(position.clues == 0).tolist() if cell[1] > 9]
    tile = cell_picture("0", FLAT._replace(open="#4880c8"), 24)
    image = repainted(picture_of(position, FLAT), dimmed, tile)
    assert score(saved(image), position).grid not in ("Wrong size", "Wrong and not marked")


def test_ones_too_faint_to_read_get_the_picture_refused():
    position = game_in_progress("16x16/40", seed=2, moves=60)
    tile = cell_picture("0", CLASSIC, 24)
    ImageDraw.Draw(tile).rectangle((10, 16, 13, 18), "#a0a0a0")
    image = repainted(picture_of(position), np.argwhere(position.clues == 1).tolist(), tile)
    none = np.zeros(position.clues.shape, bool)
    seen = Named(np.where(position.clues > 1, position.clues, -1), none, none, none, 0)
    assert not hides_its_ones(seen)
    assert hides_its_ones(seen._replace(doubtful=position.clues == 1))
    with pytest.raises(sapper.FormatError, match="no game of Minesweeper"):
        read(image)


def test_a_refused_animation_says_that_only_its_first_frame_was_seen():
    board = picture_of(WIDE)
    data = saved(Image.new("RGB", board.size), "GIF", save_all=True, append_images=[board])
    with pytest.raises(sapper.FormatError, match="first frame"):
        sapper.loads(data)


def test_litter_does_not_hide_that_a_board_with_no_lines_goes_on():
    mines = np.zeros((9, 11), bool)
    mines[[0, 1, 2, 4, 5, 6, 1, 4], [0, 1, 0, 1, 4, 2, 8, 7]] = True
    image = without_lines(solved(mines), page="#404040")
    for cell in (1, 9), (3, 9):
        ImageDraw.Draw(image).circle(np.add(corner_of(cell), 11).tolist(), 5, "#505050")
    assert score(saved(image), solved(mines)).grid not in ("Wrong size", "Refused")


def test_a_digit_in_two_colours_is_not_taken_for_two_numbers():
    position = game_in_progress("16x16/40", seed=5, moves=60)
    inland = (position.clues == 3) & (around(position.clues == 0) == 0)
    tile = cell_picture("3", FLAT._replace(ink="#008080"), 24)
    image = repainted(picture_of(position, FLAT), np.argwhere(inland).tolist()[:3], tile)
    named = Cipher(extent_of(image)).named()
    assert inland.sum() > 2 and (named.clues[position.clues == 3] == 3).all()


def test_a_solvers_tints_are_no_flags():
    image, found = picture_of(UNFLAGGED, FLAT), sapper.deduce(UNFLAGGED)
    for cells, colour in ((found.mines, "red"), (found.safe, "lime")):
        repainted(image, cells, cell_picture("?", FLAT._replace(covered=colour), 24))
    reading = read(image)
    assert grid(reading.likely) == grid(reading.position) == grid(UNFLAGGED)


def test_a_mark_that_may_be_a_flag_keeps_the_total_from_being_sure():
    image = add_display(add_display(with_frame(picture_of(UNFLAGGED, FLAT)), 23, 44), 5, 300)
    assert read(image).position.mines == 23
    ImageDraw.Draw(image).circle(np.add(corner_of(MINES[0]), 12).tolist(), 3, "lime")
    assert read(image).position.mines is None


def test_raised_tiles_between_numbers_are_covered_though_zeros_would_fit():
    clues = np.full((6, 6), -1)
    clues[:, 0], clues[:, 5] = (2, 3, 2, 2, 1, 2), (1, 1, 1, 2, 3, 2)
    assert (read(picture_of(sapper.Position(clues), margin=(0, 0))).likely.clues == clues).all()


def test_a_shadow_across_the_board_hides_nothing():
    image = picture_of(WIDE)
    light = np.interp(np.arange(image.height), (220, 310), (1, 0.45))
    assert grid(read(np.asarray(image) * light[:, None, None]).likely) == grid(WIDE)


def test_a_bar_in_the_colour_of_the_cells_is_no_row():
    image = picture_of(WIDE)
    ImageDraw.Draw(image).rectangle((40, 46, 40 + 24 * 14, 70), CLASSIC.open, CLASSIC.line)
    assert grid(read(image).likely) == grid(WIDE)
