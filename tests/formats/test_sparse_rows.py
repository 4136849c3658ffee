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


def sheet(rows, separator=","):
    return "\n".join(separator.join(cell.strip("?") for cell in row) for row in rows)


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "opening",
    ["01 12", "01 01 11", "01 01 12", "001 123", "? 11 01 01 01 11", "??12", "?2??1 ??3?2"],
)
def test_a_few_numbers_in_a_sheet_are_neither_labels_nor_a_uci_world(opening, order, separator):
    rows = [row.ljust(9, "?") for row in [*opening.split(), *[""] * 9][:9]][::order]
    assert sapper.loads(sheet(rows, separator)) == sapper.Position.parse("\n".join(rows))


def test_a_sparse_sheet_with_row_labels_is_no_uci_world():
    rows = ["???2?", "?2???", "?????", "??1??", "?????"]
    text = "\n".join(f"{at},{row}" for at, row in enumerate(sheet(rows).split("\n"), 1))
    assert sapper.loads(text) == sapper.Position.parse("\n".join(rows))


def test_a_uci_world_may_have_empty_columns_beside_it():
    board = sapper.generate("beginner", seed=1)
    lines = [f"{line.replace(' ', ',')},," for line in sapper.dumps(board, "uci").split("\n")]
    assert sapper.loads("\n".join(lines)) == board


def test_ones_in_a_sheet_may_be_mines_or_clues():
    rows = ["?1???", "?????", "???1?", "?????"]
    layout = sapper.Board.parse(".*...\n.....\n...*.\n.....")
    with pytest.raises(sapper.FormatError) as raised:
        sapper.loads(sheet(rows))
    assert [each.format for each in raised.value.readings] == ["layout", "spreadsheet"]
    assert sapper.loads(sheet(rows), "layout") == layout
    assert sapper.loads(sheet(rows), mines=3) == sapper.Position.parse("\n".join(rows), mines=3)


def test_an_empty_row_below_a_title_is_cells_unless_a_header_says_otherwise():
    rows = "\n,,\n1,F,1\n1,1,1"
    reading = sapper.formats.read(f"My game,,{rows}")
    assert reading.value.height == 3 and "took the blanks" in reading.note
    assert sapper.loads(f"3x2/1,,{rows}") == sapper.Position.parse("3x2/1\n1F1\n111")
