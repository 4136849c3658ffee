"""The worked example in every format, as written and as people save it."""

import pytest
from formats_examples import BOARD, EXAMPLES, FIELDS, LAYOUT, POSITION, REAL, VIEW

import sapper
from sapper import formats

SPACES_ARE_CELLS = {"exercism", "exercism answer", "reddit", "forum"}
CASE_HAS_MEANING = {"jsminesweeper", "mine java game", "mine explorer", "page link"}


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 with no mark": lambda text: f"Title\n{text}".encode("utf-16-le"),
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: f"\n\n{text}\n\n\n",
    "title": lambda text: f"Did I have to guess?\n{text}",
    "title and blank line": lambda text: f"# Game 12, 2024-01-05\n\n{text}",
    "title with a link": lambda text: f"From https://example.org/t?b=7&w=1 at 12:30\n{text}",
    "command": lambda text: f"me@home:~$ sapper convert '3x3:u800' -f text\n{text}",
    "foreign title": lambda text: f"扫雷\n{text}",
    "caption": lambda text: f"{text}\n\nThanks for any help!",
    "indented caption": lambda text: each_line("    {}".format)(f"{text}\nThanks"),
    "fence": lambda text: f"```\n{text}\n```\n",
    "named fence": lambda text: f"Look:\n\n```text\n{text}\n```\n",
    "tight fence": lambda text: f"```{text}```",
    "quoted": each_line("> {}".format),
    "indented": each_line("    {}".format),
    "indented by a tab": each_line("\t{}".format),
    "trailing spaces": each_line("{}  ".format),
    "upper case": str.upper,
    "lower case": str.lower,
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "coloured": each_line("\x1b[1;32m{}\x1b[0m".format),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_is_detected_and_can_be_named(name):
    text, format, expected = EXAMPLES[name]
    reading = formats.read(text)
    assert (reading.value, reading.format) == (expected, format)
    assert sapper.loads(text, format=format) == expected
    assert reading.note or format in ("text", "json")


@pytest.mark.parametrize("saving", SAVINGS)
def test_how_a_file_is_saved_changes_nothing(saving):
    exempt = set()
    if "indented" in saving or saving == "trailing spaces":
        exempt = SPACES_ARE_CELLS
    elif "case" in saving:
        exempt = CASE_HAS_MEANING
    wrong = {}
    for name, (text, _, expected) in EXAMPLES.items():
        try:
            found = sapper.loads(SAVINGS[saving](text))
        except sapper.FormatError as error:
            found = error
        if found != expected and name not in exempt:
            wrong[name] = found
    assert not wrong


@pytest.mark.parametrize(
    "size",
    ["5 x 4 / 3", "5\u00d74\u00d73", "5X4X3", "5 x 4 x 3", "**5x4/3**", "Mine: 5x4, 3 mines"],
)
@pytest.mark.parametrize("covered", "?H")
def test_spellings_of_the_size(size, covered):
    assert sapper.loads(size + str(POSITION)[5:].replace("?", covered)) == POSITION


@pytest.mark.parametrize("text", ["·1?\n·11", "1\xa0?\n1\xa01", "1?1\n111\n··· help"])
def test_cells_in_the_windows_encoding_are_refused_by_name(text):
    assert sapper.loads(text).height == text.count("\n") + 1
    with pytest.raises(sapper.FormatError, match=r"not UTF-8 at line \d: save the file as UTF-8"):
        sapper.loads(text.encode("cp1252"))


def test_binary_mbf_in_any_order_of_mines():
    assert sapper.loads(bytes([5, 4, 0, 3, 0, 3, 3, 0, 4, 2])) == LAYOUT


def test_mbf_that_starts_like_utf_16():
    board = sapper.loads(bytes([255, 254, 0, 1, 200, 130]))
    assert (str(board.spec), board.mines[130, 200]) == ("255x254/1", True)


@pytest.mark.parametrize("name", ["metasweeper both", "mine java game", "mine play mode"])
def test_a_file_can_hold_both_a_view_and_its_layout(name):
    reading = formats.read(EXAMPLES[name][0])
    assert (reading.position, reading.board) == (POSITION, LAYOUT)


def test_metasweeper_row_that_starts_with_a_wrong_flag_is_no_comment():
    text = FIELDS + VIEW.replace("U101U", "# a comment\n#101U")
    assert sapper.loads(text).flags == ((0, 3), (3, 0))


def test_metasweeper_view_with_nothing_open_gives_the_layout():
    assert sapper.loads(FIELDS + REAL + "[view]\n" + "UUUUU\n" * 4) == LAYOUT


def test_the_total_given_replaces_a_positions_and_must_match_a_boards():
    assert sapper.loads(str(POSITION), mines=4).mines == 4
    assert sapper.loads(EXAMPLES["minesweepr text"][0], mines=3) == POSITION
    assert sapper.loads(str(BOARD), mines=3) == BOARD
    with pytest.raises(sapper.FormatError, match="total given is 4"):
        sapper.loads(str(BOARD), mines=4)


@pytest.mark.parametrize(
    ("mines", "word"), [("mines=0.2&", "density"), ("mines=15%&", "density"), ("", "99")]
)
def test_a_minesweepr_link_may_leave_the_total_unknown(mines, word):
    reading = formats.read(f"?w=2&h=1&{mines}board=1x")
    assert reading.value.mines is None
    assert word in reading.note


@pytest.mark.parametrize("size", ["", "w=5&", "h=4&"])
def test_a_minesweepr_link_may_leave_out_its_size(size):
    assert sapper.loads(f"See ?{size}mines=3&board=..1!x:..12x:11.1x:x1.1x\nThanks") == POSITION


def test_a_jsminesweeper_link_may_name_the_size_of_an_earlier_game():
    reading = formats.read(EXAMPLES["jsminesweeper"][0].replace("5x4x3", "9x9x10"))
    assert (reading.value, "9x9/10" in reading.note) == (POSITION, True)


def test_a_short_pttacg_link_is_read_as_its_programs_do_and_says_so():
    reading = formats.read("?b=54&m=2")
    assert reading.value.spec.mines == 1
    assert "1 of 4 characters" in reading.note


@pytest.mark.parametrize(
    ("size", "spec"), [("1", "9x9/0"), ("3", "30x16/0"), ("912", "9x12/0"), ("4005", "40x5/0")]
)
def test_pttacg_sizes(size, spec):
    assert str(sapper.loads(f"?b={size}&m=0").spec) == spec


@pytest.mark.parametrize(
    "name", ["jsminesweeper", "minesweepr link", "tatham link", "pttacg", "page link"]
)
@pytest.mark.parametrize("around", ["See {}.", "<{}>", "[this one]({})", '"{}"'])
def test_links_in_a_sentence(name, around):
    link, _, expected = EXAMPLES[name]
    assert sapper.loads(around.format(link)) == expected
    assert sapper.loads(link.replace("&", "&amp;")) == expected


@pytest.mark.parametrize("name", ["jsminesweeper", "tatham masked", "pttacg", "hex", "page link"])
def test_load_takes_a_link_in_place_of_a_path(name):
    assert sapper.load(EXAMPLES[name][0]) == EXAMPLES[name][2]


def test_a_repr_can_be_pasted_back():
    assert sapper.loads(repr(BOARD)) == BOARD
    assert sapper.loads(repr(POSITION)) == POSITION
