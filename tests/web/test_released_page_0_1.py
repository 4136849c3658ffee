"""What the page of Sapper 0.1.0 (commit 2d79b27) left in a browser. Never write these files again.

In `released/0.1.0`, `storage.json` is the storage after a lost, a won and an unfinished game,
`views.json` is that release's reply for each game, and `links.json` is what Share gave.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from released_support import assert_holds

import sapper
from sapper.formats import decode_link

FOLDER = Path(__file__).parents[1] / "released/0.1.0"
LINKS, STORAGE, VIEWS = (
    json.loads((FOLDER / f"{name}.json").read_bytes()) for name in ("links", "storage", "views")
)
RECORDS = {
    record["status"]: record
    for key, text in STORAGE["localStorage"].items()
    if key.startswith("sapper.game.") and (record := json.loads(text))
}


def shows_the_moves(tab, flag):
    """Checks what the unfinished game's flag, chord and last click did."""
    for cell, words in {(0, 1): flag, (0, 0): "1", (7, 10): "1"}.items():
        tab.shows(cell, words)


def migrated(game):
    row, column = decode_link(game["board"]).start
    return game | {"version": 2, "moves": f"o{row},{column} {game['moves']}"}


def restored(visit, server, *storages):
    return visit().restore(server.url, {name: STORAGE[name] for name in storages})


@pytest.mark.parametrize("kind", ["board", "position"])
def test_a_link_is_read_whole(api, kind):
    link, text = LINKS[kind]["link"], LINKS[kind]["text"]
    assert str(sapper.loads(link)) == text
    read = api.post("read", content=link).json()[kind]
    assert (str(decode_link(read)) if kind == "board" else read) == text


@pytest.mark.parametrize("status", ["playing", "won", "lost"])
def test_the_service_shows_a_saved_game_as_the_release_did(api, status):
    record = RECORDS[status]
    view = api.post("play", json={"game": record["game"]}).json()
    assert_holds(view, VIEWS[record["id"]] | {"game": migrated(record["game"])})


def test_the_page_opens_the_links(visit, server):
    board, position = (
        server.url + "#" + LINKS[kind]["link"].partition("#")[2] for kind in ("board", "position")
    )
    tab = visit(url=board)
    assert str(decode_link(tab.game["board"])) == LINKS["board"]["text"]
    tab.page.goto(position)
    expect(tab["analyse"]).to_be_visible()
    expect(tab["shape-mines"]).to_have_value("18")
    shows_the_moves(tab, "flag, proven mine")


def test_a_new_tab_has_the_saved_games_and_the_theme(visit, server):
    tab = restored(visit, server, "localStorage")
    expect(tab["theme"]).to_be_checked()
    assert_holds(tab.game, migrated(RECORDS["playing"]["game"]))
    shows_the_moves(tab, "flag")
    assert tab["timer"].inner_text() >= "0:03"
    for status in "won", "lost":
        game = RECORDS[status]["game"]
        tab.press("Saved games")
        tab["saved-list"].get_by_role("button", name=game["spec"]).click()
        assert_holds(tab.settle().game, migrated(game))
        expect(tab["result"]).to_be_visible()


def test_the_next_game_is_set_up_as_the_last_was(visit, server, monkeypatch):
    monkeypatch.delitem(STORAGE["localStorage"], f"sapper.game.{RECORDS['playing']['id']}")
    game = restored(visit, server, "localStorage").game
    setup = {"spec": "12x8/18", "generator": "no-guess", "difficulty": "medium", "board": None}
    assert game.items() >= setup.items()


def test_an_open_tab_comes_back_as_it_was(visit, server):
    tab = restored(visit, server, "localStorage", "sessionStorage")
    expect(tab["analyse"]).to_be_visible()
    shows_the_moves(tab, "flag, proven mine")
    tab.press("Play", "tab")
    expect(tab["odds"]).to_be_checked()
    assert_holds(tab.game, migrated(RECORDS["playing"]["game"]))
