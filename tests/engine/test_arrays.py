"""However an array lies in memory, the core gets the same cells from it."""

import pickle

import numpy as np
import pytest

import sapper
from sapper import Board, Game, Position
from sapper._core import Grid, Knowledge, Meter, Minefield
from sapper.topology import plain

BOARD = sapper.generate("12x7/14", "no-guess", seed=5)


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


def unaligned(array):
    data = b"x" + array.astype(np.int32).tobytes()
    return np.frombuffer(data, np.int32, offset=1).reshape(array.shape)


FORMS = {
    "by columns": np.asfortranarray,
    "strided": lambda array: array.repeat(2, axis=1)[:, ::2],
    "backwards": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "big-endian": lambda array: array.astype(">i4"),
    "floats": lambda array: array.astype(np.float16),
    "read-only": read_only,
    "unaligned": unaligned,
}
BOOL_FORMS = {
    "true is 2": lambda mask: (mask * np.uint8(2)).view(np.bool_),
    "true is 255, by columns": lambda mask: np.asfortranarray(mask * np.uint8(255)).view(np.bool_),
}


def unpickled(kind, *arguments):
    """From a pickle that holds these very arguments, on buffers that are then wiped."""

    class Stored:
        def __reduce__(self):
            return kind, arguments

    buffers = []
    data = pickle.dumps(Stored(), protocol=5, buffer_callback=buffers.append)
    buffers = [bytearray(buffer.raw()) for buffer in buffers]
    value = pickle.loads(data, buffers=buffers)
    for buffer in buffers:
        buffer[:] = bytes(len(buffer))
    return value


def opened(board):
    game = Game.from_board(board)
    game.open(board.start)
    return game.position


def board_results(board):
    solution = sapper.solve(board, "safest")
    told = next(iter(sapper.narrate(solution)))
    return board.mines.tobytes(), solution.moves, told, sapper.grade(board), opened(board)


def position_results(position):
    analysis = sapper.analyze(position)
    proofs = [sapper.explain(position, cell) for cell in analysis.safe[:3]]
    assert proofs
    chances = analysis.mine_probability.tobytes()
    return chances, proofs, sapper.hint(position), sapper.best_move(position)


@pytest.mark.parametrize("form", FORMS | BOOL_FORMS)
def test_mines_in_any_form_give_the_same_game(form):
    mines = (FORMS | BOOL_FORMS)[form](BOARD.mines)
    expected = board_results(BOARD)
    assert board_results(Board(mines, BOARD.start)) == expected
    assert board_results(unpickled(Board, mines, BOARD.start)) == expected


@pytest.mark.parametrize("form", FORMS)
def test_clues_in_any_form_give_the_same_answers(form):
    position = opened(BOARD)
    clues = FORMS[form](position.clues)
    expected = position_results(position)
    assert position_results(Position(clues, 14)) == expected
    assert position_results(unpickled(Position, clues, 14)) == expected


def test_true_bytes_among_clues_are_ones():
    clues = np.array([[255, 2, 0]], np.uint8).view(np.bool_)
    assert Position(clues).clues.tolist() == [[1, 1, 0]]


@pytest.mark.parametrize("value", [BOARD, opened(BOARD)])
def test_a_pickle_goes_through_the_checks_of_the_constructor(value):
    assert value.__reduce__()[0] is type(value)


def test_the_core_refuses_an_array_of_the_wrong_size():
    with pytest.raises(ValueError, match="does not fit"):
        Minefield(Grid(plain(4, 3)), Meter()).lay(np.zeros(11, np.uint8))
    with pytest.raises(ValueError, match="do not fit"):
        Knowledge(Grid(plain(4, 3)), Meter()).load(np.zeros((4, 3), np.int8), 1)
