"""Grades, and dealing by grade, against slow and independent solvers."""

from collections import Counter

import brute
import brute_rating
import numpy as np
import pytest
from support import numbers, view

import sapper
from sapper._bridge import sources

DIFFICULTIES = ["easy", "medium", "hard"]


def falls_to_groups(board, size):
    opened = np.zeros_like(board.mines)
    safe = [board.start]
    while safe:
        opened[tuple(zip(*safe, strict=True))] = True
        safe, _ = brute.by_small_groups(view(board.mines, opened), size)
    return (opened | board.mines).all()


def largest_hinted_step(board):
    game, largest = sapper.Game.from_board(board), 1
    game.open(board.start)
    while game.status == "playing":
        if not (safe := sapper.deduce(game.position, "single").safe):
            hint = sapper.hint(game.position)
            safe, largest = [hint.cell], max(largest, *(len(step.clues) for step in hint.steps))
        for cell in safe:
            game.open(cell)
    return min(largest, 6)


def stops_of_a_perfect_player(board):
    """The times that single clues and pairs free no cell, for one who then opens all it can."""
    game, stops = sapper.Game.from_board(board), 0
    game.open(board.start)
    while game.status == "playing":
        safe = sapper.deduce(game.position, "subset").safe
        stops += not safe
        for cell in safe or sapper.analyze(game.position).safe:
            game.open(cell)
    return stops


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


def test_ratings_match_the_brute_force():
    boards = list(sapper.generate_many("5x4/4", 60, "opening", (0, 0), seed=1))
    for rating in range(2, 10):
        boards += sapper.generate_many("5x4/5", 4, start=(0, 1), seed=1, rating=(rating, 9), jobs=1)
    seen = set()
    for board in boards:
        found = sapper.grade(board)
        assert (found.rating, found.most_clues) == brute_rating.rating_and_clues(board), board
        assert found.difficulty == (found.rating and DIFFICULTIES[(found.rating - 1) // 3])
        seen.add(found.rating)
    assert seen >= {None, 1, 2, 4, 5, 7, 9}


def test_the_hints_need_as_many_clues_as_the_rating_says():
    boards = [sapper.generate("beginner", rating=1 + seed % 9, seed=seed) for seed in range(27)]
    boards += sapper.generate_many("expert", 3, difficulty="hard", seed=1)
    extra = Counter(largest_hinted_step(board) - sapper.grade(board).most_clues for board in boards)
    assert min(extra) == 0 and extra[0] >= len(boards) - 1  # A hint's search is not exact.


def test_an_empty_counter_is_no_hard_step():
    found = sapper.grade(sapper.Board.parse("5x3/3 start 0,0\n...*.\n...*.\n...*."))
    assert (found.steps["total"], found.difficulty) == (1, "easy")


def test_a_rating_is_the_same_mirrored_or_turned():
    for seed in range(30):
        board = sapper.generate("20x11/45", rating=1 + seed % 9, seed=seed)
        row, column = board.start
        turned = sapper.Board(board.mines.T[::-1], (board.width - 1 - column, row))
        assert sapper.grade(turned).rating == 1 + seed % 9


@pytest.mark.parametrize("spec", ["intermediate", "expert"])
def test_every_rating_is_dealt(spec):
    for rating in range(1, 11):
        for board in sapper.generate_many(spec, 2, start="random", seed=4, rating=rating, jobs=1):
            assert (sapper.grade(board).rating, board.spec) == (rating, sapper.Spec.parse(spec))
            assert board.numbers[board.start] == 0
            assert rating < 10 or stops_of_a_perfect_player(board) >= 5


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("expert", {"bbbv": (80, 90)}),
        ("expert", {"generator": "opening", "bbbv": (280, 999)}),
        ("expert", {"generator": "no-guess", "bbbv": (100, 100)}),
        ("intermediate", {"rating": (7, 8), "bbbv": (90, 95)}),
        ("beginner", {"difficulty": "medium", "bbbv": (30, 40)}),
    ],
)
def test_the_3bv_asked_for_is_dealt(spec, options):
    board = sapper.generate(spec, start=(2, 3), seed=1, **options)
    assert options["bbbv"][0] <= brute_3bv(board) <= options["bbbv"][1]
    assert board.spec == sapper.Spec.parse(spec) and not board.mines[2, 3]
    if len(options) > 1:
        assert board.numbers[2, 3] == 0
    if options.get("generator") != "opening" and len(options) > 1:
        assert sapper.solve(board).guesses == 0


def test_rejection_deals_the_first_board_of_the_stream_that_meets_the_wish():
    for seed in range(40):
        board = sapper.generate("beginner", seed=seed, method="rejection")
        found = sapper.grade(board)
        wish = {"rating": found.rating, "bbbv": found.bbbv}
        assert sapper.generate("beginner", seed=seed, method="rejection", **wish) == board


def test_a_board_of_a_pack_is_dealt_alone_by_its_index():
    options = {"start": "random", "seed": 2, "rating": 8}
    pack = list(sapper.generate_many("intermediate", 4, jobs=2, **options))
    assert len({board.start for board in pack}) > 1
    assert [sapper.generate("intermediate", index=i, **options) for i in (3, 0)] == pack[::-3]
    assert list(sapper.generate_many("intermediate", 2, index=2, **options)) == pack[2:]


@pytest.mark.parametrize(
    ("wish", "advice"),
    [({"rating": 10}, "lower rating"), ({"bbbv": (70, 71)}, "move the 3BV towards 1")],
)
def test_a_wish_that_is_not_met_says_what_to_change(wish, advice, monkeypatch):
    for budget in "_PLANTING_CELLS", "_MOVING_CELLS":
        monkeypatch.setattr(sources, budget, 20_000)
    with pytest.raises(sapper.BudgetExceeded, match=advice):
        sapper.generate("9x9/10", seed=1, **wish)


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
    assert sapper.grade(board, (2, 0)).difficulty == "easy"
    with pytest.raises(sapper.InvalidSpec, match="is a mine"):
        sapper.grade(board, (2, 1))


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("spec", ["beginner", "intermediate", "expert"])
def test_the_grade_asked_for_is_dealt(spec, difficulty):
    for board in sapper.generate_many(spec, 10, "no-guess", seed=3, difficulty=difficulty):
        assert sapper.grade(board).difficulty == difficulty
        if spec == "beginner" and difficulty != "hard":
            assert falls_to_groups(board, 1) == (difficulty == "easy")


def test_a_board_with_no_mines_can_only_be_easy():
    assert not sapper.generate("9x4/0", "no-guess", difficulty="easy").mines.any()
    with pytest.raises(sapper.InvalidSpec, match="add mines"):
        sapper.generate("9x4/0", "no-guess", difficulty="hard")


def test_a_game_deals_the_board_that_generate_does():
    options = {"generator": "no-guess", "seed": 5, "rating": (7, 8), "bbbv": (10, 30)}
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
        ({"generator": "opening", "rating": 3}, "a rating needs the no-guess generator"),
        ({"rating": 0}, "at least 1"),
        ({"rating": (2, 11)}, "limit of 10"),
        ({"rating": (8, 6)}, "least first"),
        ({"rating": "hard"}, "a number or a"),
        ({"rating": 2.5}, "whole number"),
        ({"rating": 2, "difficulty": "hard"}, "hard boards are rated 7 to 10"),
        ({"bbbv": (72, 90)}, "between 1 and 71"),
        ({"start": "middle"}, "unknown start"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(sapper.InvalidSpec, match=cause):
        sapper.generate("beginner", **options)
