"""The page's records are true, and a game is not lost to a slip, a reload or another tab."""

import json
import re
import time

from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS, PHONE

import sapper
from sapper.formats import after_start, decode_link

SMALL = {"width": 4, "height": 3, "mines": 4, "generator": "classic", "start": "0, 0"}


def rows(tab):
    tab.press("Saved games")
    return tab["record-rows"].locator("tr:visible")


def downloaded(tab):
    with tab.page.expect_download() as download:
        tab.press("Download the replay")
    return download.value.path().read_bytes()


def test_a_board_of_one_click_sets_no_time_and_has_a_row_of_its_own(visit):
    tab = visit()
    tab.set_up(**SMALL, seed=1)
    tab.win()
    tab.set_up(mines=1, bbbv_most=1, generator="opening", seed=1, start="0, 0")
    tab.set_up(mines=4, width=4, generator="classic", bbbv_most=8, seed=2, start="0, 0")
    tab.win()
    found = rows(tab)
    expect(found).to_have_count(3)
    expect(found.first.locator("td")).to_have_text(["\N{EN DASH}", "1 of 1", "0"])
    expect(found.last).to_contain_text("3BV 1 to 8")


def test_the_ten_best_times_are_kept_and_one_can_be_removed(visit):
    times = [{"id": str(n), "seconds": 1000 * n, "at": 1} for n in range(10)]
    row = {"spec": "4x2/1", "rules": {"origin": "given", "guessing": "luck"}, "times": times}
    held = json.dumps({"version": 1, "value": [row | {"played": 10, "won": 10, "helped": 0}]})
    tab = visit()
    tab.page.evaluate("held => localStorage['sapper.records'] = held", held)
    tab = visit(COIN_TOSS)
    tab.click((1, 3))
    tab.says("result", "Number 2 of your best times")
    rows(tab).get_by_role("button", name="0.00 s").click()
    listed = tab["record-rows"].locator("li b")
    expect(listed).to_have_count(10)
    expect(listed.last).to_have_text("8000.00 s")
    tab.press("Remove the time of 0.00 s")
    tab.press("Remove the time of 1000.00 s")
    tab["record-rows"].get_by_role("button", name="Bring this time back").last.click()
    tab.page.reload()
    best = tab.settle()["statistics"].locator("dd").first.inner_text()
    rows(tab).get_by_role("button", name=best).click()
    expect(listed).to_have_count(9)


def test_the_clock_runs_and_flags_are_drawn_while_the_server_is_away(visit):
    tab = visit(COIN_TOSS)
    tab.page.clock.install()
    tab.page.route("**/v1/*", lambda request: request.abort())
    tab.page.reload()
    expect(tab["offline"]).to_be_visible()
    tab.page.mouse.click(*tab.places((0, 3))[0], button="right")
    expect(tab["mines-left"]).to_have_text("0")
    tab.shows((0, 3), "flag")
    tab.page.clock.fast_forward(30_000)
    tab.page.mouse.click(*tab.places((1, 3))[0])
    tab.page.unroute("**/v1/*")
    tab.says("result", "Your best time")
    assert tab.stored("current")["seconds"] >= 30


def test_a_server_that_hangs_is_reported_and_asked_again(visit):
    tab = visit(BOARD)
    tab.page.clock.install()
    tab.page.clock.pause_at(time.time() + 100)
    hangs = True
    tab.page.route("**/v1/*", lambda sent: hangs or sent.continue_())
    tab.page.mouse.click(*tab.places((2, 4))[0])
    tab.page.clock.run_for(4100)
    expect(tab["offline"]).to_be_visible()
    hangs = False
    tab.page.clock.fast_forward(45_000)
    tab.page.clock.resume()
    assert tab.settle().moves == "o2,4"
    expect(tab["offline"]).to_be_hidden()


def test_a_board_that_another_game_showed_sets_no_record_even_once_that_is_deleted(visit):
    first, second = visit(COIN_TOSS), visit(COIN_TOSS)
    second.click((0, 3))
    second.press("Saved games")
    second["saved-list"].get_by_role("button", name="Delete this game").first.click()
    first.click((1, 3))
    first.says("result", "you have played this board before")


def test_a_win_after_undo_is_counted_with_help(visit):
    tab = visit(COIN_TOSS)
    release = tab.hold("play")
    for cell in (0, 0), (0, 3):  # The loss and its undo wait together behind the idle click.
        tab.page.mouse.click(*tab.places(cell)[0])
    tab.page.keyboard.press("u")
    release()
    tab.settle().click((1, 3))
    tab.press("Undo")
    tab.click((1, 3))
    tab.says("result", "you used Undo")
    expect(rows(tab).locator("td")).to_have_text(["\N{EN DASH}", "0 of 1", "1"])


