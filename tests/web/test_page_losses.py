"""The page loses nothing: no move, time, game, painted cell or setting."""

import re
import time

import httpx
from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS, PHONE, serving, stored

import sapper
from sapper.formats import decode_link

BLANK = sapper.Position.parse("8x3/4\n????????\n????????\n????????")


def reopen(tab, name):
    tab.press("Saved games")
    tab["saved-list"].get_by_role("button", name=name).click()
    return tab.settle()


def test_moves_made_without_a_server_outlive_a_new_game_and_the_tab(visit):
    with serving() as server:
        tab = visit(BOARD, url=server.url)
    tab.page.mouse.click(*tab.places((2, 4))[0])
    expect(tab["offline"]).to_be_visible()
    tab.page.keyboard.press("n")
    tab.page.mouse.click(*tab.places((5, 5))[0])
    tab.page.close()
    with serving(httpx.URL(server.url).port):
        tab = visit(url=server.url)
        assert decode_link(tab.game["board"]).start == (5, 5)
        assert reopen(tab, "9x7/11").moves == "o2,4"


def test_a_winning_click_counts_though_a_new_game_follows_at_once(visit):
    tab = visit(COIN_TOSS)
    release = tab.hold("play")
    tab.page.mouse.click(*tab.places((1, 3))[0])
    tab.page.keyboard.press("n")
    release()
    tab.page.wait_for_function("() => localStorage['sapper.records']")
    tab.press("Saved games")
    expect(tab["saved-list"].locator(".badge")).to_have_text("won")


def test_time_spent_thinking_is_kept(visit):
    tab = visit()
    tab.page.clock.install()
    tab.page.reload()
    tab.settle().click((4, 4))
    tab.page.clock.pause_at(time.time() + 72)
    thought = tab.stored("current")["seconds"]
    assert thought > 12
    assert visit().stored("current")["seconds"] >= thought
    tab.press("Expert")
    assert reopen(tab, "Beginner").stored("current")["seconds"] >= thought
    tab.press("Saved games")
    expect(tab["saved-list"].locator("li")).to_have_count(1)


def test_abandoned_games_push_out_no_win_and_a_deleted_game_comes_back(visit):
    tab = visit()
    record = {"revision": "1", "status": "playing", "seconds": 1, "pending": []}
    records = [record | {"id": str(age), "at": age, "game": stored(BOARD)} for age in range(52)]
    records[0] |= {"status": "won", "game": stored(COIN_TOSS, "o1,3")}
    records[1] |= {"game": stored(BOARD, "o2,4")}
    store = "all => all.forEach(one => localStorage['sapper.game.' + one.id] = JSON.stringify(one))"
    tab.page.evaluate(store, records)

    def missing():
        kept = tab.page.evaluate("Object.keys(localStorage)")
        return [age for age in range(52) if f"sapper.game.{age}" not in kept]

    tab.click((4, 4))
    assert missing() == [2, 3]
    tab.press("Saved games")
    rows = tab["saved-list"].locator("li")
    expect(rows.first).to_contain_text("Beginner · no-guess")
    rows.last.get_by_role("button", name="Delete this game").click()
    assert missing() == [0, 2, 3]
    tab.press("Bring this game back")
    assert missing() == [2, 3]


def test_a_painted_position_outlives_its_tab_and_a_smaller_width(visit):
    tab = visit(BLANK)
    tab.press("Paint 1")
    tab.click((1, 7))
    painted = tab.position
    for key in "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp":
        tab["shape-width"].press(key)
        assert tab.position.startswith(tab["shape-width"].input_value())
    assert tab.position == painted != str(BLANK)
    tab.page.close()
    tab = visit()
    tab.press("Analyse", "tab")
    tab.shows((1, 7), "1")


def test_taking_flags_as_mines_is_kept_and_shared(visit):
    position = sapper.Position.parse("3x1/1\nF1?")
    tab = visit(position)
    tab["trust-flags"].check()
    tab.page.reload()
    tab.says("findings", "1 cell is safe")
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile("#sapper=1"))
    link = tab["share-link"].input_value()
    assert sapper.loads(link) == position
    tab.keys("Escape")
    tab["trust-flags"].uncheck()
    tab.says("findings", "No cell is safe")
    tab.page.goto(link)
    tab.says("findings", "1 cell is safe")
    expect(tab["trust-flags"]).to_be_checked()


def test_a_seed_is_shown_and_outlives_a_choice_of_difficulty(visit):
    tab = visit()
    tab.set_up(seed=7)
    tab.set_up(difficulty="easy")
    tab.click((4, 4))
    tab.says("game-name", "Beginner · no-guess · easy · seed 7")
    wanted = sapper.generate("beginner", "no-guess", (4, 4), 7, difficulty="easy")
    assert decode_link(tab.game["board"]) == wanted
    tab.keys("n")
    expect(tab["game-name"]).to_have_text("Beginner · no-guess · easy")


def test_a_click_on_a_number_that_is_not_drawn_yet_chords(visit):
    tab = visit(BOARD)
    tab.click((2, 3), button="right")
    release = tab.hold("play")
    tab.page.mouse.dblclick(*tab.places((2, 4))[0])
    release()
    assert tab.settle().moves == "f2,3 o2,4 c2,4"
    tab.shows((1, 4), "2")


def test_a_quick_drag_of_the_brush_paints_every_cell(visit):
    tab = visit(BLANK, **PHONE)
    tab.press("Paint 0")
    start, end = tab.places((0, 0), (0, 7))
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*end)
    tab.page.mouse.up()
    assert tab.position.split()[1:] == ["0" * 8, "?" * 8, "?" * 8]
    tab.press("Undo")
    start, end = tab.places((2, 0), (2, 7))
    for event in ("Start", start), ("Move", end), ("End",):
        tab.touch(*event)
    assert tab.position.split()[1:] == ["?" * 8, "?" * 8, "0" * 8]
