"""What the page of Sapper 0.2.0 left in a browser: see `released/record_page.py`."""

import json
from pathlib import Path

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
    expect(tab["record-rows"].locator("tr:visible")).to_have_count(3)
    row = tab["record-rows"].locator("tr", has_text="6x5/4")
    expect(row.locator("td")).to_have_text(["0.62 s", "1 of 2", "1"])


def test_new_games_add_to_the_records_of_the_release_and_know_its_boards(visit, server):
    tab = visit().restore(server.url, {"localStorage": SHARED})
    for seed, words in (1, "played this board before"), (9, "best time"):
        rules = {"generator": "opening", "guessing": "luck", "bbbv_least": ""}
        tab.set_up(width=6, height=5, mines=4, **rules, seed=seed, start="0, 0")
        tab.win()
        tab.says("result", words)
    [row, *others] = json.loads(tab.page.evaluate("localStorage['sapper.records']"))["value"]
    assert (row["played"], row["won"], row["helped"], len(row["times"])) == (3, 2, 2, 2)
    assert 0.617 in [time["seconds"] for time in row["times"]]
    assert [other["times"][0]["seconds"] for other in others] == [0.04, 0.039]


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


def analysing(visit, server, stored):
    held = {"sapper.analysis": json.dumps({"version": 1, "value": stored})}
    tab = visit().restore(server.url, {"localStorage": held})
    tab.press("Analyse", "tab")
    return tab


def test_an_assumed_total_that_was_left_in_analyse_is_still_an_assumption(visit, server):
    stored = PAGE["analyses"]["assumed total"]
    tab = analysing(visit, server, stored)
    tab.says("condition", "If the total is 10 and these are the board's edges:")
    expect(tab["shape-mines"]).to_have_value("")
    tab.press("Confirm all of that")
    assert tab.position == stored["position"]


def test_a_crop_that_was_left_in_analyse_loses_its_added_line(visit, server):
    stored = PAGE["analyses"]["crop"]
    tab = analysing(visit, server, stored)
    tab.press("Confirm that the board ends at the top, bottom and left")
    rows = [row[:-1] for row in stored["position"].split()[1:]]
    assert tab.position.splitlines() == ["6x9 cut-off right", *rows]


def test_the_cells_that_were_left_to_check_move_with_the_added_lines(visit, server):
    caution = "The board is cut off at the top and left. A line of covered cells there stands for"
    stored = {"position": "4x3\n???F\n?1??\n?12?", "caution": caution, "doubtful": [[2, 2]]}
    tab = analysing(visit, server, stored)
    tab.says("check", "Check (2, 1)")
    # The user has painted in the top line, so it stays.
    assert tab.position == "3x3 partial cut-off top,right,bottom,left\nNNF\n1??\n1N?"


def test_the_links_keep_their_rules(visit, server):
    for rule in "fair", "strict":
        game = visit(url=server.url + PAGE["links"][rule]).game
        assert (game["spec"], game["guessing"]) == ("4x2/1", rule)
    tab = visit(url=server.url + PAGE["links"]["position"])
    expect(tab["trust-flags"]).to_be_checked()
    tab.shows((1, 1), "2")
