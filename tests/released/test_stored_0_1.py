"""What users stored with Sapper 0.1.0 opens whole. `record_0_1.py` wrote the files."""

import pickle
from pathlib import Path

import pytest

import sapper
from sapper import Board, Game, Position, Spec

STORED = Path(__file__).with_name("0.1.0")
BOARD = Board([[0, 0, 0, 0, 1], [0, 0, 0, 0, 0], [1, 0, 0, 1, 0]], (0, 1))
POSITION = Position([[0, 0, 0, 1, -1], [1, 1, 1, 2, -1], [-1] * 5], 3, [(2, 0), (2, 4)])
PACK = [
    Board(Board.parse(rows.replace(" ", "\n")).mines, (1, 2))
    for rows in (
        "......* ....... *...**. ......*",
        "*...... ....**. ....... ...*.*.",
        "....... *...... *...... **...*.",
    )
]


def unpickled(name):
    return pickle.loads((STORED / f"{name}.pickle").read_bytes())


def state(game):
    return game.spec, game.seed, game.board, game.position, game.status, game.exploded


@pytest.mark.parametrize("suffix", ["txt", "json"])
def test_files(suffix):
    board = sapper.load(STORED / f"board.{suffix}")
    assert (board, board.start) == (BOARD, (0, 1))
    assert sapper.load(STORED / f"position.{suffix}") == POSITION
    pack = list(sapper.load_all(STORED / f"pack.{suffix}"))
    assert pack == PACK and {board.start for board in pack} == {(1, 2)}


def test_the_seed_of_the_pack_deals_it_again():
    assert list(sapper.generate_many("7x4/5", 3, "opening", (1, 2), seed=5, jobs=1)) == PACK


def test_pickled_values():
    assert unpickled("spec") == Spec(5, 3, 3)
    assert (unpickled("board"), unpickled("board").start) == (BOARD, (0, 1))
    assert unpickled("position") == POSITION


def test_a_game_before_its_first_click_deals_the_board_that_it_would_have():
    game = unpickled("game-new")
    position = Position([[-1] * 7] * 4, 5, [(3, 6)])
    assert state(game) == (Spec(7, 4, 5), 5, None, position, "playing", None)
    game.open((1, 2))
    assert (game.board, game.position.flags) == (PACK[0], ((3, 6),))


def test_a_game_in_play_goes_on():
    game = unpickled("game-playing")
    assert state(game) == (BOARD.spec, None, BOARD, POSITION, "playing", None)
    game.flag((2, 4))
    game.chord((1, 1))
    game.open((1, 4))
    assert game.open((2, 4)) == "won"


def test_a_lost_game_stays_lost():
    game = unpickled("game-lost")
    assert state(game) == (BOARD.spec, None, BOARD, POSITION, "lost", (0, 4))
    with pytest.raises(sapper.IllegalMove):
        game.open((1, 4))


def test_a_game_lost_by_the_chord_that_cleared_the_board():
    game = unpickled("game-lost-by-chord")
    assert (game.status, game.exploded) == ("lost", (0, 0))
    assert game.position == Position.parse("?100\n1100\n0000", 1)


@pytest.mark.parametrize("path", sorted(STORED.glob("game-*")), ids=lambda path: path.stem)
def test_an_old_game_can_be_pickled_again(path):
    game = unpickled(path.stem)
    assert isinstance(game, Game)
    assert state(pickle.loads(pickle.dumps(game))) == state(game)
