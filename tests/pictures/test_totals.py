"""Where the total of mines comes from, and boards that run off the picture."""

import warnings
from random import Random

import pytest
from pictures_support import (
    FLAT,
    SMALL,
    WIDE,
    add_display,
    add_text,
    grid,
    picture_of,
    read,
    saved,
    with_frame,
)
from PIL import ImageDraw

import sapper
from training.pictures import icons

LEFT = WIDE.mines - len(WIDE.flags)


def total_of(image, mines=None):
    reading = read(image, mines)
    return reading.likely.mines, reading.picture.total_from


@pytest.mark.parametrize("left", [LEFT, LEFT + 3, 20, 26, 31])
def test_the_left_display_and_the_flags_give_the_total(left):
    image = add_display(add_display(picture_of(WIDE), left, 44), 170, 300)
    assert total_of(image) == (left + len(WIDE.flags), "counter")


@pytest.mark.parametrize("shown", [(LEFT, LEFT + 9), (LEFT + 9, LEFT)])
def test_no_total_is_sure_if_either_display_could_be_the_clock(shown):
    image = add_display(with_frame(picture_of(WIDE)), shown[0], 44)
    reading = read(add_display(image, shown[1], 300))
    assert (reading.position.mines, reading.likely.mines) == (None, shown[0] + len(WIDE.flags))


def test_a_caption_gives_the_total_if_it_counts_the_flags():
    flags = len(WIDE.flags)
    assert total_of(add_text(picture_of(WIDE), f"{flags}/24", (60, 30))) == (24, "counter")
    assert total_of(add_text(picture_of(WIDE), f"{flags + 1}/24", (60, 30))) == (None, None)


@pytest.mark.parametrize("text", ["25", "00:25"])
def test_other_numbers_are_no_counter(text):
    assert total_of(add_text(picture_of(WIDE), text, (60, 30))) == (None, None)


def test_a_lone_display_may_be_the_clock():
    reading = read(add_display(picture_of(WIDE), LEFT, 44))
    assert (reading.likely.mines, reading.picture.total_from) == (24, "likely counter")
    assert reading.picture.total_is_assumed and reading.position.mines is None


def test_a_number_beside_a_mine_is_only_assumed_to_be_the_counter():
    image, mine = picture_of(WIDE), icons.mine(Random(1), (216, 216, 216)).resize((24, 24))
    image.paste(mine, (60, 30), mine)
    assert total_of(add_text(image, str(LEFT), (94, 30))) == (24, "likely counter")


@pytest.mark.parametrize("total", [10, 12])
def test_a_frame_and_a_counter_leave_nothing_to_assume(total):
    image = add_display(with_frame(picture_of(SMALL)), total - len(SMALL.flags), 44)
    reading = read(add_display(image, 77, 190))
    assert reading.position == reading.likely == sapper.Position(SMALL.clues, total, SMALL.flags)


def test_a_clock_that_shows_the_usual_total_is_not_sure():
    image = with_frame(picture_of(SMALL))
    reading = read(add_display(image, 10 - len(SMALL.flags), 190))
    assert (reading.position.mines, reading.likely.mines) == (None, 10)


def test_a_counter_that_the_numbers_rule_out_is_not_used():
    assert total_of(add_display(picture_of(WIDE), 400, 44)) == (None, None)


def test_a_usual_size_has_its_usual_total():
    assert total_of(picture_of(SMALL)) == (10, "size")


def test_a_given_total_overrides_the_counter():
    assert total_of(add_display(picture_of(WIDE), LEFT, 44), 30) == (30, "given")


@pytest.mark.parametrize("margin", [0, 3, 40])
def test_a_usual_size_and_a_plain_margin_show_no_edge(margin):
    reading = read(picture_of(SMALL, margin=(margin, margin)))
    assert (reading.likely, reading.doubtful) == (SMALL, ())
    assert reading.position == sapper.Position(SMALL.clues, None, SMALL.flags, cut_off="all")


def test_a_board_that_is_cut_off_keeps_its_size_and_a_given_total():
    image = with_frame(picture_of(WIDE, FLAT))
    reading = read(image.crop((0, 0, 40 + 24 * 9 + 11, image.height)), mines=24)
    assert grid(reading.position) == [row[:9] for row in grid(WIDE)]
    assert (reading.position.mines, reading.position.cut_off) == (24, ("right",))
    assert reading.likely == reading.position and "cut off at the right" in reading.note


def test_load_warns_only_where_the_best_guess_holds_more():
    image = with_frame(picture_of(SMALL))
    with pytest.warns(sapper.formats.DoubtWarning, match="likely"):
        assert sapper.loads(saved(image)).mines is None
    with warnings.catch_warnings(action="error"):
        assert sapper.loads(saved(image), mines=10) == SMALL


def test_displays_may_be_printed_in_an_ordinary_font():
    image = with_frame(picture_of(WIDE))
    draw = ImageDraw.Draw(image)
    for left, number in ((44, LEFT), (300, 151)):
        draw.rectangle((left, 16, left + 62, 52), "black")
        for place, digit in enumerate(f"{number:03}"):
            draw.text((left + 6 + 17 * place, 20), digit, "red", font_size=24, stroke_width=0.5)
    assert read(image).position == WIDE
