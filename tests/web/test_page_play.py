"""Playing in a real browser."""

import re

from playwright.sync_api import expect
from web_support import BOARD, COIN_TOSS, PHONE

import sapper
from sapper.formats import after_start, decode_link


def test_win_a_no_guess_game_by_following_hints(visit):
    tab = visit()
    tab.set_up(width=7, height=6, mines=7, difficulty="medium", seed=3)
    tab.click((2, 2))
    board = decode_link(tab.game["board"])
    assert board == sapper.generate("7x6/7", "no-guess", (2, 2), 3, difficulty="medium")
    while tab["result"].is_hidden():
        tab.keys("Escape", "h")
        tab.says("hint-text", "A safe move exists")
        while not (offer := re.match(r"Open \((\d+), (\d+)\)", tab["hint"].inner_text())):
            tab.page.keyboard.press("h")
        tab.click((int(offer[1]), int(offer[2])))
    tab.says("result", "Cleared!")
    tab.says("result", "It sets no record, since you took a hint")
    expect(tab["mines-left"]).to_have_text("0")


def test_a_hint_gives_away_one_thing_at_a_time(visit):
    tab = visit(BOARD)
    tab.click((4, 2), button="right")
    tab.press("Give me a hint")
    tab.says("hint-text", "Wrong flag on (4, 2)")
    tab.shows((4, 2), "flag, wrong flag")
    tab.shows((3, 3), "covered")
    tab.press("Where do I look?")
    tab.shows((3, 3), "covered, look here")
    tab.press("Show the proof")
    position = after_start(BOARD)
    for step in sapper.hint(position).steps:
        if not step.routine:
            tab.says("hint-text", step.caption)
            tab.shows(step.clues[0], f"{position.clues[step.clues[0]]}, clue")
            tab["hint"].click()
    tab.settle()
    assert tab.moves == "f4,2 o3,3"


def test_a_forced_guess_is_announced_and_weighed(visit):
    tab = visit(COIN_TOSS)
    tab.press("Give me a hint")
    tab.says("hint-text", "You must guess")
    tab.press("Probabilities", "switch")
    advice = sapper.best_move(sapper.Position.parse("4x2/1\n001?\n001?"))
    tab.says("odds-text", advice.reason)
    tab.says("odds-text", "No clue can ever tell apart (0, 3), (1, 3)")
    tab.shows(advice.cell, "covered, best move, 50.0% chance of a mine")
    tab.press("Give me a hint")
    tab.press("Show the best guess")
    tab.says("hint-text", advice.reason)


def test_lose_a_game_and_review_it(visit):
    tab = visit(BOARD)
    for cell in (4, 2), (1, 4), (2, 3):
        tab.click(cell)
    tab.says("result", "A mine at (2, 3)")
    tab.shows((2, 3), "covered, mine, exploded")
    tab.press("Review the game")
    tab.says("review-summary", "1 needless guess, 1 proven mine")
    tab.says("review-move", "Proven mine")
    tab.press("Previous move")
    tab.says("review-move", "Needless guess")
    tab.shows((1, 4), "covered, the move played")
    tab.shows((2, 4), "covered, proven safe")
    tab.press("Previous move")
    tab.says("review-move", "Proven safe")
    tab.press("Undo")
    expect(tab["hint"]).to_have_text("Give me a hint")
    tab.shows((1, 4), "2")
    tab.shows((2, 3), "covered")


def test_flag_chord_undo_and_retry(visit):
    tab = visit(BOARD)
    tab.click((2, 3), button="right")
    expect(tab["mines-left"]).to_have_text("10")
    tab.click((4, 1), button="right")
    tab.click((3, 0))
    tab.click((3, 2), button="middle")
    assert tab.moves == "f2,3 f4,1 c3,0 c3,2"
    tab.press("Undo")
    tab.shows((4, 2), "covered")
    tab.shows((4, 0), "1")
    tab.press("Retry")
    tab.press("Start again")
    tab.shows((4, 0), "covered")
    assert (decode_link(tab.game["board"]), tab.moves) == (BOARD, "")


def test_the_keyboard_alone_plays(visit):
    tab = visit(BOARD)
    down, right = "ArrowDown", "ArrowRight"
    for key in down, down, down, right, right, right, "f", right, "Space", down, "Enter", "u":
        tab.page.keyboard.press(key)
    assert tab.settle().moves == "f2,3 o2,4"
    tab.page.keyboard.press("n")
    assert tab.settle().game["board"] is None


def test_a_phone_opens_by_a_tap_and_flags_by_a_long_press(visit):
    tab = visit(BOARD, color_scheme="dark", **PHONE)
    safe, mine = tab.places((2, 4), (2, 3))
    tab.page.touchscreen.tap(*safe)
    tab.touch("Start", mine)
    tab.page.wait_for_timeout(600)
    tab.touch("End")
    assert tab.settle().moves == "o2,4 f2,3"
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")


def test_quick_clicks_keep_their_order_while_the_server_is_slow(visit):
    tab = visit(BOARD)
    release = tab.hold("play")
    moves = "f6,8 o4,2 f5,0 f6,8 o6,8 f2,3 o2,4 f5,0 o5,0"
    for move in moves.split():
        [place] = tab.places((int(move[1]), int(move[3])))
        tab.page.mouse.click(*place, button="right" if move[0] == "f" else "left")
    release()
    assert tab.settle().moves == moves


def test_watch_a_player_step_and_then_finish(visit):
    board = sapper.generate("8x6/8", "no-guess", (3, 3), 1, method="rejection")
    tab = visit(board)
    tab.press("Watch", "tab")
    tab["watch-player"].select_option("safest")
    tab.press("Step")
    expect(tab["watch-log"].locator("li")).to_have_count(1)
    tab["watch-speed"].fill("0")
    tab.press("Start")
    expect(tab["watch-log"].locator("li")).to_have_count(2)
    tab.press("Pause")
    tab["watch-speed"].fill("5")
    tab.press("Start")
    tab.says("result", "Cleared!")
    tab.says("watch-log", "single clue")
    expect(tab["watch-log"].locator("li")).to_have_count(len(tab.moves.split()))


def test_the_largest_board_is_played_to_its_far_corner(visit):
    board = sapper.generate("200x200/4000", "opening", (100, 100), 1)
    tab = visit(board)
    tab.page.locator(".board:visible").evaluate("board => board.scrollTo(1e5, 1e5)")
    tab.click((199, 199), button="right")
    tab.shows((199, 199), "flag")


def test_a_board_that_cannot_be_dealt_says_why(visit):
    tab = visit()
    tab.set_up(width=5, height=4, mines=19)
    tab.says("custom-error", "Too many mines")
    tab["custom-mines"].fill("14")
    expect(tab["custom-error"]).to_be_hidden()
    tab.press("Start the game")
    tab.click((2, 2))
    tab.says("notice", "Too many mines")
    tab.shows((2, 2), "covered")
