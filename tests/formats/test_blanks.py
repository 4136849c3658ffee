"""Blanks may be zeros, gaps or margins, and no symbol or row is lost among them."""

import pytest
from formats_examples import NO_TOTAL, spaced

import sapper
from sapper import Board, FormatError, Position

ROWS = "001F?\n0012?\n1101?\n?101?"


@pytest.mark.parametrize("gap", [2, 3, 4, 5])
@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("zero", "0 .")
def test_boards_side_by_side_are_not_joined(zero, separator, gap):
    rows = spaced(ROWS.replace("0", zero), separator).split("\n")
    with pytest.raises(FormatError, match=r"line \d"):
        sapper.loads("\n".join(row + " " * gap + row for row in rows))


def test_a_gap_is_named_and_a_header_overrules_it():
    text = "0 0 1  F ?\n0 0 1  2 ?\n1 1 0  1 ?\n? 1 0  1 ?"
    with pytest.raises(FormatError, match="side by side"):
        sapper.loads(text)
    assert sapper.loads(f"5x4\n{text}") == NO_TOTAL


def test_a_column_of_blank_zeros_is_no_gap():
    assert sapper.loads("?1 1?\n11 11") == Position.parse("?101?\n11011")


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("edge", ["      any ideas?", "     -", "!"])
def test_a_blank_edge_row_beside_other_text_is_not_lost(edge, step):
    text = "\n".join(f"1?1\n11211\n  1?1\n  111\n{edge}".split("\n")[::step])
    if "ideas" in edge:
        rows = ["1?100", "11211", "001?1", "00111", "00000"]
        assert sapper.loads(text) == Position.parse("\n".join(rows[::step]))
    else:
        with pytest.raises(FormatError):
            sapper.loads(text)


def test_a_lettered_row_with_blanks_inside_is_not_skipped():
    with pytest.raises(FormatError, match="'A' at line 1"):
        sapper.loads("??ABCD1     1EF?" + "\n??????1     1???" * 2)


@pytest.mark.parametrize("symbol", ".*")
def test_a_grid_of_one_symbol_is_a_layout_or_all_covered(symbol):
    text = f"{symbol * 3}\n" * 2
    layout = Board.parse(text)
    reading = sapper.formats.read(text)
    assert reading.board == layout and "if it is all covered" in reading.note
    assert sapper.loads(text, mines=layout.spec.mines) == layout
    assert sapper.loads(text, mines=2) == Position.parse("???\n???", mines=2)


def test_an_exercism_board_may_be_spaced():
    text = spaced("** *\n * *\n*** ")
    with pytest.raises(FormatError, match="exercism:7x3 or --from exercism:4x3"):
        sapper.loads(text)
    assert sapper.loads(text, "exercism:4x3") == Board.parse("**.*\n.*.*\n***.")
    assert sapper.loads(text, "exercism:7x3") == Board.parse(text.replace(" ", "."))


@pytest.mark.parametrize("symbol", ["~", "+", "=", "o", "[]"])
@pytest.mark.parametrize("separator", ["", " "])
@pytest.mark.parametrize("rows", [ROWS, "00000\n12221\n?????", "?????\n???FF\n???21", "???1\n????"])
def test_rarer_symbols_for_covered_cells(rows, separator, symbol):
    assert sapper.loads(spaced(rows, separator).replace("?", symbol)) == Position.parse(rows)


def test_spaces_after_every_row_are_zeros_with_a_note_or_a_choice():
    reading = sapper.formats.read("?1 \n11 \n   ")
    assert reading.value == Position.parse("?10\n110\n000")
    assert "blanks at its sides" in reading.note
    with pytest.raises(FormatError) as caught:
        sapper.loads("?1  \n11  \n    ")  # Markdown breaks lines with two spaces.
    assert {each.value.width for each in caught.value.readings} == {2, 4}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("- 1 0 0\n\n---\nSent from my phone", Position.parse("?100")),
        ("0\n\n---\nSent from my phone", Position.parse("0")),
        ("  \n11\n1*\n11\n  \n\nSeed 12345", Board.parse("..\n..\n.*\n..\n..")),
        ("\t1\n\t0\n\t0", Board.parse("*\n.\n.")),
        (f"~~~text\n{ROWS}\n~~~", NO_TOTAL),
    ],
)
def test_text_around_a_small_grid(text, value):
    assert sapper.loads(text) == value


@pytest.mark.parametrize(
    "text",
    ["Look here:      \n11   \n*2 11\n*2 1*", "Look: 1 1      \n? 2   1 1\n? 2   1 ?\n1 1   1 1"],
)
def test_a_row_of_few_symbols_after_a_colon_is_kept(text):
    assert sapper.loads(text).height == 4
