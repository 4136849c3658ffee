"""Puzzle, and the dailies."""

from datetime import datetime

import numpy as np
from playwright.sync_api import expect
from web_support import PHONE

import sapper

_PLAY = (
    "async (moves) => (await import(`${location.href}js/game/session.js`)).session.play(...moves)"
)


def settled(tab):
    tab.page.wait_for_selector("#puzzle[aria-busy=false]")
    return tab


def test_a_puzzle_is_made_marked_checked_kept_and_shared(visit):
    made = sapper.puzzle("6x5/8", rating=(1, 3), seed=4)
    mine, *others = map(tuple, np.argwhere(made.board.mines).tolist())
    tab = visit(**PHONE)
    # With no board yet, a canvas of any size would be a black box.
    expect(tab["puzzle-board"].locator("canvas")).to_have_attribute("width", "0")
    tab.paste("https://puzz.link/p?mines/3/1/g1g")
    tab.says("import-note", "several solutions")
    tab.paste(sapper.dumps(made.position, "puzzlink"))
    settled(tab).says("puzzle-name", "6x5 · rated")
    tab.click(mine)
    settled(tab).keys("c").says("puzzle-text", "1 mark is wrong")
    tab.keys("h").says("puzzle-hint", "Mark these cells")
    tab.keys("h")
    settled(tab).shows(mine, "flag")
    tab.page.reload()
    settled(tab).shows(mine, "flag")
    tab.press("Share or download")
    expect(tab["copy-link"]).to_be_enabled()
    link = tab["share-link"].input_value()
    tab.keys("Escape", "n")
    for name, value in {"Width": 7, "Height": 4, "Seed": 1}.items():
        tab["puzzle-form"].get_by_label(name).fill(str(value))
    tab["puzzle-grid"].select_option("hex")
    tab.press("Make the puzzle")
    tab.says("puzzle-name", "7x4/8 hex")
    tab.page.goto(link)
    tab.says("puzzle-name", "6x5 · rated")
    settled(tab).keys("r").press("Take them off")
    settled(tab).click(others[0])
    settled(tab).keys("u")
    settled(tab).shows(others[0], "covered")
    tab.press("Flag")
    for cell in mine, *others:
        tab.click(cell)
    tab.says("puzzle-text", "Solved in")


def test_a_daily_gives_a_line_to_share_and_only_its_first_try_counts(visit):
    tab = visit()
    tab.page.clock.set_fixed_time(datetime(2027, 3, 4, 12))
    mines = sapper.generate("intermediate", "no-guess", (8, 8), seed=20270304).mines
    winning = ["o{},{}@9".format(*cell) for cell in np.argwhere(~mines)]
    for reason in "", ", with help or on another try":
        tab.press("Daily board")
        tab.says("game-name", "seed 20270304 from (8, 8)")
        tab.settle().keys("n")
        tab.press("Daily board")
        tab.says("setup-rules", "Daily 2027-03-04")
        tab.settle().page.evaluate(_PLAY, winning)
        tab.says("daily-line", "daily board, 2027-03-04: cleared in")
        assert tab["daily-line"].locator("p").inner_text().endswith(f" s{reason}")
        tab.keys("n")
        tab.page.evaluate(
            "Object.keys(localStorage).forEach((k) => /game\\./.test(k) && delete localStorage[k])"
        )
    tab.press("Puzzle", "tab")
    settled(tab).keys("h").says("puzzle-text", "Look at")
    for cell in np.argwhere(sapper.puzzle("10x10/28", rating=(1, 6), seed=20270304).board.mines):
        tab.page.mouse.click(*tab.places(cell)[0], button="right")
    tab.says("puzzle-text", "daily puzzle, 2027-03-04: solved in")
    tab.says("puzzle-text", "with help")
