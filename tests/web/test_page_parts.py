"""Part of a board in Analyse, and grids that leave something unsaid."""

import json
import re

import pytest
from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS, PHONE

import sapper
from sapper._service import answer

# (0, 2) is safe only if the board ends here.
FRAGMENT = "01??\n02??\n02??"
WHOLE = sapper.Position.parse(FRAGMENT)


def test_a_tap_on_a_side_cuts_it_off_and_a_density_gives_the_risks(visit):
    tab = visit(WHOLE, **PHONE)
    tab.says("findings", "1 cell is safe")
    [(x, y)] = tab.places((2.5, 1))
    tab.page.touchscreen.tap(x, y + 8)
    tab.says("findings", "none in the part shown")
    part = sapper.Position(WHOLE.clues, cut_off=["bottom"])
    assert tab.position == str(part)
    tab["density"].fill("30")
    tab["density"].blur()
    tab.says("findings", sapper.best_move(part, density=0.3).reason)
    expect(tab["findings"]).not_to_contain_text("must guess")
    tab.shows((0, 3), "covered, 30.0% chance of a mine")
    tab.press("Play from here")
    tab.says("notice", "needs the whole board")
    tab.page.touchscreen.tap(x, y + 8)
    tab.says("findings", "1 cell is safe")


def test_unseen_cells_and_open_cells_with_no_number_are_painted(visit):
    tab = visit(sapper.Position.parse("3x2/1\n1??\n???"))
    for brush, cell in ("an unseen cell", (1, 2)), ("an open cell with no number", (1, 0)):
        tab.press(f"Paint {brush}")
        tab.click(cell)
    assert tab.position == "3x2/1 partial\n1??\nS?N"
    tab.says("findings", "1 cell is safe")
    tab.shows((1, 2), "unseen")
    tab.shows((1, 0), "open with no number")
    tab.press("Play from here")
    tab.says("notice", "needs the whole board")


def test_a_proof_may_pass_through_cells_that_are_not_shown(visit):
    part = sapper.Position.parse("3x2 partial\nN1?\n1SS")
    steps = sapper.explain(part, (0, 2))
    assert not steps[0].safe + steps[0].mines
    tab = visit(part)
    tab.click((0, 2))
    tab.says("why", steps[-1].caption)
    tab.press("Show 1 obvious step")
    tab.says("why", steps[0].caption)


def test_a_typed_grid_with_no_safe_cell_may_be_a_part(visit):
    tab = visit()
    tab.paste("01?\n01?")
    tab.says("findings", "none in the part shown")
    tab.press("Confirm that these are the board's edges")
    tab.says("findings", "No cell is safe")


def test_a_typed_grid_says_what_rests_on_its_edges_and_so_does_its_link(visit):
    tab = visit()
    tab.paste(FRAGMENT)
    tab.says("assuming", "If these are the board's edges:")
    tab.says("assumed", "1 cell is safe: (0, 2).")
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile("#sapper="))
    tab = visit(url=tab["share-link"].input_value())
    tab.shows((0, 2), "covered, safe only if the assumptions hold")
    tab.press("Confirm that these are the board's edges")
    tab.shows((0, 2), "covered, proven safe")


def test_a_grid_that_fits_only_as_a_part_is_taken_as_one_with_a_tap(visit):
    tab = visit(sapper.Position.parse("4?\n??\n??"))
    tab.says("findings", "This cannot happen")
    tab.press("Take it as part of a board")
    tab.says("findings", "none in the part shown")
    tab.says("condition", "If the board ends at the right, bottom and left:")
    tab.click((0, 0))
    tab.keys("7").says("assumed", "This cannot happen")
    expect(tab["confirm"]).to_have_text("No")


def test_a_typed_total_is_not_applied_to_a_later_import(visit):
    tab = visit(WHOLE)
    tab["shape-mines"].fill("3")
    tab["shape-mines"].blur()
    assert tab.position.startswith("4x3/3")
    tab.paste("001??\n0012?\n1101?\n?1011")
    expect(tab["shape-width"]).to_have_value("5")
    assert tab.position == "5x4\n001??\n0012?\n1101?\n?1011"


def test_the_page_asks_what_unknown_symbols_mean(visit):
    grid = "0 1 @ @\n0 2 & ~\n0 2 $ ^"
    with pytest.raises(sapper.FormatError) as refusal:
        sapper.loads(grid)
    assert refusal.value.symbols
    tab = visit()
    tab.paste(grid)
    tab.says("import-error", "line 2, column 3")
    expect(tab["import"]).not_to_contain_text("--symbols")
    for symbol in refusal.value.symbols:
        tab.page.get_by_label(f"What does “{symbol}” mean?").select_option(
            "F" if symbol == "&" else "?"
        )
    tab.press("Read it that way")
    expect(tab["import"]).to_be_hidden()
    assert tab.position == "4x3\n01??\n02F?\n02??"


@pytest.mark.parametrize("helper", ["hint", "watch"])
def test_advice_on_a_flagged_cell_takes_its_flag_off(visit, helper):
    tab = visit(COIN_TOSS)
    for cell in (0, 3), (1, 3):
        tab.click(cell, button="right")
    if helper == "hint":
        tab.press("Give me a hint")
        tab.press("Show the best guess")
        tab.says("hint-text", "Take the flag off")
        tab["hint"].click()
    else:
        tab.press("Watch", "tab")
        tab.press("Step")
    expect(tab["result"]).to_be_visible()


def test_what_is_only_assumed_is_drawn_unlike_what_is_proven(visit):
    pictures = visit(BOARD).page.evaluate(
        """async () => {
            const { MARK, Tiles } = await import("./js/board/tiles.js");
            const marks = [0, MARK.safe, MARK.ifSafe, MARK.mine, MARK.ifMine];
            const tiles = [...marks.map((mark) => ["?", mark]), ["N"], ["S"], ["0"]];
            return tiles.map((tile) => new Tiles(30).get(...tile).toDataURL());
        }"""
    )
    assert len(set(pictures)) == 8


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("assume", {"position": "1?", "likely": "1??"}, "size"),
        ("analyze", {"position": "1?", "density": 20}, "such as 0.2"),
        ("read?symbols=[1]", "1?", "symbols"),
        ("read?symbols={", "1?", "not JSON"),
    ],
)
def test_the_routes_name_a_bad_option(route, body, words):
    status, reply = answer(route, json.dumps(body).encode())
    assert status in (400, 422) and words in reply["message"]
