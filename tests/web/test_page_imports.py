"""What is brought in opens where it belongs, and takes nothing away."""

from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS

import sapper
from sapper.formats import decode_link, encode_link


def test_a_link_in_another_tab_leaves_the_painted_position(visit):
    first = visit(sapper.Position.parse("3x1\n???"))
    first.press("Paint 1")
    first.click((0, 1))
    first.page.close()
    linked = visit(sapper.Position.parse("2x1\n??"))
    later = visit()
    later.press("Analyse", "tab")
    assert later.position == "3x1\n?1?"
    linked.click((0, 0), button="right")
    last = visit()
    last.press("Analyse", "tab")
    assert last.position == "2x1\nF?"
    last.press("Undo")
    assert last.position == "3x1\n?1?"


def test_a_position_with_its_mines_is_played_on(visit):
    tab = visit()
    tab.drop("game.mine", b"6x2x2\nh1hhhm\nmhhhhh")
    tab.press("Play from here")
    assert tab.stored("current")["position"] == "6x2/2\n?1????\n??????"
    assert str(decode_link(tab.game["board"])).split()[-2:] == [".....*", "*....."]
    tab.shows((0, 2), "covered")
    tab.win()
    tab.says("result", "it began from a position")


def test_a_pasted_link_to_a_board_is_played_by_its_rule(visit):
    tab = visit()
    tab.paste(f"https://site.invalid/#sapper={encode_link(BOARD)}&guessing=fair")
    tab.says("game-name", "given board · fair guesses")
    expect(tab["play"]).to_be_visible()


def test_a_layout_that_was_analysed_sets_no_record(visit):
    tab = visit()
    tab.paste(str(COIN_TOSS))
    expect(tab["analyse"]).to_be_visible()
    tab = visit(COIN_TOSS)
    tab.click((1, 3))
    tab.says("result", "It sets no record")


def test_the_word_that_no_layout_fits_goes_when_the_clash_is_mended(visit):
    tab = visit(sapper.Position.parse("3x1/1\n?2?"))
    tab.press("Play from here")
    expect(tab["notice"]).to_be_visible()
    tab.press("Paint 1")
    tab.click((0, 1))
    expect(tab["notice"]).to_be_hidden()
