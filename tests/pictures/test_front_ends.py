"""Screenshots on the command line."""

import json
import re

import pytest
from cli_support import refusal, run
from pictures_support import FLAT, SMALL, WIDE, add_display, picture_of, saved, with_frame
from PIL import Image, ImageDraw

import sapper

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


def framed_with_counter(position):
    image = with_frame(picture_of(position))
    return add_display(add_display(image, position.mines - len(position.flags), 44), 77, 190)


def test_the_command_prints_the_grid_and_marks_the_doubtful_cells(shot):
    image, (row, column) = blotted()
    result = run("analyze", shot(image))
    line = next(line for line in result.err.splitlines() if line.startswith(f"{row:>2} "))
    assert line[3 + 3 * column] + line[5 + 3 * column] == "[]"
    assert re.search("Assuming: .*doubtful cell", result.out)


def test_load_warns_of_doubtful_cells():
    with pytest.warns(sapper.formats.DoubtWarning, match="likely"):
        sapper.loads(saved(blotted()[0]))


def test_what_rests_on_an_assumed_total_is_kept_apart(shot):
    path = shot(with_frame(picture_of(WALLED_IN)))
    reply = json.loads(run("analyze", path, "--json").out)
    assert reply["position"]["mines"] is None and reply["mine_probability"] is None
    assert [8, 8] not in reply["safe"] and [8, 8] in reply["likely"]["safe"]
    assert reply["advice"] is None or reply["advice"]["cell"] in reply["safe"]
    assert reply["likely"]["assumptions"] == [{"kind": "total", "text": "the total is 10"}]
    for columns in None, 100:
        sure, assumed = run("analyze", path, columns=columns).out.split("If the total is 10")
        assert "8,8" not in sure and re.search("Then safe:? +8,8", assumed)


@pytest.mark.parametrize("flag", [["--confirm"], ["--mines", 10]])
def test_one_flag_confirms_the_total(shot, flag):
    path = shot(with_frame(picture_of(WALLED_IN)))
    reply = json.loads(run("analyze", path, "--json", *flag).out)
    assert [8, 8] in reply["safe"] and reply["likely"] is None
    assert run("convert", path, "-f", "text", *flag).out == f"{WALLED_IN}\n"


def test_a_proof_that_needs_an_assumption_says_so_first(shot):
    path = shot(with_frame(picture_of(WALLED_IN)))
    out = run("analyze", path, "--explain", "8,8").out
    assert out.index("not certain") < out.index("If the total is 10") < out.index("(8, 8) is safe")
    reply = json.loads(run("analyze", path, "--explain", "8,8", "--json").out)
    assert "steps" not in reply and [8, 8] in reply["likely"]["steps"][-1]["safe"]


def test_a_whole_screenshot_with_its_frame_and_counter_needs_no_assumption(shot):
    path = shot(framed_with_counter(SMALL))
    out = run("analyze", path).out
    assert "9x9, 10 mines" in out and "Assuming" not in out
    assert run("convert", path, "--format", "text").out == f"{SMALL}\n"


def test_the_edges_are_assumed_until_they_are_confirmed(shot):
    path = shot(picture_of(SMALL))
    assert "the total is 10 and these are the board's edges" in run("analyze", path).out
    out = run("analyze", path, "--cut-off", "none").out
    assert "If the total is 10 (" in out and "may go on" not in out
    assert "Assuming" not in run("analyze", path, "--cut-off", "none", "--mines", 12).out


def test_naming_one_cut_side_leaves_the_others_assumed(shot):
    path = shot(picture_of(SMALL))
    reply = json.loads(run("analyze", path, "--cut-off", "top", "--json").out)
    assert reply["position"]["cut_off"] == ["top", "right", "bottom", "left"]
    assert reply["likely"]["position"]["cut_off"] == ["top"]
    reply = json.loads(run("analyze", path, "--cut-off", "top", "--confirm", "--json").out)
    assert reply["position"]["cut_off"] == ["top"]


def test_convert_writes_no_guess_down_as_a_fact(shot):
    path = shot(picture_of(SMALL))
    result = run("convert", path, "--format", "text")
    assert (
        result.out.startswith("9x9 cut-off top,right,bottom,left\n") and "--confirm" in result.err
    )
    assert run("convert", path, "--format", "mine").status == 2


def test_thinking_ranks_the_guesses_of_the_likely_position(shot):
    reply = json.loads(run("analyze", shot(picture_of(SMALL)), "--think", 0.01, "--json").out)
    assert "ranking" not in reply and reply["likely"]["ranking"]


def test_a_picture_of_nothing_is_refused_with_advice(shot):
    assert "take a screenshot of the whole" in refusal("analyze", shot(Image.new("L", (300, 200))))
