"""Repair: fair boards at any size, density and difficulty, or else a clear error."""

import brute
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import numbers

import sapper
from sapper import boards
from sapper._base.progress import watched
from sapper._bridge.engine import Engine

DIFFICULTIES = [None, "easy", "medium", "hard"]


def repaired(spec, count=1, **options):
    return list(sapper.generate_many(spec, count, "no-guess", method="repair", jobs=1, **options))


def assert_fair(board, spec, difficulty=None):
    assert board.mines.sum() == sapper.Spec.parse(spec).mines
    assert not board.mines[board.start]
    assert numbers(board.mines)[board.start] == 0
    assert sapper.solve(board, "safest").guesses == 0
    assert difficulty in (None, sapper.grade(board).difficulty)


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr("sapper._bridge.sources._REJECTION_CELLS", 100_000)
    monkeypatch.setattr("sapper._bridge.sources._REPAIR_CELLS", 100_000)
    monkeypatch.setattr(Engine, "borrow", Engine)  # A kept engine would keep its budget.


@pytest.mark.parametrize(("width", "height"), [(4, 3), (3, 4), (7, 2), (1, 9)])
def test_the_brute_force_clears_small_boards_from_every_start(width, height):
    for start in np.ndindex(height, width):
        room = width * height - len(brute.neighbours(start, width, height)) - 1
        for mines in range(0, room + 1, 2 if height == 2 else 1):
            (board,) = repaired(f"{width}x{height}/{mines}", start=start, seed=mines)
            cells = set(map(tuple, np.argwhere(board.mines).tolist()))
            assert len(cells) == mines
            assert brute.needs_no_guess(cells, start, width, height), board


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(1, 40), st.integers(1, 20), st.sampled_from([None, "easy"]), st.data())
def test_any_size_density_and_start(width, height, difficulty, data):
    start = data.draw(st.tuples(st.integers(0, height - 1), st.integers(0, width - 1)))
    room = width * height - len(brute.neighbours(start, width, height)) - 1
    spec = sapper.Spec(width, height, round(room * data.draw(st.floats(0, 1))))
    assume(2 not in (width, height) or spec.mines % 2 == 0)
    (board,) = repaired(spec, start=start, seed=spec.mines, difficulty=difficulty)
    assert_fair(board, spec, difficulty)


@pytest.mark.parametrize("spec", ["30x16/240", "9x9/35", "16x16/99", "30x30/240", "9x18/72"])
@pytest.mark.parametrize("start", [None, (0, 0)])
def test_dense_boards_do_not_fail(spec, start):
    for board in repaired(spec, 100, start=start, seed=1):
        assert_fair(board, spec)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("spec", ["100x100/2000", "30x16/240", "9x9/35", "3x200/120", "60x50/12"])
def test_every_difficulty_is_dealt_exactly(spec, difficulty):
    for board in repaired(spec, 3, seed=2, difficulty=difficulty):
        assert_fair(board, spec, difficulty)


@pytest.mark.parametrize(("mines", "most"), [(130, 1.05), (170, 1.05), (240, 1.15)])
def test_mines_are_not_swept_together(mines, most):
    layouts = [board.mines for board in repaired(f"30x16/{mines}", 100, seed=3)]
    neighbours = numbers(np.ones((16, 30), bool))
    mined = sum(numbers(layout)[layout].sum() for layout in layouts)
    clumping = mined / sum(neighbours[layout].sum() for layout in layouts) / (mines / 480)
    assert 0.95 < clumping < most


@pytest.mark.parametrize("density", [0.2, 0.4])
def test_a_large_board_is_even_from_region_to_region(density):
    spec = sapper.Spec(400, 300, round(120_000 * density))
    board = sapper.generate(spec, "no-guess", (0, 0), seed=4)
    assert_fair(board, spec)
    regions = board.mines.reshape(6, 50, 8, 50).mean(axis=(1, 3))
    by_chance = (density * (1 - density) / 2500) ** 0.5
    assert np.abs(regions - density).max() < 4 * by_chance


def test_a_board_does_not_depend_on_what_was_dealt_before():
    options = {"seed": 5, "difficulty": "hard"}
    pack = repaired("20x9/60", 12, **options)
    recipe = boards.Recipe.checked("20x9/60", "no-guess", "repair", "hard")
    assert [recipe.deal((4, 10), 5, index) for index in reversed(range(12))] == pack[::-1]


@pytest.mark.parametrize(
    ("spec", "difficulty", "method"),
    [
        *[(level, grade, "rejection") for level in sapper.spec.LEVELS for grade in (None, "hard")],
        ("intermediate", "easy", "rejection"),
        ("6x6/18", None, "rejection"),
        ("1x50/1", None, "rejection"),
        ("200x200/2000", None, "rejection"),
        ("expert", "easy", "repair"),
        ("30x16/130", None, "repair"),
        ("100x100/2000", None, "repair"),
        ("100x100/20", "hard", "repair"),
        ("2x100/20", None, "repair"),
    ],
)
def test_auto_takes_rejection_where_it_is_quick(spec, difficulty, method):
    options = {"generator": "no-guess", "seed": 6, "difficulty": difficulty}
    assert sapper.generate(spec, **options) == sapper.generate(spec, **options, method=method)


def test_auto_turns_to_repair_if_rejection_comes_to_nothing(small_budget):
    options = {"spec": "6x6/22", "generator": "no-guess", "start": (0, 0), "seed": 7}
    with pytest.raises(sapper.BudgetExceeded, match="try the repair method"):
        sapper.generate(**options, method="rejection")
    assert sapper.generate(**options) == sapper.generate(**options, method="repair")


@pytest.mark.parametrize(
    ("spec", "difficulty", "advice"),
    [("20x20/1", "hard", "more mines"), ("9x9/72", "medium", "fewer mines")],
)
def test_a_grade_out_of_reach_is_an_error_with_advice(small_budget, spec, difficulty, advice):
    with pytest.raises(sapper.BudgetExceeded, match=f"no {difficulty} {spec} board.*{advice}"):
        sapper.generate(spec, "no-guess", seed=8, difficulty=difficulty)


def test_an_odd_number_of_mines_in_two_rows_is_refused():
    cells = [(row, column) for row in range(2) for column in range(2, 6)]
    assert not any(brute.needs_no_guess({mine}, (0, 0), 6, 2) for mine in cells)
    with pytest.raises(sapper.InvalidSpec, match="even number of mines"):
        sapper.generate("6x2/1", "no-guess")


def test_long_work_shows_progress_and_can_be_stopped():
    def stop_halfway(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with watched(stop_halfway), pytest.raises(KeyboardInterrupt):
        repaired("1000x1000/300000", seed=9)
