"""A screenshot in Analyse: what is sure stays apart from what is likely."""

import json
import re

import pytest
from pictures_support import FLAT, WIDE, add_display, picture_of, saved, with_frame
from PIL import Image
from playwright.sync_api import expect
from web_support import PHONE

import sapper
from sapper._service import answer

# The last cell is walled in: the total alone says that it is safe.
WALLED_IN = sapper.Position.parse(
    "9x9/10\n1?100001?\n111001121\n000001?10\n111001110\n"
    "1?1000000\n111111000\n0001?1122\n2211112??\n??10002??"
)
BLOTS = {(1, 3): "orange", (3, 8): "purple"}
EARLIER = sapper.Position.parse("14x10/24\n" + "\n".join(["?" * 14] * 10))


def blotted(image):
    for (row, column), colour in BLOTS.items():
        left, top = 40 + 24 * column, 70 + 24 * row
        image.paste(colour, (left + 1, top + 1, left + 24, top + 24))
    return image


def checking(visit, **options):
    """A tab that asks about two doubtful cells, and has an earlier board of the same size."""
    tab = visit(EARLIER, **options)
    tab.drop("shot.png", saved(blotted(with_frame(picture_of(WIDE, FLAT)))))
    tab.says("check", "Check (1, 3), and 1 more")
    return tab


def rows(position):
    return str(position).splitlines()[1:]


def test_a_whole_screenshot_with_its_frame_and_counter_needs_no_confirming(visit):
    image = add_display(with_frame(picture_of(WIDE)), WIDE.mines - len(WIDE.flags), 40)
    tab = visit()
    tab.drop("shot.png", saved(add_display(image, 170, 300)))
    tab.says("findings", f"{len(sapper.analyze(WIDE).safe)} cells are safe")
    assert tab.position == str(WIDE)
    expect(tab["assuming"]).to_be_hidden()


def test_a_cell_that_rests_on_an_assumed_total_is_not_sure_until_that_is_confirmed(visit):
    tab = visit()
    tab.drop("shot.png", saved(with_frame(picture_of(WALLED_IN, FLAT))))
    tab.says("assuming", "If the total is 10:")
    tab.says("assumed", "(8, 8)")
    expect(tab["findings"]).not_to_contain_text("(8, 8)")
    tab.shows((8, 8), "covered, safe only if the assumptions hold")
    tab.click((8, 8))
    tab.says("why", "If the total is 10:")
    expect(tab.page.locator("#analyse .frame > p")).not_to_contain_text("proven")
    tab.keys("Escape").page.reload()
    tab.press("Confirm that the total is 10")
    tab.shows((8, 8), "covered, proven safe")
    assert tab.position == str(WALLED_IN)
    expect(tab["assuming"]).to_be_hidden()
    tab.press("Undo")
    tab.press("Assume none of that")
    tab.shows((8, 8), "covered")


def test_an_assumed_total_says_nothing_once_a_side_is_cut_off(visit):
    tab = visit()
    tab.drop("shot.png", saved(with_frame(picture_of(WALLED_IN, FLAT))))
    tab.says("assuming", "If the total is 10:")
    tab.press("Cut off at the top", "switch")
    tab.says("findings", "none in the part shown")
    expect(tab["assuming"]).to_be_hidden()


def test_on_a_phone_the_move_is_in_sight_and_a_double_tap_confirms_one_assumption(visit):
    tab = visit(**PHONE)
    tab.drop("a long name for a screenshot.png", saved(picture_of(WALLED_IN, FLAT)))
    tab.says("condition", "If the total is 10 and these are the board's edges:")
    confirm = tab.page.get_by_role("button", name="Confirm that the total is 10")
    for part in tab["findings"], tab["assumed"].get_by_text("(8, 8)"), confirm:
        expect(part).to_be_in_viewport(ratio=1)
    confirm.dblclick(delay=120)
    tab.says("condition", "If these are the board's edges:")
    assert sapper.Position.parse(tab.position).cut_off == ("top", "right", "bottom", "left")


