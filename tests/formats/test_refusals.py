"""Damaged input is refused with its cause and place, and never misread or crashed on."""

import io
import random
import tracemalloc

import pytest
from formats_examples import BOARD, DISCORD, EXAMPLES, FIELDS, JS_LINK, POSITION, REAL, VIEW

import sapper
from sapper import FormatError
from sapper.formats import _texts

UCI = EXAMPLES["uci"][0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("\n\n", "empty"),
        (EXAMPLES["page link"][0][:-6], "damaged or cut short"),
        ("#sapper=3.abc", "newer Sapper"),
        ("Hello there", "no board or position.*line 1"),
        (b"II*\0\x08\0\0\0", "TIFF picture"),
        (bytes([5, 4, 0, 3, 3, 0, 4]), "3 mines.*cut off after 7"),
        (bytes([5, 4, 0, 1, 3, 0, 4, 2]), "1 mines.*goes on"),
        (bytes([5, 4, 0, 1, 6, 0]), "byte 4, x=6 y=0, is off the 5x4 board"),
        (bytes([5, 4, 0, 2, 3, 0, 3, 0]), "byte 6, x=3 y=0, is repeated"),
        (b"\x7fELF\2\1\1" + bytes(90), "^this is not text nor a known kind"),
        ("05 04 00 03 03 00 04 02 00 0", "odd number of digits"),
        ("05 04 00 03 03 00 04 02", "cut off"),
        ("5x4/3\n001F?\n0012?\n1101?", "cut off.*4 rows, but 3"),
        ("5x4/3\n001F?\n0012?\n1101?\n?10", "cut off: line 5 has 3 cells"),
        ("5x4/3\n001F?\n0012?\n1101?\n?101?\n?????", "4 rows, but 5"),
        ("5x4/3", "cut off"),
        ("3x3\n???\n?1?", "cut off"),
        ("5x4x3\n001F?\n0012?", "cut off"),
        ("001F?\n0012\n1101?", "ragged rows: line 2 has 4 cells"),
        ("0 0 1 F ?\n0 0 1 2\n1 1 0 1 ?", "ragged rows: line 2 has 4 cells"),
        ("0,0,1,F,?\n0,0,1,2\n1,1,0,1,?", "ragged rows: line 2 has 4 cells"),
        ("0,0,1,F,?\n0,0,12,2,?", "'12' at line 2, column 3"),
        ("0,NaN,1,F,?\n0,0,1,2,?", "'NaN' at line 1, column 2"),
        ("0 0 1 2 ?\n0 0 one 2 ?", "line 2"),
        ("001F?\n00Z2?\n1101?", "'Z' at line 2, column 3"),
        ("00ab?\n0012?\n1101?", "at line 1, column 3"),
        ("001F?\n0092?\n1101?", "'9' at line 2, column 3"),
        ("001F?\n0012?\nWords\n1101?\n?101?", "line 3 is not a row"),
        ("001F?\n0012?\n\n1101?\n?101?", "line 3 is empty"),
        ("Expert 30x16/99\n001F?\n0012?", "16 rows, but 2"),
        ("5x4/4\n...*.\n.....\n....*\n*....", "says 4 mines, but the rows hold 3"),
        ("5x4/3 start 0,3\n...*.\n.....\n....*\n*....", r"start \(0, 3\) is a mine"),
        ("5x4/3 start 9,0\n...*.\n.....\n....*\n*....", "off the board"),
        ("5x4x3\n001FH\n0012\n1101H\nH101H", "line 3 has 4 cells"),
        ("5x4x4\nHHH?H\nHHHHH\nHHHH?\n?HHHH", "says 4 mines, but the rows hold 3"),
        (JS_LINK[:-3], "cut off after 16 of 20 cells"),
        (JS_LINK + "b", "character 22.*off the 5x4 board"),
        ("?mines=1&board=1x:x", "no w= or h="),
        ('{"x_size": 2, "y_size": 2, "mine_coords": [], "reach": 4}', "reach is 4"),
        ('{"x_size": 2, "y_size": 2, "mine_coords": [], "type": "split"}', "type is 'split'"),
        ("[[1, 13], [17, 18]]", "'13' at line 1, column 2"),
        ("001F?\n0012?\n1?? help", "line 3 has 3 cells"),
        ("001F?\n0012?\n\nAnd then:\n1?1", "line 5 might be cells"),
        ("?1·\n11·".encode("cp1252"), "not UTF-8.*line 1"),
        ("0,about 0,1,F,?\n0,0,1,2,?", "'about 0' at line 1, column 2"),
        (" *\n\n**", "line 2 is empty"),
        # The page words this advice in its own way.
        ("o!\n!o", r"with --from \(format= in Python\)"),
        ("Mines: 3\n001F?\n0012?\nMines: 4", "two totals"),
        ("https://example.org/?board=5x4x3", "no analysis="),
        ("?w=5&h=4&mines=3&board=..1!x:..12x", "cut off after 10 cells"),
        ("?w=2&h=1&board=x(12)", r"over 8 at the cell \(0, 1\)"),
        ("?w=2&h=1&board=x1&topo=hex", "topo='hex'"),
        ("9x9n35#123", "only a random seed"),
        ("https://example.org/mines.html#9x9n10%23123", "only a random seed"),
        ("9x9:r10,u,0123abcd", "only a random seed"),
        ("5x4:0,0,m1a72", "cut off after 4 digits"),
        ("5x4n4:0,0,m1a724", "n4.*holds 3"),
        ("5x4:3,0,u10030", "is a mine"),
        ("5x4:7,0,u10030", "off the board"),
        ("3x3:u001", "mine off the board"),
        ("?b=54&m=201g1", "character 5.*off the 5x4 board"),
        ("?b=54&m=20z", "'z' at character 3"),
        ("?b=9100&m=1", "91x0"),
        (UCI[:-11], "cut off.*4 rows, but 3"),
        (UCI.replace("1 4", "6 4"), "line 2, x=6 y=4, is off"),
        (UCI.replace("1 4", "4 4"), "line 2, x=4 y=4, is a mine"),
        (UCI.replace("0 1 0", "0 2 0"), "'2' at line 3, column 4"),
        (FIELDS, "cut off"),
        (FIELDS + REAL + "[vie", "line 11 is cut off"),
        ("--1*?\n--", "cut off: line 2"),
        (FIELDS.replace("mines: 3", "mines: 4") + REAL, "says 4 mines"),
        (FIELDS + REAL + VIEW.replace("0012U", "0013U"), r"disagree at the cell \(1, 3\)"),
        (DISCORD[:-5], "line 4.*cut off"),
        (DISCORD.replace(":two:", ":three:", 1), r"\(1, 3\) shows 3"),
        ('{"width": 5, "height": 4, "mines": [[0,', "cut off at line 1"),
        ('{"width": 3, "height": 1, "mines": [[0, 1]]}', '"width" is 3'),
        ('{"x_size": 2, "y_size": 2, "mine_coords": [[0,1],[0,1]]}', "mine 2.*repeated"),
        ('{"x_size": 2, "y_size": 2, "mine_coords": [[2,1]]}', "mine 1.*off the 2x2 board"),
        ('{"name": "x"}', "neither a board"),
        ("[" * 100_000, "nested too deeply"),
        (f"{BOARD}\n\n{BOARD}\n{BOARD}", "pack of 3 boards"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_the_cause_and_the_place_are_named(data, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        sapper.loads(data)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "30000x30000/1\n?",
        "99999999x99999999x1\nH",
        "30000x30000/1\n  1?\n 1?",
        "30000x1/1\n" + "* ",
        "900000000x1/1\n* *",
        "900000000x2/1\n1 1\n?",
        "30000x30000:m1a724",
        "30000 30000\n1 1\n0 0 0",
        "?w=30000&h=30000&board=x",
        "?analysis=9999aaabSVYXYXVZ",
        "?b=999999&m=1",
        '{"x_size": 30000, "y_size": 30000, "mine_coords": []}',
        "rows: 30000\ncolumns: 30000\n[view]\nU",
    ],
)
def test_a_few_bytes_cannot_ask_for_a_vast_board(text):
    sapper.loads(EXAMPLES["reddit"][0])  # Imports are not what is measured.
    tracemalloc.start()
    try:
        with pytest.raises(FormatError):
            sapper.loads(text)
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        other = rng.choice([rng.randbytes(1), bytes([rng.choice(b'019x?*.,:|- \t\n\n#[]"')])])
        data[at : at + rng.choice([0, 1, 1, 3, len(data)])] = rng.choice(
            [b"", other, other, other * 3, data[at // 2 : at]]
        )
    return bytes(data)


@pytest.mark.parametrize("name", [*EXAMPLES, "mbf"])
def test_mutated_input_gives_a_result_or_a_sapper_error(name):
    rng = random.Random(name)
    text, format, _ = EXAMPLES.get(name, ("\5\4\0\3\3\0\4\2\0\3", "mbf", None))
    refused = 0
    for _ in range(100):
        try:
            found = sapper.loads(mutated(text.encode(), rng), rng.choice([None, format]))
        except sapper.SapperError:
            refused += 1
        else:
            assert isinstance(found, sapper.Board | sapper.Position)
    assert refused


@pytest.mark.filterwarnings("ignore::sapper.formats.LossWarning")
@pytest.mark.parametrize(
    "format",
    ["text", "json", "mbf", "mbf-hex", "mine", "jsminesweeper", "minesweepr", "tatham", "uci"],
)
def test_no_cut_of_a_file_that_states_its_size_is_read_as_something_else(format):
    data = sapper.dumps(POSITION if "mine" in format else BOARD, format)
    for length in range(8, len(data)):
        with pytest.raises(FormatError):
            pytest.fail(f"{data[:length]!r} gave {sapper.loads(data[:length])!r}")


def test_no_unknown_binary_file_is_taken_for_damaged_mbf():
    rng = random.Random(1)
    for _ in range(300):
        with pytest.raises(FormatError) as caught:
            sapper.loads(rng.randbytes(rng.choice([40, 400, 4000])))
        assert "MBF" not in str(caught.value)


def test_wrong_arguments():
    with pytest.raises(sapper.InvalidSpec, match="unknown format 'svg'"):
        sapper.loads("1?", format="svg")
    with pytest.raises(FormatError, match="not int"):
        sapper.loads(7)
    with pytest.raises(FormatError, match="not a Tatham game ID"):
        sapper.loads(JS_LINK, format="tatham")


@pytest.mark.parametrize("title", ["", "5x4/3\n"])
def test_a_flood_of_short_lines_is_refused_before_its_end(title):
    file = io.BytesIO(title.encode() + b"1\n" * 5_000_000)
    with pytest.raises(FormatError, match="limit of 100,000 lines"):
        sapper.load(file)
    assert file.tell() < 2_000_000


def test_only_exact_text_and_packs_pass_the_limit_of_lines(monkeypatch):
    monkeypatch.setattr(_texts, "_MOST_LINES", 20)
    tall = sapper.generate("1x50/5", seed=1)
    assert sapper.loads(str(tall)) == tall
    assert list(sapper.load_all(io.StringIO(f"{BOARD}\n\n" * 9))) == [BOARD] * 9
    with pytest.raises(FormatError, match="limit of 20 lines"):
        sapper.loads(f"A title\n{tall}")


def test_a_format_that_cannot_hold_a_position_is_called_a_format():
    with pytest.raises(FormatError, match="the format 'mine' needs the total of mines"):
        sapper.dumps(sapper.Position.parse("?1"), "mine")
