"""Stored games, which keep every click."""

import base64
import json
import random

import pytest
from web_support import BOARD, COIN_TOSS, stored

import sapper
from sapper._service import answer, games
from sapper.formats import after_start, decode_link
from sapper.replay import Track


def ask(route, **request):
    """Through JSON both ways, and with no game kept in memory, as after a restart."""
    games._recent.clear()
    status, body = answer(route, json.dumps(request).encode())
    assert status == 200, body
    return json.loads(json.dumps(body))


def on(board, moves="", **keys):
    return stored(board, moves) | {"moves": moves, **keys}


def test_undo_takes_back_a_move_with_the_idle_clicks_after_it_but_never_the_start():
    view = ask("play", game=on(BOARD), moves=["c3,2@1", "o4,2@2", "o4,2@3"])
    assert view["game"]["moves"] == "o0,0@0.0 c3,2@1.0 o4,2@2.0 o4,2@3.0"
    view = ask("play", game=view["game"], moves=["undo", "undo"])
    assert (view["game"]["moves"], view["undoable"]) == ("o0,0@0.0 c3,2@1.0", False)


def test_a_capital_chords_on_a_number_and_the_clock_never_runs_back():
    view = ask("play", game=on(BOARD), moves=["F2,3@2", "O2,4@1", "F2,4@3"])
    assert view["game"]["moves"] == "o0,0@0.0 f2,3@2.0 o2,4@2.0 c2,4@3.0"


@pytest.mark.parametrize("guessing", ["luck", "fair", "strict"])
@pytest.mark.parametrize("seed", range(4))
def test_a_game_is_the_library_s_under_each_rule(guessing, seed):
    game = {"version": 2, "spec": "7x5/9", "seed": seed, "guessing": guessing}
    played, chance = sapper.Game("7x5/9", seed=seed, guessing=guessing), random.Random(seed)
    while played.status == "playing":
        wise = played.board and chance.random() < 0.8
        cell = sapper.best_move(played.position).cell if wise else divmod(chance.randrange(35), 7)
        action = sapper.Action("open" if wise else chance.choice(["open", "flag"]), cell)
        played.play(action)
        view = ask("play", game=game, moves=[str(action)])
        game = view["game"]
        assert (view["position"], view["status"]) == (str(played.position), played.status)
    assert decode_link(game["board"]) == played.board
    assert view["statistics"]["clicks"] == len(played.history)


def test_a_game_from_a_position_may_take_its_flags_as_mines():
    for flagged, rows in ((0, 3), "001F\n001?"), ((1, 3), "001?\n001F"):
        game = {"version": 2, "spec": "4x2/1", "position": f"4x2/1\n{rows}", "trust_flags": True}
        for seed in range(4):
            board = ask("play", game=game | {"seed": seed})["game"]["board"]
            assert decode_link(board).mines[flagged]


def test_a_review_has_a_chord_as_one_move_and_the_position_before_each():
    game = on(BOARD, "o0,0 f2,3 o2,4 c2,4 o0,4")
    moves = ask("review", game=game)["moves"]
    assert [move["after"] for move in moves] == [0, 2, 3, 4]
    assert ask("play", game=game, until=1)["position"] == str(after_start(BOARD))


@pytest.mark.parametrize(
    ("route", "keys"),
    [("play", {"moves": ["undo"] * 9}), ("play", {"until": 2}), ("review", {}), ("write", {})],
)
def test_a_game_of_version_1_is_taken_as_the_same_game_of_version_2(route, keys):
    moves, keys = "f2,3 o2,4 c2,4 o0,4", keys | {"format": "json"}
    old = on(BOARD, moves, version=1)
    assert ask(route, game=old, **keys) == ask(route, game=on(BOARD, f"o0,0 {moves}"), **keys)


def test_a_game_of_version_1_that_is_not_yet_dealt_keeps_its_flags():
    old = {"version": 1, "spec": "9x7/11", "seed": 4, "moves": "f6,8"}
    game = ask("play", game=old, moves=["o1,2"])["game"]
    assert (game["version"], game["moves"]) == (2, "f6,8 o1,2")


@pytest.mark.parametrize("moves", ["f0,1@0 o0,0@1", "o0,3@0"], ids=["unfinished", "lost at once"])
def test_a_replay_is_read_shown_and_written_whole(moves):
    actions = map(sapper.Action.parse, moves.split())
    track = Track([[0, 5, 9], [40, 3, 20], [41, 90, 2]], 24)
    replay = sapper.Replay(
        COIN_TOSS,
        actions,
        flags_stop_zeros=True,
        stray_clicks=(1, 2, 0),
        track=track,
        player="Zoë",
        program="Arbiter",
    )
    game = json.loads(
        json.dumps(answer("read", sapper.dumps(replay, "json").encode()).body["game"])
    )
    view = ask("play", game=game)
    assert view["position"] == str(replay.position_after(len(replay.actions)))
    assert view["statistics"]["clicks"] == replay.statistics.clicks
    file = ask("write", game=game, format="json")
    assert sapper.load_replay(base64.b64decode(file["base64"])) == replay
    assert answer("play", json.dumps({"game": game, "moves": ["undo"]}).encode()).status == 422


@pytest.mark.parametrize("track", ["16:AAAA", "x:eJwDAAAAAAE=", "16:eJxLBAAAYgBi", "é"])
def test_a_damaged_track_is_named(track):
    game = on(BOARD, "o0,0", recording={"track": track})
    status, body = answer("play", json.dumps({"game": game}).encode())
    assert (status, "track is damaged" in body["message"]) == (422, True)


def test_strict_guesses_keep_the_board_as_dealt_and_undo_moves_the_mines_back():
    lost = ask("play", game=on(BOARD, guessing="strict"), moves=["o6,8"])
    assert (lost["status"], decode_link(lost["game"]["first_board"])) == ("lost", BOARD)
    assert decode_link(lost["game"]["board"]) != BOARD
    assert decode_link(ask("play", game=lost["game"], moves=["undo"])["game"]["board"]) == BOARD


def test_moved_mines_of_an_earlier_release_are_not_taken_for_those_dealt():
    game = ask("play", game=on(BOARD, "o0,0 o2,4", guessing="fair", seed=1))["game"]
    assert game["first_board"] is None


def test_a_drawn_seed_and_the_first_click_deal_the_board_again():
    setup = {"version": 2, "spec": "9x9/10", "generator": "opening"}
    game = ask("play", game=setup, moves=["o3,5"])["game"]
    assert ask("play", game=game)["game"] == game
    assert decode_link(game["board"]) == sapper.generate("9x9/10", "opening", (3, 5), game["seed"])
