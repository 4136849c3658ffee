import copy
import pickle

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sapper
from sapper import Board, Game, Status


class Model:
    """The rules, in sets of cells."""

    def __init__(self, board):
        self.size = board.width, board.height
        self.mines = set(map(tuple, np.argwhere(board.mines).tolist()))
        self.numbers, self.flags, self.lost = {}, set(), False

    def open(self, cell):
        if cell in self.flags:
            return
        self.lost |= cell in self.mines
        waiting = {cell} - self.mines
        while waiting:
            around = set(brute.neighbours(cell := waiting.pop(), *self.size))
            self.numbers[cell] = len(around & self.mines)
            self.flags.discard(cell)
            if not self.numbers[cell]:
                waiting |= around - set(self.numbers)

    def flag(self, cell):
        self.flags ^= {cell} - set(self.numbers)

    def chord(self, cell):
        around = set(brute.neighbours(cell, *self.size))
        if self.numbers.get(cell) == len(around & self.flags):
            for near in around - self.flags:
                self.open(near)

    @property
    def status(self):
        cleared = len(self.numbers) + len(self.mines) == self.size[0] * self.size[1]
        return Status.LOST if self.lost else Status.WON if cleared else Status.PLAYING


@settings(max_examples=200)
@given(st.integers(1, 9), st.integers(1, 6), st.sampled_from([0, 0.1, 0.3, 1]), st.integers(0))
def test_a_game_follows_the_rules(width, height, density, seed):
    random = np.random.default_rng(seed)
    board = Board(random.random((height, width)) < density)
    game, model = Game.from_board(board), Model(board)
    for _ in range(80):
        assert game.status is model.status
        if model.status is not Status.PLAYING:
            break
        cell = int(random.integers(height)), int(random.integers(width))
        # Mostly sound moves, so that games last.
        odds = [0.03, 0.9, 0.07] if cell in model.mines else [0.4, 0.1, 0.5]
        move = random.choice(["open", "flag", "chord"], p=odds)
        getattr(model, move)(cell)
        assert getattr(game, move)(cell) is model.status
        clues = game.position.clues
        assert {cell: n for cell, n in np.ndenumerate(clues) if n >= 0} == model.numbers
        assert game.position.flags == tuple(sorted(model.flags))
        assert (game.exploded in model.mines) == model.lost


@pytest.mark.parametrize("spec", ["1x1/0", "300000x1/0", "1x300000/0", "900x700/0"])
def test_one_click_clears_an_empty_board(spec):
    game = Game(spec)
    assert game.open((0, 0)) is Status.WON
    assert not game.position.clues.any()


def test_the_first_click_wins_a_board_with_one_safe_cell():
    game = Game("4x3/11")
    assert game.open((1, 2)) is Status.WON
    assert game.position.clues[1, 2] == 8


def test_mines_are_laid_by_the_first_open():
    game = Game("beginner", seed=1)
    game.flag((0, 0))
    game.open((0, 0))
    game.chord((4, 4))
    assert game.board is None
    assert game.position.covered.all()
    game.open((5, 5))
    assert game.board.start == (5, 5)


def test_a_first_click_that_leaves_no_room_can_be_made_elsewhere():
    game = Game("4x4/12", "opening")
    with pytest.raises(sapper.InvalidSpec, match="too many mines"):
        game.open((1, 1))
    assert game.open((0, 0)) is Status.WON


def test_an_unseeded_game_can_be_dealt_again():
    game = Game("expert")
    game.open((2, 7))
    assert game.board == sapper.generate("expert", start=(2, 7), seed=game.seed)


def test_no_move_follows_the_end():
    game = Game.from_board(Board.parse("*.*.."))
    game.open((0, 0))
    for move in (game.open, game.flag):
        with pytest.raises(sapper.IllegalMove, match="lost"):
            move((0, 1))


def test_a_position_stays_as_it_was():
    game = Game.from_board(Board.parse(".*.*."))
    before = game.position
    game.open((0, 0))
    assert before.covered.all()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_plays_on_by_itself(clone):
    game = Game("beginner", "no-guess", seed=4)
    unlaid = clone(game)
    game.open((4, 4))
    unlaid.open((4, 4))
    assert unlaid.board == game.board
    game.flag(tuple(np.argwhere(game.board.mines)[0]))
    before, twin = game.position, clone(game)
    assert twin.position == before
    twin.flag(before.flags[0])
    for move in sapper.solve(game.board, "safest").moves:
        twin.open(move.cell)
    assert twin.status is Status.WON
    assert (game.status, game.position) == (Status.PLAYING, before)
