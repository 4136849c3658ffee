"""Bad input, Ctrl-C and threads."""

import _thread
import contextlib
import signal
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from support import lattice, scattered, stuck_positions

import sapper
from sapper import Board, BudgetExceeded, Game, IllegalMove, ImpossiblePosition, Position, Spec
from sapper._base.progress import watched
from sapper.solver import PLAYERS

METHODS = ("single", "subset", "gauss", "tank")
SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=9)
JUNK = st.one_of(
    st.sampled_from([None, True, -1, 0, 1, 2**31, 2**64, -(2**70), 0.5, np.nan, b"1", object()]),
    st.sampled_from([(), (1,), (0, 0), (-1, 0), (0, 2**40), (0.0, 1), [[]], [[1], [1, 2]], {}]),
    st.sampled_from([np.zeros((0, 3)), np.ones((2, 2, 2)), np.array([["a"]]), np.array([1, 2])]),
    st.text("?F018*.x/ \n", max_size=8),
)
POSITION = Position.parse("01?\n01?", 1)
BOARD = Board.parse("..*\n...")
CALLS = [
    (Spec, {"width": 3, "height": 2, "mines": 1}),
    (Spec.parse, {"spec": "3x2/1"}),
    (Board, {"mines": [[0, 1]], "start": (0, 0)}),
    (Board.parse, {"text": ".*"}),
    (Position, {"clues": [[1, -1]], "mines": 1, "flags": [(0, 1)]}),
    (Position.parse, {"text": "1?", "mines": 1}),
    (Game, {"spec": "3x2/1", "generator": "classic", "seed": 1, "difficulty": None}),
    (Game.from_board, {"board": BOARD}),
    *[
        (lambda cell, move=move: move(Game("3x2/1", seed=1), cell), {"cell": (0, 0)})
        for move in (Game.open, Game.flag, Game.chord)
    ],
    (sapper.generate, {"spec": "3x2/1", "generator": "opening", "start": (0, 0), "seed": 1}),
    (sapper.deduce, {"position": POSITION, "method": "tank", "budget": 100}),
    (sapper.analyze, {"position": POSITION, "generator": None, "budget": 100}),
    (sapper.best_move, {"position": POSITION, "player": "safest", "generator": None}),
    (sapper.solve, {"board": BOARD, "player": "safest", "start": (0, 0)}),
    (sapper.first_click, {"spec": "3x2/1", "generator": "classic", "player": "safest"}),
]


@contextlib.contextmanager
def works_or_says_why(*allowed):
    try:
        yield
    except allowed as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(("call", "arguments"), CALLS)
@settings(max_examples=60)
@given(junk=JUNK)
def test_any_argument_works_or_is_refused_in_one_line(call, arguments, junk):
    call(**arguments)
    for name in arguments:
        with works_or_says_why(sapper.SapperError):
            call(**arguments | {name: junk})


def some_positions(count):
    """Each true to a board, which is given too."""
    chance = np.random.default_rng(0)
    for _ in range(count):
        mines = chance.random(chance.integers(1, 10, 2)) < chance.random() / 2
        opened = ~mines & (chance.random(mines.shape) < chance.random())
        flags = np.argwhere(mines & (chance.random(mines.shape) < 0.3))
        total = int(mines.sum()) if chance.random() < 0.7 else None
        yield Position(np.where(opened, Board(mines).numbers, -1), total, flags), mines


def test_a_true_position_is_always_solved():
    for index, (position, mines) in enumerate(some_positions(100)):
        trust = bool(index % 2)
        found = [sapper.deduce(position, method, trust_flags=trust) for method in METHODS]
        for each in (*found, sapper.analyze(position, trust_flags=trust)):
            assert not any(mines[cell] for cell in each.safe)
            assert all(mines[cell] for cell in each.mines)
        for player in PLAYERS if (position.covered & ~mines).any() else ():
            assert position.covered[sapper.best_move(position, player, trust_flags=trust).cell]


