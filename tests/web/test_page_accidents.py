"""The page makes no move that its player did not."""

import time

import pytest
from playwright.sync_api import expect
from web_support import BOARD, PHONE, screen

import sapper

EXPERT = sapper.generate("expert", "opening", (3, 3), 1)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("device", [screen(1280, 800, touch=False), PHONE], ids=["desk", "phone"])
def test_zooming_twice_from_one_place_opens_nothing(visit, device):
    tab = visit(EXPERT, **device)
    place = middle_of(tab.page.get_by_role("button", name="Zoom in"))
    sizes = [tab.cell_size]
    for _ in range(2):
        (tab.page.touchscreen.tap if device["has_touch"] else tab.page.mouse.click)(*place)
        sizes.append(tab.cell_size)
    assert sizes[0] < sizes[1] < sizes[2]
    assert tab.settle().moves == ""


def test_a_touch_that_stops_a_fling_opens_nothing(visit):
    tab = visit(sapper.generate("60x60/600", "opening", (3, 3), 1), **PHONE)
    board = tab.page.locator(".board:visible")
    tab.page.clock.install()
    tab.page.clock.pause_at(time.time() + 1000)
    x, y = middle_of(board)
    for step, kind in enumerate(["Start", "Move", "Move", "Move"]):
        tab.touch(kind, (x + 100 - 40 * step, y))
        tab.page.clock.run_for(20)
    tab.touch("End")
    let_go = board.evaluate("board => board.scrollLeft")
    tab.page.clock.run_for(200)
    assert board.evaluate("board => board.scrollLeft") > let_go > 0

    tab.page.touchscreen.tap(x, y)
    assert tab.settle().moves == ""
    tab.page.touchscreen.tap(x, y)
    assert len(tab.settle().moves.split()) == 1


def test_two_fingers_zoom_and_make_no_move(visit):
    tab = visit(BOARD, **PHONE)
    tab.press("Coach")  # A board that has room to spare stays in the middle.
    tab.page.clock.install()
    tab.page.clock.pause_at(time.time() + 1000)
    one, other = tab.places((4, 3), (4, 5))
    for held in 0, 600:
        tab.touch("Start", one)
        tab.touch("Start", one, other)
        tab.page.clock.run_for(held)
        tab.touch("End")
    size, [between] = tab.cell_size, tab.places((4, 4))
    tab.touch("Start", one, other)
    tab.touch("Move", (one[0] - size / 2, one[1]), (other[0] + size / 2, other[1]))
    tab.touch("End")
    assert tab.cell_size == pytest.approx(1.5 * size, abs=1.5)
    assert tab.places((4, 4))[0] == pytest.approx(between, abs=4)
    assert tab.settle().moves == ""


def test_a_middle_button_chord_pastes_nothing(visit):
    tab = visit(BOARD)
    tab.page.evaluate("addEventListener('paste', () => (window.pasted = true), true)")
    tab["game-name"].click(click_count=3)
    tab.click((3, 2), button="middle")
    assert tab.moves == "c3,2"
    assert not tab.page.evaluate("window.pasted")
    expect(tab["play"]).to_be_visible()


def test_steps_that_were_queued_do_not_play_the_next_game(visit):
    tab = visit(BOARD)
    tab.press("Watch", "tab")
    release = tab.hold("advise")
    for _ in range(12):
        tab.page.keyboard.down("s")
    tab.page.keyboard.up("s")
    tab.keys("n")
    release()
    assert tab.settle().game["board"] is None
    tab.keys("s")
    expect(tab["watch-log"].locator("li")).to_have_count(1)
    tab.press("Hints", "tab")
    assert len(tab.game["moves"].split()) == 1


def test_a_letter_on_a_list_does_not_replace_the_game(visit):
    tab = visit()
    tab.click((4, 4))
    game = tab.game
    tab["open-setup"].click()
    tab["difficulty"].focus()
    assert tab.keys("h", "Escape").game == game
    tab.press("Watch", "tab")
    tab["watch-player"].focus()
    tab.keys("s")
    expect(tab["watch-log"].locator("li")).to_have_count(1)
    expect(tab["watch-player"]).to_have_value("best")
