"""Grids as they are copied from a Python prompt, an e-mail or a forum."""

import io

import pytest
from formats_examples import BOARD, LAYOUT, NO_TOTAL, POSITION

import sapper

ROWS = "001F?\n0012?\n1101?\n?101?"


@pytest.mark.parametrize("header", ["", "5x4\n", "5x4/3\n", "4 5\n"])
def test_packed_zeros_and_ones_are_a_layout(header):
    assert sapper.loads(f"{header}00010\n00000\n00001\n10000") == LAYOUT


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("array", [BOARD.mines, BOARD.mines * 1.0, BOARD.numbers * 1.0])
def test_numpy_masks_and_floats(array, show):
    assert sapper.loads(f">>> mines\n{show(array)}\n>>> ") == LAYOUT


@pytest.mark.parametrize(
    ("shown", "value"), [(BOARD, BOARD), (POSITION, POSITION), (ROWS, NO_TOTAL)]
)
def test_a_repr_below_its_prompt(shown, value):
    assert sapper.loads(f">>> value\n{shown!r}\n>>> ") == value


def test_two_strings_are_two_boards():
    assert list(sapper.load_all(io.StringIO(f"{ROWS!r}\n{ROWS!r}"))) == [NO_TOTAL] * 2


@pytest.mark.parametrize(
    "post",
    [
        "Hi\n{}",
        "Hi!\n\n{}",
        "{}\n\nOn 3 Mar at 10:12, Ann wrote:\n> Hi,\n> what now?",
        "{}\n\n_________________\nBeg 2 Int 15 Exp 61",
        "r/Minesweeper\n•\n3 hr. ago\nu/sweeper_99\n\nAm I stuck?\n\n{}",
    ],
)
def test_a_greeting_or_a_signature_is_no_board(post):
    assert sapper.loads(post.format(ROWS)) == NO_TOTAL


def test_a_missing_space_is_blamed_on_its_own_row():
    with pytest.raises(sapper.FormatError, match="line 3 has 4 cells"):
        sapper.loads("0 0 1 F ?\n0 0 1 2 ?\n11 0 1 ?\n? 1 0 1 ?")


def test_spaced_cells_with_blanks_for_covered_ones():
    text = " \n".join(map(" ".join, ROWS.replace("?", " ").split("\n"))) + " "
    assert sapper.loads(text) == sapper.loads(text, "spreadsheet") == NO_TOTAL
