"""Where the total of mines comes from, and boards that run off the picture."""

from random import Random

import numpy as np
import pytest
from pictures_support import FLAT, SMALL, WIDE, add_display, add_text, grid, picture_of, read, saved

import sapper
from training.pictures import icons
from training.pictures.games import game_in_progress

LEFT = WIDE.mines - len(WIDE.flags)


def total_of(image, mines=None):
    reading = read(image, mines)
    return reading.position.mines, reading.picture.total_from


@pytest.mark.parametrize("left", [LEFT, LEFT + 3, 20, 26, 31])
def test_the_left_display_and_the_flags_give_the_total(left):
    image = add_display(add_display(picture_of(WIDE), left, 44), 17, 300)
    assert total_of(image) == (left + len(WIDE.flags), "counter")


def test_a_caption_gives_the_total_if_it_counts_the_flags():
    flags = len(WIDE.flags)
    assert total_of(add_text(picture_of(WIDE), f"{flags}/24", (60, 30))) == (24, "counter")
    assert total_of(add_text(picture_of(WIDE), f"{flags + 1}/24", (60, 30))) == (None, None)


@pytest.mark.parametrize("text", ["25", "00:25"])
def test_other_numbers_are_no_counter(text):
    assert total_of(add_text(picture_of(WIDE), text, (60, 30))) == (None, None)


def test_a_lone_display_may_be_the_clock():
    reading = read(add_display(picture_of(WIDE), LEFT, 44))
    assert (reading.position.mines, reading.picture.total_from) == (24, "likely counter")
    assert reading.picture.total_is_assumed and "assumed to be 24" in reading.note


def test_a_number_beside_a_mine_is_only_assumed_to_be_the_counter():
    image, mine = picture_of(WIDE), icons.mine(Random(1), (216, 216, 216)).resize((24, 24))
    image.paste(mine, (60, 30), mine)
    assert total_of(add_text(image, str(LEFT), (94, 30))) == (24, "likely counter")


@pytest.mark.parametrize(("more", "source"), [(0, "counter"), (2, "likely counter")])
def test_on_a_usual_size_only_the_usual_total_is_firm(more, source):
    image = add_display(picture_of(SMALL), 10 + more - len(SMALL.flags), 44)
    assert total_of(add_display(image, 77, 190)) == (10 + more, source)


def test_a_counter_that_the_numbers_rule_out_is_not_used():
    assert total_of(add_display(picture_of(WIDE), 400, 44)) == (None, None)


def test_a_usual_size_has_its_usual_total():
    assert total_of(picture_of(SMALL)) == (10, "size")


def test_a_given_total_overrides_the_counter():
    assert total_of(add_display(picture_of(WIDE), LEFT, 44), 30) == (30, "given")


def test_a_usual_board_that_fills_the_picture_is_whole():
    reading = read(picture_of(SMALL, margin=(0, 0)))
    assert (reading.position, reading.doubtful) == (SMALL, ())


def test_a_board_that_is_cut_off_goes_on_in_covered_cells():
    image = picture_of(WIDE, FLAT)
    data = saved(image.crop((0, 0, 40 + 24 * 9 + 11, image.height)))
    with pytest.warns(sapper.formats.DoubtWarning, match="cut off at the right"):
        position = sapper.loads(data, mines=24)
    assert grid(position) == [row[:9] + "?" for row in grid(WIDE)]
    assert position.mines is None


def test_a_sliver_of_a_further_line_is_no_frame():
    image = picture_of(WIDE, FLAT).resize((541, 494))
    assert "cut off" in read(image.crop((0, 0, round(1.3 * (40 + 24 * 9)) + 5, 494))).note


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_proven_from_a_false_edge(seed):
    """The picture ends at a line of cells, or within one."""
    position = game_in_progress("18x12/40", seed, moves=45)
    image = picture_of(position)
    past = (0, 1, 9, 16)[seed % 4]
    left, top = 40 + 24 * (2 + seed % 5) - past, (0, 70 + 24 * 2 - past)[seed % 3 == 0]
    image = image.crop((left, top, image.width, image.height))
    reading = read(image)
    assert "cut off" in reading.note
    x, y, _, _ = reading.picture.box
    corner = round((y + top - 70) / 24), round((x + left - 40) / 24)
    found = sapper.analyze(reading.position)
    truth = sapper.analyze(sapper.Position(position.clues))
    assert {tuple(np.add(cell, corner)) for cell in found.mines} <= set(truth.mines)
    for cell in (tuple(np.add(cell, corner)) for cell in found.safe):
        assert cell in truth.safe or not position.covered[cell]
