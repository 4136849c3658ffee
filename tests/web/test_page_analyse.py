"""Analysing positions in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from web_support import BOARD, screen

import sapper
from sapper.formats import decode_link, encode_link

GOOD = "5x4/3\n001F?\n0012?\n1101?\n?101?"
MARKUP = "<img src=x onerror=alert(1)>"


def test_paste_a_good_and_a_bad_position(visit):
    tab = visit()
    tab.press("Import")
    tab["import-text"].fill(GOOD)
    tab.press("Read the text")
    tab.says("findings", "3 cells are safe")
    tab.shows((1, 4), "covered, proven safe")
    tab.shows((3, 0), "covered, proven mine")
    tab.click((1, 4))
    tab.says("why", sapper.explain(sapper.Position.parse(GOOD), (1, 4))[-1].caption)

    tab.paste(GOOD.replace("0012?", "0032?"))
    tab.says("findings", "No layout fits")
    tab.shows((1, 2), "3, clashes")

    tab.paste("5x4/3\n001F?\n0012")
    expect(tab["import-error"]).to_be_visible()
    tab.keys("Escape")
    tab.shows((1, 2), "3, clashes")


def test_a_link_from_another_kind_of_page_is_read(visit):
    tab = visit()
    position = sapper.Position.parse(GOOD)
    tab.paste(f"https://site.invalid/sapper/#sapper={encode_link(position)}")
    tab.says("findings", "3 cells are safe")
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile("#sapper="))
    assert decode_link(tab["share-link"].input_value().partition("#sapper=")[2]) == position
    tab.keys("Escape")
    tab.paste(f"http://127.0.0.1:8642/#sapper={encode_link(sapper.Position.parse('?1??', 1))}")
    tab.shows((0, 3), "covered, proven safe")


def test_paint_a_position_and_keep_it_over_a_reload(visit):
    tab = visit(sapper.Position.parse("3x2/1\n???\n???"))
    tab.press("Paint 1")
    tab.click((0, 0))
    tab.shows((1, 1), "covered, 33.3% chance of a mine")
    tab.page.keyboard.press("0")
    tab.says("findings", "No layout fits")
    tab.press("Undo")
    tab["shape-mines"].fill("")
    tab["shape-mines"].blur()
    tab.says("findings", "Give the number of mines")
    tab.page.reload()
    tab.says("findings", "Give the number of mines")
    tab.shows((0, 0), "1")


@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
def test_drop_a_board_then_download_it_and_play_it(visit):
    tab = visit()
    tab.drop(f"{MARKUP}.txt", sapper.dumps(BOARD, "uci").encode())
    tab.says("import-note", MARKUP)
    tab.shows((2, 3), "covered, proven mine")
    tab.press("Share or download")
    tab["share-format"].select_option("mbf")
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert download.value.suggested_filename == "board.mbf"
    assert sapper.load(download.value.path()) == sapper.Board(BOARD.mines)
    tab.says("share-note", "the start is lost")
    tab.page.keyboard.press("Escape")

    tab.drop(f"{MARKUP}.mbf", MARKUP.encode())
    expect(tab["import-error"]).to_be_visible()
    tab.keys("Escape")
    assert tab.page.locator("main img, dialog img").count() == 0
    tab.press("Play this board")
    assert decode_link(tab.game["board"]) == BOARD


def test_on_a_small_phone_each_brush_is_wide_enough_to_tap(visit):
    tab = visit(sapper.Position.parse(GOOD), **screen(320, 568))
    for width, height in (320, 568), (390, 720), (667, 340), (844, 340):
        tab.page.set_viewport_size({"width": width, "height": height})
        brushes = tab["brushes"].get_by_role("button").all()
        assert min(brush.bounding_box()["width"] for brush in brushes) >= 28
        for brush in brushes[-1], brushes[0]:
            brush.tap()
            expect(brush).to_be_in_viewport(ratio=0.95)
