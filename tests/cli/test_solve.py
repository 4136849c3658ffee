import json

import pytest
from cli_support import refusal, run

import sapper

SAFEST = ("--player", "safest")
# The player cannot tell these apart, so it wins one and loses the other.
FIFTY_FIFTY = ["4x2/1 start 0,0\n...*\n....", "4x2/1 start 0,0\n....\n...*"]


def solved(*arguments, **options):
    return json.loads(run("solve", *arguments, "--json", **options).out)


def test_the_main_job():
    result = run("solve", "expert", "--generator", "no-guess", "--seed", 1)
    assert (result.status, result.err) == (0, "")
    assert result.out.endswith("Won with no guess\n")
    start = sapper.first_click("expert", "no-guess")
    assert sapper.loads(result.out) == sapper.generate("expert", "no-guess", start, 1)


def test_json_has_the_whole_solution():
    board = sapper.generate("20x9/35", "classic", (2, 15), 5)
    solution = sapper.solve(board, "matrix")
    report = solved("20x9/35", "--start", "2,15", "--seed", 5, "--player", "matrix")
    assert (report["won"], report["guesses"]) == (solution.won, solution.guesses)
    assert report["decided"] == solution.decided
    assert report["moves"] == [
        {"cell": list(cell), "method": method, "mine_probability": risk}
        for cell, method, risk in solution.moves
    ]
    assert sapper.loads(json.dumps(report["board"])) == board
    assert report["grade"]["bbbv"] == sapper.grade(board).bbbv


def test_every_guess_is_listed():
    moves = solved("expert", "--seed", 5, *SAFEST)["moves"]
    guesses = [
        "{},{} move {}, {:.1%} risk".format(*move["cell"], number, move["mine_probability"])
        for number, move in enumerate(moves, start=1)
        if move["method"] == "guess"
    ]
    assert len(guesses) > 1
    out = " ".join(run("solve", "expert", "--seed", 5, *SAFEST).out.split())
    assert f"Guesses: {' '.join(guesses)} Result:" in out


def test_a_drawn_seed_repeats_the_game():
    first = solved("beginner", *SAFEST)
    assert solved("beginner", *SAFEST, "--seed", first["seed"]) == first
    assert ", seed " in run("solve", "beginner", *SAFEST).out


def test_a_lost_game_is_a_result_and_the_guess_is_named():
    results = [run("solve", "-", *SAFEST, stdin=board) for board in FIFTY_FIFTY]
    assert [result.status for result in results] == [0, 0]
    lost, won = sorted(result.out.splitlines()[-1].split(maxsplit=1)[1] for result in results)
    assert lost.startswith("Lost on guess 1: ")
    assert won == "Won with 1 guess"
    for result, board in zip(results, FIFTY_FIFTY, strict=True):
        assert "move 2, 50.0% risk" in result.out
        assert str(sapper.loads(result.out)) == board


def test_a_board_with_no_start_gets_a_safe_one_or_the_one_given():
    board = "4x3/1\n*...\n....\n...."
    assert "names no start: took 1,2" in run("solve", "-", *SAFEST, stdin=board).err
    assert solved("-", "--start", "2,0", *SAFEST, stdin=board)["start"] == [2, 0]
    assert "is a mine" in refusal("solve", "-", "--start", "0,0", stdin=board)


def test_a_terminal_marks_the_start_and_the_mine_that_was_hit():
    shown = [run("solve", "-", *SAFEST, stdin=board, columns=80).out for board in FIFTY_FIFTY]
    ends = [[line.split()[-1] for line in out.splitlines()[1:3]] for out in shown]
    assert sorted(map(sorted, ends)) == [["1!", "F"], ["?", "X"]]
    assert all(out.splitlines()[1].startswith("0  .<") for out in shown)


def test_watching_shows_every_move_before_the_result(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    arguments = ("beginner", "--seed", 3, *SAFEST)
    out = run("solve", *arguments, "--watch", columns=80, colour=True).out
    for number, move in enumerate(solved(*arguments)["moves"], start=1):
        assert "Move {}: {},{} (".format(number, *move["cell"]) in out
    assert "Result" in out.splitlines()[-1]


def test_watching_in_a_pipe_gives_the_result():
    watched = run("solve", "beginner", "--seed", 3, *SAFEST, "--watch")
    assert watched.out == run("solve", "beginner", "--seed", 3, *SAFEST).out
    assert "needs a terminal" in watched.err


def test_explaining_tells_every_move():
    board = sapper.generate("9x6/9", "no-guess", seed=2)
    turns = list(sapper.narrate(sapper.solve(board, "safest")))
    out = run("solve", "-", *SAFEST, "--explain", stdin=str(board)).out
    told = out.split("\n\n")[0].splitlines()
    margin = told[0].index(turns[0].text)
    assert [line[margin:] for line in told] == "\n".join(map(str, turns)).splitlines()
    report = solved("-", *SAFEST, "--explain", stdin=str(board))
    assert [turn["text"] for turn in report["turns"]] == [turn.text for turn in turns]


@pytest.mark.parametrize("columns", [None, 100])
def test_a_huge_board_is_summarised(columns):
    out = run("solve", "400x300/900", "-g", "opening", "--seed", 1, *SAFEST, columns=columns).out
    assert "Too large to show" in out
    assert len(out) < 1000


def test_grade_says_when_it_chose_the_start():
    rows = "...*\n....\n...."
    assert "names no start" in run("grade", "-", stdin=rows).err
    assert "names no start" not in run("grade", "-", "--start", "2,0", stdin=rows).err
