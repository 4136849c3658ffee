"""Proofs frame by frame, the one recommended guess, and the review."""

from dataclasses import asdict, replace

import pytest
from playwright.sync_api import expect
from web_support import BOARD, PHONE

import sapper
from sapper.formats import after_start

NO_SAFE_CELL = sapper.Board.parse("4x3/3 start 0,0\n.*..\n...*\n*...")


def test_a_hard_step_unfolds_one_frame_at_a_press_under_its_name(visit):
    drills = (sapper.drill("chain", seed) for seed in range(100))
    drill = next(d for d in drills if any(f.kind == "suppose" for f in d.steps[-1].frames))
    steps = [step for step in sapper.explain(drill.position, drill.cell) if not step.routine]
    frames = [(step.title, frame) for step in steps for frame in step.frames]
    assert len(frames) > len(steps)
    tab = visit(drill.position)
    tab.says("findings", "safe")
    tab.click(drill.cell)
    for at, (title, frame) in enumerate(frames):
        if at:
            tab.press("Next step")
        tab.says("why", f"{title} {frame.caption}")
    expect(tab["why-next"]).to_be_disabled()
    tab.press("Previous step")
    tab.says("why", frames[-2][1].caption)


def test_a_double_tap_on_show_the_proof_opens_nothing(visit):
    tab = visit(sapper.Position.parse("4x1/1\n?1??"))
    for name in "Play from here", "Give me a hint", "Where do I look?":
        tab.press(name)
    tab["hint"].dblclick()
    tab.says("hint", "Open (0, 3)")
    assert tab.settle().game["moves"] == ""


def test_the_ranking_the_star_and_the_button_name_one_guess(visit):
    position = after_start(NO_SAFE_CELL)
    advised = sapper.best_move(position).cell
    ranking = sapper.rank_moves(position)
    other = next(move.cell for move in ranking if move.cell != advised)
    moves = [asdict(replace(move, recommended=move.cell == other)) for move in ranking]
    tab = visit(NO_SAFE_CELL)
    tab.page.route("**/v1/rank", lambda request: request.fulfill(json={"moves": moves}))
    for name in "Give me a hint", "Show the best guess", "Rank the guesses":
        tab.press(name)
    expect(tab.page.locator(".ranking tr", has_text="★")).to_contain_text(str(other))
    tab.says("hint", f"Open {other}")
    tab.shows(other, "covered, best move, look here")
    tab.shows(advised, "covered, look here")


def test_a_fair_game_speaks_of_no_risk(visit):
    tab = visit()
    tab.set_up(guessing="fair")
    tab.paste(str(after_start(NO_SAFE_CELL)))
    for name in "Play from here", "Give me a hint", "Show the best guess":
        tab.press(name)
    tab.says("hint-text", "will do")
    assert "%" not in tab["hint-text"].text_content()
    assert "Rank" not in tab["hint-text"].text_content()


def dropped(visit, moves, **options):
    replay = sapper.Replay(BOARD, map(sapper.Action.parse, moves.split()))
    tab = visit(**options)
    tab.drop("monday.json", sapper.dumps(replay, "json").encode())
    return tab, replay


def test_a_review_shows_the_commands_cost_and_pause_and_plays_on_from_a_mistake(visit):
    tab, replay = dropped(visit, "o0,0@0 o1,4@3 o2,3@3.05", **PHONE)
    guess = sapper.review(replay, effort=1)[1]
    assert (guess.verdict, guess.exploded) == ("needless-guess", False)
    tab.says("review-move", "Proven mine")
    expect(tab["review-marks"].locator("i")).to_have_text(["2"])
    expect(tab["review-marks"].locator("b")).to_have_count(1)
    tab.press("Previous move")
    tab.says("review-move", guess.text)
    tab.says("review-move", "a pause of 3.0 s")
    tab.says("chances", f"{guess.best_win_chance} from here, and {guess.win_chance} with this move")
    curve = dict(p.split(",") for p in tab["chance-curve"].get_attribute("points").split())
    assert float(curve["50"]) == pytest.approx(100 - 100 * guess.win_chance.estimate)
    tab.says("review-account", f"{guess.pattern}: at hand")
    expect(tab.page.get_by_role("button", name=f"Practise {guess.pattern}")).to_be_visible()
    tab.press(f"Why is {guess.safe_cell} safe?")
    tab.says("review-move", next(s for s in guess.steps if not s.routine).frames[0].caption)
    tab.press("Close the proof")
    tab.press("Try it again")
    expect(tab["review"]).to_be_hidden()
    tab.settle().click(guess.safe_cell)
    assert tab.game["position"] == str(after_start(BOARD))
    assert tab.game["moves"].startswith("o{},{}@".format(*guess.safe_cell))
    tab.press("Saved games")
    tab.says("saved-list", "monday.json")


def test_a_fatal_chord_is_put_down_to_its_wrong_flag_and_playback_has_a_speed(visit):
    tab, _ = dropped(visit, "o0,0@0 f3,3@1 c2,2@2")
    tab.press("Why is the flag on (3, 3) wrong?")
    tab.says("review-move", sapper.explain(after_start(BOARD), (3, 3))[0].caption)
    tab["review-speed"].click(click_count=2)
    tab.says("review-speed", "4")
    tab.press("Play the game back")
    expect(tab["result"]).to_be_visible()
