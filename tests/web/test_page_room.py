"""Room to play on a phone, and what fingers do there."""

import time

import numpy as np
from playwright.sync_api import expect
from web_support import BOARD, PHONE, screen

import sapper

EXPERT = sapper.generate("expert", "opening", (3, 3), 1)


def test_a_wide_board_stands_upright_and_has_the_screen_until_the_coach_is_called(visit):
    tab = visit(EXPERT, **PHONE)
    expect(tab["hint"]).to_be_hidden()
    assert tab.in_view((0, 0), (15, 23))
    expect(tab.page.locator(".more:visible")).to_have_class("more more-bottom")
    tab.page.touchscreen.tap(*tab.places((3, 3))[0])
    assert tab.settle().moves == "c3,3"
    tab.press("Fit the board")
    expect(tab.page.locator(".more:visible")).to_have_count(0)
    mine = int(EXPERT.mines[:, -1].argmax()), 29
    tab.page.touchscreen.tap(*tab.places(mine)[0])
    expect(tab["result-title"]).to_be_in_viewport(ratio=1)
    assert tab.in_view(mine)
    tab.keys("n")
    expect(tab["hint"]).to_be_hidden()
    tab.press("Coach")
    expect(tab["hint"]).to_be_in_viewport(ratio=1)


def test_a_proof_on_a_turned_board_names_its_numbers_as_they_are_seen(visit):
    position = sapper.Position.parse("14x2/5\n??????????????\n11????????????")
    [step] = sapper.hint(position).steps
    assert "he left 1" in step.caption
    tab = visit(position, **PHONE)
    for name in "Play from here", "Coach", "Give me a hint", "Where do I look?", "Show the proof":
        tab.press(name)
    tab.says("hint-text", step.caption.replace("left 1", "upper 1").replace("right 1", "lower 1"))


def test_the_zoom_and_the_look_outlive_a_reload(visit):
    tab = visit(EXPERT, **PHONE)
    tab["open-setup"].click()
    tab["look"].select_option("classic")
    tab.keys("Escape", "+", "+", "+")
    before = tab.places((0, 0), (9, 9))
    tab.page.reload()
    assert np.allclose(tab.settle().places((0, 0), (9, 9)), before, atol=1)
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "classic")


def test_a_long_press_flags_chords_or_opens_unless_it_becomes_a_pan(visit):
    tab = visit(BOARD, **PHONE)
    tab.page.clock.install()
    tab.page.clock.pause_at(time.time() + 1000)

    def rest_on(cell, then=None):
        tab.touch("Start", *tab.places(cell))
        tab.page.clock.run_for(600)
        if then:
            tab.touch("Move", *tab.places(then))
        tab.touch("End")
        tab.page.clock.run_for(2000)

    rest_on((5, 5), then=(5, 3))
    rest_on((2, 3))
    rest_on((2, 2))
    tab.press("Flag")
    rest_on((4, 2))
    assert tab.settle().moves == "f2,3 c2,2 o4,2"


def test_the_tools_fit_the_smallest_phone_and_no_help_lies_beside_flag(visit):
    tab = visit(BOARD, **screen(320, 568))
    tools = tab["table"].locator(".tools button:visible")
    assert tab.page.evaluate("document.body.scrollWidth") == 320
    assert all(box["x"] + box["width"] <= 320 for box in (t.bounding_box() for t in tools.all()))
    names = tools.evaluate_all("tools => tools.map((tool) => tool.ariaLabel)")
    assert names[names.index("Flag") - 1 :][:3] == ["Coach", "Flag", "Zoom out"]
