"""No part of a screenshot, and no unusual total, makes Sapper claim too much.

`run.py benchmark crops` does the same with 6,000 pictures.
"""

from pathlib import Path
from random import Random

import numpy as np
import pytest
from pictures_support import CLASSIC, DARK, FLAT, WIDE, cell_picture, picture_of, read, with_frame
from PIL import ImageDraw, ImageFont, ImageOps
from support import SHARED

import sapper
from benchmarks._picture_crops import KINDS, cropped, judge, samples
from benchmarks.crops import crop_case, whole_case
from training.pictures.games import Drawn, game_in_progress

SAMPLES = SHARED / "samples" / "screenshots"
# Crops of made-up skins, each with its whole game. They are kept as files, since fonts differ.
HARD = Path(__file__).with_name("hard")


def plain_game(seed):
    position = game_in_progress("16x16/40", seed, moves=40)
    image = with_frame(picture_of(position, (CLASSIC, FLAT, DARK)[seed % 3]))
    return Drawn(image, position, (40, 70, 40 + 24 * 16, 70 + 24 * 16))


def crops_of(games):
    for seed, game in enumerate(games):
        yield judge(*cropped(game, KINDS[seed % len(KINDS)], Random(seed)))


def assert_sound_and_useful(verdicts):
    verdicts = list(verdicts)
    assert [
        at for at, each in enumerate(verdicts) if each.false_certainty or each.unclickable
    ] == []
    shown = [each.gets_safe for each in verdicts if each.shows_safe]
    assert len(shown) > len(verdicts) / 2 and np.mean(shown) >= 0.75


def test_crops_of_plain_games():
    assert_sound_and_useful(crops_of(map(plain_game, range(16))))


def test_crops_of_made_up_skins():
    assert_sound_and_useful(crop_case(seed, (), ())[1] for seed in range(4_100_000, 4_100_016))


def test_crops_of_real_pictures():
    if not SAMPLES.exists():
        pytest.skip("../shared/samples is not beside this checkout")
    assert_sound_and_useful(crops_of(list(samples(SAMPLES))[::3]))


def test_whole_boards_with_unusual_totals():
    assert_sound_and_useful(whole_case(seed, ())[1] for seed in range(5_100_000, 5_100_008))


def test_a_reading_of_another_game_is_caught():
    other = game_in_progress("16x16/40", seed=7, moves=40)
    verdict = judge(plain_game(0)._replace(position=other), other)
    assert verdict.false_certainty and verdict.unclickable


@pytest.mark.parametrize("theme", [CLASSIC, FLAT], ids=["classic", "flat"])
@pytest.mark.parametrize("sliver", [0, 2, 5, 9])
def test_a_sliver_of_cells_before_a_margin_is_no_frame(theme, sliver):
    box = np.add((40 + 24, 70 + 24, 40 + 24 * 9, 70 + 24 * 8), np.multiply(sliver, (-1, -1, 1, 1)))
    image = ImageOps.expand(picture_of(WIDE, theme).crop(box.tolist()), 30, "white")
    assert read(image).position.cut_off == ("top", "right", "bottom", "left")


@pytest.mark.parametrize("theme", [CLASSIC, FLAT], ids=["classic", "flat"])
@pytest.mark.parametrize(("colour", "width"), [("red", 3), ("black", 5), ("#3390ec", 8)])
def test_a_border_round_a_crop_is_no_frame(theme, colour, width):
    crop = picture_of(WIDE, theme).crop((40 + 24, 70 + 24, 40 + 24 * 10, 70 + 24 * 8))
    image = ImageOps.expand(ImageOps.expand(crop, width, colour), 30, "white")
    assert read(image).position.cut_off == ("top", "right", "bottom", "left")


@pytest.mark.skipif(not SAMPLES.exists(), reason="../shared/samples is not beside this checkout")
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(12_501_950, id="it ends on black lines, opposite a black frame"),
        pytest.param(15_003_471, id="a sliver of cells that is half open and half covered"),
        pytest.param(15_000_100, id="a patch of zeros is joined to raised cells"),
        pytest.param(25_834_831, id="covered tiles that the margin cuts look like ones"),
    ],
)
def test_hard_crops_of_real_pictures(seed):
    _, verdict = crop_case(seed, list(samples(SAMPLES)), ())
    assert not verdict.refused and not verdict.false_certainty


