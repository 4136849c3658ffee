"""Replays, records and the rules of a game, in a real browser."""

import re

from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS

import sapper
from sapper.formats import after_start, decode_link


def figures(tab):
    names, values = (tab["statistics"].locator(part).all_text_contents() for part in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def test_a_game_keeps_its_idle_clicks_and_times_and_downloads_as_a_replay(visit):
    tab = visit(BOARD)
    for cell in (3, 2), (4, 2), (1, 4), (2, 3):
        tab.click(cell)
    with tab.page.expect_download() as download:
        tab.press("Download the replay")
    assert download.value.suggested_filename == "replay.json"
    replay = sapper.load_replay(download.value.path())
    assert replay.actions == tuple(map(sapper.Action.parse, tab.game["moves"].split()))
    assert (replay.statistics.left, replay.statistics.double) == (4, 1)
    assert replay.statistics.time > 0
    assert figures(tab)["Clicks"] == "5"
    assert abs(float(figures(tab)["Time"].split()[0]) - replay.statistics.time) <= 0.0051


def test_a_dropped_replay_is_watched_on_a_timeline_with_its_guesses_marked(visit):
    moves = "o0,0@0", "f2,3@0.1", "o4,2@0.2", "o1,4@0.3", "o3,3@0.4", "o0,4@0.6"
    replay = sapper.Replay(BOARD, map(sapper.Action.parse, moves))
    tab = visit()
    tab.drop("mine.rawvf", sapper.dumps(replay, "rawvf").encode())
    marks = tab["review-marks"].locator("i")
    expect(marks).to_have_count(len(sapper.review(replay).guesses))
    tab.says("review-move", "(0, 4) was a proven mine")
    tab.press("Next move")
    expect(marks.first).to_have_attribute("style", "left: 50%;")
    assert figures(tab).items() >= {"Time": "0.60 s", "Clicks": "6"}.items()
    tab["review-slider"].fill("5000")
    tab.says("review-move", "Needless guess")
    tab.shows((2, 3), "flag")
    tab.click((6, 8))
    assert len(tab.game["moves"].split()) == len(moves)
    tab.press("Play the game back")
    expect(tab["result"]).to_be_visible()
    tab.shows((0, 4), "covered, mine, exploded")
    assert tab.page.evaluate("localStorage['sapper.records']") is None
    tab.press("Retry")
    tab.click((4, 2))
    assert (decode_link(tab.game["board"]), tab.moves) == (BOARD, "o4,2")


def test_only_games_without_help_set_records(visit):
    tab = visit()

    def win(seed, *keys):
        tab.set_up(width=4, height=3, mines=4, generator="classic", seed=seed)
        tab.click((0, 0))
        board = decode_link(tab.game["board"])
        tab.click(next(zip(*board.mines.nonzero(), strict=True)), button="right")
        for key in keys:
            tab.keys(key)
            tab.page.wait_for_function(
                '() => /"helped":"|"undone":true/.test(sessionStorage[\'sapper.current\'])'
            )
        for cell in zip(*(~board.mines).nonzero(), strict=True):
            tab.page.mouse.click(*tab.places(cell)[0])
        tab.says("result", "Cleared!")

    win(1)
    tab.says("result", "Your best time")
    best = figures(tab)["Time"]
    for seed, keys, why in (
        (2, "u", "Undo"),
        (3, "h", "a hint"),
        (1, "", "played this board before"),
    ):
        win(seed, *keys)
        tab.says("result", why)
    tab.press("Saved games")
    expect(tab["record-rows"].locator("td:visible")).to_have_text([best, "1 of 1", "3"])


def test_a_game_that_watch_played_sets_no_record(visit):
    tab = visit(sapper.Board(COIN_TOSS.mines, (1, 2)))
    tab.press("Watch", "tab")
    tab.keys("s")
    expect(tab["watch-log"].locator("li")).to_have_count(1)
    assert tab.stored("current")["helped"] == "watch"


def test_a_rating_and_a_range_of_3bv_are_dealt(visit):
    tab = visit()
    tab.set_up(rating_least=3, rating_most=5, bbbv_least=20, bbbv_most=24)
    tab.click((4, 4))
    tab.says("game-name", "rating 3 to 5 · 3BV 20 to 24")
    board = decode_link(tab.game["board"])
    assert 3 <= sapper.grade(board).rating <= 5
    assert 20 <= sapper.measure(board).bbbv <= 24
    tab.set_up(bbbv_most="")
    tab.says("game-name", "3BV 20 or more")
    tab.set_up(bbbv_least="")
    expect(tab["game-name"]).not_to_contain_text("3BV")


def test_a_fair_game_from_a_position_is_undone_reopened_and_reviewed(visit):
    tab = visit()
    tab.set_up(guessing="fair")
    tab.paste(str(after_start(COIN_TOSS)))
    tab.press("Play from here")
    tab.says("game-name", "from a position · fair guesses")
    tab.click((0, 3))
    tab.says("result", "Cleared!")
    tab.press("Undo")
    tab.click((1, 3))
    tab.page.reload()
    tab.says("result", "Cleared!")
    tab.press("Review the game")
    tab.says("review-move", "Forced guess")


def test_a_link_to_a_fair_game_is_played_by_the_same_rule(visit):
    tab = visit()
    tab.set_up(generator="opening", guessing="strict")
    tab.click((4, 4))
    tab.press("Share or download")
    expect(tab["share-link"]).to_have_value(re.compile("#sapper=1"))
    other = visit(url=tab["share-link"].input_value())
    assert (other.game["guessing"], other.game["board"]) == ("strict", tab.game["board"])


def test_guesses_are_ranked_and_a_review_draws_the_chance_of_winning(visit):
    board = sapper.Board.parse("4x3/3 start 0,0\n.*..\n...*\n*...")
    first = sapper.rank_moves(after_start(board))[0]
    tab = visit(board)
    for name in "Give me a hint", "Show the best guess", "Rank the guesses":
        tab.press(name)
    row = tab.page.locator(".ranking tr").nth(1)
    expect(row).to_contain_text(str(first.cell))
    expect(row).to_contain_text(str(first.win_chance))
    tab.click((0, 1))
    tab.press("Review the game")
    tab.says("chances", f"Good play wins {sapper.win_chance(after_start(board))} from here")
    expect(tab["chance-curve"]).to_have_attribute("points", re.compile(r"^50,\S+ 75,\S+ 100,100$"))
    expect(tab["chance-scale"]).to_have_text("100%50%0%")


def test_a_ranking_calls_exact_equals_as_good_and_words_a_chance_as_the_library_does(visit):
    tab = visit(sapper.Board.parse("4x4/4 start 0,0\n.*..\n....\n..*.\n*..*"))
    for name in "Give me a hint", "Show the best guess", "Rank the guesses":
        tab.press(name)
    expect(tab.page.locator(".ranking tr").nth(2)).to_contain_text("as good")  # The mirror image.
    script = "async (chance) => (await import('./js/coach/ranking.js')).chanceText(chance)"
    for estimate, interval in (0.5, (0.48, 0.52)), (0.02, (0, 0.148)), (0.99, (0.87, 1)):
        words = tab.page.evaluate(script, {"estimate": estimate, "interval": interval})
        assert words == str(sapper.WinChance(estimate, interval, False))
