"""Bad input, Ctrl-C and threads."""

import contextlib
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from support import lattice, scattered, stuck_positions

import sapper
from sapper import Board, Game, Position, Spec
from sapper._base.progress import watched
from sapper.players import PLAYERS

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
def works_or_says_why():
    try:
        yield
    except sapper.SapperError as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(("call", "arguments"), CALLS)
@settings(max_examples=60)
@given(junk=JUNK)
def test_any_argument_works_or_is_refused_in_one_line(call, arguments, junk):
    call(**arguments)
    for name in arguments:
        with works_or_says_why():
            call(**arguments | {name: junk})


@settings(max_examples=300)
@given(
    arrays(np.int8, SHAPES, elements=st.integers(-1, 8), fill=st.just(-1)),
    st.none() | st.integers(0, 40) | st.just(2**62),
    st.sampled_from([1, 300, 10**6]),
    st.integers(0),
)
def test_any_position_is_solved_or_refused(clues, total, budget, seed):
    flagged = (np.random.default_rng(seed).random(clues.shape) < 0.1) & (clues < 0)
    position = Position(clues, total, np.argwhere(flagged))
    trust = bool(seed % 2)
    with works_or_says_why():
        sapper.analyze(position, trust_flags=trust, budget=budget)
    for method in ("single", "subset", "gauss", "tank"):
        with works_or_says_why():
            sapper.deduce(position, method, trust_flags=trust, budget=budget)
    for player in PLAYERS:
        with works_or_says_why():
            assert position.covered[sapper.best_move(position, player, trust_flags=trust).cell]


@settings(max_examples=100)
@given(arrays(np.bool_, SHAPES))
def test_any_board_is_played_or_refused(mines):
    for player in PLAYERS:
        with works_or_says_why():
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


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_ctrl_c_is_noticed_inside_the_core():
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)  # Of this process's own time.
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            LONG_WORK["reject"]()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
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
