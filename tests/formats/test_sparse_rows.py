"""A row of a table is a row, however few of its cells are filled."""

import pytest

import sapper

ROWS = ["1,1,,1,1", "-,1,,2,F", "1,1,,2,-", ",,,1,1"]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_sparse_row_at_the_edge_of_a_double_spaced_table(separator, order):
    text = "\n\n".join(ROWS[::order]).replace(",", separator)
    rows = ["11011", "?102F", "1102?", "00011"][::order]
    assert sapper.loads(text) == sapper.Position.parse("\n".join(rows))


@pytest.mark.parametrize("above", ["Stuck at 3,4?\n=====", "Game 12,\n=====", "Help"])
def test_an_empty_row_of_a_table_is_not_dropped_with_a_rule(above):
    text = f"{above}\n,,,,\n1,2,2,2,1\n0,0,0,0,0"
    assert sapper.loads(text) == sapper.Position.parse("?????\n12221\n00000")


def test_a_total_beside_a_blank_row_is_refused_by_name():
    with pytest.raises(sapper.FormatError, match="'Mines' at line 1, column 5"):
        sapper.loads(",,,,Mines,1\n1,1,1,,,\n1,?,1,,,")


@pytest.mark.parametrize(
    "text", ["?|1| \n---|---|---\n1|1| \n | | ", "?   1    \n1   1    \n         "]
)
def test_a_last_column_of_blank_zeros_is_kept(text):
    assert sapper.loads(text) == sapper.Position.parse("?10\n110\n000")


@pytest.mark.parametrize("first", [",,NaN,?,?", ",,about 1,?,?", ",,,inf,?"])
def test_a_sparse_row_with_a_word_for_a_cell_is_not_skipped(first):
    with pytest.raises(sapper.FormatError, match="at line 1, column"):
        sapper.loads(f"{first}\n,,1,2,?\n1,1,,1,?\n?,1,,1,?")


def test_an_indented_table_with_symbols_in_one_column_keeps_the_others():
    assert sapper.loads("    ;;\n    1;;\n    ;;") == sapper.Position.parse("???\n1??\n???")


def test_a_sparse_row_inside_a_double_spaced_grid_is_a_row():
    rows = ["  1*1 ", "  111 ", "11    ", "*1    ", "22    ", "*1    "]
    board = sapper.loads("Game 12, 2024-01-05\n======\n" + "\n\n".join(rows))
    assert (board.width, board.height) == (6, 6)
