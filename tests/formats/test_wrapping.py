"""The grid is found in what a program puts around it: keys, masks, labels, sizes and counters."""

import io
import json

import pytest
from formats_examples import LAYOUT, NO_TOTAL, POSITION

import sapper
from sapper import Board, FormatError, Position, formats

ROWS = "001F?\n0012?\n1101?\n?101?"
NUMBERS, MINES = LAYOUT.numbers.tolist(), LAYOUT.mines.astype(int).tolist()
OPEN, COVERED = (~POSITION.covered).tolist(), POSITION.covered.tolist()
FLAGS = [[(row, column) == (0, 3) for column in range(5)] for row in range(4)]


@pytest.mark.parametrize("show", [json.dumps, repr])
@pytest.mark.parametrize(
    "state",
    [
        {"grid": NUMBERS, "revealed": OPEN, "flags": FLAGS, "num_mines": 3},
        {"isOpen": OPEN, "isFlagged": FLAGS, "mines": MINES},
        {"width": 5, "height": 4, "mines": MINES, "hidden": COVERED, "flagged": FLAGS},
        {"game": {"layout": MINES, "counts": NUMBERS, "mask": OPEN, "flags": FLAGS}},
    ],
)
def test_a_layout_beside_a_mask_is_that_position(state, show):
    reading = formats.read(show(state))
    assert (reading.value, reading.board) == (POSITION, LAYOUT)


def test_a_mask_in_a_program():
    assert sapper.loads(f"grid = {NUMBERS}\nrevealed = {OPEN}\nflags = {FLAGS}") == POSITION


@pytest.mark.parametrize(
    ("key", "value"),
    [("seen_by_bot", OPEN), ("revealed", [[0, 0], [0, 1]]), ("open", [1, 0, 0]), ("mask", MINES)],
)
def test_a_second_grid_that_is_not_understood_is_refused_by_its_key(key, value):
    with pytest.raises(FormatError, match=f'"{key}"'):
        sapper.loads(json.dumps({"grid": NUMBERS, key: value}))


def test_the_total_under_another_key_is_checked():
    assert sapper.loads(json.dumps({"n_mines": 3, "board_mine": MINES})) == LAYOUT
    with pytest.raises(FormatError, match="says 4 mines"):
        sapper.loads(json.dumps({"n_mines": 4, "board_mine": MINES}))


def test_clues_in_another_programs_numbers():
    assert sapper.loads('{"clues": [[0, 1, -2], [0, 1, -2]]}') == Position.parse("01?\n01?")


@pytest.mark.parametrize("line", ["Mines left: 2", "2 mines remaining", "remaining mines = 2"])
def test_the_counter_and_the_flags_make_the_total(line):
    assert sapper.loads(f"{line}\n{ROWS}") == sapper.loads(f"{ROWS}\n{line}") == POSITION
    assert sapper.loads(f"{line}\n{ROWS}", cut_off="top").mines is None


@pytest.mark.parametrize(
    "text",
    [
        " 12345\nA  1F.\nB  12.\nC11 1.\nD.1 1.",
        "a  1F.\nb  12.\nc11 1.\nd.1 1.",
        " 12345\n1  1F.\n2  12.\n311 1.\n4.1 1.",
        "   1:  1F.\n   2:  12.\n   3:11 1.\n   4:.1 1.",
        "c = array2d(1..4,1..5,[\n0,0,1,F,_,\n0,0,1,2,_,\n1,1,0,1,_,\n_,1,0,1,_]);",
        "r = 4;\nX = -1;\ng = [|0,0,1,F,X|0,0,1,2,X|1,1,0,1,X|X,1,0,1,X|];",
        "B = [0 0 1 F -1; 0 0 1 2 -1; 1 1 0 1 -1; -1 1 0 1 -1];",
        repr(tuple(map(tuple, ROWS.split()))),
        "board:\n" + "\n".join(f"  - {list(row)}" for row in ROWS.split()),
        f"The board is {list(map(list, ROWS.split()))}. Reply like [[0, 1]].",
        json.dumps({"id": 7, "board": ROWS}),
        f'Solve:\n{ROWS}\n\nReply like this:\n{{"safe": [[1, 4]], "mines": []}}',
    ],
)
def test_labels_and_wrappings(text):
    assert sapper.loads(text) == NO_TOTAL


def test_sizes_as_wide_as_the_rows():
    boards = sapper.load_all(io.StringIO("2 3\n.*.\n...\n1 3\n*..\n0 0\n"))
    assert list(boards) == [Board.parse(".*.\n..."), Board.parse("*..")]


def test_a_ruled_blank_column_is_cells():
    assert sapper.loads("| 2 | x |   |\n| 3 | x |   |\n| 2 | x |   |").width == 3


def test_an_empty_row_or_column_of_a_sheet_changes_nothing_or_is_named():
    first, *rows = (",".join(row).replace("?", "\N{MINUS SIGN}2") for row in ROWS.split())
    for gap in ("", ",,,,"):
        assert sapper.loads("\n".join([first, gap, *rows])) == NO_TOTAL
    reading = formats.read("\n".join(f"{row},," for row in [first, *rows]))
    assert reading.value == NO_TOTAL and "empty columns" in reading.note
    with pytest.raises(FormatError, match="empty cell at line 1, column 2"):
        sapper.loads("\n".join(row.replace(",", ",,", 1) for row in [first, *rows]))
