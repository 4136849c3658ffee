"""The routes of puzzles, and the dailies."""

import json
from datetime import date, timedelta
from hashlib import sha256
from itertools import product

import numpy as np
import pytest

import sapper
from sapper._service import answer
from sapper.formats import decode_link

# Its mines are (0, 0) and (0, 2).
SMALL = "4x2\n?2??\n1211"


def ask(route, **request):
    return json.loads(json.dumps(answer(route, json.dumps(request).encode()).body))


def after(*moves):
    return ask("puzzle-play", position=SMALL, moves=moves)


def test_a_puzzle_is_the_librarys_and_its_reply_has_no_mines():
    made = sapper.puzzle("9x7/16 hex", rating=(4, 6), seed=5)
    assert ask("puzzle", spec="9x7/16 hex", rating=[4, 6], seed=5) == {
        "position": str(made.position),
        "label": "9x7/16 hex",
        "rating": made.grade.rating,
        "seed": 5,
    }
    drawn = ask("puzzle", spec="6x5/8")
    assert drawn == ask("puzzle", spec="6x5/8", seed=drawn["seed"])
    given = ask("puzzle", position=SMALL.replace("?", "F", 1))
    assert given == {"position": SMALL, "label": "4x2", "rating": 1, "seed": None}


@pytest.mark.parametrize(
    ("route", "request_", "words"),
    [
        ("puzzle", {"position": "3x1\n?1?"}, "several solutions, which differ at (0, 0)"),
        ("puzzle", {"position": "2x1\n3?"}, "3"),
        ("puzzle", {"spec": "201x5/9"}, "limit"),
        ("puzzle", {"spec": "5x5/24"}, "too many mines"),
        ("puzzle", {}, "either a spec or a position"),
        ("puzzle-play", {"position": SMALL, "moves": ["o2,0"]}, "(2, 0)"),
        ("puzzle-hint", {"position": "2x1\n1?", "moves": ["f0,1"]}, "is marked"),
        ("puzzle-hint", {"position": "3x1\n?1?"}, "several solutions"),
        ("daily", {"date": "2027-02-30"}, "not a date"),
    ],
)
def test_refusals_say_why(route, request_, words):
    assert words in ask(route, **request_)["message"]


def test_marks_go_on_and_off_and_idle_moves_are_dropped():
    reply = after("o0,0", "f0,0", "o0,2", "o0,2", "c0,2", "o1,2")
    assert (reply["mines"], reply["safe"], reply["broken"]) == ([[0, 0]], [], [])
    assert reply["moves"] == ["o0,0", "f0,0", "o0,2", "o0,2"]
    assert after("o0,0")["broken"] == [[0, 1], [1, 0], [1, 1]]
    assert after("o0,1")["mines"] == [[0, 0], [0, 2]]


def test_it_is_solved_by_just_the_mines_or_just_the_safe_cells():
    made = sapper.puzzle("7x5/9 triangle", seed=1)
    mines = ["f{},{}".format(*cell) for cell in np.argwhere(made.board.mines)]
    safe = ["o{},{}".format(*at) for at in np.argwhere(made.position.covered & ~made.board.mines)]

    def is_solved(moves):
        return ask("puzzle-play", position=str(made.position), moves=moves)["solved"]

    assert is_solved(mines)
    assert is_solved(safe)
    assert not is_solved(mines[1:] + safe[1:])
    assert not is_solved([*mines, safe[0].replace("o", "f")])
    assert not ask("puzzle-play", position="3x1/2\n1??", moves=["f0,1"])["solved"]


