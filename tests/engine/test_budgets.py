"""Work that is too hard ends in an error or an estimate, within bounded work and memory."""

import tracemalloc

import numpy as np
import pytest
from support import lattice, numbers

import sapper
from sapper import BudgetExceeded, Position
from sapper._bridge.engine import Engine
from sapper._core.count.logic import COMPLETE
from sapper.topology import plain

BUDGET = 200_000


def work(position, methods=COMPLETE, budget=BUDGET):
    """The work spent before giving up."""
    engine = Engine(position.topology)
    logic = engine.logic(methods, budget)
    engine.load(position)
    logic.exhaust()
    assert logic.too_hard
    return engine.meter.spent


def test_a_lattice_over_an_expert_board_ends_within_bounded_memory():
    tracemalloc.start()
    try:
        with pytest.raises(BudgetExceeded, match="budget"):
            sapper.analyze(lattice(30, 16, number=3))
        assert tracemalloc.get_traced_memory()[1] < 500e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("solver", [sapper.analyze, sapper.deduce])
def test_the_error_holds_what_the_other_regions_prove(solver):
    random = np.random.default_rng(3)
    mines = random.random((16, 30)) < 0.25
    easy = np.where((random.random((16, 30)) < 0.4) & ~mines, numbers(mines), -1)
    gap = np.full((16, 3), -1)
    proven = sapper.analyze(Position(np.hstack([easy, gap])))
    assert proven.safe != sapper.deduce(proven.position, "subset").safe
    clues = np.hstack([easy, gap, lattice(60, 16).clues])
    with pytest.raises(BudgetExceeded) as caught:
        solver(Position(clues, 430), budget=BUDGET)
    assert tuple(cell for cell in caught.value.safe if cell[1] < 32) == proven.safe
    assert tuple(cell for cell in caught.value.mines if cell[1] < 32) == proven.mines


@pytest.mark.parametrize("methods", [COMPLETE, ("single", "tank")])
def test_the_work_on_a_vast_lattice_is_in_proportion_to_the_board(methods):
    assert work(lattice(400, 400), methods) < 1000 * 400 * 400


def test_many_middling_regions_share_one_budget():
    part = lattice(10, 9, number=3)
    sapper.analyze(part, budget=10 * BUDGET)
    assert (
        work(Position(np.tile(part.clues, 100), 100 * part.mines), budget=10 * BUDGET)
        < 150 * BUDGET
    )


def test_a_region_too_long_to_count_by_its_mines_still_proves_its_certain_cells():
    clues = np.full((3, 20_001), -1)
    clues[1, 1::2] = 4
    clues[1, [10_001, 10_003]] = 1, 6
    with pytest.raises(BudgetExceeded) as caught:
        sapper.analyze(Position(clues, 25_000), budget=10 * BUDGET)
    assert caught.value.safe == sapper.analyze(Position(clues)).safe != ()


def test_a_clash_is_found_beside_a_region_that_is_too_hard():
    clash = np.full((16, 4), -1)
    clash[5, 2], clash[6, 2] = 1, 7
    with pytest.raises(sapper.ImpossiblePosition, match=r"\(5, 62\)"):
        sapper.analyze(Position(np.hstack([lattice(60, 16).clues, clash]), 330), budget=BUDGET)


@pytest.mark.parametrize("player", ["simple", "matrix", "tank", "safest"])
def test_players_carry_on_with_an_estimate(player):
    position = lattice(40, 40, number=3)
    advice = sapper.best_move(position, player)
    assert advice.method == "estimate"
    assert "estimate" in advice.reason
    assert position.covered[advice.cell]


def test_the_work_of_solving_grows_with_the_cells_alone():
    def work_a_cell(side):
        engine = Engine(plain(side, side))
        board = sapper.generate(sapper.Spec(side, side, side * side // 5), "no-guess", seed=1)
        engine.field.lay(board.mines.reshape(-1).view(np.uint8))
        assert engine.referee("safest").play_game(engine.grid.cell(*board.start), False)
        return engine.meter.spent / side**2

    assert work_a_cell(900) < 1.5 * work_a_cell(300)
