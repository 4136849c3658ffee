"""Grids as programs hold and print them, and with the asides that people add."""

import io
import json
import random

import numpy as np
import pytest
from formats_examples import NO_TOTAL, POSITION, spaced
from formats_postings import played

import sapper
from sapper import FormatError, Position, formats

ROWS = "001F?\n0012?\n1101?\n?101?"
LISTS = {
    "Python": repr,
    "LeetCode": lambda cells: f"Input: board = {json.dumps(cells)}, click = [3,0]",
    "strings": lambda cells: f"grid = {list(map(''.join, cells))}",
    "NumPy's print": lambda cells: str(np.array(cells)),
    "NumPy's repr": lambda cells: repr(np.array(cells)),
    "Java": lambda cells: f"char[][] b = {cells};".replace("['", "{'").replace("']", "'}"),
    "comments": lambda cells: "b = [\n" + "".join(f"  {row},  # row 1\n" for row in cells) + "]",
    "an object": lambda cells: json.dumps({"grid": cells}),
}


@pytest.mark.parametrize("kind", LISTS)
def test_lists_from_real_games(kind):
    for seed in range(10):
        position = played(random.Random(seed))[1]
        cells = list(map(list, str(position).split("\n")[1:]))
        assert formats.read(LISTS[kind](cells)).position == position


def test_two_lists_are_a_pack():
    text = "a = [[1, '?'], [1, 1]]\nb = [[1, 'F'], [1, 1]]"
    expected = [Position.parse("1?\n11"), Position.parse("1F\n11")]
    assert list(sapper.load_all(io.StringIO(text))) == expected


def test_the_readings_of_a_json_array_can_be_chosen():
    text = '[["2", "x", "x"], ["2", "x", "x"]]'
    with pytest.raises(FormatError, match="could be") as caught:
        sapper.loads(text)
    chosen = [sapper.loads(text, each.format) for each in caught.value.readings]
    assert chosen == [sapper.Board.parse(".**\n.**"), Position.parse("2??\n2??")]


@pytest.mark.parametrize(
    "prefix",
    ["INFO: ", "INFO:root:", "2024-03-01 12:00:01,123 - bot - DEBUG - ", "12:00:01 ", "[INFO] "],
)
def test_a_log_keeps_its_total_and_its_first_column(prefix):
    lines = ["Mines: 3", *spaced(ROWS.replace("?", "-")).split("\n")]
    assert sapper.loads("\n".join(prefix + line for line in lines)) == POSITION


@pytest.mark.parametrize(
    "pattern",
    ["{}\n:(", "{} :)", "50/50?\n\n{}", 'b = """{}"""', "&#x200B;\n\n{}\n\n&#x200B;"],
)
def test_asides_with_no_letters_are_no_rows(pattern):
    assert sapper.loads(pattern.format(ROWS)) == NO_TOTAL


@pytest.mark.parametrize("aside", ["50/50?", "12:03"])
def test_an_aside_that_could_be_a_damaged_row_is_refused_by_its_line(aside):
    with pytest.raises(sapper.FormatError, match="line 1"):
        sapper.loads(f"{aside}\n{ROWS}")


@pytest.mark.parametrize("ornament", ["* * *", "???", "****"])
def test_an_ornament_that_stands_apart_is_no_row(ornament):
    rows = "0001??\n0001??"
    assert sapper.loads(f"{rows}\n\n{ornament}\n\nThanks") == Position.parse(rows)


def test_a_logged_row_of_blank_zeros_is_a_row():
    text = "INFO:root:    \nINFO:root:11  \nINFO:root:?222\nINFO:root:????"
    assert sapper.loads(text) == Position.parse("0000\n1100\n?222\n????")


@pytest.mark.parametrize("text", ["0,1, \n0,1,F\n0,1, ", "[0] [1] [ ]\n[0] [1] [F]\n[0] [1] [ ]"])
def test_a_zero_and_a_one_beside_blank_cells_number_no_columns(text):
    assert sapper.loads(text) == Position.parse("01?\n01F\n01?")


@pytest.mark.parametrize("symbols", ["🟦⬜🚩", "⬜⬛🚩", "▓░F", ".0X", "-0M", "U0M"])
def test_more_symbols(symbols):
    assert sapper.loads(ROWS.translate(str.maketrans("?0F", symbols))) == NO_TOTAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (".,.,.,,Mines,1\n.,.,.,,,\n.,*,.,,,", "'Mines' at line 1"),
        ("..... 1 mine\n.....\n..*..", "line 1"),
        (f"{ROWS} (5x4, 3 mines)", "line 4"),
        ("1,1,1,0\n1,F,1,0\nvoid,void,1,0", "'void' at line 3"),
        ("1 1 1 0\n1 F 1 0\nvoid void void void", "line 3"),
        ("void,void,void\n1,1,1\n0,0,0", "'void' at line 1"),
        ("######\n#####\n##1##\n#####\n#####", "line 1"),
        ("0 1 ?\n0 1 F\n0 1 ?\n3, 4", "line 4"),
        ("[['1', '?', '?'], ['1', '?']]", "has 2 cells"),
    ],
)
def test_a_row_with_words_or_a_fact_in_it_is_not_dropped(text, cause):
    with pytest.raises(FormatError, match=cause):
        sapper.loads(text)