@pytest.mark.parametrize(
    ("spec", "rating"),
    [("8x6/13", 3), ("8x6/13 hex wrap", 5), ("8x6/13", 8), ("8x6/13 knight", None)],
)
def test_hints_solve_a_puzzle_and_disprove_each_wrong_mark(spec, rating):
    made = sapper.puzzle(spec, rating=rating, seed=2)
    state = {"position": str(made.position), "moves": []}
    hidden = np.argwhere(made.position.covered).tolist()
    for cell in hidden[::9]:
        is_mine = made.board.mines[tuple(cell)]
        wrong = state | {"moves": ["{}{},{}".format("o" if is_mine else "f", *cell)]}
        assert ask("puzzle-check", **wrong) == {"wrong": [cell]}
        assert cell in ask("puzzle-hint", **wrong)["steps"][-1]["mines" if is_mine else "safe"]
    for _ in hidden:
        for step in ask("puzzle-hint", **state, near=[2, 2])["steps"]:
            assert made.grade.rating == 10 or len(step["clues"]) <= made.grade.most_clues
            for letter, kind in ("o", "safe"), ("f", "mines"):
                assert all(made.board.mines[tuple(at)] == (letter == "f") for at in step[kind])
                state["moves"] += ["{}{},{}".format(letter, *at) for at in step[kind]]
        assert ask("puzzle-check", **state) == {"wrong": []}
        if ask("puzzle-play", **state)["solved"]:
            return
    pytest.fail("the hints did not solve it")


def daily_game(day):
    daily = ask("daily", date=str(day))
    return ask("play", game=daily["game"] | {"version": 2}, moves=daily["moves"])


def test_a_year_of_dailies_is_the_same_in_every_release():
    """These digests are a promise to players. Mend the dealing, and never them."""
    days = [date(2027, 1, 1) + timedelta(n) for n in range(365)]
    boards = [str(decode_link(daily_game(day)["game"]["board"])) for day in days]
    puzzles = [ask("puzzle", **ask("daily", date=str(day))["puzzle"])["position"] for day in days]
    assert len(set(boards)) == len(set(puzzles)) == 365
    digests = [sha256("\n".join(texts).encode()).hexdigest()[:16] for texts in (boards, puzzles)]
    assert digests == ["25ad326bd4b130a6", "3f242fdf6e0c7efc"]


def solved_by_pairs(clues):
    """Whether trying each count of mines in the cells that two numbers share decides every cell."""
    around = sapper.Topology("square", 10, 10).neighbours
    mined = dict.fromkeys(clues, 0)
    while True:
        before = len(mined)
        needs = {
            (frozenset(near), number - sum(mined.get(each, 0) for each in around(cell)))
            for cell, number in clues.items()
            if (near := set(around(cell)) - mined.keys())
        }
        for (one, first), (other, second) in product(needs, repeat=2):
            shared, own, rest = one & other, one - other, other - one
            counts = [
                count
                for count in range(len(shared) + 1)
                if 0 <= first - count <= len(own) and 0 <= second - count <= len(rest)
            ]
            for cells, held in (shared, set(counts)), (own, {first - n for n in counts}):
                if held in ({0}, {len(cells)}):
                    mined |= dict.fromkeys(cells, int(held != {0}))
        if len(mined) == before:
            return len(mined) == 100


@pytest.mark.parametrize("day", ["2027-01-02", "2028-02-29", "2040-12-31"])
def test_a_daily_puzzle_shows_just_the_numbers_that_pairs_need(day):
    """So it does not depend on the points of the rating, which may be tuned."""
    shown = sapper.loads(ask("puzzle", **ask("daily", date=day)["puzzle"])["position"]).clues
    clues = {cell: int(number) for cell, number in np.ndenumerate(shown) if number >= 0}
    assert solved_by_pairs(clues)
    for hidden in clues:
        assert not solved_by_pairs({cell: n for cell, n in clues.items() if cell != hidden})


def test_a_daily_that_was_seen_sets_no_record():
    first = daily_game("2027-01-02")
    mines = decode_link(first["game"]["board"]).mines
    moves = ["o{},{}@9".format(*cell) for cell in np.argwhere(~mines)]
    won = ask("play", game=daily_game("2027-01-02")["game"], moves=moves)["game"]
    assert ask("count", game=won, seen=daily_game("2027-01-03")["marks"])["time"] == 9
    again = ask("count", game=won, seen=first["marks"])
    assert again["time"] is None and "you have played this board before" in again["reason"]
