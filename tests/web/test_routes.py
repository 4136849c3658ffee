"""The JSON routes, on a real server."""

import base64
import random
import re
import zlib
from pathlib import Path

import pytest
from web_support import BOARD, COIN_TOSS, stored

import sapper
from sapper._service import METHODS
from sapper.formats import decode_link, encode_link

POSITION = "5x4/3\n001F?\n0012?\n1101?\n?101?"
NEW = {"version": 2, "spec": "9x7/11", "generator": "opening"}


def play(api, game, *moves):
    return api.post("play", json={"game": game, "moves": moves}).raise_for_status().json()


@pytest.mark.parametrize("generator", ["classic", "opening", "no-guess"])
def test_the_first_click_deals_the_library_s_board(api, generator):
    view = play(api, NEW | {"generator": generator, "seed": 4}, "f6,8", "o1,2")
    assert decode_link(view["game"]["board"]) == sapper.generate("9x7/11", generator, (1, 2), 4)
    assert view["start"] == [1, 2]
    assert view["mines"] is None


def test_new_games_without_a_seed_differ(api):
    game = play(api, NEW)["game"]
    assert len({play(api, game, "o3,3")["game"]["board"] for _ in range(3)}) == 3


@pytest.mark.parametrize("seed", range(3))
def test_random_moves_and_undos_match_the_library(api, seed):
    chance = random.Random(seed)
    game, made = stored(BOARD), []

    def replayed(moves):
        played = sapper.Game.from_board(BOARD)
        for action, cell in [("open", BOARD.start), *moves]:
            if played.status == "playing":
                getattr(played, action)(cell)
        return str(played.position), played.status

    for _ in range(60):
        action = chance.choice(["open", "open", "flag", "flag", "chord", "chord", "undo"])
        cell = chance.randrange(7), chance.randrange(9)
        if action == "undo":
            view, made = play(api, game, "undo"), made[:-1]
        else:
            view = play(api, game, f"{action[0]}{cell[0]},{cell[1]}")
            if replayed([*made, (action, cell)]) != replayed(made):
                made.append((action, cell))
        game = view["game"]
        assert (view["position"], view["status"]) == replayed(made)


def test_the_end_shows_the_mines_and_the_wrong_flags(api):
    view = play(api, stored(COIN_TOSS), "f1,3", "c0,2", "f1,3")
    assert (view["status"], view["exploded"]) == ("lost", [0, 3])
    assert (view["mines"], view["wrong_flags"]) == ([[0, 3]], [[1, 3]])
    assert view["game"]["moves"] == "o0,0 f1,3 c0,2"


def test_the_review_sets_a_forced_guess_beside_the_best_move(api):
    *_, last = api.post("review", json={"game": stored(COIN_TOSS, "o0,3")}).json()["moves"]
    assert (last["verdict"], last["mine_probability"]) == ("forced-guess", 0.5)
    assert last["best"]["cell"] in ([0, 3], [1, 3])


def test_an_analysis_has_null_on_open_cells(api):
    assert api.post("analyze", json={"position": "4x1/1\n?1??"}).json() == {
        "safe": [[0, 3]],
        "mines": [],
        "wrong_flags": [],
        "undecided": 2,
        "mine_probability": [[0.5, None, 0.5, 0.0]],
        "is_part": False,
        "only_unseen": False,
        "rest_on_edges": [],
    }


def test_every_player_advises(api):
    for player in api.get("about").json()["players"]:
        advice = api.post("advise", json={"position": POSITION, "player": player}).json()
        assert tuple(advice["cell"]) == sapper.best_move(sapper.loads(POSITION), player).cell


@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
def test_every_format_is_written_and_read_back(api):
    offered = api.get("about").json()["formats"]
    assert {*offered["board"], *offered["position"]} == set(sapper.formats.WRITABLE)
    for kind, value in {"board": encode_link(BOARD), "position": POSITION}.items():
        for name in set(offered[kind]) - {"svg"}:
            file = api.post("write", json={kind: value, "format": name}).json()
            read = api.post("read", content=base64.b64decode(file["base64"])).json()
            if kind == "board":
                assert (decode_link(read["board"]).mines == BOARD.mines).all(), name
            else:
                has_flags = not any("no flags" in loss for loss in file["losses"])
                kept = POSITION if has_flags else POSITION.replace("F", "?")
                assert read["position"].split()[1:] == kept.split()[1:], name


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("play", {}, 400, "game"),
        ("play", {"game": NEW | {"version": 3}}, 422, "stored in version 3"),
        ("play", {"game": NEW | {"spec": "201x5/9"}}, 422, "limit of 200x200"),
        ("play", {"game": NEW | {"generator": "kind"}}, 422, "unknown generator"),
        ("play", {"game": NEW | {"moves": "o1,1"}}, 422, "no board"),
        ("play", {"game": NEW | {"moves": "f1,1 " * 100_001}}, 422, "100,000 moves"),
        ("play", {"game": NEW, "moves": ["o7,0"]}, 422, "off the board"),
        ("play", {"game": NEW, "moves": ["dig"]}, 422, "not a move"),
        ("play", {"game": NEW | {"board": "9.abc"}}, 422, "newer Sapper"),
        ("play", {"game": NEW | {"board": "1.\N{SNOWMAN}"}}, 422, "damaged"),
        ("play", {"game": NEW | {"board": packed("." * 10**7)}}, 422, "damaged"),
        ("play", {"game": NEW | {"board": packed(POSITION)}}, 422, "board is expected"),
        ("play", {"game": stored(sapper.Board(BOARD.mines))}, 422, "start cell"),
        ("review", {"game": NEW}, 422, "nothing to review"),
        ("analyze", {"position": "?" * 201}, 422, "limit of 200x200"),
        ("analyze", {"position": "2x1/1\n3?"}, 422, "fits"),
        ("advise", {"position": POSITION, "player": "bot.py:choose"}, 422, "unknown player"),
        ("explain", {"position": "3x1/1\n?1?", "cell": [0, 0]}, 422, "50"),
        ("write", {"position": POSITION, "format": "mbf"}, 422, "layout"),
        ("link", {}, 422, "either a board or a position"),
    ],
)
def test_bad_input_is_refused_with_its_cause(api, route, body, status, words):
    reply = api.post(route, json=body)
    assert reply.status_code == status
    assert words in reply.json()["message"]


def test_a_text_of_too_many_lines_is_refused(api):
    assert "50,000 lines" in api.post("read", content="?\n" * 50_001).json()["message"]


def test_a_path_is_never_read(api, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(str(BOARD))
    assert api.post("read", content=str(path)).json()["error"] == "FormatError"


def test_the_docs_list_every_route():
    text = (Path(__file__).parents[2] / "docs/routes.md").read_text(encoding="utf-8")
    listed = re.findall(r"`(GET|POST) /([\w-]+)`", text)
    assert {route: method for method, route in listed} == METHODS
