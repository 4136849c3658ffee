"""The service by itself, as a browser calls it. Costs are counted in steps of Python, not timed."""

import json
import subprocess
import sys
from itertools import count

import pytest
from web_support import BOARD, stored

import sapper
from sapper._service import METHODS, Refusal, answer, is_quick

POSITION = "5x4/3\n001F?\n0012?\n1101?\n?101?"
GAME = stored(BOARD, "f2,3") | {"generator": "opening", "difficulty": "easy"}
REQUESTS = {
    "puzzle": {"spec": "6x5/8", "rating": [1, 6], "seed": 1},
    "puzzle-play": {"position": "3x1\n?10", "moves": ["o0,0"]},
    "puzzle-check": {"position": "3x1\n?10", "moves": ["o0,0"]},
    "puzzle-hint": {"position": "3x1\n?10", "moves": ["o0,0"], "near": [0, 0]},
    "daily": {"date": "2027-01-02"},
    "play": {"game": GAME, "moves": ["o2,4"]},
    "count": {"game": GAME},
    "review": {"game": GAME, "player": "best"},
    "assume": {"position": "2x1 cut-off left\n1?", "likely": "2x1/1\n1?"},
    "analyze": {"position": POSITION},
    "advise": {"position": POSITION, "player": "best", "generator": "classic"},
    "rank": {"position": POSITION},
    "chance": {"position": POSITION},
    "hint": {"position": POSITION},
    "explain": {"position": POSITION, "cell": [0, 3]},
    "drill": {"pattern": "1-1", "seed": 1},
    "attempt": {"position": POSITION, "near": [0, 3], "cell": [0, 3]},
    "study": {"game": GAME, "date": "2026-05-01"},
    "summary": {"records": "eJyLjgUAARUAuQ=="},  # An empty list.
    "write": {"board": GAME["board"], "format": "text"},
    "link": {"position": POSITION},
    "shape": {"spec": "6x4/3 hex wrap"},
    "grids": {"spec": "6x4/3 holes 0,0"},
}


def ask(route, **request):
    return answer(route, json.dumps(request).encode())


def steps_of(route, body):
    """How many lines of Python the reply takes, and the reply."""
    steps = count()

    def trace(*_):
        next(steps)
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        reply = answer(route, body if isinstance(body, bytes) else json.dumps(body).encode())
    finally:
        sys.settrace(before)
    return next(steps), reply


def test_every_route_answers_with_no_framework_and_no_thread():
    bodies = {route: json.dumps(request) for route, request in REQUESTS.items()}
    bodies |= {"about": "", "lessons": "{}", "read": POSITION}
    assert bodies.keys() == METHODS.keys()
    script = f"""
import json, sys, threading
sys.modules.update(dict.fromkeys(["starlette", "uvicorn", "psutil"]))
threading.Thread.start = None
from sapper._service import answer
print(json.dumps([answer(route, body.encode()) for route, body in {bodies!r}.items()]))
"""
    replies = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert [status for status, _ in replies] == [200] * len(METHODS)


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("dig", b"{}", 404, "no route 'dig'"),
        ("hint", b"", 400, "body is not JSON"),
        ("hint", b"{", 400, "line 1 column 2"),
        ("hint", b"\xff", 400, "body is not JSON"),
        pytest.param("hint", b"[" * 999_999, 400, "body is not JSON", id="deep"),
        ("hint", b"[]", 400, "body must be an object"),
        ("hint", b"{}", 400, "body.position is missing"),
        ("hint", b'{"position": 1}', 400, "body.position must be text"),
        ("play", b'{"game": {"version": 1.5}}', 400, "body.game.version must be a whole number"),
        ("play", b'{"game": {"version": true}}', 400, "body.game.version must be a whole number"),
        ("analyze", b'{"position": "?", "trust_flags": "no"}', 400, "must be true or false"),
        ("analyze", b'{"position": "?", "trust_flags": 1}', 400, "must be true or false"),
        ("explain", b'{"position": "?", "cell": [0]}', 400, "body.cell must be a list of 2"),
        ("explain", b'{"position": "?", "cell": [0, "0"]}', 400, "cell[1] must be a whole number"),
        pytest.param("read", b"?" * 2_000_001, 413, "2,000,000 bytes", id="large"),
    ],
)
def test_a_failure_is_a_reply(route, body, status, words):
    reply = answer(route, body)
    assert reply.status == status
    assert words in reply.body["message"]


