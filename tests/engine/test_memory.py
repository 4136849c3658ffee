"""A call that fails frees the core's memory at once, even while the caller keeps the error."""

import gc
import threading
import tracemalloc
import weakref

import numpy as np
import pytest
from support import lattice

import sapper
from sapper import BudgetExceeded, ImpossiblePosition, Position
from sapper._bridge import Engine, Recipe, play_games
from sapper._core import Knowledge, Logic, Minefield
from sapper.topology import plain

WIDE = lattice(40, 40, number=3)
BOARD = sapper.generate("400x400/20000", "opening", seed=1)


class Cancelled(Exception):
    pass


@pytest.fixture(autouse=True)
def no_collector(monkeypatch):
    """Only counting references frees anything, and no engine of an earlier test is reused."""
    monkeypatch.setattr("sapper._bridge.engine._thread", threading.local())
    gc.disable()
    yield
    gc.enable()


def parts_alive():
    return sum(type(item) in (Knowledge, Logic, Minefield) for item in gc.get_objects())


def cancel(_):
    raise Cancelled


def test_hint_keeps_no_memory_after_running_out_of_budget(monkeypatch):
    monkeypatch.setattr("sapper.coach.proofs._explain.ANALYSIS_BUDGET", 3_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(BudgetExceeded) as caught:
            sapper.hint(WIDE)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert caught.value.__traceback__ is not None
    assert peak > 10e6
    assert kept < 1e6


def test_the_error_of_hint_is_in_no_cycle(monkeypatch):
    monkeypatch.setattr("sapper.coach.proofs._explain.PLAYER_BUDGET", 1000)
    monkeypatch.setattr("sapper.coach.proofs._explain.ANALYSIS_BUDGET", 2000)
    errors = []
    try:
        sapper.hint(WIDE)
    except BudgetExceeded as error:
        errors.append(weakref.ref(error))
    assert [error() for error in errors] == [None]


@pytest.mark.parametrize(
    "call",
    [
        lambda: sapper.analyze(WIDE),
        lambda: sapper.deduce(WIDE),
        lambda: sapper.best_move(WIDE),
        lambda: sapper.hint(WIDE),
        lambda: sapper.explain(WIDE, (0, 0)),
        lambda: sapper.solve(BOARD),
        lambda: sapper.grade(BOARD),
        lambda: sapper.generate("100x100/2000", "no-guess", seed=1),
        lambda: play_games(Recipe.checked("expert", "classic"), "best", (0, 0), 1, range(9)),
    ],
)
def test_a_cancelled_call_keeps_no_part_of_the_core(call):
    before = parts_alive()
    with pytest.raises(Cancelled) as caught, sapper.watched(cancel):
        call()
    assert caught.value.__traceback__ is not None
    assert parts_alive() == before


@pytest.mark.parametrize("call", [sapper.analyze, sapper.deduce, sapper.best_move, sapper.hint])
def test_an_impossible_position_keeps_no_part_of_the_core(call):
    before = parts_alive()
    with pytest.raises(ImpossiblePosition) as caught:
        call(Position(np.array([[1, -1, -1]]), 3))
    assert caught.value.uses_total
    assert parts_alive() == before


def test_an_engine_too_large_to_keep_is_emptied():
    before = parts_alive()
    with Engine.borrow(plain(400, 400)) as engine:
        engine.referee("best")
        assert parts_alive() > before
    assert parts_alive() == before


def test_an_engine_that_ran_out_of_budget_without_an_error_is_not_kept():
    before = parts_alive()
    assert sapper.best_move(lattice(100, 100, number=3), "safest").method == "estimate"
    assert parts_alive() == before