def test_retry_and_share_give_a_strict_board_as_it_was_dealt(visit):
    tab = visit()
    tab.set_up(guessing="strict", seed=1, start="4, 4")
    dealt = tab.game["board"]
    board = decode_link(dealt)
    risks = sapper.analyze(after_start(board)).mine_probability
    tab.click(next(zip(*((risks > 0) & ~board.mines).nonzero(), strict=True)))
    assert tab.game["board"] != dealt
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile(re.escape(dealt)))
    tab.keys("Escape").press("Retry")
    assert tab.game["board"] == dealt
    tab.says("game-name", "no-guess · strict guesses · seed 1 from (4, 4)")


def test_a_chord_begun_with_the_right_button_is_one_click(visit):
    tab = visit(BOARD)
    tab.page.mouse.move(*tab.places((3, 2))[0])
    for act in tab.page.mouse.down, tab.page.mouse.up:
        for button in "right", "left":
            act(button=button)
    tab.click((3, 2), button="right")
    assert tab.moves == "c3,2 f3,2"


def test_the_name_of_any_game_deals_it_again(visit):
    tab = visit()
    tab.click((2, 6))
    board, name = tab.game["board"], tab["game-name"].inner_text()
    seed, start = re.search(r"seed (\d+) from (.*)", name).groups()
    tab.set_up(seed=seed, start=start)
    assert (tab.game["board"], tab["game-name"].inner_text()) == (board, name)


def test_a_second_tab_follows_the_game(visit):
    first = visit(COIN_TOSS)
    second, closed = visit(), visit()
    stale = closed.page.evaluate("sessionStorage['sapper.current']")
    closed.page.goto(closed.page.url + "icon.svg")
    first.click((1, 3))
    second.says("result", "Your best time")
    assert '"status":"playing"' in stale
    closed.page.go_back()
    closed.says("result", "Cleared!")
    expect(rows(closed).locator("td").nth(1)).to_have_text("1 of 1")
    expect(closed["saved-list"].locator("li")).to_have_count(1)


def test_retry_asks_first_and_flag_mode_outlives_a_reload(visit):
    tab = visit(BOARD, **PHONE)
    tab.press("Flag")
    tab.page.reload()
    tab.settle().page.touchscreen.tap(*tab.places((2, 3))[0])
    assert tab.settle().moves == "f2,3"
    tab.press("Retry")
    assert tab.keys("Enter").moves == "f2,3"
    tab.press("Retry")
    tab.press("Start again")
    assert tab.moves == ""


def test_a_level_drops_the_rating_of_another_and_the_form_leaves_the_focus_on_the_board(visit):
    tab = visit()
    tab.set_up(width=30, height=16, mines=99, rating_least=10)
    expect(tab.page.locator(".board:visible")).to_be_focused()
    tab["open-setup"].click()
    tab["custom-levels"].get_by_role("button", name="Beginner").click()
    expect(tab["rating-least"]).to_have_value("")
    tab.keys("Escape").press("Beginner")
    tab.click((4, 4))
    assert tab.game["board"]


def test_a_download_loads_back_the_same(visit):
    tab = visit()
    tab.drop("a.txt", b"6x1/1\n?1????")
    tab.press("Play from here")
    board = decode_link(tab.game["board"])
    tab.click((0, 4), button="right")  # The opening will swallow this flag.
    tab.win()
    tab.says("statistics", "Clicks")
    figures, file = tab["statistics"].text_content(), downloaded(tab)
    assert sapper.load_replay(file).board.mines.tolist() == board.mines.tolist()
    tab.drop("b.json", json.dumps(json.loads(file) | {"player": "Zoë"}).encode())
    tab.says("result", "Played by Zoë")
    expect(tab["statistics"]).to_have_text(figures)
    assert sapper.load_replay(downloaded(tab)).player == "Zoë"


def test_a_game_whose_position_reaches_analyse_in_any_way_sets_no_record(visit):
    tab = visit(BOARD)
    earlier = after_start(BOARD)
    tab.click((2, 4))
    other = visit(earlier)
    other.says("findings", "safe")
    other.page.close()
    tab.win()
    tab.says("result", "or analysed it")

    tab.set_up(width=9, height=7, mines=11, seed=2, start="0, 0")
    tab.paste(str(earlier))  # It has this game's size, but is of another board.
    tab.says("findings", "safe")
    tab.press("Play", "tab")
    tab.win()
    tab.says("result", "Your best time")


def test_undo_brings_back_a_game_that_was_left_by_a_slip(visit):
    tab = visit(BOARD, **PHONE)
    tab.click((2, 4))
    tab.page.evaluate("import('./js/game/session.js').then((it) => it.session.record.seconds = 60)")
    tab.press("New game")
    tab.says("notice", "Undo brings back")
    tab.press("New game")
    tab.press("Undo")
    assert (tab.moves, tab.game["undone"]) == ("o2,4", False)
    tab.shows((2, 4), "1")