def test_an_unknown_key_is_passed_over():
    plain = ask("explain", position=POSITION, cell=[0, 3])
    assert plain.status == 200
    assert ask("explain", position=POSITION, cell=[0, 3], more=1) == plain


def test_a_bug_is_a_reply_and_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(sapper.solver, "analyze", None)
    assert ask("analyze", position=POSITION).status == 500
    assert "Traceback" in caplog.text


def test_a_watcher_stops_a_replay_with_its_own_reply():
    calls = count()

    def watcher(_):
        if next(calls) == 50:
            raise Refusal(503, "Stopping", "enough")

    with sapper.watched(watcher):
        reply = ask("play", game=stored(BOARD, "f6,0 " * 100))
    assert reply == (503, {"error": "Stopping", "message": "enough"})


def test_of_the_moves_only_a_no_guess_deal_is_slow():
    new = {"version": 2, "spec": "9x9/10", "generator": "no-guess"}
    games = new, new | {"generator": "classic"}, new | {"board": GAME["board"]}, 3
    bodies = [json.dumps({"game": game, "moves": ["o1,1"]}).encode() for game in games]
    assert [is_quick("play", body) for body in bodies] == [False, True, True, True]


def spoilt(value):
    """Copies of a request, each with half of a character in one of its texts."""
    if isinstance(value, str):
        yield value + "\ud800"
    elif isinstance(value, list):
        yield from ([each, *value[1:]] for each in spoilt(value[0]))
    elif isinstance(value, dict):
        yield from (value | {key: each} for key in value for each in spoilt(value[key]))


@pytest.mark.parametrize("route", REQUESTS)
def test_half_a_character_is_refused_wherever_it_stands(route):
    replies = [ask(route, **request) for request in spoilt(REQUESTS[route])]
    assert {(status, "half of a character" in body["message"]) for status, body in replies} == {
        (422, True)
    }


def test_a_move_keeps_its_time():
    reply = ask("play", game=GAME, moves=["o2,4@1.5", "o2,4@2"])
    assert reply.body["game"]["moves"] == "o0,0 f2,3 o2,4@1.5 o2,4@2.0"


def test_many_bad_moves_cost_no_more_than_one():
    one, _ = steps_of("play", {"game": GAME, "moves": [1]})
    many, reply = steps_of("play", {"game": GAME, "moves": [1] * 600_000})
    assert reply.body["message"] == "body.moves[0] must be text"
    assert many <= one


@pytest.mark.parametrize(
    "unit", ["1", "x", "F", "M", "1 ", "0 ", "00 ", "1,", "?|", "\t", "fx ", "-1,", "0123456789"]
)
@pytest.mark.parametrize("end", ["", "z"])
def test_a_long_line_is_refused_with_no_step_for_each_cell(unit, end):
    lines = [(unit * length + end).encode() for length in (300, 300, 30_000)]
    _, (short, _), (long, reply) = (steps_of("read", line) for line in lines)
    assert reply.status == 422
    assert long < short + 3_000


def test_a_vast_position_is_refused_with_no_step_for_each_flag():
    steps, reply = steps_of("hint", {"position": "F" * 30_000})
    assert "limit of 200x200" in reply.body["message"]
    assert steps < 3_000


def test_a_move_costs_no_step_for_each_move_before_it():
    def cost(earlier, moves):
        game = ask("play", game=stored(BOARD, "f6,0 " * earlier), moves=["o2,4", "o4,2"])
        return steps_of("play", {"game": game.body["game"], "moves": moves})[0]

    assert cost(2_000, ["f6,3", "undo", "o3,3"]) < cost(2, ["f6,3", "undo", "o3,3"]) + 500
    assert cost(2_000, ["undo"] * 20) < 1.1 * cost(2_000, ["undo"])
