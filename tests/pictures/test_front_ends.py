"""Screenshots on the command line and in the page's routes."""

import json
import re

import pytest
from cli_support import refusal, run
from pictures_support import FLAT, SMALL, WIDE, picture_of, saved
from PIL import Image, ImageDraw

import sapper
from sapper._service import answer

# The last cell is walled in: the total alone says that it is safe.
WALLED_IN = sapper.Position.parse(
    "9x9/10\n1?100001?\n111001121\n000001?10\n111001110\n"
    "1?1000000\n111111000\n0001?1122\n2211112??\n??10002??"
)


@pytest.fixture
def shot(tmp_path):
    def write(image):
        image.save(tmp_path / "shot.png")
        return tmp_path / "shot.png"

    return write


def blotted():
    """A blot hides the first number of the board."""
    row, column = (int(places[0]) for places in (WIDE.clues > 0).nonzero())
    image = picture_of(WIDE, FLAT)
    left, top = 40 + 24 * column, 70 + 24 * row
    ImageDraw.Draw(image).rectangle((left + 1, top + 1, left + 23, top + 23), "orange")
    return image, (row, column)


def test_the_command_prints_the_grid_and_marks_the_doubtful_cells(shot):
    image, (row, column) = blotted()
    result = run("analyze", shot(image))
    line = next(line for line in result.err.splitlines() if line.startswith(f"{row:>2} "))
    assert line[3 + 3 * column] + line[5 + 3 * column] == "[]"
    assert re.search(f"Doubtful: +{row},{column}", result.out)


def test_load_warns_of_doubtful_cells():
    image, (row, column) = blotted()
    with pytest.warns(sapper.formats.DoubtWarning, match=f"doubtful cells? {row},{column}"):
        sapper.loads(saved(image))


def test_the_command_says_what_rests_on_an_assumed_total(shot):
    path = shot(picture_of(WALLED_IN, FLAT))
    reply = json.loads(run("analyze", path, "--json").out)
    assert (reply["picture"]["total_from"], reply["rest_on_total"]) == ("size", [[8, 8]])
    assert "So do the proofs of 8,8." in run("analyze", path).out
    assert "rests on the assumed total" in run("analyze", path, "--explain", "8,8").err


def test_a_given_total_is_no_assumption(shot):
    result = run("analyze", shot(picture_of(SMALL)), "--mines", 12)
    assert "12 mines, as given" in result.err
    assert "9x9, 12 mines" in result.out and "Assumed" not in result.out


def test_a_screenshot_converts_to_text(shot):
    assert run("convert", shot(picture_of(SMALL)), "--format", "text").out == f"{SMALL}\n"


def test_a_picture_of_nothing_is_refused_with_advice(shot):
    assert "take a screenshot of the whole" in refusal("analyze", shot(Image.new("L", (300, 200))))


def test_the_route_reads_a_picture_that_is_larger_than_any_text_may_be():
    desktop = Image.new("RGB", (1000, 700), (10, 10, 10))  # As BMP, these bytes are line ends.
    image, cell = blotted()
    desktop.paste(image, (300, 100))
    status, body = answer("read", saved(desktop, "BMP"))
    reply = json.loads(json.dumps(body))
    assert (status, reply["format"], reply["picture"]["size"]) == (200, "picture", [1000, 700])
    assert list(cell) in reply["doubtful"]
    assert reply["picture"]["box"] == pytest.approx([340, 170, 340 + 14 * 24, 170 + 240], abs=2)
    assert " ".join(reply["picture"]["notes"]) == reply["note"]


def test_the_route_limits_pictures_too():
    assert answer("read", b"\x89PNG" + bytes(30_000_000)).status == 413