def test_truthful_answers_about_a_crop_make_nothing_falsely_certain(visit):
    crop = blotted(picture_of(WIDE, FLAT)).crop((40, 70, 40 + 24 * 10, 70 + 24 * 7))
    tab = visit()
    tab.drop("crop.png", saved(crop))
    tab.says("check", "Check")
    while tab["check"].is_visible():
        row, column = map(int, re.findall(r"\d+", tab["check-title"].inner_text())[:2])
        symbol = rows(WIDE)[row][column]
        tab.press("It is " + {"?": "a covered cell", "F": "a flag"}.get(symbol, symbol))
    part = sapper.Position.parse(tab.position)
    assert rows(part) == [row[:10] for row in rows(WIDE)[:7]]
    assert {"right", "bottom"} <= set(part.cut_off) and part.mines is None
    found, whole = sapper.analyze(part), sapper.analyze(WIDE)
    assert set(found.safe) <= set(whole.safe) and set(found.mines) <= set(whole.mines)
    tab.shows(found.safe[0], "covered, proven safe")


def test_a_double_tap_answers_one_cell_and_the_picture_lies_over_the_board(visit):
    tab = checking(visit, **PHONE)
    expect(tab["findings"].get_by_text("Open")).to_be_in_viewport(ratio=1)
    expect(tab["picture-view"]).to_be_hidden()
    board = tab["analyse-board"].bounding_box()
    tab.press("Picture")
    expect(tab["picture-view"]).to_be_in_viewport(ratio=1)
    assert tab["picture"].bounding_box() == tab["analyse-board"].bounding_box() == board
    assert tab.in_view((1, 3))
    tab.page.get_by_role("button", name="It is 1").dblclick(delay=100)
    tab.says("check", "Check (3, 8)")
    # The second tap falls on what takes the place of the answers.
    tab.page.get_by_role("button", name="It is 1").dblclick(delay=100)
    expect(tab["check"]).to_be_hidden()
    assert rows(tab.position) == rows(WIDE)
    tab.page.set_viewport_size({"width": 1280, "height": 800})
    expect(tab["analyse-stage"]).to_have_attribute("data-pane", "beside")
    expect(tab["picture-view"]).to_be_visible()


def test_undo_takes_back_an_answer_and_the_picture_stays_with_its_reading(visit):
    tab = checking(visit)
    reading = tab.position
    tab.press("It is 1")
    tab.keys("u", "u")
    tab.says("check", "Check (1, 3), and 1 more")
    assert tab.position == reading
    expect(tab["picture-view"]).to_be_visible()
    tab.press("Skip")
    tab.press("Use my game")
    expect(tab["picture-view"]).to_be_hidden()
    tab.press("Undo")
    expect(tab["picture-view"]).to_be_visible()
    tab.press("Undo")
    assert tab.position == str(EARLIER)
    expect(tab["picture-view"]).to_be_hidden()


def test_a_reload_a_link_and_a_download_keep_the_doubts(visit):
    tab = checking(visit)
    sure = sapper.Position.parse(tab.position)
    assert all(sure.clues[cell] < 0 for cell in BLOTS) and not sure.is_exact
    tab.page.reload()
    tab.press("Skip")
    tab.says("condition", "the 2 doubtful cells are read rightly:")
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile("#sapper="))
    assert visit(url=tab["share-link"].input_value()).position == str(sure)
    tab["share-format"].select_option("json")
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert sapper.load(download.value.path()) == sure
    tab.keys("Escape").press("Check the doubtful cells")
    likely = tab.stored("analysis")["likely"]
    tab.press("The rest are right")
    assert tab.position.split("\n")[1:] == likely.split("\n")[1:]  # The edges are asked apart.


def test_the_route_reads_a_picture_that_is_larger_than_any_text_may_be():
    desktop = Image.new("RGB", (1000, 700), (10, 10, 10))  # As BMP, these bytes are line ends.
    desktop.paste(blotted(picture_of(WIDE, FLAT)), (300, 100))
    status, body = answer("read", saved(desktop, "BMP"))
    reply = json.loads(json.dumps(body))
    assert (status, reply["format"], reply["picture"]["size"]) == (200, "picture", [1000, 700])
    assert reply["doubtful"] == [list(cell) for cell in BLOTS]
    assert reply["picture"]["box"] == pytest.approx([340, 170, 340 + 14 * 24, 170 + 240], abs=2)
    assert " ".join(reply["picture"]["notes"]) == reply["note"]


def test_the_route_limits_pictures_too():
    assert answer("read", b"\x89PNG" + bytes(30_000_000)).status == 413
