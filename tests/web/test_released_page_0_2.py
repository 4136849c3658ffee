"""What the page of Sapper 0.2.0 left in a browser: see `released/record_page.py`."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from released_support import assert_holds

PAGE = json.loads((Path(__file__).parents[1] / "released/0.2.0/page.json").read_bytes())
SHARED = PAGE["storage"]["localStorage"]
RECORDS = sorted(
    (json.loads(text) for key, text in SHARED.items() if key.startswith("sapper.game.")),
    key=lambda record: -record["at"],
)


def test_the_service_shows_each_saved_game_as_the_release_did(api):
    for record in RECORDS:
        view = api.post("play", json={"game": record["game"]}).json()
        assert_holds(view, PAGE["views"][record["id"]])


def test_a_new_tab_has_the_saved_games_the_records_and_the_settings(visit, server):
    tab = visit().restore(server.url, {"localStorage": SHARED})
    expect(tab["theme"]).to_be_checked()
    assert_holds(tab.game, RECORDS[0]["game"])
    for place, record in enumerate(RECORDS):
        tab.press("Saved games")
        tab["saved-list"].locator("li > button:first-child").nth(place).click()
        assert_holds(tab.settle().game, record["game"])
        expect(tab["result"]).to_be_visible(visible=record["status"] != "playing")
    tab.press("Saved games")
    expect(tab["record-rows"].locator("tr")).to_have_count(3)
    expect(tab["record-rows"].locator("tr", has_text="6x5/4")).to_contain_text("1 of 2")


def test_the_next_game_is_set_up_as_the_last_was(visit, server):
    tab = visit().restore(server.url, {"localStorage": {"sapper.setup": SHARED["sapper.setup"]}})
    assert_holds(tab.game, json.loads(SHARED["sapper.setup"])["value"])


def test_an_open_tab_comes_back_as_it_was(visit, server):
    tab = visit().restore(server.url, PAGE["storage"])
    expect(tab["trust-flags"]).to_be_checked()
    expect(tab["shape-mines"]).to_have_value("4")
    tab.shows((1, 1), "2")
    tab.press("Play", "tab")
    expect(tab["odds"]).to_be_checked()
    assert_holds(tab.game, RECORDS[0]["game"])


@pytest.mark.parametrize("name", PAGE["analyses"])
def test_a_screenshot_that_was_left_in_analyse_keeps_its_cells(visit, server, name):
    held = {"sapper.analysis": json.dumps({"version": 1, "value": PAGE["analyses"][name]})}
    tab = visit().restore(server.url, {"localStorage": held})
    tab.press("Analyse", "tab")
    tab.shows((0, 1), "1")
    tab.shows((7, 5), "2")


def test_the_links_keep_their_rules(visit, server):
    for rule in "fair", "strict":
        game = visit(url=server.url + PAGE["links"][rule]).game
        assert (game["spec"], game["guessing"]) == ("4x2/1", rule)
    tab = visit(url=server.url + PAGE["links"]["position"])
    expect(tab["trust-flags"]).to_be_checked()
    tab.shows((1, 1), "2")
