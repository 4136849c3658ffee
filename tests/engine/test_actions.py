"""One kind of move: actions, the history, and games that survive Ctrl-C."""

import copy
import pickle
import sys
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import sapper
from sapper import Action, Board, Game, IllegalMove, InvalidSpec
from sapper._core import Grid, Meter, Minefield

BOARD = Board.parse(".*...\n.....\n....*")
actions = st.builds(
    Action,
    st.sampled_from(["open", "flag", "flag", "chord"]),
    st.tuples(st.integers(0, 3), st.integers(0, 5)),
)


def state(game):
    return game.position, game.status, game.exploded, game.history, game.board


def test_the_history_holds_idle_actions_too():
    game = Game.from_board(BOARD)
    game.play(Action("open", (0, 0), time=0.5))
    game.open((0, 0))
    game.chord((0, 0))
    game.flag([np.int64(0), 1])
    assert game.history == (
        Action("open", (0, 0), 0.5),
        Action("open", (0, 0)),
        Action("chord", (0, 0)),
        Action("flag", (0, 1)),
    )
    assert game.targets(Action("chord", (0, 0))) == ((1, 0), (1, 1))
    assert game.targets(Action("open", (0, 1))) == ()


@pytest.mark.parametrize(
    "arguments",
    [
        ("dig", (0, 0)),
        ("open", 3),
        ("open", (0.5, 1)),
        ("open", (0, 0), "1"),
        ("flag", (0, 0), np.nan),
    ],
)
def test_a_malformed_action_is_refused(arguments):
    with pytest.raises(InvalidSpec):
        Action(*arguments)


def test_a_refused_action_leaves_no_trace():
    game = Game.from_board(BOARD)
    game.open((0, 1))
    before = state(game)
    with pytest.raises(IllegalMove):
        game.open((0, 0))
    for wrong in (Action("open", (3, 0)), (0, 0)):
        with pytest.raises(InvalidSpec):
            game.play(wrong)
    assert state(game) == before


@given(st.lists(actions, max_size=25), st.integers(0, 99))
def test_the_history_and_a_copy_repeat_the_game(moves, seed):
    game = Game("6x4/4", seed=seed)
    for action in moves:
        if game.play(action) != "playing":
            break
    again = Game("6x4/4", seed=seed)
    for action in game.history:
        again.play(action)
    assert state(again) == state(pickle.loads(pickle.dumps(game))) == state(game)
    before = state(game)
    copy.copy(game).chord((0, 0))
    assert state(game) == before


@pytest.mark.parametrize("move", [Action("open", (3, 0)), Action("flag", (0, 0))])
def test_ctrl_c_at_any_line_leaves_a_move_whole_or_unmade(move):
    def fresh():
        game = Game("6x4/3", "opening", seed=2)
        game.flag((2, 1))
        return game

    whole = fresh()
    whole.play(move)
    for stop in range(1, 10_000):
        game, lines = fresh(), iter(range(stop, 0, -1))

        def trace(frame, event, _, lines=lines):
            if event == "line" and next(lines) == 1:
                raise KeyboardInterrupt
            return trace if frame.f_code.co_filename.endswith("game.py") else None

        sys.settrace(trace)
        try:
            game.play(move)
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(None)
        assert state(game) in (state(fresh()), state(whole))
    assert stop > 10


def test_ctrl_c_in_the_middle_of_a_spread(monkeypatch):
    meter = Meter()
    monkeypatch.setattr(
        "sapper._bridge.playfield.new_field", lambda *size: Minefield(Grid(*size), meter)
    )
    mines = np.zeros((3000, 3000), bool)
    mines[0, 0] = True
    game = Game.from_board(Board(mines))
    meter.begin(Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt) as caught:
        game.open((1500, 1500))
    meter.begin(None)
    assert any(entry.name.endswith("_spread") for entry in caught.traceback)
    assert game.position.covered.all() and game.history == ()
    assert game.open((1500, 1500)) == "won"


def test_numbers():
    assert BOARD.numbers.tolist() == [[1, -1, 1, 0, 0], [1, 1, 1, 1, 1], [0, 0, 0, 1, -1]]
    with pytest.raises(ValueError, match="read-only"):
        BOARD.numbers[0, 0] = 5


@pytest.mark.parametrize("true", [2, 128, 255])
def test_a_true_byte_may_hold_any_value(true):
    board = sapper.generate("30x16/99", "no-guess", seed=1)
    odd = (board.mines * np.uint8(true)).view(bool)
    for mines in (odd, np.asfortranarray(odd), np.asarray(Image.fromarray(board.mines))):
        same = Board(mines, board.start)
        assert (str(same), hash(same)) == (str(board), hash(board))
        assert sapper.solve(same, "safest").won
    assert str(sapper.Position(odd)) == str(sapper.Position(board.mines))


def test_a_difficulty_or_a_method_implies_no_guess():
    for option in ({"difficulty": "medium"}, {"method": "repair"}):
        board = sapper.generate("12x9/18", "no-guess", (4, 6), 3, **option)
        game = Game("12x9/18", seed=3, **option)
        game.open((4, 6))
        assert game.board == sapper.generate("12x9/18", seed=3, **option) == board
        assert list(sapper.generate_many("12x9/18", 1, seed=3, **option)) == [board]
        with pytest.raises(InvalidSpec, match="needs the no-guess generator"):
            sapper.generate("12x9/18", "classic", **option)


@pytest.mark.parametrize("spec", ["30x16/99", "7x21/70", "9x4/30"])
def test_a_board_with_no_start_is_played_from_the_zero_nearest_the_centre(spec):
    for dealt in sapper.generate_many(spec, 100, seed=1, jobs=1):
        board = Board(dealt.mines)
        fit = board.numbers == 0 if (board.numbers == 0).any() else ~board.mines
        centre = np.array([board.height // 2, board.width // 2])
        nearest = min(np.argwhere(fit), key=lambda cell, to=centre: ((cell - to) ** 2).sum())
        assert sapper.grade(board).start == tuple(nearest)


@pytest.mark.parametrize("player", sapper.PLAYERS)
def test_advice_never_rounds_a_risk_to_nothing(player):
    advice = sapper.best_move(sapper.Position(np.full((60, 60), -1), 1), player)
    assert "under 0.1%" in advice.reason
    assert "0.0%" not in advice.reason