@settings(max_examples=300)
@given(
    arrays(np.int8, SHAPES, elements=st.integers(-1, 8), fill=st.just(-1)),
    st.none() | st.integers(0, 40) | st.just(2**62),
    st.sampled_from([1, 300, 10**6]),
    st.integers(0),
)
def test_any_position_is_solved_or_refused_for_a_true_reason(clues, total, budget, seed):
    flagged = (np.random.default_rng(seed).random(clues.shape) < 0.1) & (clues < 0)
    position = Position(clues, total, np.argwhere(flagged))
    trust = bool(seed % 2)
    try:
        mines = sapper.analyze(position, trust_flags=trust).mines
        impossible, finished = False, len(mines) == int(position.covered.sum())
    except ImpossiblePosition:
        impossible, finished = True, False
    if position.covered.sum() <= 10 and not trust and total != 2**62:
        assert impossible == (not brute.layouts(position))
    excuses = [ImpossiblePosition] * impossible + [BudgetExceeded] * (budget < 10**6)
    with works_or_says_why(*excuses):
        sapper.analyze(position, trust_flags=trust, budget=budget)
        assert not impossible
    for method in METHODS:
        with works_or_says_why(*excuses):
            sapper.deduce(position, method, trust_flags=trust, budget=budget)
    for player in PLAYERS:
        with works_or_says_why(*[ImpossiblePosition] * impossible, *[IllegalMove] * finished):
            assert position.covered[sapper.best_move(position, player, trust_flags=trust).cell]
            assert not impossible and not finished


@settings(max_examples=100)
@given(arrays(np.bool_, SHAPES))
def test_any_board_with_a_safe_cell_is_played(mines):
    for player in PLAYERS:
        if mines.all():
            with pytest.raises(sapper.InvalidSpec, match="no safe cell"):
                sapper.solve(Board(mines), player)
        else:
            solution = sapper.solve(Board(mines), player)
            assert solution.won == np.array_equal(solution.position.covered, mines)


def test_a_board_past_the_memory_at_hand_is_refused(monkeypatch):
    monkeypatch.setattr("sapper._base.machine.memory_at_hand", lambda: 10**8)
    for call in (sapper.generate, Game):
        with pytest.raises(sapper.InvalidSpec, match="GB of memory"):
            call("30000x30000/10")
    for call in (sapper.analyze, sapper.deduce):
        with pytest.raises(sapper.InvalidSpec, match="GB of memory"):
            call(lattice(1200, 1200, number=3))


LONG_WORK = {
    "deal": lambda: sapper.generate("4000x4000/3000000"),
    "reject": lambda: sapper.generate("30x16/200", "no-guess", method="rejection"),
    "analyze": lambda: sapper.analyze(lattice(80, 80)),
    "gauss": lambda: sapper.deduce(lattice(300, 300), "gauss"),
    "tank": lambda: sapper.best_move(lattice(30, 16, number=3), "tank"),
    "solve": lambda: sapper.solve(Board(np.zeros((2000, 2000), bool)), "safest"),
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_long_work_can_be_stopped_and_leaves_the_engine_sound(work):
    pulses = []

    def stop_at_the_second(progress):
        pulses.append(progress)
        if len(pulses) == 2:
            raise KeyboardInterrupt

    before = sapper.generate("expert", "no-guess", seed=1)
    with pytest.raises(KeyboardInterrupt), watched(stop_at_the_second):
        LONG_WORK[work]()
    assert sapper.generate("expert", "no-guess", seed=1) == before


def test_ctrl_c_is_noticed_inside_the_core():
    # The first pulse sends the signal. A watcher written in Python would also handle it.
    press_ctrl_c = defaultdict(_thread.interrupt_main).__getitem__
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as caught, watched(press_ctrl_c):
            # No other test uses this size, so the count of work starts from nothing.
            sapper.generate("31x17/220", "no-guess", seed=1, method="rejection")
    finally:
        signal.signal(signal.SIGINT, usual)
    assert caught.traceback[-1].name.endswith("Meter.spend")


def test_threads_get_the_answers_that_one_thread_gets():
    positions = stuck_positions("expert", 20) + [scattered(30, 16, 0.3, seed) for seed in range(20)]

    def job(seed):
        chances = sapper.analyze(positions[seed % 40]).mine_probability
        board = sapper.generate("expert", "no-guess", seed=seed)
        return chances.tobytes(), board, sapper.solve(board, "tank").moves

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(job, range(80))) == list(map(job, range(80)))


def test_threads_can_share_a_game():
    board = sapper.generate("300x200/3000", seed=1)
    game = Game.from_board(board)
    safe = np.random.default_rng(0).permutation(np.argwhere(~board.mines)).tolist()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda first: list(map(game.open, safe[first::4])), range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert game.status is sapper.Status.WON
    assert np.array_equal(game.position.covered, board.mines)
