"""Real pictures, which are kept outside the project."""

import re

import pytest
from pictures_support import grid
from support import SHARED

import sapper

FAULTS = SHARED / "faults" / "pictures"

pytestmark = pytest.mark.skipif(not FAULTS.exists(), reason="../shared is not beside this checkout")


@pytest.mark.parametrize(
    "name",
    [
        *("fills-the-phone.png", "fills-the-window.png", "plain-flags.png", "shaded.jpg"),
        *("strip.png", "tall-cells.png", "tinted-with-counter.png", "tinted.png"),
    ],
)
def test_the_best_guess_is_the_label(name):
    header, *rows = (FAULTS / f"{name}.expected").read_text().splitlines()[1:]
    likely = sapper.formats.read_source(FAULTS / name).likely
    assert grid(likely) == rows
    if total := re.search(r"/(\d+)", header):
        # That of tinted.png is only in a form above the board.
        assert likely.mines == (None if name == "tinted.png" else int(total[1]))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("assumed-total.png", {(8, 1)}),
        ("crop-answered.png", {(6, 3)}),
        ("crop-false-edge.png", {(0, 2)}),
        ("crop-right-flag.png", {(0, 2)}),
        ("crop-usual-size.png", {(2, 9), (5, 8)}),
    ],
)
def test_no_mine_is_called_safe(name, cells):
    position = sapper.formats.read_source(FAULTS / name).position
    assert position.mines is None and cells.isdisjoint(sapper.deduce(position).safe)


def test_raised_tiles_are_covered():
    position = sapper.formats.read_source(FAULTS / "crop-covered-as-zero.png").position
    assert position.covered.sum() == 24


@pytest.mark.parametrize("name", ["xp_01", "minesweeperx_01", "minesweeper_online_01"])
def test_a_whole_window_leaves_nothing_to_assume(name):
    reading = sapper.formats.read_source(SHARED / "samples" / "screenshots" / f"{name}.png")
    assert reading.position == reading.likely and reading.position.mines is not None
