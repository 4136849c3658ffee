"""Spec, Board and Position."""

import pickle

import numpy as np
import pytest

from sapper import Board, FormatError, InvalidSpec, Position, Spec

POSITION = "5x4/3\n001F?\n0012?\n1101?\n?101?"
BOARD = "5x4/3 start 0,0\n...*.\n.....\n....*\n*...."


@pytest.mark.parametrize("text", ["expert", " Expert ", "30x16/99", "30 X 16 / 99", "30x16x99"])
def test_a_spec_is_read_as_players_write_it(text):
    assert Spec.parse(text) == Spec(width=30, height=16, mines=99)
    assert str(Spec.parse(text)) == "30x16/99"


def test_a_spec_holds_plain_integers():
    spec = Spec(np.int16(300), np.int16(300), np.uint8(9))
    assert (spec.cells, type(spec.mines)) == (90_000, int)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Spec(0, 3, 0), "width must be at least 1"),
        (lambda: Spec(3, 2.5, 0), "height must be a whole number"),
        (lambda: Spec(3, 2, -1), "mines must be at least 0"),
        (lambda: Spec(3, 2, 7), "too many mines"),
        (lambda: Spec(40_000, 30_000, 1), "limit of a billion"),
        (lambda: Spec.parse("30x16"), "WIDTHxHEIGHT/MINES"),
        (lambda: Board([[0, 1], [0]]), "differ in length"),
        (lambda: Board([[0, 2]]), r"\(0, 1\) holds 2"),
        (lambda: Board([[0, "*"]]), r"from 0 to 1, not '\*'"),
        (lambda: Position([[1, None]]), "from -2 to 8, not None"),
        (lambda: Board([[0, 1]], start=(0, 1)), "is a mine"),
        (lambda: Board([[0, 1]], start=(0, -2)), "off the board"),
        (lambda: Position([1, -1]), "grid of rows and columns"),
        (lambda: Position([[1, 255]]), "holds 255"),
        (lambda: Position([[1, 0.5]]), "holds 0.5"),
        (lambda: Position([[1, -1]], flags=[(0, 0)]), "on an open cell"),
        (lambda: Position([[1, -1]], flags=[(1, 0)]), "off the board"),
    ],
)
def test_what_cannot_exist_is_refused(make, words):
    with pytest.raises(InvalidSpec, match=words):
        make()


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        (Position, "", "empty"),
        (Position, "01?\n0?", "line 2"),
        (Position, "01?\n0!?", "line 2, column 2"),
        (Position, "4x1/1\n01?", "header"),
        (Board, "3x1/2\n..*", "header says 2 mines"),
    ],
)
def test_unreadable_text_is_refused(kind, text, words):
    with pytest.raises(FormatError, match=words):
        kind.parse(text)


def test_a_position_is_read_by_row_and_column():
    position = Position.parse(POSITION)
    assert (position.width, position.height, position.mines) == (5, 4, 3)
    assert position.flags == ((0, 3),)
    assert position.clues[1].tolist() == [0, 0, 1, 2, -1]
    assert position.covered.sum() == 6
    assert Position.parse(POSITION, mines=4) != position
    assert Position.parse("1?").mines is None


@pytest.mark.parametrize(("kind", "text"), [(Position, POSITION), (Board, BOARD)])
def test_text_repr_and_pickle_give_the_object_back(kind, text):
    made = kind.parse(text)
    assert str(made).strip() == text
    assert len({made, eval(repr(made)), pickle.loads(pickle.dumps(made))}) == 1


def test_arrays_are_copied_in_and_read_only_out():
    source = np.zeros((2, 3), np.int8)
    board, position = Board(source), Position(source)
    source[0, 0] = 1
    for array in (board.mines, position.clues, position.covered):
        assert not array.any()
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.setflags(write=True)


def test_any_memory_order_is_read_alike():
    clues = np.array([[1, -1, 2], [0, 3, -1]])
    assert Position(clues.T.copy().T) == Position(clues[::-1][::-1]) == Position(clues.tolist())


def test_a_huge_board_has_a_short_repr():
    assert repr(Board(np.zeros((500, 600), bool))) == "<Board 600x500/0>"
