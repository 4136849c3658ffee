"""Grades, and dealing by grade, against slow and independent solvers."""

import brute
import numpy as np
import pytest
from support import numbers, view

import sapper

DIFFICULTIES = ["easy", "medium", "hard"]


def falls_to_groups(board, size):
    opened = np.zeros_like(board.mines)
    safe = [board.start]
    while safe:
        opened[tuple(zip(*safe, strict=True))] = True
        safe, _ = brute.by_small_groups(view(board.mines, opened), size)
    return (opened | board.mines).all()


def brute_difficulty(board):
    for size, difficulty in ((1, "easy"), (2, "medium")):
        if falls_to_groups(board, size):
            return difficulty
    mines = set(map(tuple, np.argwhere(board.mines).tolist()))
    return "hard" if brute.needs_no_guess(mines, board.start, board.width, board.height) else None


def brute_3bv(board):
    shown = numbers(board.mines)
    covered = set(map(tuple, np.argwhere(~board.mines).tolist()))
    clicks = 0
    for cell in sorted(covered, key=lambda cell: shown[cell]):
        clicks += cell in covered
        spreading = [cell]
        while spreading:
            if (cell := spreading.pop()) in covered:
                covered.remove(cell)
                if shown[cell] == 0:
                    spreading += brute.neighbours(cell, board.width, board.height)
    return clicks


def test_grades_match_the_brute_force():
    seen = set()
    for board in sapper.generate_many("5x4/3", 80, "opening", (0, 1), seed=1):
        found = sapper.grade(board)
        assert found.difficulty == brute_difficulty(board), board
        seen.add(found.difficulty)
    assert seen == {*DIFFICULTIES, None}


@pytest.mark.parametrize("spec", ["expert", "7x12/9", "1x9/2", "3x2/0"])
def test_3bv_matches_a_flood_fill(spec):
    for board in sapper.generate_many(spec, 10, seed=2):
        assert sapper.grade(board).bbbv == brute_3bv(board)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("5x1/1 start 0,0\n...*.", {"single": 1, "total": 1}),
        ("3x3/1 start 0,0\n...\n...\n.*.", {"pair": 1}),
        ("3x1/0 start 0,0\n...", {}),
    ],
)
def test_steps_name_the_logic_that_was_needed(text, steps):
    counted = sapper.grade(sapper.Board.parse(text)).steps
    assert {kind for kind in counted if counted[kind]} - {"single"} == set(steps) - {"single"}
    assert all(counted[kind] == count for kind, count in steps.items())


def test_a_board_with_no_start_is_graded_from_a_safe_or_given_one():
    board = sapper.Board.parse("...\n...\n.*.")
    assert sapper.grade(board).difficulty == "medium"
    assert sapper.grade(board, (2, 0)).difficulty == "hard"
    with pytest.raises(sapper.InvalidSpec, match="is a mine"):
        sapper.grade(board, (2, 1))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("spec", ["beginner", "intermediate", "expert"])
def test_the_grade_asked_for_is_dealt(spec, difficulty):
    for board in sapper.generate_many(spec, 10, "no-guess", seed=3, difficulty=difficulty):
        assert sapper.grade(board).difficulty == difficulty


def test_a_board_with_no_mines_can_only_be_easy():
    assert not sapper.generate("9x4/0", "no-guess", difficulty="easy").mines.any()
    with pytest.raises(sapper.InvalidSpec, match="add mines"):
        sapper.generate("9x4/0", "no-guess", difficulty="hard")


def test_a_game_deals_the_board_that_generate_does():
    options = {"generator": "no-guess", "seed": 5, "method": "rejection", "difficulty": "hard"}
    game = sapper.Game("beginner", **options)
    game.open((2, 7))
    assert game.board == sapper.generate("beginner", start=(2, 7), **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"generator": "classic", "difficulty": "easy"}, "needs the no-guess generator"),
        ({"generator": "opening", "method": "rejection"}, "needs the no-guess generator"),
        ({"generator": "no-guess", "difficulty": "evil"}, "easy, medium, hard"),
        ({"generator": "no-guess", "method": "luck"}, "unknown method"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        sapper.generate("beginner", **options)
