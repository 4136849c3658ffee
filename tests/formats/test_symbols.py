"""Logic names the symbols of a grid that is in no dialect, or the user's key does."""

import io
import json
import random

import numpy as np
import pytest
from cli_support import run
from formats_examples import LAYOUT, NO_TOTAL, spaced
from formats_postings import is_same, played

import sapper
from sapper import FormatError, InvalidSpec, Position, formats

ROWS = "001F?\n0012?\n1101?\n?101?"


def saved(cells, **options):
    file = io.StringIO()
    np.savetxt(file, np.array(cells, float), **options)
    return file.getvalue()


def lines(separator, width=0):
    return lambda cells: "\n".join(separator.join(f"{c!s:>{width}}" for c in r) for r in cells)


OF_ANYTHING = {
    "print": repr,
    "JSON": json.dumps,
    "indented JSON": lambda cells: json.dumps({"game": 7, "player_view": cells}, indent=1),
    "nested JSON": lambda cells: json.dumps({"state": {"cells": cells}}),
    "dict": lambda cells: repr({"over": False, "field": cells}),
    "row by row": lambda cells: "\n".join(map(repr, cells)),
    "trailing comma": lambda cells: "[\n" + "".join(f"  {row},\n" for row in cells) + "]",
    "Prolog": lambda cells: f"puzzle(1, {cells}).".replace("], ", "],\n  "),
    "MiniZinc": lambda cells: "g = [|" + lines(",")(cells).replace("\n", "\n  |") + "|];",
    "CSV": lines(","),
    "tabs": lines("\t"),
    "spaces": lines(" "),
    "columns": lines(" ", 4),
    "prompt": lambda cells: f"Find the mines.\n{lines(' ')(cells)}\nAnswer as:\n[[0, 1], [2, 2]]",
}
OF_NUMBERS = {
    "NumPy": lambda cells: np.array2string(np.array(cells), 999),
    "NumPy floats": lambda cells: np.array_repr(np.array(cells, float), 999),
    "savetxt": saved,
    "sheet": lambda cells: saved(cells, fmt="%.2E", delimiter=";"),
}
# For covered, zero and flag.
NUMBERS = [(-1, 0, -2), (-2, 0, -3), (9, 0, -1), (10, 0, 11), (-2, -1, 99), (float("nan"), 0, -5)]
OTHERS = [("C", "U", "F"), ("_", "/", "F"), (None, 0, "F"), ("X", 0, "F")]


@pytest.mark.parametrize("kind", OF_ANYTHING | OF_NUMBERS)
def test_real_games_as_programs_print_them(kind):
    read, keys = 0, NUMBERS if kind in OF_NUMBERS else NUMBERS + OTHERS
    for seed in range(20):
        position = played(random.Random(seed), ["9x9/10", "12x5/8", "16x16/40"])[1]
        key = dict(zip("?0F", keys[seed % len(keys)], strict=True))
        cells = [[key[c] if c in key else int(c) for c in row] for row in str(position).split()[1:]]
        text = (OF_ANYTHING | OF_NUMBERS)[kind](cells)
        if "nan" in text and kind == "dict":
            text = text.replace("nan", "None")
        try:
            readings = [formats.read(text)]
            read += 1
        except FormatError as error:
            readings = error.readings
        is_won = position.covered.sum() in (10, 8, 40)
        assert any(is_same(each, position) or (is_won and each.board) for each in readings), text
    assert read >= 17


def test_the_note_and_the_reading_give_the_key():
    text = ROWS.translate(str.maketrans("?0", "C/"))
    reading = formats.read(text)
    assert reading.note == "read as a grid (C covered, / zero, F flag)"
    assert reading.symbols == {"C": "?", "/": "0", "F": "F"}
    assert reading.value == sapper.loads(text, reading.format) == NO_TOTAL


@pytest.mark.parametrize("text", ["2 -2 -3\n2 -2 -3", "2,17,17\n2,17,17", "[[2,-2,-2],[2,-2,-2]]"])
def test_each_of_several_keys_can_be_chosen(text):
    with pytest.raises(FormatError, match=r"could be.*--symbols=") as caught:
        sapper.loads(text)
    readings = caught.value.readings
    assert len({each.value for each in readings}) == len(readings) > 1
    for each in readings:
        assert sapper.loads(text, each.format, symbols=each.symbols) == each.value


@pytest.mark.parametrize(
    ("covered", "zero", "flag", "separator"),
    [
        ("hidden", "empty", "flagged", ","),
        ("hidden", "empty", "flagged", " "),
        ("0", "9", "-7", " "),
        ("F", "?", "!", ""),
        ("a", "z", "q", ""),
        ("##", "..", "|>", " "),
        ("|", ",", "'", ""),
        ("", "-", "x", ";"),
    ],
)
def test_a_key_puts_any_grid_within_reach(covered, zero, flag, separator):
    key = {"?": covered, "0": zero, "F": flag}
    text = "\n".join(separator.join(key.get(c, c) for c in row) for row in ROWS.split())
    assert sapper.loads(f"My game\n{text}", symbols={b: a for a, b in key.items()}) == NO_TOTAL


def test_a_key_may_be_a_text_and_leave_symbols_to_logic():
    text = spaced(ROWS).replace("?", "-2").replace("0", "/")
    for key in ("-2=? /=0", "-2=covered,/=zero", "/=0", {-2: "?"}, {"-2.0": "?"}):
        assert sapper.loads(text, symbols=key) == NO_TOTAL


def test_a_key_for_a_layout():
    assert sapper.loads("---Q-\n-----\n----Q\nQ----", symbols={"Q": "*"}) == LAYOUT
    assert (
        sapper.loads("[[1,1,1,0,1],[1,1,1,1,1],[1,1,1,1,0],[0,1,1,1,1]]", symbols="0=* 1=.")
        == LAYOUT
    )


def test_a_refusal_carries_the_symbols_to_ask_about():
    text = "?????\n3?2??\nabcd?"
    with pytest.raises(FormatError, match=r"--symbols='a=\?' \(symbols=") as caught:
        sapper.loads(text)
    assert caught.value.symbols == ("a", "b", "c", "d")
    key = dict.fromkeys(caught.value.symbols, "?")
    assert sapper.loads(text, symbols=key) == Position.parse("?????\n3?2??\n?????")


@pytest.mark.parametrize("key", ["-2", "a=9", {"a": "covered?"}, "a=? a=0", 5])
def test_a_key_that_is_wrong_is_refused(key):
    with pytest.raises(InvalidSpec):
        sapper.loads(ROWS, symbols=key)


def test_the_command_takes_a_key(tmp_path):
    (file := tmp_path / "grid.txt").write_text("1 -2 -3\n1 -2 -3")
    result = run("convert", str(file), "--format", "text", "--symbols=-2=? -3=F")
    assert result.out == "3x2\n1?F\n1?F\n"
