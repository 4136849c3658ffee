"""Practise and Progress."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect
from web_support import BOARD, PHONE

import sapper
from sapper._service import answer
from sapper.formats import after_start


def replay_file(name, moves, day=1):
    actions = map(sapper.Action.parse, moves.split())
    text = sapper.dumps(sapper.Replay(BOARD, actions, date=datetime(2026, 5, day)), "json")
    return {"name": name, "mimeType": "application/json", "buffer": text.encode()}


def test_a_lesson_leads_to_drills_and_a_missed_one_comes_back_sooner_each_time(visit):
    drill = sapper.drill("1-2-1", seed=1)
    tab = visit(**PHONE)
    reply = answer("drill", b'{"pattern": "1-2-1", "seed": 1}').body
    tab.page.route("**/v1/drill", lambda request: request.fulfill(json=reply))
    tab.press("Practise", "tab")
    tab["practise-topic"].select_option("1-2-1")
    tab.says("practise-text", sapper.PATTERNS["1-2-1"].lesson)
    for cell, words in (drill.cell, "Right, in"), (None, "It comes back in 10 minutes"):
        tab["practise-next"].click()
        tab.says("practise-text", "Open a safe cell")
        tab.click(cell) if cell else tab.press("Show me")
        tab.says("practise-text", words)
    tab.says("practise-score", "1 of 2")
    tab["practise-topic"].select_option("missed")
    tab.says("practise-text", "Nothing is due")
    tab.page.clock.set_fixed_time(datetime.now().timestamp() + 11 * 60)
    tab.press("Look again")
    tab.says("practise-text", "You missed this one before")
    tab.press("Show me")
    tab.says("practise-text", "It comes back in 1 minute.")
    tab.press("Progress", "tab")
    tab.says("trends-report", "1 of 2 drills right")


def test_a_game_on_the_page_goes_into_progress_and_its_mistake_into_practise(visit):
    tab = visit()
    tab.drop("old.json", replay_file("", "o0,0@0 o2,3@2")["buffer"])
    tab.says("review-move", "Proven mine")
    tab.press("Retry")
    tab.page.wait_for_timeout(1100)  # A guess in the first second is no mistake.
    tab.click((2, 3))
    tab.press("Progress", "tab")
    tab.says("trends-report", "1 game, 0 won")
    tab.press("Practise", "tab")
    tab.says("practise-topic", "(1 due)")
    tab["practise-topic"].select_option("missed")
    tab.says("practise-text", "You played (2, 3)")
    tab.click(sapper.hint(after_start(BOARD)).cell)
    tab.says("practise-text", "It comes back in 1 day")


def test_replays_are_charted_once_each_and_an_export_restores_them(visit):
    files = [replay_file(f"{day}.json", f"o0,0@0 o2,3@{day + 1}", day) for day in (1, 2, 3)]
    junk = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"?1?"}
    tab = visit()
    tab.press("Progress", "tab")
    tab["trends-files"].set_input_files([*files, files[0], junk])
    tab.says("trends-outcome", "3 new games from 5 files")
    tab.says("trends-outcome", "notes.txt: It is not a replay")
    reviews = [sapper.review(sapper.formats.read(each["buffer"]).replay) for each in files]
    tab.says("trends-report", sapper.summarize(reviews).costs[0].text)
    wins = "2026-05-01: 0%, 2026-05-02: 0%, 2026-05-03: 0%"
    expect(tab.page.get_by_role("img", name=wins)).to_be_visible()
    with tab.page.expect_download() as download:
        tab.press("Export")
    exported = download.value.path().read_bytes()

    tab.page.context.new_cdp_session(tab.page).send(
        "Storage.clearDataForOrigin", {"origin": tab.page.url.rstrip("/"), "storageTypes": "all"}
    )
    tab.page.reload()
    tab.press("Progress", "tab")
    tab.says("trends-report", "No game yet")
    spoilt = json.loads(exported)
    spoilt["games"][1]["record"]["time"] = "soon"
    for data, words in (
        (json.dumps(spoilt | {"version": 2}).encode(), "has version 2"),
        (json.dumps(spoilt).encode(), "time cannot be 'soon'"),
        (exported[:-9], "not whole JSON"),
        (b"\xef\xbb\xbf" + exported, "3 new games from 1 file"),
    ):
        tab.drop("sapper-progress.json", data)
        tab.says("trends-outcome", words)
    tab.says("trends-report", "3 games, 0 won")


@pytest.mark.parametrize(("cell", "verdict"), [((0, 3), "safe"), ((0, 0), "guess")])
def test_only_a_proven_cell_is_a_right_answer(cell, verdict):
    request = {"position": "4x1/1\n?1??", "near": [0, 3], "cell": cell, "level": 5}
    reply = answer("attempt", json.dumps(request).encode()).body
    showing = {"level": 6, "wait": None} if verdict == "safe" else {"level": 0, "wait": 60}
    assert (reply["verdict"], reply["showing"]) == (verdict, showing)


@pytest.mark.parametrize(("generator", "mode"), [("classic", "standard"), ("no-guess", "no-guess")])
def test_a_game_on_a_board_that_needs_no_guess_is_recorded_as_such(generator, mode):
    new = {"version": 2, "spec": "9x9/10", "generator": generator, "seed": 1}
    request = {"game": new, "moves": ["o4,4@0"]}
    game = answer("play", json.dumps(request).encode()).body["game"]
    assert answer("study", json.dumps({"game": game}).encode()).body["record"]["mode"] == mode
