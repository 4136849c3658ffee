"""Which games count for the records, and as which kind."""

import json

import pytest
from web_support import COIN_TOSS, stored

import sapper
from sapper._service import answer

WON = stored(COIN_TOSS) | {"moves": "o0,0@1 o1,3@3.5"}
LOST = WON | {"moves": "o0,0@1 o0,3@3.5"}


def ask(route, **request):
    status, body = answer(route, json.dumps(request).encode())
    assert status == 200, body
    return json.loads(json.dumps(body))


def added(game, **facts):
    """The games played, won and won with help, and the time."""
    standing = ask("count", game=game, **facts)
    return *standing["adds"].values(), standing["time"]


@pytest.mark.parametrize(
    ("game", "facts", "wanted"),
    [
        (WON, {}, (1, 1, 0, 2.5)),
        (LOST, {}, (1, 0, 0, None)),
        (WON, {"helped": "hint"}, (0, 0, 1, None)),
        (LOST, {"helped": "hint"}, (0, 0, 0, None)),
        (WON, {"counted": "won"}, (0, 0, 0, None)),
        (LOST, {"counted": "lost"}, (0, 0, 0, None)),
        (WON, {"helped": "untracked"}, (0, 0, 0, None)),
        (stored(COIN_TOSS), {}, (0, 0, 0, None)),
        (stored(COIN_TOSS, "o1,3"), {}, (1, 1, 0, None)),
        (WON | {"recording": {}}, {}, (0, 0, 0, None)),
        (WON | {"position": "4x2/1\n001?\n001?"}, {}, (0, 0, 1, None)),
    ],
)
def test_what_a_game_adds(game, facts, wanted):
    assert added(game, **facts) == wanted


def test_a_win_after_undo_is_a_win_with_help_and_only_once():
    counted = ask("count", game=LOST)["counted"]
    for wanted in 1, 0:
        game = ask("play", game=LOST, moves=["undo", "o1,3@9"])["game"]
        standing = ask("count", game=game, counted=counted)
        assert standing["adds"] == {"played": 0, "won": 0, "helped": wanted}
        assert standing["reason"] == "you used Undo"
        counted = standing["counted"]


def test_an_undo_with_nothing_to_take_back_is_no_help():
    game = ask("play", game=stored(COIN_TOSS) | {"moves": ""}, moves=["undo", "o1,3@2"])["game"]
    assert added(game) == (1, 1, 0, 2.0)


def test_a_win_at_the_first_click_has_no_time():
    game = stored(sapper.Board.parse("4x1/1 start 0,0\n...*")) | {"moves": "f0,3@0 o0,0@0"}
    assert added(game) == (1, 1, 0, None)


def test_each_way_of_dealing_is_a_kind_of_its_own():
    ways = [{}, {"bbbv": [1, 1]}, {"bbbv": [1, 2]}, {"rating": [1, 1]}, {"difficulty": "easy"}]
    ways += [{"generator": "opening"}, {"guessing": "fair"}]
    kinds = [ask("count", game=WON | way)["kind"] for way in ways]
    kinds.append(ask("count", game=WON, given=True)["kind"])
    assert len(set(map(json.dumps, kinds))) == len(kinds)
    rules = {"generator": "classic", "guessing": "luck"}
    assert kinds[0] == {"spec": "4x2/1", "label": "4x2/1", "rules": rules}


def test_a_board_is_known_from_any_start_and_beside_a_damaged_game():
    other = stored(sapper.Board(COIN_TOSS.mines, (1, 2)))
    assert added(WON, seen=ask("play", game=other)["marks"]) == (0, 0, 1, None)
    assert added(WON, others=[WON | {"board": "1.x"}, other]) == (0, 0, 1, None)
    mirrored = stored(sapper.Board(COIN_TOSS.mines[::-1], (0, 0)))
    assert added(WON, others=[mirrored]) == (1, 1, 0, 2.5)


def test_a_seed_is_known_though_the_mines_moved_or_the_first_click_differs():
    def marks(seed, *moves):
        game = {"version": 2, "spec": "9x9/20", "seed": seed, "guessing": "strict"}
        return set(ask("play", game=game, moves=moves)["marks"])

    assert marks(5, "o0,0") <= marks(5, "o0,0", "o8,8", "o8,0", "o0,8")
    assert marks(5, "o0,0") & marks(5, "o4,4")
    assert not marks(5, "o0,0") & marks(6, "o0,0")