@pytest.mark.parametrize("game", list(samples(HARD)))
def test_hard_crops_of_made_up_skins(game):
    verdict = judge(game, game.position)
    assert not verdict.false_certainty and not verdict.unclickable


def test_a_sliver_whose_median_is_the_colour_of_no_cell_is_no_frame():
    image = picture_of(WIDE, FLAT)
    draw = ImageDraw.Draw(image)
    draw.rectangle((40, 62, 40 + 24 * 7 - 1, 69), FLAT.covered)
    draw.rectangle((40 + 24 * 7, 62, 40 + 24 * 14 - 1, 69), FLAT.open)
    assert "top" in read(image).position.cut_off


@pytest.mark.parametrize("colour", ["#d8c8b0", "#f2f2ee"], ids=["a tile of its own", "a number's"])
def test_zeros_with_a_pattern_are_never_surely_covered(colour):
    image, zeros = picture_of(WIDE, FLAT), WIDE.clues == 0
    tile = cell_picture("F", FLAT._replace(covered=colour), 24).rotate(90)
    for row, column in np.argwhere(zeros).tolist():
        image.paste(tile, (40 + 24 * column, 70 + 24 * row))
    position = read(image).position
    assert not position.covered[zeros].any() and position.covered[WIDE.covered].all()


def test_a_row_that_the_picture_cuts_through_is_unseen():
    image = picture_of(WIDE, FLAT).crop((0, 0, 400, 70 + 24 * 9 + 17))
    reading = read(image)
    assert reading.likely.height == 10
    assert {(9, column) for column in range(14)} <= {*reading.position.unseen}


@pytest.mark.parametrize("theme", [CLASSIC, FLAT], ids=["classic", "flat"])
def test_a_digit_written_on_a_covered_cell_is_no_clue(theme):
    position = sapper.Position(np.pad(WIDE.clues, ((0, 0), (0, 3)), constant_values=-1))
    image = picture_of(position, theme)
    font = ImageFont.load_default(20)
    ImageDraw.Draw(image).text((40 + 24 * 15 + 12, 70 + 24 * 4 + 12), "8", "red", font, "mm")
    assert read(image).position.clues[4, 15] == -1


def in_a_bubble(theme, columns, rows, band):
    """A crop on cell lines, in a white band on a dark page."""
    position = game_in_progress("16x16/40", seed=2, moves=40)
    crop = picture_of(position, theme).crop((88, 118, 88 + 24 * columns, 118 + 24 * rows))
    return ImageOps.expand(ImageOps.expand(crop, band, "white"), 30, "#313338")


@pytest.mark.parametrize("theme", [CLASSIC, FLAT, DARK], ids=["classic", "flat", "dark"])
@pytest.mark.parametrize("band", [7, 12, 24])
@pytest.mark.parametrize(("columns", "rows"), [(9, 9), (10, 8), (11, 10)])
def test_a_bubble_is_neither_a_frame_nor_cells_whatever_the_size(theme, band, columns, rows):
    position = read(in_a_bubble(theme, columns, rows, band)).position
    assert (position.width, position.height) == (columns, rows)
    assert position.cut_off == ("top", "right", "bottom", "left")


@pytest.mark.parametrize("theme", [CLASSIC, FLAT, DARK], ids=["classic", "flat", "dark"])
def test_a_bubble_round_a_corner_is_no_frame_where_it_touches_the_cells(theme):
    position = sapper.Position(np.pad(WIDE.clues, ((0, 4), (0, 4)), constant_values=-1))
    right, bottom = 40 + 24 * (WIDE.width + 1), 70 + 24 * (WIDE.height + 1)
    corner = with_frame(picture_of(position, theme)).crop((0, 0, right, bottom))
    image = ImageOps.expand(ImageOps.expand(corner, 10, "#f0c040"), 30, "#313338")
    assert read(image).position.cut_off == ("right", "bottom")
