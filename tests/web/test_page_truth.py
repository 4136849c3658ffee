"""What the page says and shares is what is on the screen now."""

import json
import re

import pytest
from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS, PHONE

import sapper
from sapper._service import answer
from sapper.formats import after_start, encode_link

FIRST, SECOND = "3x1/1\n?1?", "5x4/3\n001F?\n0012?\n1101?\n?101?"
AMBIGUOUS = "2 x x\n2 x x"


def link_in(tab):
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile("#sapper=1"))
    return tab["share-link"].input_value()


def test_a_second_paste_replaces_the_first(visit):
    tab = visit(permissions=["clipboard-write"])
    for text in FIRST, SECOND:
        tab.press("Import")
        tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        tab["import-text"].press("ControlOrMeta+v")
        expect(tab["import"]).to_be_hidden()
        assert tab.position == tab["import-text"].input_value() == text


def test_the_user_picks_a_reading_of_an_ambiguous_grid(visit):
    with pytest.raises(sapper.FormatError) as refused:
        sapper.loads(AMBIGUOUS)
    readings = refused.value.readings
    tab = visit()
    tab.paste(AMBIGUOUS)
    choices = tab["readings"].get_by_role("button")
    expect(choices).to_have_count(len(readings))
    expect(tab["import"]).not_to_contain_text("--from")
    expect(choices.first).to_contain_text(".**")
    choices.last.click()
    expect(tab["analyse"]).to_be_visible()
    assert tab.position == str(readings[-1].position)

    tab.press("Import")
    tab["import-format"].select_option(readings[0].format)
    tab.press("Read the text")
    expect(tab["play-from-here"]).to_have_text("Play this board")


def test_a_review_shares_and_analyses_the_position_on_the_screen(visit):
    tab = visit(BOARD)
    for cell in (4, 2), (2, 3):
        tab.click(cell)
    tab.press("Review the game")
    tab.press("Previous move")
    tab.shows((4, 2), "covered, proven safe, the move played")
    assert sapper.loads(link_in(tab)) == after_start(BOARD)
    tab.keys("Escape").press("Analyse", "tab")
    tab.press("Use my game")
    assert tab.position == str(after_start(BOARD))


def test_share_copies_no_empty_link_and_keeps_no_old_one(visit):
    tab = visit(BOARD, permissions=["clipboard-read", "clipboard-write"])
    tab.page.evaluate("navigator.clipboard.writeText('mine')")
    release = tab.hold("link")
    tab.press("Share or download")
    tab["copy-link"].click(force=True)
    assert tab.page.evaluate("navigator.clipboard.readText()") == "mine"
    expect(tab["share-note"]).to_be_empty()
    release()
    tab.press("Copy link")
    tab.says("share-note", "copied")
    assert sapper.loads(tab.page.evaluate("navigator.clipboard.readText()")) == BOARD

    tab.drop("other.txt", SECOND.encode())
    expect(tab["share"]).to_be_hidden()
    assert str(sapper.loads(link_in(tab))) == SECOND


def test_a_message_goes_with_its_cause(visit, server):
    tab = visit()
    tab.page.goto(f"{server.url}#sapper=1.cut")
    tab.says("notice", "damaged")
    tab.keys("n")
    expect(tab["notice"]).to_be_hidden()

    tab.paste("5x4/3\n001F?\n0012")
    expect(tab["import-error"]).to_be_visible()
    tab["import-text"].fill(SECOND)
    expect(tab["import-error"]).to_be_hidden()
    tab.press("Read the text")
    expect(tab["import-note"]).to_be_visible()
    tab.press("Clear")
    expect(tab["import-note"]).to_be_hidden()


def test_a_slow_reading_is_announced_until_it_ends(visit):
    tab = visit(**PHONE)
    release = tab.hold("read")
    for name, text in ("first.txt", FIRST), ("second.txt", SECOND):
        tab.drop(name, text.encode())
        tab.says("progress", f"Reading {name}")
        expect(tab["progress"]).to_be_in_viewport(ratio=1)
    release()
    tab.says("import-note", "second.txt")
    expect(tab["progress"]).to_be_hidden()


def test_the_probabilities_say_when_a_guess_or_a_first_click_runs_no_risk(visit, server):
    tab = visit(url=f"{server.url}#sapper={encode_link(COIN_TOSS)}&guessing=fair").keys("p")
    tab.says("odds-text", "a forced guess is safe")
    tab.click((0, 3))
    tab.press("Review the game")
    tab.says("review-move", "First click")
    tab.press("Next move")
    tab.says("odds-text", "No cell is safe")
    tab.press("Previous move")
    expect(tab["odds-text"]).to_be_empty()


def test_the_chosen_level_stands_out_under_the_pointer(visit):
    tab = visit()
    chosen = tab["levels"].get_by_role("button", pressed=True)
    shadow = chosen.evaluate("button => getComputedStyle(button).boxShadow")
    chosen.hover()
    expect(chosen).to_have_css("box-shadow", shadow)


def test_the_word_that_the_server_is_away_goes_when_it_returns(visit):
    tab = visit()
    tab.page.route("**/v1/*", lambda request: request.abort())
    tab.press("Analyse", "tab")
    expect(tab["offline"]).to_be_visible()
    tab.press("Play", "tab")  # This drops the request that found the server away.
    tab.page.unroute("**/v1/*")
    expect(tab["offline"]).to_be_hidden()


def test_the_watch_log_drops_a_move_that_is_undone(visit):
    tab = visit(BOARD)
    tab.press("Watch", "tab")
    log = tab["watch-log"].locator("li")
    tab.keys("s", "s")
    expect(log).to_have_count(2)
    first = log.last.text_content()
    tab.press("Undo")
    expect(log).to_have_text([first])


@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
def test_players_and_formats_are_described_and_files_named_apart(visit):
    tab = visit(BOARD)
    link_in(tab)
    for name in "watch-player", "share-format":
        options = tab[name].evaluate("list => [...list].map(({ value, text }) => [value, text])")
        assert options
        assert all(" " in text and text != value for value, text in options)
    requests = (json.dumps({"board": tab.game["board"], "format": name}) for name, _ in options)
    files = {answer("write", request.encode()).body["name"] for request in requests}
    assert len(files) == len(options)


def test_a_review_draws_the_move_played_unlike_the_best_guess(visit):
    tab = visit(COIN_TOSS)
    inks = tab.page.evaluate(
        """async () => {
            const { MARK, Tiles } = await import("./js/board/tiles.js");
            const onTheRing = (tile) => `${tile.getContext("2d").getImageData(30, 92, 30, 4).data}`;
            const marks = [0, MARK.played, MARK.best];
            return marks.map((mark) => onTheRing(new Tiles(100).get("?", mark)));
        }"""
    )
    assert len(set(inks)) == 3


def test_the_keyboard_keeps_its_cursor_in_a_zoom(visit):
    tab = visit(sapper.generate("expert", "opening", (3, 3), 1), **PHONE)
    tab.keys("ArrowDown", "End", "PageDown")
    for key in "+++---+":
        assert tab.keys(key).in_view((15, 29))


def test_next_keeps_the_focus_at_the_last_step(visit):
    tab = visit(COIN_TOSS)
    tab.click((0, 3))
    tab.press("Review the game")
    tab.says("review-move", "Forced guess")
    tab["review-next"].focus()
    tab.keys("Enter", "Enter")
    expect(tab["review-next"]).to_be_disabled()
    expect(tab["review-next"]).to_be_focused()
