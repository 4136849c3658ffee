"""What programs print or save is read as it was meant, or refused with what to do."""

import json

import pytest

import sapper
from sapper import FormatError, Position

ROWS = "001??\n0012?\n1101?\n?101?"
POSITION = Position.parse(ROWS)
LAYOUT = [[0, 0, 0, 1, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 1], [1, 0, 0, 0, 0]]


def spaced(covered):
    return "\n".join(" ".join(row) for row in ROWS.split()).replace("?", covered)


@pytest.mark.parametrize(
    "header", ["5x4/3 hxe", "5x4/3 hexes", "5x4/3 warp", "hex 5x4/3", "wrap, 5x4/3", "5x4 knigth"]
)
def test_a_mistyped_topology_is_not_read_as_plain_squares(header):
    with pytest.raises(FormatError, match=r"line 1 .* not plain squares"):
        sapper.loads(f"{header}\n{ROWS}")


@pytest.mark.parametrize("word", ["expert", "help", "here", "hard", "easy", "board", "wrong"])
def test_another_word_after_a_size_is_a_title(word):
    assert sapper.loads(f"5x4/3 {word}\n{ROWS}") == Position.parse(ROWS, mines=3)


def test_sentences_may_stand_around_a_board_of_another_topology():
    reading = sapper.formats.read(f"Please help\n\n5x4/3 hex\n{ROWS}\nWhat now?")
    assert reading.value == Position.parse(f"5x4/3 hex\n{ROWS}")
    assert reading.note == "skipped lines 1, 8"


@pytest.mark.parametrize("line", ["wrap", "Mines: 4", "cut-off top", "?????"])
def test_a_line_that_says_more_of_such_a_board_is_not_skipped(line):
    with pytest.raises(FormatError):
        sapper.loads(f"5x4/3 hex\n{ROWS}\n{line}")


@pytest.mark.parametrize(
    "more",
    [
        {"wrap": True},
        {"shape": "hex"},
        {"topology": "hex"},
        {"holes": [[0, 0]]},
        {"spec": "5x4/3 hex"},
        {"neighbours": [[1], [0]]},
    ],
)
def test_json_that_names_another_shape_is_refused_by_its_key(more):
    with pytest.raises(FormatError, match=f'"{min(more)}" .* not plain squares'):
        sapper.loads(json.dumps({"board": ROWS.split(), **more}))
    assert sapper.loads(json.dumps({"board": ROWS.split(), "wrap": False})) == POSITION


def test_a_mask_counts_in_another_object_than_its_layout():
    state = {"game": {"board": LAYOUT}, "player": {"revealed": (~POSITION.covered).tolist()}}
    assert sapper.loads(json.dumps(state)) == Position.parse(ROWS, mines=3)
    state["player"]["revealed"] = [[0, 0], [0, 1]]
    with pytest.raises(FormatError, match='"revealed"'):
        sapper.loads(json.dumps(state))


def test_an_emptied_column_does_not_make_flags_of_the_covered_cells():
    with pytest.raises(FormatError, match="column 5"):
        sapper.loads("0,0,1,-1,\n0,0,1,2,\n1,1,0,1,\n-1,1,0,1,")


@pytest.mark.parametrize("covered", ["--", "hidden"])
def test_a_refusal_asks_for_the_symbol_that_makes_the_grid_read(covered):
    with pytest.raises(FormatError, match="--symbols") as refusal:
        sapper.loads(spaced(covered))
    assert refusal.value.symbols == (covered,)
    assert sapper.loads(spaced(covered), symbols={covered: "?"}) == POSITION


def test_the_missing_value_of_pandas_is_named_by_logic():
    assert sapper.loads(spaced("<NA>")) == POSITION


def test_minizinc_may_have_several_settings_on_a_line():
    rows = spaced("X").replace(" ", ",").replace("\n", ",\n")
    assert sapper.loads(f"r=4; c=5;\nX=-1;\ngame = array2d(1..r,1..c,[\n{rows}\n]);") == POSITION


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[[[ 0  1 -1]\n  [ 0  1 -1]]]", "tolist"),
        ("[[-1 -1 ... -1]\n ...\n [-1 -1 ... -1]]", "tolist"),
        ('[[{"mine": true}, {"mine": false}]]', "an object for each cell"),
        (ROWS.replace("1101", "11O1"), "'O' is at line 3, column 3"),
        (f"{ROWS}\n# # # # #", "line 5 has 9 cells"),
    ],
)
def test_a_refusal_names_the_true_cause(text, advice):
    with pytest.raises(FormatError, match=advice):
        sapper.loads(text)
