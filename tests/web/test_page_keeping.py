"""Games outlive reloads, servers and other tabs, and travel as links."""

import json
import re

import httpx
from playwright.sync_api import expect
from web_support import BOARD, serving

from sapper.formats import decode_link

# What version 1 wrote. Every later release must still read these, so never regenerate them.
BOARD_CODE = "1.eJyzrDDXNzRUKC5JLCpRMNAx4NIDAi0QBrPAbC6oEIQFEeSCisDEtEA6tKBa9QDwbg_g"
POSITION_CODE = "1.eJwzrTDRN-YyMDB0sweRRvZchoYGhvZc9iASAFaRBZY"
RECORD = {
    "id": "1-2",
    "revision": "3-4",
    "at": 1_700_000_000_000,
    "status": "playing",
    "seconds": 125.5,
    "pending": ["o4,2"],
    "game": {
        "version": 1,
        "spec": "9x7/11",
        "generator": "opening",
        "difficulty": None,
        "seed": None,
        "board": BOARD_CODE,
        "moves": "f2,3 f4,1 c3,0",
    },
}


def test_links_of_version_1_are_read():
    assert decode_link(BOARD_CODE) == BOARD
    assert str(decode_link(POSITION_CODE)) == "5x4/3\n001F?\n0012?\n1101?\n?101?"


def test_a_game_stored_by_version_1_goes_on(visit):
    first = visit()
    first.page.evaluate("text => localStorage['sapper.game.1-2'] = text", json.dumps(RECORD))
    tab = visit()
    assert tab.game["moves"] == "o0,0 f2,3 f4,1 c3,0 o4,2"
    tab.shows((4, 0), "1")
    expect(tab["timer"]).to_have_text(re.compile(r"2:\d\d"))
    tab.click((0, 4))
    expect(tab["result"]).to_be_visible()
    tab.press("Saved games")
    expect(tab["records"]).to_be_hidden()  # Nobody knows whether it was played with help.


def test_reload_midway(visit):
    tab = visit(BOARD)
    tab.click((2, 4))
    tab.click((2, 3), button="right")
    expect(tab["timer"]).not_to_have_text("0:00")
    tab.page.reload()
    assert tab.settle()["timer"].inner_text() != "0:00"
    tab.shows((2, 4), "1")
    tab.shows((2, 3), "flag")
    tab.press("Undo")
    tab.shows((2, 3), "covered")


def test_a_move_made_while_the_server_is_away_is_played_when_it_returns(visit):
    with serving() as server:
        tab = visit(BOARD, url=server.url)
    tab.page.mouse.click(*tab.places((2, 4))[0])
    expect(tab["offline"]).to_be_visible()
    with serving(httpx.URL(server.url).port):
        expect(tab["offline"]).to_be_hidden()
        tab.shows((2, 4), "1")


def test_two_tabs_that_move_at_once_go_their_own_ways_and_both_games_are_kept(visit):
    first = visit(BOARD)
    first.click((2, 4))
    second = visit()
    release = first.hold("play")
    first.page.mouse.click(*first.places((2, 3))[0], button="right")
    second.click((4, 2))
    release()
    first.settle()
    for tab, moves in (first, "o2,4 f2,3"), (second, "o2,4 o4,2"):
        tab.page.reload()
        assert tab.settle().moves == moves
    second.press("Expert")
    second.press("Saved games")
    games = second["saved-list"].get_by_role("button", name="9x7/11")
    expect(games).to_have_count(2)
    games.last.click()
    assert second.settle().moves == "o2,4 o4,2"


def test_links_carry_a_board_or_a_position(visit):
    tab = visit(BOARD)
    tab.click((2, 4))
    tab.press("Share or download")
    shared = {}
    for kind in "board", "position":
        tab["share-what"].select_option(kind)
        expect(tab["share-link"]).to_have_value(re.compile("#sapper=1"))
        shared[kind] = tab["share-link"].input_value()
    other = visit(url=shared["board"])
    assert (decode_link(other.game["board"]), other.moves) == (BOARD, "")
    other.page.goto(shared["position"])
    expect(other["analyse"]).to_be_visible()
    other.shows((2, 4), "1")
    other.page.goto(shared["position"][:-9])
    other.says("notice", "damaged or cut short")
