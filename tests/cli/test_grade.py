"""`sapper grade`, and the options of `generate` that serve game makers."""

import io
import json

import pytest
from cli_support import refusal, run

import sapper
from sapper.cli._packs import in_runs

MEDIUM = "5x4/4 start 0,0\n..*..\n..*..\n.....\n.*.*."


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_one_board():
    result = run("grade", "-", stdin=MEDIUM)
    assert result.status == 0 and "medium, rated 5 of 10, 3BV 6" in result.out
    assert "needs a guess" in run("grade", "-", "--start", "2,2", stdin=MEDIUM).out


def test_a_pack_has_a_row_for_each_board_and_a_summary():
    pack = run("generate", "beginner", "--rating", "5", "-n", 3, "--seed", 1).out
    lines = run("grade", "-", stdin=pack).out.splitlines()
    assert [line.split()[:2] for line in lines[1:4]] == [["5", "medium"]] * 3
    assert lines[-1] == "3 boards: 3 rated 5"


def test_a_table_agrees_with_the_library_on_boards_with_and_without_a_guess():
    boards = list(sapper.generate_many("9x8/14", 60, "opening", seed=2))
    lines = run("grade", "-", stdin="\n\n".join(map(str, boards))).out.splitlines()
    grades = list(map(sapper.grade, boards))
    rows = [[str(g.rating or "-"), g.difficulty or "guess", str(g.bbbv)] for g in grades]
    assert [line.split()[:3] for line in lines[1:61]] == rows
    assert {g.difficulty for g in grades} >= {None, "easy", "medium"}


def test_a_folder_goes_on_past_a_file_that_has_no_grade(tmp_path):
    files = {
        ".notes": "x",
        "a.txt": "3x2\n0?3\n???",
        "b.txt": f"{MEDIUM}\n\n{MEDIUM}",
        "c.txt": "hello",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = run("grade", tmp_path, "--json")
    assert [(each["index"], each["rating"]) for each in records(result)] == [(0, 5), (1, 5)]
    assert result.status == 2 and "a.txt: no layout fits" in result.err and "c.txt" in result.err


def test_details_hold_the_grade_and_what_deals_the_board_again():
    command = ["generate", "12x9/18", "--rating=6-8", "--bbbv=25-60", "--start=random", "--details"]
    result = run(*command, "-n", 4)
    boards = list(sapper.load_all(io.StringIO(result.out)))
    for record, board in zip(records(result), boards, strict=True):
        found = sapper.grade(board)
        assert (record["rating"], record["steps"]) == (found.rating, found.steps)
        assert 6 <= found.rating <= 8 and 25 <= found.bbbv == record["bbbv"] <= 60
        assert record["numbers"] == board.numbers.tolist()
        again = run(*command, "--seed", record["seed"], "--index", record["index"])
        assert records(again) == [record]


def test_solve_deals_by_rating():
    result = run("solve", "beginner", "--rating", 7, "--seed", 1, "--json")
    assert json.loads(result.out)["grade"]["rating"] == 7


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate expert --rating hard", "such as 7 or 6-8"),
        ("generate expert --rating 11", "limit of 10"),
        ("generate expert --bbbv 500-600", "between 1 and 381"),
        ("generate expert --details --format tatham", "writes JSON"),
        ("generate expert --index -1", "at least 0"),
        ("grade no-such-file.txt", "cannot read"),
        ("grade - --start 0,2", "is a mine"),
    ],
)
def test_bad_input_is_named(command, cause):
    assert cause in refusal(*command.split(), stdin=MEDIUM)


def test_details_made_before_a_failure_are_still_given():
    def failing():
        yield from range(5)
        raise sapper.BudgetExceeded("too hard")

    given = []
    with pytest.raises(sapper.BudgetExceeded):
        given.extend(in_runs(failing(), 3))
    assert given == list(in_runs(range(5), 3)) == [[0, 1, 2], [3, 4]]
    assert list(in_runs(range(2), 0)) == [[0], [1]]
